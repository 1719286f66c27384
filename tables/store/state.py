"""Where a stream stands: what a command needs to know to decide, each part read when asked for."""

from datetime import datetime
from functools import cached_property
from typing import NamedTuple

import msgspec

from tables.audit.logged import LoggedRound
from tables.audit.replay import Replay, replay_so_far
from tables.engine.rules import Rules
from tables.history.log_events import RulesPosted
from tables.models import DayEntry, Posting, Round, Secret, Stream, TableDay, TableState
from tables.pit.face_down import FaceDown
from tables.store.reading import head_of, read_round, read_rules
from tables.store.sql import select, upsert_rows


class Opening(NamedTuple):
    day: int
    at: datetime


class State:
    """As of the last record taken, which may be ahead of what is saved."""

    def __init__(self, stream: Stream, now: datetime) -> None:
        self.stream = stream
        self.now = now
        self.posted: dict[int, RulesPosted] = {}
        self.just_posted: dict[str, int] = {}  # by name, among the records taken
        self._saved_secret = b""

    @cached_property
    def position(self) -> int:
        """Of the last record."""
        return head_of(self.stream).position

    @cached_property
    def table(self) -> TableState:
        query = f"SELECT * FROM {TableState._meta.db_table} WHERE stream_id = %s"
        saved = TableState.objects.raw(query, [self.stream.pk])
        return next(iter(saved), None) or TableState(stream=self.stream)

    @cached_property
    def in_play(self) -> LoggedRound | None:
        positions = list(map(int, self.table.in_play.split()))
        return read_round(self.stream, positions) if positions else None

    @cached_property
    def face_down(self) -> FaceDown:
        query = f"SELECT text FROM {Secret._meta.db_table} WHERE stream_id = %s"
        [(text,)] = select(query, self.stream.pk) or [("{}",)]
        self._saved_secret = text.encode()
        return msgspec.json.decode(text, type=FaceDown)

    @cached_property
    def last_posting(self) -> tuple[int, datetime]:
        postings = Posting.objects.filter(stream=self.stream).order_by("-position")
        return postings.values_list("position", "since")[0]

    def rules_at(self, position: int) -> RulesPosted:
        if position not in self.posted:
            self.posted[position] = read_rules(self.stream, position)
        return self.posted[position]

    def posted_at(self, at: datetime | None = None) -> RulesPosted:
        return self.rules_at(self.in_force(at))

    def rules_of(self, logged: LoggedRound) -> Rules:
        return self.rules_at(logged.started.rules).rules

    def so_far(self, logged: LoggedRound) -> Replay:
        return replay_so_far(self.rules_of(logged), logged.events)

    def in_force(self, at: datetime | None = None) -> int:
        """The position of the rules that held at a time. A table's first rules have always held."""
        position, since = self.last_posting
        if since <= (at or self.now) or position == 1:
            return position
        postings = Posting.objects.filter(stream=self.stream, since__lte=at or self.now)
        return postings.order_by("position").values_list("position", flat=True).last() or 1

    def opening_at(self, at: datetime) -> Opening | None:
        """The table's day that a time falls in."""
        table = self.table
        if table.opened_at and table.opened_at <= at:
            return Opening(table.day, table.opened_at)
        if not table.day and (table.dealer_since is None or table.dealer_since < at):
            return None  # it has been closed since before then
        days = TableDay.objects.filter(stream=self.stream, opened_at__lte=at, closed_at__gte=at)
        found = days.values_list("position", "opened_at").order_by("-opened_at")[:1]
        return Opening(*found[0]) if found else None

    def dealer_at(self, at: datetime) -> str | None:
        if self.table.dealer_since is None or self.table.dealer_since <= at:
            return self.table.dealer or None
        entries = DayEntry.objects.filter(stream=self.stream, at__lte=at)
        return entries.order_by("at", "position").values_list("dealer", flat=True).last() or None

    def round_at(self, position: int) -> LoggedRound | None:
        if self.in_play and self.in_play.position == position:
            return self.in_play
        row = Round.objects.filter(pk=(self.stream.pk, position)).first()
        return read_round(self.stream, row.positions) if row else None

    def save_secret(self) -> None:
        if (
            self._saved_secret
            and (text := msgspec.json.encode(self.face_down)) != self._saved_secret
        ):
            upsert_rows(Secret, [{"stream_id": self.stream.pk, "text": text.decode()}])
            self._saved_secret = text
