"""Form fields for the casino's own kinds of value."""

from typing import Any

from django import forms

from tables.engine.money import NotAnAmount, dollars, parse_dollars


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
