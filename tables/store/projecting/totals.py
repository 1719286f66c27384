"""Running totals for dealers and rated players, so that no report reads rounds one by one."""

from collections import defaultdict
from functools import lru_cache
from operator import add

from django.db.models import Model

from tables.audit.logged import LoggedRound
from tables.audit.mispays import total_paid
from tables.audit.replay import Replay
from tables.engine.settlement import Settlement
from tables.models import Coverage, Rating, Tally
from tables.store.calendar import casino_calendar
from tables.store.sql import upsert_rows
from tables.store.state import Opening, State


class Sums:
    """What is still to be added to a model's rows."""

    def __init__(self, model: type[Model], key: str, figures: str) -> None:
        self._model, self._columns = model, [*key.split(), *figures.split()]
        zeros = (0,) * len(figures.split())
        self._pending: dict[tuple[object, ...], tuple[int, ...]] = defaultdict(lambda: zeros)

    def add(self, key: tuple[object, ...], *figures: int) -> None:
        self._pending[key] = tuple(map(add, self._pending[key], figures, strict=True))

    def save(self, stream_id: int) -> None:
        rows = [
            {"stream_id": stream_id, **dict(zip(self._columns, key + figures, strict=True))}
            for key, figures in self._pending.items()
        ]
        upsert_rows(self._model, rows, add=True)
        self._pending.clear()


class Totals:
    def __init__(self, state: State) -> None:
        self._state = state
        self._hour_of = lru_cache(1)(casino_calendar().hour_of)
        self._tallies = Sums(Tally, "day since dealer", "rounds seconds bets win buy_ins")
        self._coverage = Sums(Coverage, "since table dealer", "seats observed")
        self._ratings = Sums(
            Rating, "player since dealer", "rounds seconds bets win theoretical seats observed"
        )

    def count_round(
        self, logged: LoggedRound, audit: Replay, seconds: int, *, sign: int = 1
    ) -> None:
        """A `sign` of -1 takes a round back out, ahead of its correction."""
        state, dealer, hour = self._state, logged.dealer or "", self._hour_of(logged.at)
        played = 0 if audit.felt.void else sign
        bets = win = observed = 0
        seen_by_player: dict[str, int] = {}
        for settlement in audit.settlements:
            seat = settlement.seat
            bet, won, seen = (
                played * seat.bet,
                sign * _house_win(settlement),
                sign * bool(seat.payments),
            )
            bets, win, observed = bets + bet, win + won, observed + seen
            if seat.player not in (None, ""):
                player = str(seat.player)
                # A player at two seats has still played one round.
                rounds = played * (seen_by_player.setdefault(player, seat.number) == seat.number)
                theoretical = played * self._theoretical(logged, settlement)
                figures = rounds, rounds * seconds, bet, won, theoretical, sign, seen
                self._ratings.add((player, hour, dealer), *figures)
        where = hour, logged.started.table or "", dealer
        self._coverage.add(where, sign * len(audit.settlements), observed)
        if state.stream.is_table:
            day, since = state.opening_at(logged.at) or (0, hour)
            self._tallies.add((day, since, dealer), played, played * seconds, bets, win, 0)

    def count_buy_in(self, opening: Opening, dealer: str, cents: int) -> None:
        self._tallies.add((*opening, dealer), 0, 0, 0, 0, cents)

    def save(self) -> None:
        for sums in (self._tallies, self._coverage, self._ratings):
            sums.save(self._state.stream.pk)

    def _theoretical(self, logged: LoggedRound, settlement: Settlement) -> int:
        edges, seat = self._state.rules_at(logged.started.rules).edges or {}, settlement.seat
        return sum(
            stake * round(edges.get(wager, 0) * Rating.THEORETICAL_SCALE / 100)
            for wager, stake in {"main": seat.bet, **seat.side_bets}.items()
        )


def _house_win(settlement: Settlement) -> int:
    """What crossed the table. A wager whose payment wasn't seen is taken to be paid right."""
    seat, paid = settlement.seat, total_paid(settlement.seat)
    if paid is None:
        return -(settlement.owed or 0)
    named = {payment.wager for payment in seat.payments}
    if None not in named and not seat.ruling:
        paid += sum(net for wager, net in settlement.owed_by_wager().items() if wager not in named)
    return -paid
