import gzip
from datetime import UTC, datetime
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tables.models import Alias, Import, Record, Round, RoundFinding, Stream
from tables.services.importing import Unreadable, import_rounds
from tables.services.people import names_of
from tables.services.queries import stored_round
from tests.notation import NATURAL, RULES_LINE, recorded, round_line
from tests.processes import DATA

pytestmark = pytest.mark.django_db


def run(path, errors=None):
    return call_command("import_rounds", path, stdout=StringIO(), stderr=errors)


def test_the_same_rounds_twice_add_nothing_however_they_are_saved(tmp_path):
    assert run(DATA / "outside.jsonl.gz") == "Imported 86 rounds, 3 with findings."
    records = Record.objects.count()
    plain = gzip.decompress((DATA / "outside.jsonl.gz").read_bytes())
    (copy := tmp_path / "copy.jsonl").write_bytes(b"\r\n" + plain.replace(b"\n", b"\r\n"))
    assert run(copy).startswith("Nothing added: these rounds came in from outside.jsonl.gz")
    assert (Record.objects.count(), Round.objects.count()) == (records, 86)


def test_a_shoe_is_followed_across_rounds():
    run(DATA / "irregular.jsonl.gz")
    flagged = Round.objects.filter(findings="impossible_card").order_by("position")
    assert [row.name for row in flagged] == ["two-kings-of-spades", "shoe-second-round"]


@pytest.mark.parametrize(
    "bad",
    [
        "{",
        round_line("R9", "bet1:500 c2:K"),
        round_line("R9", NATURAL, at="0001-01-01T00:00:00+05:00"),
    ],
)
def test_a_failed_import_stores_nothing(file_of, bad):
    path = file_of(RULES_LINE, round_line("R1", NATURAL, dealer="D1"), bad)
    with pytest.raises(CommandError, match="Nothing was stored: 1 problem") as failure:
        run(path, errors := StringIO())
    assert failure.value.returncode == 2
    assert "line 3" in errors.getvalue()
    assert not any(model.objects.exists() for model in (Stream, Record, Round, Alias, Import))


@pytest.mark.parametrize("later", [NATURAL, "bet1:500 c2:K"])
def test_a_file_that_changes_under_the_import_stores_nothing(later):
    readings = {"Checking": [recorded("R1", NATURAL)], "Storing": [recorded("R2", later)]}
    with pytest.raises(Unreadable, match="changed while it was being read"):
        import_rounds(
            "rounds.jsonl", lambda doing: readings.get(doing, readings["Checking"]), print
        )
    assert not Stream.objects.exists()


def test_names_stay_out_of_the_log(file_of):
    text = "bet1:1000,Player-Name c1:A D:9 c1:K ruling1:0,Boss-Name,misdeal"
    run(file_of(RULES_LINE, round_line("R1", text, dealer="Dealer-Name")))
    assert not Record.objects.filter(text__contains="-Name").exists()
    assert list(names_of([Round.objects.get().dealer]).values()) == ["Dealer-Name"]


def test_each_round_keeps_the_rules_that_its_name_had_then(file_of):
    six_five = '{"type":"rules","name":"house","blackjack_pays":"6:5"}'
    first, second = (round_line(name, f"{NATURAL} paid1:1500") for name in ("R1", "R2"))
    run(file_of(RULES_LINE, first, six_five, second))
    rows = Round.objects.order_by("position")
    assert [stored_round(row).posted.rules.blackjack_pays for row in rows] == ["3:2", "6:5"]
    assert RoundFinding.objects.get().cents == 300


def test_a_time_with_no_offset_is_the_casinos_own(file_of, settings):
    settings.TIME_ZONE = "America/Los_Angeles"
    run(file_of(RULES_LINE, round_line("R1", NATURAL, at="2026-11-02 18:00:50")))
    assert Round.objects.get().at == datetime(2026, 11, 3, 2, 0, 50, tzinfo=UTC)


def test_other_rules_on_the_command_line_do_not_make_it_another_file(file_of):
    path = file_of(round_line("R1", NATURAL))
    for preset in ("classic", "european"):
        call_command("import_rounds", path, f"--rules={preset}", stdout=StringIO())
    assert Round.objects.count() == 1
