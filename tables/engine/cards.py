"""Playing cards, with or without a suit."""

from enum import StrEnum
from typing import Self

RANKS = "A23456789TJQK"
SUITS = "cdhs"
SUIT_SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))

_SPELLINGS = [rank + suit for rank in RANKS for suit in ("", *SUITS)]
_SUIT_NAMES = dict(zip(SUITS, ("clubs", "diamonds", "hearts", "spades"), strict=True))
_RANK_NAMES = {"A": "ace", "T": "10", "J": "jack", "Q": "queen", "K": "king"}
# Phones add an invisible emoji selector after a suit symbol.
_SUIT_LETTERS = str.maketrans("♣♦♥♠", SUITS, "\N{VARIATION SELECTOR-16}")


class Card(StrEnum):
    """One of 52 cards, or a bare rank when the suit wasn't seen.

    >>> Card("10♦") is Card("td"), Card("K").points
    (True, 10)
    """

    vars().update({spelling: spelling for spelling in _SPELLINGS})

    def __init__(self, spelling: str) -> None:
        self.rank, self.suit = spelling[0], spelling[1:]
        self.points = min(RANKS.index(self.rank) + 1, 10)

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        spelling = str(value).strip().replace("10", "T").translate(_SUIT_LETTERS)
        return cls.__members__.get(spelling.capitalize())

    def completes_natural(self, other: Card) -> bool:
        return {self.points, other.points} == {1, 10}

    @property
    def is_red(self) -> bool:
        return self.suit in ("d", "h")

    @property
    def face(self) -> str:
        """The rank as printed in the corner."""
        return "10" if self.rank == "T" else self.rank

    @property
    def symbol(self) -> str:
        return SUIT_SYMBOLS.get(self.suit, "")

    @property
    def spoken(self) -> str:
        name = _RANK_NAMES.get(self.rank, self.rank)
        return f"{name} of {_SUIT_NAMES[self.suit]}" if self.suit else name


DECK = tuple(card for card in Card if card.suit)
