"""Find rounds, newest first. Paging by a cursor costs the same on any page, unlike an offset."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import reduce
from operator import or_

from django.db.models import Exists, OuterRef, Q

from tables.engine.rules import MAX_SEATS
from tables.models import Coverage, Import, Round, RoundFinding, SeatResult, Table
from tables.models.read import NOTEWORTHY

ANY_FINDING = "any"
NEWEST_FIRST = ("-at", "-stream_id", "-position")
_SAME_ROUND = {"stream": OuterRef("stream"), "position": OuterRef("position")}
_AMOUNTS = ("bet", "owed_unlike_bet", "paid_unlike_owed")


@dataclass(frozen=True, kw_only=True)
class Search:
    """Each part that is given narrows it. Player, seat, amount and finding meet at one seat."""

    source: Import | None = None
    tables: Sequence[str] = ()
    dealers: Sequence[str] = ()
    shoe: str = ""
    name: str = ""
    finding: str = ""
    since: datetime | None = None
    before: datetime | None = None
    players: Sequence[str] = ()
    seat: int | None = None
    amount: int | None = None

    def when(self) -> Q:
        return _given(at__gte=self.since, at__lt=self.before)

    def of_round(self) -> Q:
        source = self.source and self.source.pk
        named = _given(stream=source, table__in=self.tables, dealer__in=self.dealers)
        named &= _given(shoe=self.shoe, name=self.name)
        if not self.finding:
            return named
        code = self.finding if self.finding != ANY_FINDING else ""
        found = RoundFinding.objects.filter(_given(code=code), **_SAME_ROUND)
        if theirs := _given(seat=self.seat, player__in=self.players):
            found = found.filter(theirs | Q(seat=None))
        return named & NOTEWORTHY & Q(Exists(found))

    def of_seat(self) -> list[Q]:
        """Alternatives, each of which one index can serve in order."""
        seat = _given(player__in=self.players, number=self.seat)
        if self.amount == 0:
            return [seat & (Q(owed=0) | Q(paid=0))]
        if self.amount:
            return [seat & Q(**{column: abs(self.amount)}) for column in _AMOUNTS]
        return [seat] if seat else []


def find_rounds(search: Search, most: int, last: Round | None = None) -> list[Round]:
    when = search.when() & older_than(last)
    of_round, of_seat = search.of_round(), search.of_seat()
    rounds = Round.objects.prefetch_related("stream__source").order_by(*NEWEST_FIRST)
    narrow = search.tables or search.dealers or search.shoe or search.name or search.finding
    if search.players or (search.amount and not narrow):
        seats = SeatResult.objects.filter(when).order_by(*NEWEST_FIRST)
        if of_round:
            seats = seats.filter(Exists(Round.objects.filter(of_round, **_SAME_ROUND)))
        rows = seats.values_list("at", "stream", "position")
        # A round may match at each of its seats.
        found = {row for match in of_seat for row in rows.filter(match)[: MAX_SEATS * most]}
        return list(rounds.filter(among(row[1:] for row in sorted(found, reverse=True)[:most])))
    if of_seat:
        rounds = rounds.filter(
            Exists(SeatResult.objects.filter(reduce(or_, of_seat), **_SAME_ROUND))
        )
    return list(rounds.filter(when, of_round)[:most])


def tables_called(text: str) -> list[str]:
    """On the floor or in an import, in any letter case. "Table 12" finds BJ-12."""
    imported = Coverage.objects.filter(stream__in=list(Import.objects.values_list("pk", flat=True)))
    known = {*Table.objects.values_list("name", flat=True)}
    known.update(imported.values_list("table", flat=True).distinct())
    exact = [name for name in known if name.casefold() == text.casefold()]
    number = re.fullmatch(r"(?:table\s*)?#?0*([0-9]+)", text, re.IGNORECASE)
    if exact or not number:
        return exact
    return [name for name in known if re.fullmatch(rf"\D*0*{number[1]}", name)]


def among(rounds: Iterable[tuple[int, int]], position: str = "position") -> Q:
    """Rows of any of these rounds, each given as its stream and position."""
    by_stream = defaultdict(list)
    for stream, at in rounds:
        by_stream[stream].append(at)
    each = [Q(stream=stream, **{f"{position}__in": found}) for stream, found in by_stream.items()]
    return Q(*each, _connector=Q.OR) or Q(stream__in=[])


def _given(**conditions: object) -> Q:
    return Q(**{lookup: value for lookup, value in conditions.items() if value})


def older_than(last: Round | RoundFinding | None) -> Q:
    if last is None:
        return Q()
    before = Q(stream_id__lt=last.stream_id) | Q(
        stream_id=last.stream_id, position__lt=last.position
    )
    return Q(at__lte=last.at) & (Q(at__lt=last.at) | before)
