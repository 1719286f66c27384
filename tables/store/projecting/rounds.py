"""A closed round's row and findings, and its shoe's count."""

from datetime import timedelta

from tables.audit.logged import LoggedRound
from tables.audit.mispays import total_paid
from tables.audit.replay import Replay
from tables.audit.shoes import CardCount, forget, new_count
from tables.engine.findings import Code, Finding
from tables.history.log_events import Logged
from tables.models import Round, RoundFinding, ShoeCount
from tables.models.pit import BREAK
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
        self._findings: list[Row] = []
        self.last_audit: Replay | None = None

    def add(self, logged: LoggedRound) -> None:
        state = self._state
        audit = logged.audit(state.rules_of(logged), self._shoe(logged))
        seconds = self._pace(logged, audit) if state.stream.is_table else 0
        self._store(logged, audit, seconds)
        self._findings += [self._finding(logged, n, f) for n, f in enumerate(audit.findings, 1)]

    def correct(self, position: int, record: Logged) -> None:
        stream = self._state.stream
        row = Round.objects.get(pk=(stream.pk, position))
        logged = read_round(stream, row.positions)
        rules = self._state.rules_of(logged)
        before = logged.audit(rules)
        self._totals.count_round(logged, before, row.seconds, sign=-1)
        row.delete()

        logged.take(record)
        restated = logged.corrections[-1].correction.kind == "restatement"
        shoe = self._shoe(logged) if restated else None
        if shoe:
            forget(before.felt.seen, shoe)
        audit = logged.audit(rules, shoe)
        earlier = list(RoundFinding.objects.filter(stream=stream, position=position))
        standing = [found for found in earlier if not found.cleared]
        if not (restated or audit.felt.void):
            # Only the shoe's count, as it stood at the time, could find this again.
            audit.findings = [
                *(f for f in audit.findings if f.code is not Code.IMPOSSIBLE_CARD),
                *(found.finding for found in standing if found.code == Code.IMPOSSIBLE_CARD),
            ]
        self._store(logged, audit, row.seconds)

        numbers = {_gist(found.finding): found.number for found in standing}
        unused = iter(range(len(earlier) + 1, len(earlier) + len(audit.findings) + 1))
        RoundFinding.objects.filter(stream=stream, position=position).update(cleared=True)
        now_standing = [
            self._finding(logged, numbers.pop(_gist(finding), 0) or next(unused), finding)
            for finding in audit.findings
        ]
        upsert_rows(RoundFinding, now_standing)

    def save(self) -> None:
        insert_rows(Round, self._rounds)
        insert_rows(RoundFinding, self._findings)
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
        for pending in (self._rounds, self._findings, self._shoes):
            pending.clear()

    def _store(self, logged: LoggedRound, audit: Replay, seconds: int) -> None:
        started, seats = logged.started, audit.felt.seats.values()
        self.last_audit = audit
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
                "bets": sum(seat.bet for seat in seats),
                "owed": _sum_if_known([settlement.owed for settlement in audit.settlements]),
                "paid": _sum_if_known([total_paid(seat) for seat in seats]),
                "findings": " ".join(dict.fromkeys(finding.code for finding in audit.findings)),
            }
        )
        if self._state.stream.is_table:
            self._totals.count_round(logged, audit, seconds)

    def _finding(self, logged: LoggedRound, number: int, finding: Finding) -> Row:
        return {
            "stream_id": self._state.stream.pk,
            "position": logged.position,
            "number": number,
            "code": finding.code.value,
            "message": finding.message,
            "seat": finding.seat,
            "hand": finding.hand,
            "event": finding.event,
            "cents": finding.cents,
            "mistake": finding.mistake or "",
            "cleared": False,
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


def _gist(finding: Finding) -> object:
    return finding.code, finding.seat, finding.cents


def _sum_if_known(amounts: list[int | None]) -> int | None:
    return None if None in amounts else sum(filter(None, amounts))
