"""The tables' money: what was counted, beside what was logged."""

from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import cache
from typing import Literal, NamedTuple

from tables.models import Table, TableDay, Tally
from tables.services.people import names_of
from tables.services.queries import summed
from tables.store.calendar import casino_calendar

type Grouping = Literal["table", "dealer", "shift", "day"]

_PLAY = ("rounds", "seconds", "bets", "win", "buy_ins")


@dataclass(slots=True)
class Takings:
    """In cents. The counted figures cover only days with both a closer and a drop."""

    name: str = "Total"
    days: int = 0
    uncounted: int = 0
    fills: int = 0
    credits: int = 0
    drop: int = 0
    counted_win: int | None = None
    rounds: int = 0
    seconds: int = 0
    bets: int = 0
    buy_ins: int = 0
    logged_win: int | None = None
    variance: int | None = None  # counted less logged, over the days that have both

    @property
    def hold(self) -> float | None:
        """In percent."""
        return 100 * (self.counted_win or 0) / self.drop if self.drop else None

    @property
    def rounds_an_hour(self) -> int | None:
        return round(self.rounds * 3600 / self.seconds) if self.seconds else None

    def add_count(self, day: TableDay, logged_win: int | None) -> None:
        self.days += 1
        if (win := day.win) is None:
            self.uncounted += 1
            return
        self.fills += day.fills
        self.credits += day.credits
        self.drop += day.drop or 0
        self.counted_win = (self.counted_win or 0) + win
        if logged_win is not None:
            self.variance = (self.variance or 0) + win - logged_win

    def add_play(self, rounds: int, seconds: int, bets: int, win: int, buy_ins: int) -> None:
        self.rounds += rounds
        self.seconds += seconds
        self.bets += bets
        self.buy_ins += buy_ins
        if rounds or win:
            self.logged_win = (self.logged_win or 0) + win


def takings_of(day: TableDay) -> Takings:
    takings = Takings()
    tallies = Tally.objects.filter(stream=day.stream_id, day=day.position)
    for figures in tallies.values_list(*_PLAY):
        takings.add_play(*figures)
    takings.add_count(day, takings.logged_win)
    return takings


class Report(NamedTuple):
    rows: list[Takings]
    total: Takings


def takings_report(by: Grouping, first: date, last: date, table: Table | None = None) -> Report:
    """A table's day counts, with its rounds, towards the shift and gaming day that it opened in."""
    calendar = casino_calendar()
    start, end = calendar.span(first, last)
    where = {"stream": table.stream_id} if table else {}
    tables = dict(Table.objects.values_list("stream", "name"))
    period = cache(calendar.shift_of if by == "shift" else lambda at: str(calendar.day_of(at)))

    def label(stream: int, since: datetime) -> str:
        return tables[stream] if by == "table" else period(since)

    rows: dict[str, Takings] = defaultdict(Takings)
    total = Takings()
    by_day: dict[tuple[int, int], Takings] = defaultdict(Takings)
    tallies = Tally.objects.filter(since__gte=start, since__lt=end, **where)
    if by == "dealer":  # trays aren't counted when dealers change
        for dealer, *figures in summed(tallies, ["dealer"], _PLAY):
            for takings in (rows[dealer], total):
                takings.add_play(*figures)
        names = names_of(rows)
        named = [replace(row, name=names.get(dealer, "No dealer")) for dealer, row in rows.items()]
        return Report(sorted(named, key=lambda row: row.name.casefold()), total)

    for stream, position, since, *figures in summed(tallies, ["stream", "day", "since"], _PLAY):
        for takings in (rows[label(stream, since)], total, by_day[stream, position]):
            takings.add_play(*figures)
    days = TableDay.objects.filter(opened_at__gte=start, opened_at__lt=end, **where)
    for day in days.defer("opening_tray", "closing_tray"):
        for takings in (rows[label(day.stream_id, day.opened_at)], total):
            takings.add_count(day, by_day[day.stream_id, day.position].logged_win)
    order = list(calendar.shifts) if by == "shift" else sorted(rows)
    return Report([replace(rows[key], name=key) for key in order if key in rows], total)
