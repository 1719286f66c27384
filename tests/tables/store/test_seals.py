"""Alter the database as its owner could, and see each change caught and located."""

import hashlib
import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db.models import F

from tables.ledger.export import verify_export
from tables.models import (
    Import,
    Record,
    Round,
    RoundFinding,
    SeatResult,
    Stream,
    Table,
    TableState,
    Tally,
    Verification,
)
from tables.services import days, seals, verifying
from tables.services.acts import Act
from tables.services.exporting import Export
from tables.services.rounds import record_rounds
from tables.store import checkpoints
from tables.store.projecting.projection import READ_MODELS
from tables.store.rebuilding import rebuild
from tests.database import lift_guards, race, read_models
from tests.notation import NATURAL, recorded


def deal(table, *numbers):
    record_rounds(
        table, "system:test", [recorded(f"R{n}", f"{NATURAL} paid1:1000") for n in numbers]
    )


@pytest.fixture
def log(open_table):
    """BJ-01's records. Checkpoints were signed after the 4th and the 7th, which is the last."""
    table, other = open_table(), open_table("BJ-02")
    deal(other, 1)
    for numbers in ((3, 4), (5, 6, 7)):
        deal(table, *numbers)
        seals.sign_checkpoint()
    lift_guards()
    return Record.objects.filter(stream=table.stream)


def verdict():
    return " ".join(verifying.verify_database().lines())


def edit(log, position=5):
    log.filter(position=position).update(
        text=log.get(position=position).text.replace(":1000}", ":1500}")
    )


def reorder(log):
    for old, new in ((5, 99), (6, 5), (99, 6)):
        log.filter(position=old).update(position=new)


def rehash(log, position=5):
    edit(log, position)
    previous = "0" * 64
    for record in log.order_by("position"):
        text = record.text.replace(json.loads(record.text)["previous"], previous)
        previous = hashlib.sha256(text.encode()).hexdigest()
        log.filter(position=record.position).update(text=text, hash=previous)


def rehash_and_rebuild(log):
    rehash(log, 3)
    rebuild(log[0].stream, lambda _: None)


def cut_tail(log):
    log.filter(position__gt=5).delete()
    rebuild(log[0].stream, lambda _: None)


def drop_stream(log):
    stream = log[0].stream
    for model in (*READ_MODELS, Record, Table):
        model.objects.filter(stream=stream).delete()
    Stream.objects.filter(pk=stream.pk).delete()


ALTERATIONS = {
    "edit": (edit, "table/BJ-01 was altered at record 5: its text doesn't match its hash"),
    "delete": (
        lambda log: log.filter(position=5).delete(),
        "BJ-01 was altered at record 5: it is missing",
    ),
    "reorder": (reorder, "BJ-01 was altered at record 5"),
    "rehash": (rehash, "one of records 5 to 7 was changed"),
    "rehash and rebuild": (rehash_and_rebuild, "one of records 1 to 4 was changed"),
    "cut the tail": (cut_tail, "at record 6: it is missing, and a checkpoint has records up to 7"),
    "drop the stream": (drop_stream, "table/BJ-01 was altered at record 1: it is missing"),
}
READ_MODEL_EDITS = {
    "a copied column": (
        lambda log: log.filter(position=5).update(command="x"),
        "record 5: its columns don't match",
    ),
    "a round": (
        lambda log: Round.objects.filter(name="R5").update(paid=1500),
        "altered at record 5: its round row isn't",
    ),
    "a finding": (
        lambda log: RoundFinding.objects.filter(position=6).delete(),
        "at record 6, number 1: its round finding row is missing",
    ),
    "a verdict": (
        lambda log: RoundFinding.objects.filter(position=6).update(status="dismissed"),
        "at record 6, number 1",
    ),
    "a seat": (
        lambda log: SeatResult.objects.filter(position=7).update(player="P1"),
        "at record 7, number 1: its seat result",
    ),
    "a total": (lambda log: Tally.objects.update(win=F("win") + 1), "BJ-01 was altered at day 2"),
    "the dealer": (lambda log: TableState.objects.update(dealer=""), "its table state row"),
    "a table passed off as an import": (
        lambda log: Import.objects.create(stream=log[0].stream),
        "was renamed or replaced",
    ),
    "a table's name": (
        lambda log: Table.objects.filter(name="BJ-01").update(name="BJ-09"),
        "was renamed",
    ),
}


def test_an_untouched_log_is_intact_and_verifying_changes_nothing(log):
    deal(Table.objects.get(name="BJ-01"), 8)
    before = read_models()
    assert verdict() == "Intact through 10 records in 2 streams, with 1 not yet checkpointed."
    assert read_models() == before


@pytest.mark.parametrize("name", ALTERATIONS | READ_MODEL_EDITS)
def test_each_alteration_is_caught_and_located(log, name):
    alter, located = (ALTERATIONS | READ_MODEL_EDITS)[name]
    alter(log)
    seals.sign_checkpoint()  # as the schedule would, a minute later
    assert located in verdict()
    with pytest.raises(SystemExit, match="1"):
        call_command("verify_log")


@pytest.mark.parametrize("name", ALTERATIONS)
def test_an_altered_log_never_gives_an_export_that_verifies(log, name):
    ALTERATIONS[name][0](log)
    lines = b"".join(Export()).splitlines()
    faults = verify_export(enumerate(lines, 1), checkpoints.signing_key().public_key()).faults
    assert "table/BJ-01 was altered" in faults[0]


def test_one_altered_stream_doesnt_stop_the_others_being_signed(log):
    cut_tail(log)
    deal(Table.objects.get(name="BJ-02"), 2)
    signed, faults = seals.sign_checkpoint()
    assert {name: head.position for name, head in signed.heads.items()} == {
        "table/BJ-01": 7,
        "table/BJ-02": 4,
    }
    assert list(faults) == ["table/BJ-01"]


def test_a_restore_is_signed_for_and_stays_in_every_later_report(log):
    def acknowledge():
        return call_command(
            "acknowledge_restore", by="IT", reason="Disk failure", stdout=StringIO()
        )

    with pytest.raises(CommandError, match="nothing to acknowledge"):
        acknowledge()
    cut_tail(log)
    acknowledge()
    deal(Table.objects.get(name="BJ-01"), 20, 21, 22)
    seals.sign_checkpoint()

    exported = verify_export(enumerate(b"".join(Export()).splitlines(), 1))
    for words in (verdict(), " ".join(exported.lines())):
        assert words.startswith("Intact through 11 records")
        assert "IT acknowledged a restore" in words
        assert (
            "Disk failure. It was accepted that: The log of table/BJ-01 was altered at record 6"
            in words
        )


def test_a_broken_chain_cant_be_acknowledged(log):
    cut_tail(log)
    edit(log, 3)
    with pytest.raises(CommandError, match="chains hold together"):
        call_command("acknowledge_restore", by="IT", reason="Trust me")


def test_a_forged_checkpoint_is_refused(log):
    path = checkpoints.latest_path()
    path.write_bytes(path.read_bytes().replace(b"[7,", b"[5,"))
    assert "latest checkpoint can't be trusted" in verdict()


def test_closing_a_table_signs_a_checkpoint(
    open_table, pit_boss, django_capture_on_commit_callbacks
):
    table = open_table()
    with django_capture_on_commit_callbacks(execute=True):
        days.close_table(Act(table, pit_boss), {})
    assert checkpoints.latest_checkpoint().heads["table/BJ-01"].position == 3


def test_the_daily_job_checks_each_stream_once(log):
    edit(log)
    for _ in range(2):
        verifying.verify_if_due()
    run = Verification.objects.get()
    first, second = verifying.result_of(run)[1]
    verifying.check_stream(second.pk)
    assert verifying.result_of(run)[1] == [first]
    for _ in range(2):
        verifying.check_stream(first.pk)
    result, waiting = verifying.result_of(run)
    assert (result.streams, len(result.faults), waiting) == (2, 1, [])


def test_verifying_neither_blocks_the_floor_nor_trips_on_it(committed, open_table):
    table = open_table()
    deal(table, *range(3))

    def deal_meanwhile(records):
        race(lambda: deal(table, 99))  # on another connection, in the middle of the replay

    assert not verifying.verify_database(progress=deal_meanwhile).faults
    assert Round.objects.count() == 4


def test_a_checkpoint_held_elsewhere_catches_an_owner_who_has_the_key(log):
    held = checkpoints.latest_checkpoint()
    rehash_and_rebuild(log)
    checkpoints.latest_path().unlink()
    deal(Table.objects.get(name="BJ-01"), 8)
    seals.sign_checkpoint()
    assert verdict().startswith("Intact")
    assert "one of records 1 to 7" in verifying.verify_database(outside=held).faults[0]


def test_an_edit_before_its_signing_shows_on_the_page_and_in_an_export(log):
    deal(Table.objects.get(name="BJ-01"), 8, 9)
    edit(log, 8)
    lines = b"".join(Export()).splitlines()
    assert "at record 8" in verify_export(enumerate(lines, 1)).faults[0]
    assert "at record 8" in seals.standing().faults[0]


def test_a_row_for_no_stream_is_caught(log):
    stream = Table.objects.get(name="BJ-02").stream_id
    Tally.objects.filter(stream=stream).update(stream=999_999)
    assert "tally row was added for stream 999999" in verdict()
