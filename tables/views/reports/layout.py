"""One list of columns makes a report's table, its chart and its CSV."""

import html
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import batched, chain
from typing import Any, NamedTuple

from django import forms
from django.http import HttpResponseBase
from django.shortcuts import render
from django.utils.safestring import SafeString

from casino.staff.access import StaffRequest
from tables.engine.money import dollars
from tables.history.spreadsheets import money_cell, text_cell
from tables.templatetags.money import edge
from tables.views.downloads import csv_download

ROWS_ON_A_PAGE = 400
BARS = 40
REPORTS = {
    "tables:takings": "Takings",
    "tables:players": "Rated players",
    "tables:mispays": "Mispays",
    "tables:corrections": "Corrections",
    "tables:pairs": "Pairs",
    "tables:exposure": "Exposure",
}


class Kind(NamedTuple):
    show: Callable[[Any], str]
    export: Callable[[Any], str]


TEXT = Kind(str, text_cell)
MONEY = Kind(dollars, money_cell)
COUNT = Kind("{:,}".format, str)
RATE = Kind("{:,.2f}".format, "{:.2f}".format)
PERCENT = Kind(edge, "{:.2f}".format)


class Column(NamedTuple):
    title: str
    name: str
    kind: Kind = MONEY
    charted: bool = False

    def shown(self, row: object) -> str:
        return "–" if (value := getattr(row, self.name)) is None else self.kind.show(value)

    def exported(self, row: object) -> str:
        return "" if (value := getattr(row, self.name)) is None else self.kind.export(value)


class Bar(NamedTuple):
    start: str
    length: str
    words: str


@dataclass
class Report:
    """The first column names each row."""

    title: str
    columns: Sequence[Column]
    rows: Iterable[object] = ()
    total: object = None
    note: str = ""

    def respond(self, request: StaffRequest, form: forms.Form) -> HttpResponseBase:
        if wants_csv(request) and form.is_valid():
            name = " ".join(
                map(str, (self.title, *filter(None, map(form.cleaned_data.get, ("first", "last")))))
            )
            rows = chain(self.rows, [self.total] if self.total and self.rows else [])
            lines = ([column.exported(row) for column in self.columns] for row in rows)
            header = [column.title for column in self.columns]
            batches = batched(chain([header], lines), 1000, strict=False)
            return csv_download(request, f"{name.lower().replace(' ', '-')}.csv", batches)
        shown = list(self.rows)
        context = {
            "reports": REPORTS,
            "report": self,
            "form": form,
            "rows": [self._cells(row) for row in shown[:ROWS_ON_A_PAGE]],
            "total": shown and self.total and self._cells(self.total),
            "cut_short": len(shown) > ROWS_ON_A_PAGE,
            **self._chart(shown[:BARS], cut_short=len(shown) > BARS),
        }
        return render(request, "tables/report.html", context)

    def _cells(self, row: object) -> tuple[str, str | None, SafeString]:
        name, *figures = (column.shown(row) for column in self.columns)
        # Joined here, because a template is slow over thousands of cells.
        cells = "".join(f"<td>{html.escape(figure)}</td>" for figure in figures)
        return name, getattr(row, "url", None), SafeString(cells)

    def _chart(self, rows: list[object], *, cut_short: bool) -> dict[str, Any]:
        series = [column for column in self.columns if column.charted]
        values = [getattr(row, column.name) or 0 for row in rows for column in series]
        least, most = min([0, *values]), max([0, *values])
        span = most - least or 1

        def bar(row: object, column: Column) -> Bar:
            value = getattr(row, column.name) or 0
            start, length = (min(value, 0) - least) / span, abs(value) / span
            return Bar(f"{start:.2%}", f"{length:.2%}", f"{column.title} {column.shown(row)}")

        return {
            "series": series,
            "bars": [(self.columns[0].shown(row), [bar(row, c) for c in series]) for row in rows],
            "zero": f"{-least / span:.2%}",
            "scale": [column.kind.show(end) for column in series[:1] for end in (least, most)],
            "chart_cut_short": cut_short,
        }


def wants_csv(request: StaffRequest) -> bool:
    return request.GET.get("format") == "csv"


def rows_wanted(request: StaffRequest) -> int | None:
    """One more than a page holds, so that it can tell when there are more."""
    return None if wants_csv(request) else ROWS_ON_A_PAGE + 1
