"""Chips, and how an amount is made up of them."""

from collections.abc import Sequence
from typing import NamedTuple


class Chip(NamedTuple):
    cents: int
    colour: str


class Stack(NamedTuple):
    chip: Chip
    height: int

    @property
    def cents(self) -> int:
        return self.chip.cents * self.height


type Chips = Sequence[Chip]

COLOURS = (
    *("white", "pink", "red", "green", "black", "purple", "orange"),
    *("blue", "yellow", "grey", "brown", "burgundy"),
)
STANDARD_CHIPS = (
    Chip(100, "white"),
    Chip(250, "pink"),
    Chip(500, "red"),
    Chip(2500, "green"),
    Chip(10_000, "black"),
    Chip(50_000, "purple"),
    Chip(100_000, "orange"),
)
COINS = tuple(Chip(cents, "silver") for cents in (100, 50, 25, 10, 5, 1))


def stacks(cents: int, chips: Chips = STANDARD_CHIPS) -> list[Stack]:
    """An amount as a dealer would cut it: largest chips first, and coins for what is left.

    >>> [(stack.height, stack.chip.colour) for stack in stacks(3750) + stacks(300)]
    [(1, 'green'), (2, 'red'), (1, 'pink'), (3, 'white')]
    """
    cut = []
    for chip in (*sorted(chips, reverse=True), *COINS):
        height = cents // chip.cents
        if height and chip.cents > 100 and chip.cents % 100:
            # A $2.50 chip is there to make half dollars, so it never leaves one behind.
            height = int((cents - chip.cents) % 100 < cents % 100)
        if height:
            cut.append(Stack(chip, height))
            cents -= chip.cents * height
    return cut
