import json
import re
import subprocess
import sys
from io import StringIO

import pytest
from django.core.management import call_command

from tables.services import corrections
from tables.services.acts import Act
from tables.services.live import Turn, report_move
from tables.services.rounds import WholeRound, post_round
from tests.notation import NATURAL, events
from tests.processes import DATA, ROOT, manage

# Any use of Django would fail on this.
NO_DATABASE = {"DATABASE_URL": "nonsense://", "DJANGO_SETTINGS_MODULE": "absent"}


def export(path, **options):
    call_command("export_log", path, stdout=StringIO(), **options)
    return path


@pytest.fixture
def key(tmp_path):
    (path := tmp_path / "key.pem").write_text(call_command("public_key", stdout=StringIO()))
    return path


@pytest.fixture
def table(open_table, dealer, pit_boss):
    table = open_table()
    report_move(table, dealer, Turn("moves", 0), events("bet1:1000 c1:T D:9 c1:9 D:8"))
    whole = post_round(table, dealer, WholeRound("whole", events(f"{NATURAL} paid1:1000")))
    corrections.rule_on_seat(Act(table, pit_boss), whole.state.position, 1, 1200, "Agreed")
    report_move(table, dealer, Turn("moves", 1), events("stand1 paid1:1000"), close=True)
    report_move(table, dealer, Turn("open", 0), events("bet1:1000 c1:T D:9 c1:9 D:7h"))
    return table


@pytest.fixture
def exported(table, tmp_path):
    return export(tmp_path / "log.jsonl")


def verify(*arguments):
    result = manage("verify_log", *arguments, **NO_DATABASE)
    return result.returncode, result.stdout + result.stderr


def test_an_export_verifies_and_audits_with_no_database(exported, key):
    assert verify(exported, "--public-key", key) == (
        0,
        "Intact through 7 records in 1 stream, with 0 not yet checkpointed.\n",
    )
    assert "No public key was given" in verify(exported)[1]
    assert '"7h"' not in exported.read_text()

    result = manage("audit", exported, "--format", "jsonl", **NO_DATABASE)
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(line["round"], line["seats"][0]["owed"]) for line in lines] == [
        ("whole", 1200),
        ("moves", 1000),
    ]
    assert result.returncode == 1


def test_an_import_audits_the_same_from_its_export(db, tmp_path):
    call_command("import_rounds", DATA / "faulty.jsonl.gz", stdout=StringIO())
    files = DATA / "faulty.jsonl.gz", export(tmp_path / "log.jsonl.gz")
    original, again = (manage("audit", file, "--format", "jsonl").stdout for file in files)
    assert again == original != ""


@pytest.mark.parametrize(
    ("alter", "located"),
    [
        (
            lambda lines: [line.replace('"cents":1200', '"cents":1000') for line in lines],
            "at record 5",
        ),
        (lambda lines: lines[:3] + lines[4:], "at record 4: it is missing"),
        (lambda lines: lines[:-2] + lines[-1:], "at record 7: it is missing"),
        (lambda lines: lines[:-1], "closing checkpoint is missing"),
        (lambda lines: lines[-1:], "at record 1: it is missing"),
        (lambda lines: lines + lines[:1], "Line 9 comes after the checkpoint"),
        (lambda lines: [*lines[:-1], lines[-1].replace("[7,", "[6,")], "can't be trusted"),
        (lambda lines: [json.dumps(json.loads(line)) for line in lines], "Line 1 was altered"),
    ],
)
def test_an_altered_export_is_caught(exported, key, alter, located):
    exported.write_text("\n".join(alter(exported.read_text().splitlines())))
    status, words = verify(exported, "--public-key", key)
    assert (status, located in words) == (1, True), words


def test_an_export_signed_with_another_key_is_refused(table, key, tmp_path, settings):
    settings.DATA_DIR, settings.CHECKPOINT_DIR = tmp_path, tmp_path / "checkpoints"
    forged = export(tmp_path / "forged.jsonl")
    assert (verify(forged)[0], verify(forged, "--public-key", key)[0]) == (0, 1)


def test_an_export_must_extend_a_checkpoint_that_was_held_apart(
    exported, open_table, table, dealer, tmp_path
):
    open_table("BJ-02")
    report_move(table, dealer, Turn("open", 1), events("stand1"))
    later, one = export(tmp_path / "later.jsonl"), export(tmp_path / "one.jsonl", table="bj-02")
    assert [
        verify(log, "--checkpoint", pin)[0] for log, pin in ((later, exported), (one, later))
    ] == [0, 0]
    status, words = verify(exported, "--checkpoint", later)
    assert (status, words.count("it is missing")) == (1, 2)


def test_what_isnt_an_export_is_unreadable():
    assert [
        verify(path)[0] for path in (DATA / "run-down.csv", DATA / "legal.jsonl.gz", "absent")
    ] == [2, 2, 2]


def test_the_manuals_own_verifier_agrees(exported, key):
    [script] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/seals.md").read_text(), re.DOTALL)
    assert not re.search("tables|casino", script)

    def status():
        command = [sys.executable, "-c", script, exported, key]
        return subprocess.run(command, cwd=key.parent, capture_output=True, check=False).returncode

    assert status() == 0
    lines = exported.read_text().splitlines()
    for altered in (lines[:-2] + lines[-1:], [line.replace("1200", "1000") for line in lines]):
        exported.write_text("\n".join(altered))
        assert status() == 1
