import gzip
import io

import pytest

from tables.audit.files import read_file
from tables.engine.rules import Rules
from tables.history.round_file import write_round_file
from tables.history.rounds import Problem
from tests.notation import NATURAL, RULES_LINE, round_line

GOOD = round_line("R1", NATURAL)
CLEAN = f"{RULES_LINE}\n{GOOD}\n"


def read(content, name="rounds.jsonl", fallback=None):
    data = content.encode() if isinstance(content, str) else content
    return list(read_file(io.BufferedReader(io.BytesIO(data)), name, fallback))


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.rstrip(),
        CLEAN + "\n  \n",
        CLEAN.replace("As", "a♠").replace("Kd", "KD"),
        CLEAN.replace('"seat":1', '"seat":1,"camera":4'),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(saved):
    assert read(saved) == read(CLEAN)


def test_what_is_written_reads_back():
    rounds = read(
        f"{RULES_LINE}\n{round_line('R1', NATURAL, table='T', at='2026-11-02T18:00:50Z')}"
    )
    assert read(gzip.compress(b"".join(write_round_file(rounds))), "ROUNDS.GZ") == rounds


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (GOOD[:40], "not valid JSON"),
        ("\0\0\0", "not valid JSON"),
        (
            GOOD.replace('"seat":1,"card"', f'"hand":{10**30},"seat":1,"card"'),
            "event 2: hand can't be",
        ),
        ("[1, 2]", "each line must be one JSON object"),
        ('{"type":"shuffle"}', 'type can\'t be "shuffle"'),
        (GOOD.replace('"card":"As"', '"card":"Zz"'), 'event 2: card can\'t be "Zz"'),
        (GOOD.replace("1000", "0"), "event 1: cents can't be 0"),
        (GOOD.replace("1000", "10.5"), "event 1: cents can't be 10.5: amounts are whole cents"),
        (GOOD.replace('"bet"', '"tip"'), 'event 1: type can\'t be "tip"'),
        (GOOD.replace(',"cents":1000', ""), "event 1: missing `cents`"),
        (GOOD.replace('"R1"', '"R\\u001b[2J"'), "holds a control character"),
        (GOOD.replace("1000", '1000,"player":"\\u0000"'), "holds a control character"),
        (GOOD.replace('"house"', '"other"'), "no earlier line defines the rules 'other'"),
        ('{"type":"rules","name":"x","dekcs":2}', "unknown house rule 'dekcs'"),
        ('{"type":"round","x":' + "[" * 200_000, "nested too deeply"),
        (GOOD.replace("R1", "Ré").encode("cp1252"), "not UTF-8"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_line_gets_its_number_and_cause_and_reading_goes_on(line, cause):
    line = line.encode() if isinstance(line, str) else line
    problem, following = read(b"\n".join([RULES_LINE.encode(), line, GOOD.encode()]))
    assert problem.line == 2
    assert cause in problem.cause
    assert (following.id, following.line) == ("R1", 3)


@pytest.mark.parametrize("fault", ['"decks":0', '"decks":1,'])
def test_a_round_never_falls_back_from_rules_that_could_not_be_read(fault):
    broken = '{"type":"rules","name":"house",' + fault + "}"
    _, problem = read(f"{RULES_LINE}\n{broken}\n{GOOD}", fallback=Rules())
    assert problem == Problem(3, "round R1: its rules 'house' on line 2 couldn't be read")


def test_given_rules_serve_only_rounds_whose_rules_are_not_in_the_file():
    first, second = read(f"{GOOD}\n{CLEAN}", fallback=Rules(decks=1))
    assert (first.rules.decks, second.rules.decks) == (1, 6)


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        (f"{'x' * 2_000_000}\n{CLEAN}", "a.jsonl", "over 1 MB"),
        (CLEAN, "a.jsonl.gz", "Not a gzipped file"),
        (gzip.compress(CLEAN.encode())[:20], "a.jsonl.gz", "can't be read"),
        ("", "a.jsonl", "the file is empty"),
    ],
    ids=["long", "plain", "cut", "empty"],
)
def test_some_faults_end_the_reading(content, name, cause):
    [problem] = read(content, name)
    assert cause in problem.cause


def test_another_kind_of_file_is_soon_given_up_on():
    assert "not UTF-8" in read(CLEAN.encode("utf-16"))[0].cause
    *lines, last = read("1,25,A K\n" * 500)
    assert len(lines) == 10
    assert "isn't a round file" in last.cause


def test_there_is_a_limit_to_different_rule_sets():
    lines = (f'{{"type":"rules","name":"x","max_bet":{1000 + n}}}' for n in range(10_001))
    [problem] = read("\n".join([*lines, GOOD]))
    assert problem.line == 10_001
