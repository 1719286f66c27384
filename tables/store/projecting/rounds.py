"""A closed round's row and its seats', and its shoe's count."""

from datetime import timedelta

from tables.audit.logged import LoggedRound
from tables.audit.mispays import paid_over, total_paid
from tables.audit.replay import Replay
from tables.audit.shoes import CardCount, forget, new_count
from tables.engine.findings import Code
from tables.engine.settlement import Settlement
from tables.history.log_events import Logged
from tables.models import Round, RoundFinding, SeatResult, ShoeCount
from tables.models.pit import BREAK
from tables.store.projecting.findings import FindingRows
from tables.store.projecting.totals import Totals
from tables.store.reading import read_round
from tables.store.sql import Row, insert_rows, select, upsert_rows
from tables.store.state import State

SECONDS_AFTER_A_BREAK = 60


class RoundRows:
    def __init__(self, state: State, totals: Totals) -> None:
        self._state = state
        self._totals = totals
        self._shoes: dict[tuple[str, str], CardCount] = {}
        self._rounds: list[Row] = []
        self._seats: list[Row] = []
        self.findings = FindingRows(state)
        self.last_audit: Replay | None = None

    def add(self, logged: LoggedRound) -> None:
        state = self._state
        audit = logged.audit(state.rules_of(logged), self._shoe(logged))
        seconds = self._pace(logged, audit) if state.stream.is_table else 0
        self._store(logged, audit, seconds)
        self.findings.add(logged, audit)

    def correct(self, position: int, record: Logged) -> LoggedRound:
        stream = self._state.stream
        row = Round.objects.get(pk=(stream.pk, position))
        logged = read_round(stream, row.positions)
        rules = self._state.rules_of(logged)
        before = logged.audit(rules)
        self._totals.count_round(logged, before, row.seconds, sign=-1)
        row.delete()
        SeatResult.objects.filter(stream=stream, position=position).delete()

        logged.take(record)
        restated = logged.corrections[-1].correction.kind == "restatement"
        shoe = self._shoe(logged) if restated else None
        if shoe:
            forget(before.felt.seen, shoe)
        audit = logged.audit(rules, shoe)
        if not (restated or audit.felt.void):
            # Only the shoe's count, as it stood at the time, could find this again.
            stored = RoundFinding.objects.filter(stream=stream, position=position, cleared=False)
            audit.findings = [
                *(f for f in audit.findings if f.code is not Code.IMPOSSIBLE_CARD),
                *(found.finding for found in stored.filter(code=Code.IMPOSSIBLE_CARD)),
            ]
        self._store(logged, audit, row.seconds)
        self.findings.correct(logged, audit)
        return logged

    def save(self) -> None:
        insert_rows(Round, self._rounds)
        insert_rows(SeatResult, self._seats)
        self.findings.save()
        counts = [
            {
                "stream_id": self._state.stream.pk,
                "table": table,
                "shoe": shoe,
                "cards": bytes(cards),
            }
            for (table, shoe), cards in self._shoes.items()
        ]
        upsert_rows(ShoeCount, counts)
        for pending in (self._rounds, self._seats, self._shoes):
            pending.clear()

    def _store(self, logged: LoggedRound, audit: Replay, seconds: int) -> None:
        started, seats = logged.started, [self._seat(logged, each) for each in audit.settlements]
        self.last_audit = audit
        self._seats += seats
        self._rounds.append(
            {
                "stream_id": self._state.stream.pk,
                "position": logged.position,
                "later": " ".join(map(str, logged.positions[1:])),
                "name": started.id,
                "table": started.table or "",
                "dealer": logged.dealer or "",
                "at": logged.at,
                "timed": bool(started.at or started.source),
                "seconds": seconds,
                "shoe": logged.shoe or "",
                "seats": len(seats),
                "observed": sum(seat["paid"] is not None for seat in seats),
                "bets": sum(seat["bet"] for seat in seats),
                "owed": _sum_if_known([seat["owed"] for seat in seats]),
                "paid": _sum_if_known([seat["paid"] for seat in seats]),
                "amended": bool(logged.corrections) or any(e.struck for e in logged.entries),
                "findings": " ".join(dict.fromkeys(finding.code for finding in audit.findings)),
            }
        )
        self._totals.count_round(logged, audit, seconds)

    def _seat(self, logged: LoggedRound, settlement: Settlement) -> Row:
        seat, owed, paid = settlement.seat, settlement.owed, total_paid(settlement.seat)
        return {
            "stream_id": self._state.stream.pk,
            "position": logged.position,
            "number": seat.number,
            "at": logged.at,
            "player": None if seat.player in (None, "") else str(seat.player),
            "bet": seat.bet,
            "owed": owed,
            "paid": paid,
            "paid_over": 0 if paid == owed else paid_over(settlement),
            "owed_unlike_bet": abs(owed) if owed and abs(owed) != seat.bet else None,
            "paid_unlike_owed": abs(paid) if paid and paid != owed else None,
        }

    def _pace(self, logged: LoggedRound, audit: Replay) -> int:
        """How long the round took, going by the table's round before."""
        table = self._state.table
        gap = logged.at - table.last_round_at if table.last_round_at else timedelta.max
        if gap >= timedelta():
            table.last_round_at, table.seats_taken = logged.at, len(audit.felt.seats)
        if gap >= timedelta() or logged.version > 1:
            table.last_round = logged.position
        return max(gap.seconds, 1) if timedelta() <= gap <= BREAK else SECONDS_AFTER_A_BREAK

    def _shoe(self, logged: LoggedRound) -> CardCount | None:
        if not logged.shoe:
            return None
        key = logged.started.table or "", logged.shoe
        if key not in self._shoes:
            saved = select(
                f"SELECT cards FROM {ShoeCount._meta.db_table} "
                'WHERE stream_id = %s AND "table" = %s AND shoe = %s',
                self._state.stream.pk,
                *key,
            )
            self._shoes[key] = bytearray(saved[0][0]) if saved else new_count()
        return self._shoes[key]


def _sum_if_known(amounts: list[int | None]) -> int | None:
    return None if None in amounts else sum(filter(None, amounts))
