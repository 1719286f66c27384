"""The dealer's chances of each final total, for many shoes at once.

A dealer stands on only about 1,700 different sets of cards. The chance of drawing a set in any one
order is a product of falling factorials, so in logarithms it is a matrix product.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tables.odds.hands import CARDS, Counts, Values

TOTALS = range(17, 22)
_NEVER = -1e4  # the logarithm of zero, kept finite so that it can be multiplied by zero
_ROWS_AT_ONCE = 64  # few enough to stay in the processor's cache


class _Endings(NamedTuple):
    kind: Counts  # each factor of a set's chance is about a card, or (10) about the whole shoe
    nth: Counts  # and is its first, second, ... draw
    uses: NDArray[np.float32]  # factor by set: 1 in the numerator, -1 in the denominator
    by_total: list[
        tuple[slice, NDArray[np.float32]]
    ]  # the sets for a total, and their orders by up card


def dealer_chances(shoes: Counts, *, hits_soft_17: bool) -> Values:
    """By shoe, up card and total from 17 to 21, a blackjack aside. A shoe includes the up card."""
    kind, nth, uses, by_total = _endings(hits_soft_17)
    sizes = shoes.sum(axis=1, keepdims=True)
    factors = np.hstack([shoes, sizes])[:, kind] - nth
    # As shares of the shoe, which cancels out, they are small enough for single precision.
    logs = np.log(factors.clip(min=1) / sizes.clip(min=1), dtype=np.float32)
    logs[(factors <= 0) & (kind < len(CARDS))] = _NEVER
    chances = np.empty((len(shoes), len(CARDS), len(TOTALS)))
    for start in range(0, len(shoes), _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        one_order = np.exp(logs[rows] @ uses)
        for total, (sets, orders) in enumerate(by_total):
            chances[rows, :, total] = one_order[:, sets] @ orders
    return chances * (sizes / shoes.clip(min=1))[:, :, None]  # given the up card


@cache
def _endings(hits_soft_17: bool) -> _Endings:
    endings: dict[tuple[int, tuple[int, ...]], Counts] = {}
    drawing: dict[tuple[int, ...], Counts] = {
        (up,): orders for up, orders in enumerate(np.eye(len(CARDS), dtype=np.int64), 1)
    }
    while drawing:
        drawn: dict[tuple[int, ...], Counts] = {}
        for hand, orders in drawing.items():
            for card in range(1, min(21 - sum(hand), 10) + 1):
                longer = tuple(sorted((*hand, card)))
                drawn[longer] = drawn.get(longer, 0) + orders
        drawing = {}
        for hand, orders in drawn.items():
            soft = hand[0] == 1 and sum(hand) <= 11
            total = sum(hand) + 10 * soft
            if total < 17 or (total == 17 and soft and hits_soft_17):
                drawing[hand] = orders
            elif hand != (1, 10):
                endings[total, hand] = orders

    keys = sorted(endings)
    totals = np.array([total for total, _ in keys])
    by_up_card = np.array([endings[key] for key in keys], np.float32)
    counts = np.array(
        [[*(hand.count(card + 1) for card in range(10)), len(hand)] for _, hand in keys]
    )
    kind, nth = np.array(
        [(k, n) for k, most in enumerate(counts.max(axis=0)) for n in range(most)]
    ).T
    uses = (counts[:, kind] > nth) * np.where(kind == len(CARDS), -1.0, 1.0)
    spans = [slice(*np.searchsorted(totals, [total, total + 1]).tolist()) for total in TOTALS]
    return _Endings(
        kind,
        nth,
        np.ascontiguousarray(uses.T, np.float32),
        [(span, by_up_card[span]) for span in spans],
    )
