"""A finished round as someone types it from video: a line for each seat."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from django import forms
from django.forms import BoundField

from tables.engine.cards import Card
from tables.engine.money import dollars
from tables.engine.rules import Rules
from tables.engine.side_bets import side_bet_title
from tables.fields import DollarsField, NameField, NetField
from tables.history.run_down import HandSeen, RunDown, SeatSeen, parse_cards, parse_play
from tables.views.pit.acting import ActForm

_PLAY = re.compile(r"double|surrender|even|\Z", re.IGNORECASE)
_TYPED = {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}


class CardsField(forms.CharField):
    widget = forms.TextInput(_TYPED)

    def clean(self, value: Any) -> Any:
        try:
            return self.read(super().clean(value))
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None

    def read(self, text: str) -> Any:
        return parse_cards(text)


class HandsField(CardsField):
    """Such as `8 3 9 double / 8 10`."""

    def read(self, text: str) -> list[HandSeen]:
        hands = []
        for hand in filter(str.strip, text.split("/")):
            play = next(_PLAY.finditer(hand)).start()
            hands.append(HandSeen(parse_cards(hand[:play]), parse_play(hand[play:])))
        return hands


class RunDownForm(ActForm):
    """Cleans its seats and the dealer's cards to `seen`."""

    page = "tables/pit/run_down.html"

    dealer_cards = CardsField(label="Dealer's cards", help_text="The up card first.")

    def lay_out(self, rules: Rules, known: Iterable[SeatSeen] = (), *, paid: bool) -> None:
        self._known = {seat.number: seat for seat in known}
        placed = [name for seat in self._known.values() for name, _ in seat.side_bets]
        self._side_bets = list(dict.fromkeys([*rules.side_bets, *placed]))
        self._seats: dict[int, list[str]] = {}
        for number in range(1, max([rules.seats, *self._known]) + 1):
            line: dict[str, forms.Field] = {
                "bet": DollarsField(label="Bet"),
                "cards": HandsField(label="Cards", max_length=600),
                "insurance": DollarsField(label="Insurance"),
                **{
                    f"side{n}": DollarsField(label=side_bet_title(name))
                    for n, name in enumerate(self._side_bets)
                },
                **({"paid": NetField(label="Paid")} if paid else {}),
                "player": NameField(label="Player id"),
            }
            self._seats[number] = list(line)
            typed = self._as_typed(self._known[number]) if number in self._known else {}
            for name, field in line.items():
                field.required, field.initial = False, typed.get(name)
                self.fields[f"{name}_{number}"] = field

    def seats(self) -> Iterator[tuple[int, list[BoundField]]]:
        for number, names in self._seats.items():
            yield number, [self[f"{name}_{number}"] for name in names]

    def other_fields(self) -> list[BoundField]:
        return [field for field in self.visible_fields() if not field.name[-1].isdigit()]

    def clean(self) -> None:
        if self.errors:
            return
        seats = []
        for number, names in self._seats.items():
            line = {name: self.cleaned_data.pop(f"{name}_{number}") for name in names}
            if line["bet"] and line["cards"]:
                seats.append(self._seat(number, line))
            elif any(line.values()):
                lacking = "cards" if line["bet"] else "bet"
                self.add_error(f"{lacking}_{number}", f"Enter seat {number}'s {lacking}.")
        if not (seats or self.errors):
            raise forms.ValidationError("Enter at least one seat.")
        self.cleaned_data["seen"] = RunDown(self.cleaned_data.pop("dealer_cards"), seats)

    def _seat(self, number: int, line: dict[str, Any]) -> SeatSeen:
        sides = [(name, line[f"side{n}"]) for n, name in enumerate(self._side_bets)]
        known = self._known.get(number)
        return SeatSeen(
            number,
            line["bet"],
            line["cards"],
            line["insurance"],
            line.get("paid"),
            line["player"] or None,
            [(name, cents) for name, cents in sides if cents],
            known.second_card if known and len(known.hands) == len(line["cards"]) else 2,
        )

    def _as_typed(self, seat: SeatSeen) -> dict[str, object]:
        hands = [
            f"{spell(cards)} {move} {dollars(cents) if cents else ''}".strip()
            for cards, (move, cents) in seat.hands
        ]
        return {
            "bet": seat.bet,
            "cards": " / ".join(hands),
            "insurance": seat.insurance,
            "player": seat.player,
            **{f"side{self._side_bets.index(name)}": cents for name, cents in seat.side_bets},
        }


def spell(cards: Iterable[Card]) -> str:
    return " ".join(card.face + card.suit for card in cards)
