"""Amounts and times in a sheet. Its clear cells settle how to read those that could be either."""

import re
from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache
from warnings import catch_warnings

from tables.engine.money import NotAnAmount, parse_dollars
from tables.history.rounds import YEARS

_DECIMAL_MARK = re.compile(r"([.,])\d{1,2}\D*$")
_SWAPPED = str.maketrans(".,", ",.")
_DAY_AND_MONTH = re.compile(r"(?<![\d:/.-])(\d{1,2})([/.-])(\d{1,2})\2\d{2,4}")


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
        """None for a time of day with no date."""
        from dateutil.parser import parse

        date = _DAY_AND_MONTH.search(text)
        either_way = date and int(date[1]) != int(date[3]) and max(int(date[1]), int(date[3])) <= 12
        if either_way and len(self._day_first) != 1:
            raise ValueError(f"“{text}” could be either of two days. Write it as 2026-11-02 21:40.")
        day_first = bool(date) and self._day_first == {True}
        try:
            # Against two defaults, so that a part which was filled in shows.
            with catch_warnings(action="error"):  # a zone's name that it would ignore
                one, other = (
                    parse(text[:60], default=datetime(year, n, n), dayfirst=day_first)  # noqa: DTZ001
                    for year, n in ((2000, 1), (2004, 3))
                )
            if one == other and one.year in YEARS:
                return one
            if ":" in text and (one.year, one.month, other.month) == (2000, 1, 3):
                return None
        except ValueError, ArithmeticError, Warning:
            pass
        raise ValueError(f"“{text:.40}” isn't a time. Write it as 2026-11-02 21:40.")
