"""The filters that an address can hold, for the pages and the API alike."""

import re
from dataclasses import replace
from datetime import datetime, time, timedelta
from typing import Any

from django import forms
from django.db.models import Model, Q, QuerySet
from django.utils import timezone

from tables.engine.findings import Code
from tables.engine.rules import MAX_SEATS
from tables.fields import DayField, MomentField, NameField, NetField, ReasonField
from tables.models import Import, Round, RoundFinding
from tables.services.people import dealers_called, players_called
from tables.services.search import (
    ANY_FINDING,
    NEWEST_FIRST,
    Search,
    find_rounds,
    older_than,
    tables_called,
)
from tables.store.calendar import casino_calendar

ABOUT = timedelta(minutes=15)
CODES = {code.value: code.label for code in Code}


class TableField(NameField):
    def clean(self, value: Any) -> list[str]:
        if (name := super().clean(value)) and not (found := tables_called(name)):
            raise forms.ValidationError(f"No table is called {name}.")
        return found if name else []


class DealerField(NameField):
    def clean(self, value: Any) -> list[str]:
        if (name := super().clean(value)) and not (found := dealers_called(name)):
            raise forms.ValidationError(f"No dealer is called {name}.")
        return found if name else []


class ImportField(forms.ModelChoiceField[Import]):
    def __init__(self, empty_label: str, **kwargs: Any) -> None:
        imports = Import.objects.order_by("-pk")
        super().__init__(imports, empty_label=empty_label, required=False, **kwargs)

    def to_python(self, value: Any) -> Import | None:
        return super().to_python(value if len(value or "") < 15 else "0")  # more would overflow


class CursorField(forms.Field):
    """The last row of the page before."""

    widget = forms.HiddenInput

    def __init__(self, model: type[Model]) -> None:
        super().__init__(required=False)
        self.model = model

    def to_python(self, value: Any) -> Model | None:
        if not value:
            return None
        parts = len(self.model._meta.pk_fields)
        valid = re.fullmatch("-".join(["[0-9]{1,9}"] * parts), value)
        if valid and (
            row := self.model._default_manager.filter(pk=tuple(value.split("-"))).first()
        ):
            return row
        raise forms.ValidationError("That page isn't there. Search again.")


def page_of[M: Model](rows: list[M], size: int) -> tuple[list[M], str | None]:
    """Given one row too many, if there is one. Returns the page, and the next one's cursor."""
    return rows[:size], "-".join(map(str, rows[size - 1].pk)) if rows[size:] else None


class Filters(forms.Form):
    def __init__(self, query: Any) -> None:
        super().__init__(query, label_suffix="")
        for field in self.fields.values():
            field.required = False


class RoundFilters(Filters):
    table = TableField()
    day = DayField(label="Gaming day")
    about = forms.TimeField(
        widget=forms.TimeInput({"type": "time"}),
        input_formats=["%H:%M", "%H:%M:%S", "%H.%M", "%I:%M %p"],
    )
    seat = forms.TypedChoiceField(
        choices=[("", "Any"), *((n, n) for n in range(1, MAX_SEATS + 1))],
        coerce=int,
        empty_value=None,
    )
    finding = forms.ChoiceField(
        choices={"": "With or without", ANY_FINDING: "Any finding", **CODES}
    )
    dealer = DealerField()
    player = NameField(label="Player id")
    amount: forms.Field = NetField(label="Bet, owed or paid")
    shoe = NameField()
    name = NameField(label="Round id")
    source = ImportField("Anywhere", label="Import")
    since = MomentField(label="From")
    before = MomentField()
    older_than = CursorField(Round)

    def search(self) -> Search:
        given = self.cleaned_data
        same = ("source", "shoe", "name", "finding", "since", "before", "seat", "amount")
        search = Search(
            tables=given["table"],
            dealers=given["dealer"],
            players=players_called(given["player"]) if given["player"] else (),
            **{name: given[name] for name in same},
        )
        if span := _span(given["day"], given["about"]):
            since, before = search.since or span[0], search.before or span[1]
            return replace(search, since=max(since, span[0]), before=min(before, span[1]))
        return search

    def page(self, size: int) -> tuple[list[Round], str | None]:
        return page_of(find_rounds(self.search(), size + 1, self.cleaned_data["older_than"]), size)


def _span(day: Any, about: time | None) -> tuple[datetime, datetime] | None:
    calendar = casino_calendar()
    if about is None:
        return calendar.span(day, day) if day else None
    today = calendar.day_of(now := timezone.now())
    first, last = calendar.moments(day or today, about)
    if not day and first - ABOUT > now:  # so it means last night
        first, last = calendar.moments(today - timedelta(days=1), about)
    return first - ABOUT, last + ABOUT


class FindingFilters(Filters):
    status = forms.ChoiceField(choices=[*RoundFinding.Status.choices, ("all", "All")])
    code = forms.ChoiceField(label="Finding", choices={"": "Any", **CODES})
    table = TableField()
    dealer = DealerField()
    source = ImportField("Anywhere", label="Import")
    older_than = CursorField(RoundFinding)

    def findings(self) -> QuerySet[RoundFinding]:
        """Of any status."""
        given = self.cleaned_data
        search = Search(source=given["source"], tables=given["table"], dealers=given["dealer"])
        found = RoundFinding.objects.filter(search.of_round())
        return found.filter(code=given["code"]) if given["code"] else found

    def page(self, size: int) -> tuple[list[RoundFinding], str | None]:
        found, status = self.findings(), self.cleaned_data["status"] or "new"
        if status != "all":
            found = found.filter(status=status)
        if last := self.cleaned_data["older_than"]:
            same_round = Q(stream=last.stream_id, position=last.position, number__gt=last.number)
            found = found.filter(older_than(last) | same_round, at__lte=last.at)
        return page_of(list(found.order_by(*NEWEST_FIRST, "number")[: size + 1]), size)


class VerdictForm(forms.Form):
    verdict = forms.ChoiceField(choices=RoundFinding.Status.choices[1:])
    reason = ReasonField(error_messages={"required": "Give a reason."})
