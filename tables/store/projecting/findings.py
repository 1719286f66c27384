"""A round's findings, through its corrections and their reviews."""

from datetime import datetime
from itertools import count

from django.db.models import QuerySet

from tables.audit.logged import LoggedRound
from tables.audit.replay import Replay, replay
from tables.engine.findings import Finding
from tables.history.log_events import Logged, Reviewed
from tables.models import Review, RoundFinding
from tables.store.sql import Row, insert_rows, upsert_rows
from tables.store.state import State


class FindingRows:
    def __init__(self, state: State) -> None:
        self._stream = state.stream
        self._pending: list[Row] = []

    def add(self, logged: LoggedRound, audit: Replay) -> None:
        for number, finding in enumerate(audit.findings, 1):
            row = self._row(logged, audit, number, finding, logged.entries[-1].at)
            # A void makes mispays of payments that may have been right.
            self._pending.append(row | {"blamed": not audit.felt.void})

    def correct(self, logged: LoggedRound, audit: Replay) -> None:
        """A finding that still stands keeps its number, and so its verdict."""
        correction, entry, _ = logged.corrections[-1]
        stored = RoundFinding.objects.filter(stream=self._stream, position=logged.position)
        earlier = list(stored.order_by("number"))
        standing = {_gist(row.finding): row for row in earlier if not row.cleared}
        unused = count(len(earlier) + 1)
        rows = []
        for finding in audit.findings:
            if kept := standing.pop(_gist(finding), None):
                row = self._row(logged, audit, kept.number, finding, kept.recorded_at)
            else:
                row = self._row(logged, audit, next(unused), finding, entry.at)
            rows.append(
                row
                | ({"blamed": kept.blamed, "status": kept.status} if kept else {"blamed": False})
            )
        upsert_rows(RoundFinding, rows)
        gone = stored.filter(number__in=[row.number for row in standing.values()])
        gone.update(cleared=True)  # which doesn't unmake a mistake
        if correction.kind == "restatement":  # which may say that it was never made
            self._blame_afresh(logged, audit, stored)

    def _blame_afresh(
        self, logged: LoggedRound, audit: Replay, stored: QuerySet[RoundFinding]
    ) -> None:
        """For what is wrong with the round as restated and as the dealer, alone, paid it."""
        as_paid = [event for event in logged.events if not logged.is_adjustment(event)]
        theirs = {_gist(found) for found in replay(audit.felt.rules, as_paid).findings}
        for row in stored.order_by("number"):
            blamed = _gist(row.finding) in theirs if row.cents else not row.cleared
            theirs.discard(_gist(row.finding))
            stored.filter(number=row.number).update(blamed=blamed)

    def review(self, record: Logged, review: Reviewed) -> None:
        alike = RoundFinding.objects.filter(
            stream=self._stream, position=review.round, code=review.code, seat=review.seat
        )
        numbers = sorted(alike.values_list("number", flat=True))
        number = review.finding if review.finding in numbers or not numbers else numbers[0]
        alike.filter(number=number).update(status=review.verdict)
        Review.objects.create(
            stream=self._stream,
            round=review.round,
            position=record.position,
            finding=number,
            status=review.verdict,
            at=record.at,
            actor=record.actor,
            reason=review.reason,
        )

    def save(self) -> None:
        insert_rows(RoundFinding, self._pending)
        self._pending.clear()

    def _row(
        self, logged: LoggedRound, audit: Replay, number: int, finding: Finding, recorded: datetime
    ) -> Row:
        seat = audit.felt.seats.get(finding.seat or 0)
        return {
            "stream_id": self._stream.pk,
            "position": logged.position,
            "number": number,
            "code": finding.code.value,
            "message": finding.message,
            "seat": finding.seat,
            "hand": finding.hand,
            "event": finding.event,
            "cents": finding.cents,
            "mistake": finding.mistake or "",
            "at": logged.at,
            "recorded_at": recorded,
            "table": logged.started.table or "",
            "dealer": logged.dealer or "",
            "player": "" if seat is None or seat.player is None else str(seat.player),
            "cleared": False,
            "status": RoundFinding.Status.NEW.value,
        }


def _gist(finding: Finding) -> object:
    return finding.code, finding.seat, finding.cents
