"""CSV that will be opened in a spreadsheet."""

import csv
import io
from collections.abc import Iterable

_FORMULA_STARTS = ("=", "+", "-", "@")


def csv_rows(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def text_cell(text: str | None) -> str:
    """Users' text, kept from running as a formula.

    >>> text_cell("=1+1"), text_cell("BJ-01")
    ("'=1+1", 'BJ-01')
    """
    text = text or ""
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text


def money_cell(cents: int | None) -> str:
    """
    >>> money_cell(-1250), money_cell(None)
    ('-12.50', '')
    """
    if cents is None:
        return ""
    return f"{'-' if cents < 0 else ''}{abs(cents) // 100}.{abs(cents) % 100:02}"
