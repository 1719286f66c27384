"""Amounts and times in a sheet. Its clear cells settle how to read those that could be either."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from functools import lru_cache

from tables.engine.money import NotAnAmount, parse_dollars
from tables.history.rounds import YEARS

_DECIMAL_MARK = re.compile(r"([.,])\d{1,2}\D*$")
_SWAPPED = str.maketrans(".,", ",.")
_DAY_AND_MONTH = re.compile(r"(?<![\d:/.-])(\d{1,2})([/.-])(\d{1,2})\2\d{2,4}")
_DATE_THEN_CLOCK = re.compile(r"(?P<date>.*?)(?:(?:^|\s+|T)(?P<clock>\d\d?:\d\d.*))?", re.DOTALL)
_OTHER_DATES = ("%Y/%m/%d", "%d/%b/%Y", "%d/%B/%Y", "%b/%d/%Y", "%B/%d/%Y", "%d/%b/%y")
_CLOCKS = [
    f"{hour}:%M{seconds}{end}"
    for hour, end in (("%H", ""), ("%H", "%z"), ("%I", "%p"))
    for seconds in ("", ":%S", ":%S.%f")
]
_ADVICE = "Write it as 2026-11-02 21:40."


class Amounts:
    """
    >>> Amounts(["37,50", "1.250"]).read("1.250")
    125000
    """

    def __init__(self, cells: Iterable[str]) -> None:
        marks = {found[1] for cell in set(cells) if (found := _DECIMAL_MARK.search(cell[:40]))}
        self._decimal_commas = marks == {","}
        self.read = lru_cache(10_000)(self._read)

    def _read(self, text: str) -> int:
        if not self._decimal_commas:
            return parse_dollars(text)
        try:
            return parse_dollars(text.translate(_SWAPPED))
        except NotAnAmount:
            parse_dollars(text)  # for its message, if this is no amount either way
            raise NotAnAmount(f"“{text}” could mean two amounts. Use two decimals.") from None


class Times:
    """
    >>> str(Times(["3/4/2026 21:40", "13/4/2026 9:40 pm"]).read("3/4/2026 21:40"))
    '2026-04-03 21:40:00'
    """

    def __init__(self, cells: Iterable[str]) -> None:
        dates = filter(None, map(_DAY_AND_MONTH.search, cells))
        self._day_first = {
            int(date[3]) <= 12
            for date in dates
            if date[2] == "." or max(int(date[1]), int(date[3])) > 12
        }

    def read(self, text: str) -> datetime | None:
        """None for a time of day alone, or a date alone."""
        numbered = _DAY_AND_MONTH.search(text)
        if numbered and len(self._day_first) != 1:
            first, second = int(numbered[1]), int(numbered[3])
            if first != second and max(first, second) <= 12:
                raise ValueError(f"“{text:.40}” could be either of two days. {_ADVICE}")
        day_first = self._day_first == {True} or bool(numbered and int(numbered[1]) > 12)
        by_number = "%d/%m/" if day_first else "%m/%d/"
        parts = _DATE_THEN_CLOCK.fullmatch(text[:60].replace(",", " ").strip())
        assert parts, "each of its parts is optional"
        with suppress(ValueError):
            dates = (f"{by_number}%Y", f"{by_number}%y", *_OTHER_DATES)
            day = _parse(
                re.sub(r"[/. -]+", "/", parts["date"]), dates if numbered else _OTHER_DATES
            )
            clock = _parse(
                re.sub(r"\s", "", parts["clock"] or "").upper().replace("UTC", "Z"), _CLOCKS
            )
            if not (day and clock):
                return None
            if day.year in YEARS:
                return datetime.combine(day, clock.timetz())
        raise ValueError(f"“{text:.40}” isn't a time. {_ADVICE}")


def _parse(text: str, formats: Iterable[str]) -> datetime | None:
    for spelling in formats if text else ():
        with suppress(ValueError):
            return datetime.strptime(text, spelling)  # noqa: DTZ007 - the casino's own time
    if text:
        raise ValueError(text)
    return None
