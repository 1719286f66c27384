"""Rated players: those whose id was on a bet."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from tables.models import Rating
from tables.services.patterns import Scope
from tables.services.queries import summed


class Rated(NamedTuple):
    """Both wins are the house's, in cents."""

    player: str
    rounds: int
    seconds: int
    bets: int
    win: int
    theoretical: int

    @property
    def average_bet(self) -> int:
        return round(self.bets / self.rounds)

    @property
    def minutes(self) -> int:
        return round(self.seconds / 60)


def ratings(first: date, last: date, player: str = "", most: int | None = None) -> Iterator[Rated]:
    """Over some gaming days, with the highest theoretical win first."""
    rows = Rating.objects.filter(Scope(first, last).where("since"))
    if player:
        rows = rows.filter(player=player)
    sums = summed(rows, ["player"], Rated._fields[1:])
    ranked = sums.filter(rounds__sum__gt=0).order_by("-theoretical__sum", "player")[:most]
    for rated in map(Rated._make, ranked):
        yield rated._replace(theoretical=round(rated.theoretical / Rating.THEORETICAL_SCALE))
