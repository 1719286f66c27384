import hashlib
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tables.engine import settlement
from tables.engine.rules import Rules
from tables.models import Record, Round, RoundFinding
from tables.services.rounds import record_rounds
from tests.database import lift_guards, read_models
from tests.notation import NATURAL, recorded
from tests.processes import DATA


def rebuild(errors=None):
    call_command("rebuild_read_models", stdout=StringIO(), stderr=errors)


def test_a_rebuild_gives_the_same_rows(add_table):
    table = add_table("BJ-01", Rules(decks=1))
    for name in ("R1", "R2"):  # one call each, so the shoe's count has to be stored between them
        record_rounds(table, "system:test", [recorded(name, NATURAL, shoe="S1")])
    call_command("import_rounds", DATA / "faulty.jsonl.gz", stdout=StringIO())
    assert Round.objects.get(name="R2").findings == "impossible_card"
    live = read_models()
    assert all(live[name] for name in ("Posting", "Round", "RoundFinding", "ShoeCount", "Tally"))

    Round.objects.update(owed=1)
    RoundFinding.objects.all().delete()
    rebuild()
    assert read_models() == live


def rehashed(record):
    text = record.get().text.replace("1000", "9000")
    record.update(text=text, hash=hashlib.sha256(text.encode()).hexdigest())


@pytest.mark.parametrize(
    ("tamper", "caught"),
    [
        (lambda record: record.update(text="{}"), "record 2: its text doesn't match its hash"),
        (lambda record: record.update(command="x"), "record 2: its columns don't match"),
        (lambda record: record.delete(), "record 2: it is missing"),
        (rehashed, "record 3: it doesn't follow the record before it"),
    ],
)
def test_a_rebuild_refuses_an_altered_log(table, tamper, caught):
    record_rounds(table, "system:test", [recorded("R1", NATURAL), recorded("R2", NATURAL)])
    live = read_models()
    lift_guards()
    tamper(Record.objects.filter(position=2))
    with pytest.raises(CommandError):
        rebuild(errors := StringIO())
    assert caught in errors.getvalue()
    assert read_models() == live


def test_a_later_engine_that_disagrees_never_counts_against_the_dealer(table, monkeypatch):
    record_rounds(table, "system:test", [recorded("R1", f"{NATURAL} paid1:1500")])
    monkeypatch.setattr(settlement, "natural_winnings", lambda rules, bet: bet)
    rebuild()
    row = Round.objects.get()
    assert (row.owed, row.findings) == (1500, "engine_drift")
