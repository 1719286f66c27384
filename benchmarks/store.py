"""The log beside the eventsourcing library: appending, replaying and disk"""

import time
from functools import partial

import msgspec
from django.db import connection
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from benchmarks.common import add_table, dealt, round_file
from tables.audit.logged import LoggedRound
from tables.audit.shoes import RecentShoes
from tables.history.log_events import Logged, RulesPosted
from tables.models import Device, Record, Stream
from tables.services.importing import import_rounds
from tables.services.live import Turn, report_move
from tables.services.tables import add_device
from tables.standalone.inputs import read_rounds
from tables.store.projecting.projection import READ_MODELS
from tables.store.reading import read_stream
from tables.store.sql import select

ROUNDS, PEER_ROUNDS, MOVE_ROUNDS = 100_000, 10_000, 300


class PeerRound(Aggregate):
    def __init__(self):
        self.events = []

    @event("Seen")
    def see(self, seen):
        self.events.append(seen)


def timed(work):
    start = time.perf_counter()
    return work(), time.perf_counter() - start


def bytes_in(table):
    """With its indexes."""
    if connection.vendor == "postgresql":
        return select("SELECT pg_total_relation_size(%s)", table)[0][0]
    parts = "SELECT name FROM sqlite_master WHERE tbl_name = %s"
    return select(f"SELECT SUM(pgsize) FROM dbstat WHERE name IN ({parts})", table)[0][0]


def peer(path):
    """Events a second in and out, and bytes an event. One aggregate a round, 500 to a save."""
    database = connection.settings_dict
    if connection.vendor == "postgresql":
        names = {"DBNAME": "NAME", "HOST": "HOST", "PORT": "PORT", "USER": "USER"}
        env = {f"POSTGRES_{theirs}": str(database[ours]) for theirs, ours in names.items()}
        env |= {"POSTGRES_PASSWORD": database["PASSWORD"] or "none"}
    else:
        env = {"SQLITE_DBNAME": str(database["NAME"])}
    module = "postgres" if connection.vendor == "postgresql" else "sqlite"
    app = Application(env | {"PERSISTENCE_MODULE": f"eventsourcing.{module}"})
    rounds = [msgspec.to_builtins(seen.events) for seen in read_rounds(path, None, "Reading")]

    def append():
        ids = []
        for start in range(0, len(rounds), 500):
            batch = [PeerRound() for _ in rounds[start : start + 500]]
            for aggregate, events in zip(batch, rounds[start : start + 500], strict=True):
                for seen in events:
                    aggregate.see(seen)
            app.save(*batch)
            ids += [aggregate.id for aggregate in batch]
        return ids

    ids, writing = timed(append)
    events, reading = timed(lambda: sum(len(app.repository.get(each).events) for each in ids))
    size = bytes_in(app.recorder.events_table_name)
    app.close()
    return events / writing, events / reading, size / events


def replay(stream):
    """Follow the chain, and judge and settle each round, with its shoe."""
    rules, shoes, events = {}, RecentShoes(), 0
    for record in map(Logged.of, read_stream(stream)):
        if isinstance(first := record.events[0], RulesPosted):
            rules[record.position] = first.rules
        else:
            LoggedRound(record).audit(rules[first.rules], shoes.count_for(first.table, first.shoe))
            events += len(record.events) - 2  # the round's own, as the peer's are counted
    return events


def bytes_a_move():
    before, events = bytes_in(Record._meta.db_table), 0
    add_device(device := Device(table=add_table()), "reader")
    for seen in dealt(MOVE_ROUNDS):
        for version, move in enumerate(seen.events):
            last = version == len(seen.events) - 1
            report_move(device.table, device.account, Turn(seen.id, version), [move], close=last)
        events += len(seen.events)
    return (bytes_in(Record._meta.db_table) - before) / events


def run():
    path = round_file(ROUNDS, seats=3, tables=100)
    _, importing = timed(lambda: import_rounds(path.name, partial(read_rounds, path, None), print))
    events, replaying = timed(partial(replay, Stream.objects.get()))
    ours = events / importing, events / replaying, bytes_in(Record._meta.db_table) / events
    everything = sum(bytes_in(model._meta.db_table) for model in (Record, *READ_MODELS))
    theirs = peer(round_file(PEER_ROUNDS, seats=3, tables=100))
    print(f"On {connection.display_name}, {events / ROUNDS:.1f} events a round")
    names = "import, events a second", "replay, events a second", "log, bytes an event"
    for name, pitbook, other in zip(names, ours, theirs, strict=True):
        print(f"{name:<26}{pitbook:>9,.0f}  eventsourcing {other:>7,.0f}  {pitbook / other:.2f} x")
    print(f"move by move, bytes an event {bytes_a_move():.0f}")
    print(f"log and read models, bytes a round {everything / ROUNDS:,.0f}")
