"""The rule editor's form: one field for each option, built from the engine's own definitions."""

from collections import ChainMap
from typing import Any

import msgspec
from django import forms

from tables.engine.contradictions import contradictions
from tables.engine.rules import (
    MAX_ODDS,
    OPTION_TYPES,
    SIDE_BET_CATEGORIES,
    BadRules,
    Rules,
    SideBetTerms,
    lowest_terms,
)
from tables.engine.side_bets import category_title, side_bet_title
from tables.engine.wording import AMOUNTS, OPTIONS
from tables.fields import DollarsField
from tables.models import HouseRules
from tables.services.house_rules import latest_version


class OddsField(forms.CharField):
    def to_python(self, value: Any) -> str:
        odds = (super().to_python(value) or "").lower().replace("to", ":").replace("/", ":")
        try:
            return odds and lowest_terms(odds)
        except BadRules:
            raise forms.ValidationError("Write odds as two whole numbers, such as 3:2.") from None


def _option_field(key: str) -> forms.Field:
    option = OPTIONS[key]
    words: dict[str, Any] = {"label": option.label, "help_text": option.help}
    if option.choices:
        return forms.ChoiceField(choices=option.choices, **words)
    if key in AMOUNTS:
        return DollarsField(**words)
    match msgspec.inspect.type_info(OPTION_TYPES[key]):
        case msgspec.inspect.IntType(ge=least, le=most):
            return forms.IntegerField(min_value=least, max_value=most, **words)
        case msgspec.inspect.UnionType(types=[msgspec.inspect.IntType(ge=least, le=most), _]):
            return forms.IntegerField(min_value=least, max_value=most, required=False, **words)
        case msgspec.inspect.BoolType():
            return forms.BooleanField(required=False, **words)
    return OddsField(max_length=20, **words)


def side_bet_fields(name: str) -> dict[str, forms.Field]:
    title = side_bet_title(name)
    return {
        f"{name}.min_bet": DollarsField(label=f"{title} minimum", required=False),
        f"{name}.max_bet": DollarsField(label=f"{title} maximum", required=False),
    } | {
        f"{name}.{category}": forms.IntegerField(
            label=f"{category_title(category).capitalize()} pays",
            min_value=1,
            max_value=MAX_ODDS,
            required=False,
        )
        for category in SIDE_BET_CATEGORIES[name]
    }


def form_values(rules: Rules) -> dict[str, Any]:
    values = {key: getattr(rules, key) for key in OPTIONS}
    for name, terms in rules.side_bets.items():
        parts = {"min_bet": terms.min_bet, "max_bet": terms.max_bet, **terms.pays}
        values |= {f"{name}.{part}": value for part, value in parts.items()}
    return values


class OptionsForm(forms.Form):
    """Cleans to `rules`."""

    rules: Rules

    vars().update({key: _option_field(key) for key in OPTIONS})
    vars().update(ChainMap(*map(side_bet_fields, SIDE_BET_CATEGORIES)))

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        side_bets = {
            name: terms for name in SIDE_BET_CATEGORIES if (terms := self._side_bet_terms(name))
        }
        options = {key: self.cleaned_data[key] for key in OPTIONS}
        options["max_bet"] = self._maximum("")
        self.rules = Rules(**options, side_bets=side_bets)
        for option, advice in contradictions(self.rules):
            self.add_error(option, advice)

    def _side_bet_terms(self, name: str) -> SideBetTerms | None:
        data = self.cleaned_data
        least, most = data[f"{name}.min_bet"], data[f"{name}.max_bet"]
        pays = {c: odds for c in SIDE_BET_CATEGORIES[name] if (odds := data[f"{name}.{c}"])}
        if least and most and pays:
            return SideBetTerms(least, self._maximum(f"{name}."), pays)
        if least or most or pays:
            advice = (
                "To offer this bet, give both limits and at least one payout. Or empty them all."
            )
            self.add_error(f"{name}.min_bet", advice)
        return None

    def _maximum(self, prefix: str) -> int:
        """A usable maximum even if it is at fault, so that other faults are shown with it."""
        least, most = self.cleaned_data[f"{prefix}min_bet"], self.cleaned_data[f"{prefix}max_bet"]
        if least > most:
            self.add_error(f"{prefix}max_bet", "The maximum can't be below the minimum.")
        return int(max(least, most))


class PreviewForm(OptionsForm):
    house_rules = forms.ModelChoiceField(HouseRules.objects.all(), required=False)


class RulesForm(OptionsForm, forms.ModelForm[HouseRules]):
    reason = forms.CharField(
        max_length=200,
        required=False,
        widget=forms.TextInput(attrs={"class": "vTextField"}),
        help_text="Kept with this version, beside your name.",
    )
    based_on = forms.IntegerField(required=False, widget=forms.HiddenInput)

    class Meta:
        model = HouseRules
        fields = ["name"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            current = self.instance.current()
            self.initial.update(form_values(current.rules), based_on=current.number)

    def clean(self) -> None:
        super().clean()
        if self.instance.pk and not self.errors:
            self._check_it_is_news()

    def _check_it_is_news(self) -> None:
        latest = latest_version(self.instance)
        if latest and self.cleaned_data["based_on"] not in (None, latest.number):
            raise forms.ValidationError(
                f"{latest.author} published version {latest.number} while you were editing. "
                "Open these rules again to see it."
            )
        if latest and latest.rules == self.rules:
            raise forms.ValidationError(f"Nothing has changed since version {latest.number}.")
