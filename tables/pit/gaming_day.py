"""A casino's day turns at a set hour by the clock on the wall, and is divided into shifts."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo


@dataclass(frozen=True)
class GamingCalendar:
    """
    >>> from zoneinfo import ZoneInfo
    >>> vegas = GamingCalendar(ZoneInfo("America/Los_Angeles"), 6, {"Day": 6, "Grave": 22})
    >>> small_hours = datetime(2026, 11, 1, 13, 30, tzinfo=UTC)  # 05:30, after the clocks went back
    >>> str(vegas.day_of(small_hours)), vegas.shift_of(small_hours)
    ('2026-10-31', 'Grave')
    >>> start, end = vegas.span(date(2026, 10, 31), date(2026, 10, 31))
    >>> (end - start) / timedelta(hours=1)
    25.0
    """

    zone: tzinfo
    cut_off: int
    shifts: Mapping[str, int]  # the hour at which each starts

    def __post_init__(self) -> None:
        hours = list(self.shifts.values())
        if not {self.cut_off, *hours} <= set(range(24)) or not 0 < len(hours) == len(set(hours)):
            raise ValueError("hours go from 0 to 23, and no two shifts start together")

    def day_of(self, at: datetime) -> date:
        # Arithmetic on a local time goes by the wall clock, which is what is wanted here.
        return (at.astimezone(self.zone) - timedelta(hours=self.cut_off)).date()

    def start_of(self, day: date) -> datetime:
        return datetime.combine(day, time(self.cut_off), self.zone).astimezone(UTC)

    def span(self, first: date, last: date) -> tuple[datetime, datetime]:
        return self.start_of(first), self.start_of(last + timedelta(days=1))

    def moments(self, day: date, clock: time) -> tuple[datetime, datetime]:
        """When the clock first and last showed a time in a gaming day. It may have gone back."""
        on = day + timedelta(days=clock.hour < self.cut_off)
        both = [
            datetime.combine(on, clock.replace(fold=n), self.zone).astimezone(UTC) for n in (0, 1)
        ]
        return min(both), max(both)

    def shift_of(self, at: datetime) -> str:
        hour = at.astimezone(self.zone).hour
        return min(self.shifts, key=lambda shift: (hour - self.shifts[shift]) % 24)

    def hour_of(self, at: datetime) -> datetime:
        """The start of the hour on the wall, which in some zones is half past in UTC."""
        return at.astimezone(self.zone).replace(minute=0, second=0, microsecond=0).astimezone(UTC)
