"""Running totals for dealers and rated players, so that no report reads rounds one by one."""

from collections import Counter, defaultdict
from datetime import datetime

from tables.audit.logged import LoggedRound
from tables.audit.mispays import total_paid
from tables.audit.replay import Replay
from tables.engine.settlement import Settlement
from tables.models import Rating, Tally
from tables.store.calendar import casino_calendar
from tables.store.sql import upsert_rows
from tables.store.state import Opening, State

_PLAY = ("rounds", "seconds", "bets", "win")


class Totals:
    def __init__(self, state: State) -> None:
        self._state = state
        self._tallies: dict[tuple[int, datetime, str], Counter[str]] = defaultdict(Counter)
        self._ratings: dict[tuple[str, datetime], Counter[str]] = defaultdict(Counter)

    def count_round(
        self, logged: LoggedRound, audit: Replay, seconds: int, *, sign: int = 1
    ) -> None:
        """A `sign` of -1 takes a round back out, ahead of its correction."""
        hour = casino_calendar().hour_of(logged.at)
        day, since = self._state.opening_at(logged.at) or (0, hour)
        edges = self._state.rules_at(logged.started.rules).edges or {}
        played = 0 if audit.felt.void else sign
        tally = self._tallies[day, since, logged.dealer or ""]
        ratings = {}
        for settlement in audit.settlements:
            seat = settlement.seat
            figures = {"bets": played * seat.bet, "win": sign * _house_win(settlement)}
            tally.update(figures)
            if seat.player not in (None, ""):
                ratings[str(seat.player)] = rating = self._ratings[str(seat.player), hour]
                theoretical = sum(
                    stake * round(edges.get(wager, 0) * Rating.THEORETICAL_SCALE / 100)
                    for wager, stake in {"main": seat.bet, **seat.side_bets}.items()
                )
                rating.update(figures, theoretical=played * theoretical)
        for totals in (tally, *ratings.values()):
            totals.update(rounds=played, seconds=played * seconds)

    def count_buy_in(self, opening: Opening, dealer: str, cents: int) -> None:
        self._tallies[*opening, dealer]["buy_ins"] += cents

    def save(self) -> None:
        stream = {"stream_id": self._state.stream.pk}
        tallies = [
            {**stream, "day": day, "since": since, "dealer": dealer}
            | {name: totals[name] for name in (*_PLAY, "buy_ins")}
            for (day, since, dealer), totals in self._tallies.items()
        ]
        ratings = [
            {**stream, "player": player, "since": since}
            | {name: totals[name] for name in (*_PLAY, "theoretical")}
            for (player, since), totals in self._ratings.items()
        ]
        upsert_rows(Tally, tallies, add=True)
        upsert_rows(Rating, ratings, add=True)
        self._tallies.clear()
        self._ratings.clear()


def _house_win(settlement: Settlement) -> int:
    """What crossed the table. A wager whose payment wasn't seen is taken to be paid right."""
    seat, paid = settlement.seat, total_paid(settlement.seat)
    if paid is None:
        return -(settlement.owed or 0)
    named = {payment.wager for payment in seat.payments}
    if None not in named and not seat.ruling:
        paid += sum(net for wager, net in settlement.owed_by_wager().items() if wager not in named)
    return -paid
