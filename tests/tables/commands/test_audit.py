import csv
import gzip
import json
import subprocess
import sys

import pytest

from tests.notation import NATURAL, RULES_LINE, round_line
from tests.processes import DATA, ROOT, manage


def essentials(line):
    audited = json.loads(line)
    seats = [(seat["seat"], seat["owed"]) for seat in audited["seats"]]
    findings = [(f["code"], f.get("seat"), f.get("cents")) for f in audited["findings"]]
    return audited["round"], seats, findings


@pytest.mark.parametrize(
    ("name", "status"), [("outside", 1), ("irregular", 1), ("legal", 0), ("faulty", 1)]
)
def test_known_answers(name, status):
    result = manage("audit", DATA / f"{name}.jsonl.gz", "--format", "jsonl")
    with gzip.open(DATA / f"{name}.answers.jsonl.gz") as answers:
        assert list(map(essentials, result.stdout.splitlines())) == list(map(essentials, answers))
    assert (result.returncode, result.stderr) == (status, "")


def test_it_loads_no_django(file_of):
    command = [sys.executable, "-X", "importtime", ROOT / "manage.py", "audit", file_of(RULES_LINE)]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "tables.engine" in imports
    assert "django" not in imports


def test_problems_go_to_standard_error_and_the_rest_is_audited(file_of):
    path = file_of(RULES_LINE, "{", round_line("R1", "bet1:500 c2:K"), round_line("R2", NATURAL))
    result = manage("audit", path, "--format", "jsonl")
    broken, impossible = result.stderr.splitlines()
    assert broken.startswith(f"{path}: line 2: not valid JSON")
    assert impossible == f"{path}: line 3: round R1: event 2 can't have happened: seat 2 has no bet"
    assert essentials(result.stdout) == ("R2", [(1, 1500)], [])
    assert result.returncode == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["absent.jsonl"], "No such file"),
        ([DATA, "--rules", "vegas"], "neither a file nor a preset"),
    ],
)
def test_bad_arguments_are_explained(arguments, cause):
    result = manage("audit", *arguments)
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr


def test_rules_may_be_a_preset_or_a_file(file_of, tmp_path):
    (rules := tmp_path / "rules.json").write_text('{"blackjack_pays": "2:1"}', "utf-8-sig")
    path = file_of(round_line("R1", NATURAL))
    for given, cents in (("single-deck-6-5", 1200), (rules, 2000)):
        result = manage("audit", path, "--rules", given, "--format", "jsonl")
        assert essentials(result.stdout)[1] == [(1, cents)]


def test_text_shows_findings_and_explain_shows_everything(file_of):
    path = file_of(RULES_LINE, round_line("R1", NATURAL), round_line("R2", f"{NATURAL} paid1:1000"))
    report = manage("audit", path).stdout
    assert "Round R1" not in report
    assert "Seat 1: owed $15, paid $10" in report
    assert "2 rounds audited: 1 clean, 1 with findings." in report
    assert manage("audit", path, "--explain").stdout.count("Blackjack pays 3 to 2 on $10.") == 2


def test_csv_keeps_text_as_text(file_of):
    path = file_of(RULES_LINE, round_line("=1+1", f"{NATURAL} paid1:-1000", dealer="@cmd"))
    [row] = csv.DictReader(manage("audit", path, "--format", "csv").stdout.splitlines())
    assert [row[key] for key in ("round", "dealer", "owed", "paid", "findings")] == [
        *("'=1+1", "'@cmd", "15.00", "-10.00", "mispay")
    ]
