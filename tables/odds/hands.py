"""Every set of cards that a player can hold without busting: about 3,000."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

type Counts = NDArray[np.int64]
type Values = NDArray[np.float64]
type Mask = NDArray[np.bool_]

ACE, TEN = 0, 9
CARDS = np.arange(10)
BUST = -1


class Hands(NamedTuple):
    """In order of size, so that a hand comes before those that it can draw to."""

    cards: Counts  # how many of each card
    size: Counts
    total: Counts
    after: Counts  # the hand that each card makes, or BUST

    def only(self, keep: Mask) -> Hands:
        """Some of the hands, which must include all that they can draw to."""
        renumbered = np.append(np.cumsum(keep) - 1, BUST)
        return Hands(
            self.cards[keep], self.size[keep], self.total[keep], renumbered[self.after[keep]]
        )

    def of_size(self, size: int) -> slice:
        return slice(*np.searchsorted(self.size, [size, size + 1]).tolist())


@cache
def all_hands() -> Hands:
    """The first is the empty hand."""
    hands: list[tuple[int, ...]] = [()]
    for hand in hands:  # grows as it goes
        hands += [
            (*hand, card) for card in range(max(hand, default=1), min(21 - sum(hand), 10) + 1)
        ]
    cards = np.array([[hand.count(points) for points in range(1, 11)] for hand in hands])
    hard = cards @ (CARDS + 1)

    place = 22**CARDS  # no card comes 22 times, so a hand is one number in base 22
    keys = cards @ place
    order = np.argsort(keys)
    found = np.searchsorted(keys, keys[:, None] + place, sorter=order).clip(max=len(keys) - 1)
    after = np.where(hard[:, None] + CARDS + 1 > 21, BUST, order[found])
    total = hard + 10 * ((cards[:, ACE] > 0) & (hard <= 11))
    return Hands(cards, cards.sum(axis=1), total, after)
