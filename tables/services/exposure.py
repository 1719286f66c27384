"""Every round, player and dollar that one shoe or one stretch of time touched."""

from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from tables.engine.live import Refused
from tables.models import Round, SeatResult
from tables.services.people import names_of
from tables.services.queries import floor_streams
from tables.services.search import Search, among

MOST_ROUNDS = 5000  # a table deals about 1,500 a day


@dataclass(slots=True)
class Exposure:
    """`owed` and `paid` are the players' net, over the seats where each is known."""

    name: str = "Total"
    key: tuple[int, int] | None = None
    at: datetime | None = None
    dealer: str | None = None
    players: dict[str, None] = field(default_factory=dict)
    seats: int = 0
    observed: int = 0
    bets: int = 0
    owed: int = 0
    paid: int = 0
    overpaid: int = 0

    @property
    def url(self) -> str | None:
        return self.key and reverse("tables:round", args=self.key)

    @property
    def time(self) -> str | None:
        return f"{timezone.localtime(self.at):%Y-%m-%d %H:%M:%S}" if self.at else None

    @property
    def player_list(self) -> str:
        return ", ".join(self.players)

    @property
    def coverage(self) -> float:
        return 100 * self.observed / self.seats

    def add(self, bet: int, owed: int | None, paid: int | None, over: int) -> None:
        self.seats += 1
        self.bets += bet
        self.owed += owed or 0
        if paid is not None:
            self.observed += 1
            self.paid += paid
            self.overpaid += over


def exposure(search: Search, by: str) -> tuple[list[Exposure], Exposure]:
    """By "round", in order, or by "player". Of the floor, unless the search names an import."""
    where = Q() if search.source else Q(stream__in=floor_streams())
    found = Round.objects.filter(where, search.when(), search.of_round()).order_by("at", "position")
    rounds = list(
        found.values_list("stream", "position", "name", "at", "dealer")[: MOST_ROUNDS + 1]
    )
    if len(rounds) > MOST_ROUNDS:
        raise Refused(f"That covers over {MOST_ROUNDS:,} rounds. Choose a shorter stretch.")
    if search.shoe and found.order_by().values("table").distinct().count() > 1:
        raise Refused(f"Several tables have a shoe called {search.shoe}. Name the table.")
    theirs = among(row[:2] for row in rounds)
    columns = "stream", "position", "player", "bet", "owed", "paid", "paid_over"
    seats = list(SeatResult.objects.filter(theirs).values_list(*columns))

    names = names_of([*(row[4] for row in rounds), *(seat[2] for seat in seats)])
    by_round = {
        (s, p): Exposure(name, (s, p), at, names.get(dealer)) for s, p, name, at, dealer in rounds
    }
    by_player: dict[str, Exposure] = {}
    total = Exposure()
    for stream, position, player, *amounts in seats:
        name = names.get(player, player) if player else "Unrated"
        row = (
            by_round[stream, position]
            if by == "round"
            else by_player.setdefault(name, Exposure(name))
        )
        row.players[name] = None
        row.add(*amounts)
        total.add(*amounts)
    rows = (
        by_round.values()
        if by == "round"
        else sorted(by_player.values(), key=lambda row: -row.bets)
    )
    return [row for row in rows if row.seats], total
