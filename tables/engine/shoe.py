"""A simulated shoe. The engine owns none: this is one source of cards among others."""

from random import Random

from tables.engine.cards import DECK, Card


class ShoeEmpty(Exception):
    pass


def behind_the_cut_card(decks: int) -> int:
    """How many cards a shuffle leaves undealt, unless its last round needs them."""
    return max(decks * len(DECK) // 4, len(DECK) // 2)


class Shoe:
    def __init__(self, decks: int, random: Random) -> None:
        self.cards = list(DECK * decks)
        self._cut_card = behind_the_cut_card(decks)
        random.shuffle(self.cards)

    @property
    def needs_shuffle(self) -> bool:
        return len(self.cards) <= self._cut_card

    def draw(self) -> Card:
        if not self.cards:
            raise ShoeEmpty
        return self.cards.pop()
