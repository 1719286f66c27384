"""Is it a pattern? Mispays, corrections and dealer-and-player pairs over some gaming days."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal, NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from tables.audit.mistakes import Mistake
from tables.audit.pairs import Payouts, leaning
from tables.engine.findings import Code
from tables.models import Amended, Coverage, Import, Rating, RoundFinding
from tables.services.people import names_of
from tables.services.queries import floor_streams, summed
from tables.store.calendar import casino_calendar

_MISTAKES = {mistake.code: mistake.label for mistake in Mistake}


class Scope(NamedTuple):
    """The floor over some gaming days, or the whole of one import."""

    first: date
    last: date
    source: Import | None = None

    def where(self, time: str) -> Q:
        if self.source:
            return Q(stream=self.source.pk)
        start, end = casino_calendar().span(self.first, self.last)
        return Q(**{f"{time}__gte": start, f"{time}__lt": end}, stream__in=floor_streams())


def dealers_mispays() -> QuerySet[RoundFinding]:
    """Even those since put right, but not those that were dismissed or restated away."""
    mispays = RoundFinding.objects.filter(code=Code.MISPAY, blamed=True)
    return mispays.exclude(status=RoundFinding.Status.DISMISSED)


@dataclass(slots=True)
class Mispays:
    name: str = "Total"
    over: int = 0
    overpaid: int = 0
    under: int = 0
    underpaid: int = 0
    recovered: int = 0
    seats: int = 0
    observed: int = 0

    @property
    def per_thousand(self) -> float | None:
        return 1000 * (self.over + self.under) / self.observed if self.observed else None

    @property
    def coverage(self) -> float | None:
        return 100 * self.observed / self.seats if self.seats else None

    def add(self, cents: int, *, put_right: bool) -> None:
        if cents > 0:
            self.over, self.overpaid = self.over + 1, self.overpaid + cents
        else:
            self.under, self.underpaid = self.under + 1, self.underpaid - cents
        self.recovered += abs(cents) * put_right


def mispays_by(
    by: Literal["dealer", "table", "mistake"], scope: Scope
) -> tuple[list[Mispays], Mispays]:
    """The costliest first, and their total."""
    rows, total = defaultdict[str, Mispays](Mispays), Mispays()
    found = dealers_mispays().filter(scope.where("at"))
    same_seat = {name: OuterRef(name) for name in ("stream", "position", "seat")}
    still_wrong = RoundFinding.objects.filter(code=Code.MISPAY, cleared=False, **same_seat)
    put_right = Q(status=RoundFinding.Status.RECOVERED) | Q(~Exists(still_wrong), cleared=True)
    for key, cents, settled in found.annotate(settled=put_right).values_list(
        by, "cents", "settled"
    ):
        for row in (rows[key], total):
            row.add(cents or 0, put_right=settled)
    dealt = Coverage.objects.filter(scope.where("since"))
    for key, seats, observed in summed(
        dealt, ["dealer" if by == "mistake" else by], ["seats", "observed"]
    ):
        for row in [total] if by == "mistake" else [total, rows[key]]:
            row.seats, row.observed = row.seats + seats, row.observed + observed
    names = names_of(rows) if by == "dealer" else _MISTAKES if by == "mistake" else {}
    seen = {"seats": total.seats, "observed": total.observed} if by == "mistake" else {}
    named = [
        replace(row, name=names.get(key, key) or "Not recorded", **seen)
        for key, row in rows.items()
    ]
    return sorted(named, key=lambda row: (-row.overpaid - row.underpaid, row.name)), total


class Amendments(NamedTuple):
    name: str
    void: int = 0
    ruling: int = 0
    adjustment: int = 0
    restatement: int = 0
    strike: int = 0

    @property
    def corrections(self) -> int:
        return self.void + self.ruling + self.adjustment + self.restatement


def amendments_by(by: str, scope: Scope) -> tuple[list[Amendments], Amendments]:
    """By "dealer", by "approver", or by "both"."""
    people = ["dealer", "approver"] if by == "both" else [by]
    made = Amended.objects.filter(scope.where("at"))
    if by != "dealer":
        made = made.exclude(approver="")
    counts = list(made.values_list("kind", *people).annotate(Count("kind")))
    names = names_of(person for _, *who, _ in counts for person in who)
    rows, total = defaultdict[tuple[str, ...], Counter[str]](Counter), Counter[str]()
    for kind, *who, count in counts:
        rows[tuple(who)][kind] += count
        total[kind] += count
    named = [
        Amendments(", approved by ".join(names.get(p, "Not recorded") for p in who), **kinds)
        for who, kinds in rows.items()
    ]
    return sorted(named, key=lambda row: (-row.corrections, row.name)), Amendments("Total", **total)


class Pair(NamedTuple):
    dealer: str
    player: str
    observed: int
    over: int
    expected: float
    under: int
    net: int  # to the player
    chance: float
    accused: bool

    @property
    def name(self) -> str:
        return f"{self.dealer} and {self.player}"


def suspect_pairs(scope: Scope) -> tuple[list[Pair], int]:
    """Those with two overpayments or more, the least likely first; and how many were tested."""
    by_pair, by_dealer = defaultdict[tuple[str, str], Mispays](Mispays), Counter[str]()
    found = dealers_mispays().filter(scope.where("at")).exclude(dealer="")
    # One misread hand of the dealer's is one mistake, at however many of a player's seats.
    by_round = summed(found, ["dealer", "player", "stream", "position"], ["cents"])
    for dealer, player, _, _, cents in by_round:
        by_pair[dealer, player].add(cents, put_right=False)
        by_dealer[dealer] += cents > 0
    repeated = {pair: paid for pair, paid in by_pair.items() if pair[1] and paid.over > 1}

    ratings = Rating.objects.filter(scope.where("since"), observed__gt=0).exclude(dealer="")
    tested = ratings.values("dealer", "player").distinct().count()
    theirs = ratings.filter(player__in={player for _, player in repeated})
    met = {(d, p): seats for d, p, seats in summed(theirs, ["dealer", "player"], ["observed"])}
    dealt = dict(summed(Coverage.objects.filter(scope.where("since")), ["dealer"], ["observed"]))
    names = names_of(who for pair in repeated for who in (pair if scope.source else pair[:1]))
    pairs = []
    for (dealer, player), paid in repeated.items():
        if observed := met.get((dealer, player)):
            overall = Payouts(dealt[dealer], by_dealer[dealer])
            verdict = leaning(Payouts(observed, paid.over, paid.under), overall, tested)
            expected = observed * overall.over / overall.observed
            figures = observed, paid.over, expected, paid.under, paid.overpaid - paid.underpaid
            pairs.append(
                Pair(names.get(dealer, dealer), names.get(player, player), *figures, *verdict)
            )
    return sorted(pairs, key=lambda pair: (not pair.accused, pair.chance, -pair.net)), tested
