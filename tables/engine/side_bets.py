"""Which of a side bet's categories some cards make."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product

from tables.engine.cards import RANKS, SUITS, Card
from tables.engine.rules import SideBetTerms

_TITLES = {"perfect_pairs": "Perfect Pairs", "lucky_ladies": "Lucky Ladies"}
_CATEGORY_TITLES = {
    "mixed": "mixed pair",
    "colored": "coloured pair",
    "perfect": "perfect pair",
    "queen_of_hearts_pair": "pair of queens of hearts",
    "queen_of_hearts_pair_and_dealer_blackjack": "queens of hearts with a dealer blackjack",
}
_STRAIGHTS = {frozenset((RANKS + "A")[low : low + 3]) for low in range(len(RANKS) - 1)}


def side_bet_title(name: str) -> str:
    return _TITLES.get(name, name)


def category_title(category: str) -> str:
    return _CATEGORY_TITLES.get(category, category.replace("_", " "))


def best_categories(
    name: str, terms: SideBetTerms, cards: Sequence[Card], *, dealer_natural: bool
) -> dict[int, str | None]:
    """The odds that the bet could pay (-1 to lose), each with its category.

    `cards` are the seat's first two and the up card. Several results mean that a suit is missing.
    """
    suited = [[card] if card.suit else [Card(card + suit) for suit in SUITS] for card in cards]
    results: dict[int, str | None] = {}
    for first, second, up in product(*suited):
        odds, category = best_category(
            name, terms, first, second, up, dealer_natural=dealer_natural
        )
        results.setdefault(odds, category)
    return results


def best_category(
    name: str, terms: SideBetTerms, first: Card, second: Card, up: Card, *, dealer_natural: bool
) -> tuple[int, str | None]:
    """The odds (-1 to lose) and the category, for cards with suits."""
    best: tuple[int, str | None] = -1, None
    for category in _CATEGORIES[name](first, second, up, dealer_natural):
        # Of equal odds, the last made is the most exact description.
        if category in terms.pays and terms.pays[category] >= best[0]:
            best = terms.pays[category], category
    return best


def _perfect_pairs(first: Card, second: Card, up: Card, dealer_natural: bool) -> Iterator[str]:
    if first.rank == second.rank:
        yield "mixed"
        if first.is_red == second.is_red:
            yield "colored"
        if first is second:
            yield "perfect"


def _twenty_one_plus_three(
    first: Card, second: Card, up: Card, dealer_natural: bool
) -> Iterator[str]:
    ranks = frozenset((first.rank, second.rank, up.rank))
    flush = first.suit == second.suit == up.suit
    if flush:
        yield "flush"
    if ranks in _STRAIGHTS:
        yield "straight"
        if flush:
            yield "straight_flush"
    if len(ranks) == 1:
        yield "three_of_a_kind"
        if flush:
            yield "suited_trips"


def _lucky_ladies(first: Card, second: Card, up: Card, dealer_natural: bool) -> Iterator[str]:
    if sorted((first.points, second.points)) in ([10, 10], [1, 9]):
        yield "any_20"
        if first.suit == second.suit:
            yield "suited_20"
        if first is second:
            yield "matched_20"
        if first == second == "Qh":
            yield "queen_of_hearts_pair"
            if dealer_natural:
                yield "queen_of_hearts_pair_and_dealer_blackjack"


_CATEGORIES: dict[str, Callable[[Card, Card, Card, bool], Iterator[str]]] = {
    "perfect_pairs": _perfect_pairs,
    "21+3": _twenty_one_plus_three,
    "lucky_ladies": _lucky_ladies,
}
