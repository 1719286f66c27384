import hashlib
import json
from functools import partial

import pytest
from django.db import IntegrityError, connection, transaction

from tables.engine.felt import ImpossibleRound
from tables.engine.rules import Rules
from tables.models import Record, Round
from tables.services.house_rules import publish_rules
from tables.services.queries import stored_round
from tables.services.rounds import record_rounds
from tables.store.reading import read_stream
from tests.database import race
from tests.notation import NATURAL, recorded


def record(table, *names, text=NATURAL):
    return record_rounds(table, "system:test", [recorded(name, text) for name in names])


def test_each_record_hashes_its_own_text_and_names_the_one_before(table):
    record(table, "R1", "R2")
    previous = "0" * 64
    for position, row in enumerate(Record.objects.order_by("position"), 1):
        entry = json.loads(row.text)
        assert (entry["format"], entry["position"], entry["previous"]) == (1, position, previous)
        previous = hashlib.sha256(row.text.encode()).hexdigest()
        assert row.hash == previous
    assert position == 3


def test_a_command_is_stored_once(table):
    assert record(table, "R1", "R1") == 1
    assert record(table, "R1", "R2") == 1
    assert Round.objects.count() == 2


def test_a_call_that_fails_late_stores_nothing(table):
    rounds = [recorded(f"R{n}", NATURAL) for n in range(600)] + [recorded("X", "bet1:500 c2:K")]
    with pytest.raises(ImpossibleRound):
        record_rounds(table, "system:test", rounds)
    assert (Record.objects.count(), Round.objects.count()) == (1, 0)


def test_the_database_itself_refuses_to_change_the_log(table):
    statements = [
        "UPDATE tables_record SET text = 'x'",
        "DELETE FROM tables_record",
        "UPDATE tables_stream SET name = 'x'",
        "UPDATE tables_rulesversion SET reason = 'x'",
    ]
    if connection.vendor == "sqlite":
        replace = (
            "INSERT OR REPLACE INTO tables_record (rowid, stream_id, position, command, hash, text)"
        )
        statements += [
            f"{replace} SELECT {key}, hash, 'x' FROM tables_record"
            for key in (
                "NULL, stream_id, position, 'other'",
                "NULL, stream_id, 9, command",
                "rowid, stream_id, 9, 'other'",
            )
        ]
    else:
        statements.append("SET CONSTRAINTS ALL IMMEDIATE; TRUNCATE tables_record")
    for statement in statements:
        refused = pytest.raises(IntegrityError, match="append-only")
        with refused, transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(statement)


def test_racing_writers_never_fork_or_lose_a_record(committed, table, pit_boss):
    def deal(writer):
        return sum(record(table, f"{writer}-{n}", f"shared-{n}") for n in range(15))

    def publish():
        for odds in ("6:5", "7:5", "2:1"):
            publish_rules(pit_boss, table.house_rules, Rules(blackjack_pays=odds), "")
        return 0

    assert sum(race(publish, *(partial(deal, writer) for writer in range(4)))) == 75
    assert len(list(read_stream(table.stream))) == 75 + 4  # and it follows the chain to get there

    in_force = None
    for entry in read_stream(table.stream):
        first = json.loads(bytes(entry.events))[0]
        in_force = entry.position if first["type"] == "rules_posted" else in_force
        assert first["type"] == "rules_posted" or first["rules"] == in_force


def test_new_rules_take_effect_at_the_next_round_and_old_rounds_keep_theirs(table, pit_boss):
    record(table, "before")
    publish_rules(pit_boss, table.house_rules, Rules(blackjack_pays="6:5"), "Weekend")
    record(table, "after")
    rows = Round.objects.order_by("position")
    assert [(row.owed, stored_round(row).posted.version) for row in rows] == [(1500, 1), (1200, 2)]
