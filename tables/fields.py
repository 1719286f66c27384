"""Form fields for the casino's own kinds of value."""

import re
from datetime import date, datetime
from typing import Any

from django import forms

from tables.engine.events import CONTROL_CHARACTERS
from tables.engine.money import MAX_CENTS, NotAnAmount, dollars, parse_dollars
from tables.history.rounds import YEARS

CALLS = {"take": -1, "pay": 1, "push": 0}
"""What a dealer does at a seat, and the sign that it gives the seat's net."""


def against_call(call: str, cents: int | None) -> str | None:
    if call == "push":
        return "A push moves no chips. Clear the amount." if cents else None
    return None if cents else f"How much do you {call}? For nothing, push."


class DollarsField(forms.Field):
    """Typed in dollars, in any common spelling. Cleans to cents."""

    widget = forms.TextInput(attrs={"inputmode": "decimal", "autocomplete": "off", "size": 12})

    def __init__(self, *, least: int = 1, too_little: str = "", **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.least = least
        self.too_little = too_little or f"Enter at least {dollars(least)}."

    def prepare_value(self, value: Any) -> Any:
        return dollars(value) if isinstance(value, int) else value

    def to_python(self, value: Any) -> int | None:
        if value is None or not value.strip():
            return None
        try:
            cents = parse_dollars(value)
        except NotAnAmount as error:
            raise forms.ValidationError(str(error)) from None
        if cents < self.least:
            raise forms.ValidationError(self.too_little)
        return cents


class NetField(DollarsField):
    """An amount that may be a loss. A phone's number pad has no minus sign."""

    widget = forms.TextInput(attrs={"autocomplete": "off", "size": 12})

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(least=-MAX_CENTS, **kwargs)


class ChipCountField(forms.Field):
    """How many chips of one value: a count or, with a dollar sign, what they come to."""

    widget = forms.TextInput(attrs={"inputmode": "numeric", "autocomplete": "off"})

    def __init__(self, cents: int) -> None:
        super().__init__(label=f"{dollars(cents)} chips", required=False)
        self.cents = self.widget.attrs["data-cents"] = cents

    def to_python(self, value: Any) -> int:
        typed = (value or "").strip() or "0"
        try:
            count, rest = divmod(parse_dollars(typed), self.cents if "$" in typed else 100)
        except NotAnAmount:
            count, rest = -1, 0
        if rest or not 0 <= count * self.cents <= MAX_CENTS:
            example = dollars(20 * self.cents)
            raise forms.ValidationError(f"Enter a number of whole chips, as 20 or as {example}.")
        return count


class NameField(forms.CharField):
    """An id that goes into the log."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=200, **kwargs)
        self.widget.attrs["autocomplete"] = "off"

    def validate(self, value: str) -> None:
        super().validate(value)
        if re.search(f"[{CONTROL_CHARACTERS}]", value):
            raise forms.ValidationError("Leave out tabs and other control characters.")


class ReasonField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        kwargs.setdefault("help_text", "It goes into the log for good, so use no one's name.")
        super().__init__(max_length=2000, **kwargs)
        self.widget.attrs["autocomplete"] = "off"


class MomentField(forms.DateTimeField):
    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")

    def validate(self, value: datetime | None) -> None:
        super().validate(value)
        _check_year(value)


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"})

    def validate(self, value: date | None) -> None:
        super().validate(value)
        _check_year(value)


def _check_year(value: date | None) -> None:
    if value and value.year not in YEARS:
        raise forms.ValidationError("Check the year.")
