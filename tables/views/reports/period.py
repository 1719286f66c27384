from datetime import timedelta

from django import forms
from django.http import QueryDict
from django.utils import timezone

from tables.fields import DayField
from tables.store.calendar import casino_calendar

MOST_DAYS = 366


class PeriodForm(forms.Form):
    """Gaming days, first to last. What the address leaves out takes its initial value."""

    first = DayField(label="From gaming day")
    last = DayField(label="To")

    def __init__(self, query: QueryDict) -> None:
        today = casino_calendar().day_of(timezone.now())
        defaults = {name: field.initial for name, field in self.base_fields.items()}
        defaults |= {"first": today - timedelta(days=6), "last": today}
        super().__init__(defaults | query.dict(), label_suffix="")

    def clean(self) -> None:
        first, last = self.cleaned_data.get("first"), self.cleaned_data.get("last")
        if first and last and first > last:
            self.add_error("last", "The period ends before it starts.")
        elif first and last and (last - first).days >= MOST_DAYS:
            self.add_error("first", f"A report covers {MOST_DAYS} days at most.")
