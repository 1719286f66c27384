"""The console's forms. Each reads one press, and makes it on the shoe."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.forms import BoundField

from tables.engine import events
from tables.engine.cards import RANKS, SUITS, Card
from tables.engine.felt import Felt
from tables.engine.prompts import Move
from tables.engine.rules import MAX_SEATS, Rules
from tables.engine.side_bets import side_bet_title
from tables.fields import CALLS, DollarsField, NameField, ReasonField, against_call
from tables.pit.console import RealShoe


class Press(forms.Form):
    round = NameField(strip=False)
    version = forms.IntegerField(min_value=0, max_value=2 * events.MAX_EVENTS)

    def __init__(self, rules: Rules, data: Any = None) -> None:
        super().__init__(data, label_suffix="")

    def make(self, shoe: RealShoe) -> None:
        raise NotImplementedError

    def faults(self) -> list[str]:
        return [str(fault) for faults in self.errors.values() for fault in faults]


class Bets(Press):
    def __init__(self, rules: Rules, data: Any = None) -> None:
        super().__init__(rules, data)
        self._rules = rules
        for seat in range(1, rules.seats + 1):
            self.fields[f"bet_{seat}"] = DollarsField(label="Bet", least=0, required=False)
            for name in rules.side_bets:
                title = side_bet_title(name)
                self.fields[f"{name}_{seat}"] = DollarsField(label=title, least=0, required=False)
            self.fields[f"player_{seat}"] = NameField(label="Player id", required=False)

    def as_before(self, last: Felt) -> None:
        """Most players bet the same again."""
        for number, seat in last.seats.items():
            placed = {**seat.side_bets, "bet": seat.bet, "player": seat.player}
            self.initial.update({f"{name}_{number}": value for name, value in placed.items()})

    def seats(self) -> Iterator[tuple[int, list[BoundField]]]:
        for seat in range(1, self._rules.seats + 1):
            yield (
                seat,
                [self[f"{name}_{seat}"] for name in ("bet", *self._rules.side_bets, "player")],
            )

    def clean(self) -> None:
        self._bets: list[events.Bet | events.SideBet] = []
        for seat, fields in self.seats():
            bet, *sides, player = (self.cleaned_data.get(field.name) for field in fields)
            if bet:
                self._bets.append(events.Bet(seat, bet, player or None))
            elif any(sides) and not fields[0].errors:
                self.add_error(fields[0].name, f"Seat {seat}'s side bet needs a bet beside it.")
            for name, cents in zip(self._rules.side_bets, sides, strict=True):
                self._bets += [events.SideBet(seat, name, cents)] if cents else []
        if not (self._bets or self.errors):
            raise forms.ValidationError("Enter at least one bet.")

    def make(self, shoe: RealShoe) -> None:
        shoe.bet(self._bets)


class DealCard(Press):
    rank = forms.ChoiceField(choices=[(rank, rank) for rank in RANKS], required=False)
    suit = forms.ChoiceField(choices=[(suit, suit) for suit in SUITS], required=False)

    def make(self, shoe: RealShoe) -> None:
        rank, suit = self.cleaned_data["rank"], self.cleaned_data["suit"]
        shoe.card(Card(rank + suit) if rank else None)


class Peek(Press):
    blackjack = forms.BooleanField(required=False)

    def make(self, shoe: RealShoe) -> None:
        shoe.peek(self.cleaned_data["blackjack"])


class MakeMove(Press):
    seat = forms.IntegerField(min_value=1, max_value=MAX_SEATS)
    move = forms.TypedChoiceField(choices=[(move, move) for move in Move], coerce=Move)
    cents = DollarsField(required=False)

    def make(self, shoe: RealShoe) -> None:
        shoe.move(*(self.cleaned_data[name] for name in ("move", "seat", "cents")))


class TakeOrPay(Press):
    seat = forms.IntegerField(min_value=1, max_value=MAX_SEATS)
    call = forms.ChoiceField(choices=[(call, call) for call in CALLS])
    cents = DollarsField(least=0, too_little="Type the amount with no minus sign.", required=False)

    def clean(self) -> None:
        cleaned = self.cleaned_data
        if not self.errors and (advice := against_call(cleaned["call"], cleaned["cents"])):
            raise forms.ValidationError(advice)

    def make(self, shoe: RealShoe) -> None:
        cleaned = self.cleaned_data
        shoe.pay(cleaned["seat"], CALLS[cleaned["call"]] * (cleaned["cents"] or 0))


class Strike(Press):
    def make(self, shoe: RealShoe) -> None:
        shoe.entry.strike()


class Close(Press):
    def make(self, shoe: RealShoe) -> None:
        shoe.close()


class AskForVoid(Press):
    reason = ReasonField(error_messages={"required": "Say why the round should be void."})

    def make(self, shoe: RealShoe) -> None:
        shoe.entry.play(events.Void(self.cleaned_data["reason"]))


PRESSES: dict[str, type[Press]] = {
    "bets": Bets,
    "card": DealCard,
    "peek": Peek,
    "move": MakeMove,
    "pay": TakeOrPay,
    "strike": Strike,
    "close": Close,
    "void": AskForVoid,
}
