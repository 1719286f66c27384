"""The form for a question's asks. What it refuses isn't an answer, and is asked for again."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django import forms
from django.forms import BoundField

from tables.fields import CALLS, DollarsField, against_call
from training.drills.questions import Ask, Value


class Row(NamedTuple):
    ask: Ask
    typed: BoundField | None
    chosen: BoundField | None
    errors: list[Any]


class AnswerForm(forms.Form):
    use_required_attribute = False  # a browser can't complain about a seat that is out of sight

    def __init__(self, asks: list[Ask], data: Any = None) -> None:
        super().__init__(data)
        self.asks = asks
        for n, ask in enumerate(asks):
            if ask.kind in ("payout", "choice"):
                self.fields[f"choice{n}"] = _choice_field(ask)
            if ask.kind != "choice":
                self.fields[f"value{n}"] = _value_field(ask)

    def rows(self) -> Iterator[Row]:
        for n, ask in enumerate(self.asks):
            typed, chosen = (
                self[k] if k in self.fields else None for k in (f"value{n}", f"choice{n}")
            )
            errors = [error for field in (typed, chosen) if field for error in field.errors]
            yield Row(ask, typed, chosen, errors)

    def clean(self) -> None:
        for n, ask in enumerate(self.asks):
            if ask.kind == "payout" and not self.errors.keys() & {f"value{n}", f"choice{n}"}:
                action, cents = self.cleaned_data[f"choice{n}"], self.cleaned_data[f"value{n}"]
                if advice := against_call(action, cents):
                    self.add_error(f"value{n}", advice)

    def given(self) -> list[Value]:
        values: list[Value] = []
        for n, ask in enumerate(self.asks):
            typed, chosen = (self.cleaned_data.get(f"{kind}{n}") for kind in ("value", "choice"))
            if ask.kind == "payout":
                values.append(CALLS[str(chosen)] * (typed or 0))
            else:
                values.append(chosen or typed or 0)
        return values


def _choice_field(ask: Ask) -> forms.Field:
    choices = [(c, c) for c in ask.choices] or [(action, action.title()) for action in CALLS]
    words = [label.lower() for _, label in choices]
    advice = f"Choose {', '.join(words[:-1])} or {words[-1]}."
    return forms.ChoiceField(
        choices=choices, widget=forms.RadioSelect, error_messages={"required": advice}
    )


def _value_field(ask: Ask) -> forms.Field:
    if ask.kind == "count":
        return forms.IntegerField(
            min_value=0,
            max_value=9999,
            widget=forms.TextInput(attrs={"inputmode": "numeric", "autocomplete": "off"}),
            error_messages={"required": "Type a number."},
        )
    return DollarsField(
        least=0,
        too_little="Type the amount with no minus sign.",
        required=ask.kind == "amount",
        error_messages={"required": "Type an amount, or tap the chips."},
    )
