"""The edge on a side bet: every set of cards that decides it, judged by the engine."""

import math
from collections import Counter
from itertools import combinations_with_replacement

from tables.engine.cards import DECK, Card
from tables.engine.rules import SideBetTerms
from tables.engine.side_bets import best_category


def side_bet_edge(name: str, terms: SideBetTerms, decks: int) -> float:
    """What the house keeps of each such bet, as a fraction."""
    size = 3 if name == "21+3" else 2  # no category cares which of its cards is which
    gain = 0.0
    for cards in combinations_with_replacement(DECK, size):
        ways = math.prod(math.comb(decks, copies) for copies in Counter(cards).values())
        first, second, up = cards[0], cards[1], cards[-1]
        odds, _ = best_category(name, terms, first, second, up, dealer_natural=False)
        if size == 2:
            with_natural, _ = best_category(name, terms, first, second, up, dealer_natural=True)
            gain += ways * (with_natural - odds) * _chance_of_a_natural(cards, decks)
        gain += ways * odds
    return -gain / math.comb(decks * len(DECK), size)


def _chance_of_a_natural(out: tuple[Card, ...], decks: int) -> float:
    points = [card.points for card in out]
    aces, tens = 4 * decks - points.count(1), 16 * decks - points.count(10)
    return aces * tens / math.comb(decks * len(DECK) - len(out), 2)
