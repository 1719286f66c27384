"""Turn a stream's records into read models. Appending and rebuilding both come through here."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import cached_property

from django.db import connection
from django.db.models import Max

from tables.audit.logged import LoggedRound
from tables.audit.mispays import total_paid
from tables.audit.shoes import CardCount, new_count
from tables.engine.rules import Rules
from tables.history.log_events import LogEvent, RulesPosted
from tables.models import Posting, Round, RoundFinding, ShoeCount, Stream
from tables.store.bulk import insert_rows
from tables.store.reading import read_rules

READ_MODELS = (Posting, Round, RoundFinding, ShoeCount)


class Projection:
    """A stream's state as of the last record taken, which may be ahead of what is saved."""

    def __init__(self, stream: Stream) -> None:
        self.stream = stream
        self._adapt_time = connection.ops.adapt_datetimefield_value
        self.just_posted: dict[str, int] = {}  # by name, among the records taken
        self._posted: dict[int, RulesPosted] = {}
        self._shoes: dict[tuple[str, str], CardCount] = {}
        self._postings: list[Posting] = []
        self._rounds: list[dict[str, object]] = []
        self._findings: list[RoundFinding] = []

    @cached_property
    def rules_in_force(self) -> int:
        """The position of the latest rules, or 0 before any."""
        postings = Posting.objects.filter(stream=self.stream)
        return postings.aggregate(latest=Max("position"))["latest"] or 0

    def rules_at(self, position: int) -> Rules:
        if position not in self._posted:
            self._posted[position] = read_rules(self.stream, position)
        return self._posted[position].rules

    def take(self, position: int, at: datetime, events: Sequence[LogEvent]) -> None:
        if isinstance(posted := events[0], RulesPosted):
            self._posted[position] = posted
            self.rules_in_force = self.just_posted[posted.name] = position
            self._postings.append(Posting(stream=self.stream, position=position))
        elif logged := LoggedRound.within(events):
            self._take_round(position, at, logged)

    def save(self) -> None:
        Posting.objects.bulk_create(self._postings)
        insert_rows(Round, self._rounds)
        RoundFinding.objects.bulk_create(self._findings)
        ShoeCount.objects.bulk_create(
            [
                ShoeCount(stream=self.stream, table=table, shoe=shoe, cards=bytes(cards))
                for (table, shoe), cards in self._shoes.items()
            ],
            update_conflicts=True,
            unique_fields=["stream", "table", "shoe"],
            update_fields=["cards"],
        )
        for pending in (self._postings, self._rounds, self._findings, self._shoes, self._posted):
            pending.clear()

    def _take_round(self, position: int, stored_at: datetime, logged: LoggedRound) -> None:
        started = logged.started
        table = started.table or ""
        shoe = self._shoe(table, started.shoe) if started.shoe else None
        replay = logged.audit(self.rules_at(started.rules), shoe)
        seats = replay.felt.seats.values()
        self._rounds.append(
            {
                "stream_id": self.stream.pk,
                "position": position,
                "name": started.id,
                "table": table,
                "dealer": started.dealer or "",
                "at": self._adapt_time(started.at or stored_at),
                "timed": started.at is not None,
                "seats": len(seats),
                "bets": sum(seat.bet for seat in seats),
                "owed": _sum_if_known([settlement.owed for settlement in replay.settlements]),
                "paid": _sum_if_known([total_paid(seat) for seat in seats]),
                "findings": " ".join(dict.fromkeys(finding.code for finding in replay.findings)),
            }
        )
        self._findings += [
            RoundFinding(
                stream_id=self.stream.pk,
                position=position,
                number=number,
                code=finding.code,
                message=finding.message,
                seat=finding.seat,
                event=finding.event,
                cents=finding.cents,
                mistake=finding.mistake or "",
            )
            for number, finding in enumerate(replay.findings, 1)
        ]

    def _shoe(self, table: str, shoe: str) -> CardCount:
        if (table, shoe) not in self._shoes:
            saved = ShoeCount.objects.filter(stream_id=self.stream.pk, table=table, shoe=shoe)
            counts = map(bytearray, saved.values_list("cards", flat=True))
            self._shoes[table, shoe] = next(counts, new_count())
        return self._shoes[table, shoe]


def _sum_if_known(amounts: Iterable[int | None]) -> int | None:
    total = 0
    for amount in amounts:
        if amount is None:
            return None
        total += amount
    return total
