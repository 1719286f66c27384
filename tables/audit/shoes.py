"""Count the cards that a shuffle has shown, to catch one that the decks don't hold."""

from collections import OrderedDict

from tables.engine.cards import SUITS, Card
from tables.engine.findings import Code, Finding

type CardCount = bytearray
"""A byte for each card, and one for each rank in any suit."""

SHOES_REMEMBERED = 50_000

_ONE_MORE = (*range(1, 256), 255)  # as far as a byte goes
_SLOT = {card: slot for slot, card in enumerate(Card)}
_SLOTS = {card: (_SLOT[Card(card.rank)], _SLOT[card]) for card in Card}


def new_count() -> CardCount:
    return bytearray(len(_SLOT))


def impossible_card(cards: list[Card], decks: int, shoe: CardCount | None) -> Finding | None:
    """Add a round's cards to the count, and report the first that is one too many."""
    per_rank = decks * len(SUITS)
    if shoe is None and len(cards) <= per_rank and len(cards) - len(set(cards)) < decks:
        return None  # too few repeats to be worth counting
    count = new_count() if shoe is None else shoe
    extra = None
    for card in cards:
        rank, exact = _SLOTS[card]
        if (seen := count[rank]) >= per_rank:
            extra = extra or Card(card.rank)
        count[rank] = _ONE_MORE[seen]
        if exact != rank:
            if (seen := count[exact]) >= decks:
                extra = extra or card
            count[exact] = _ONE_MORE[seen]
    if extra is None:
        return None
    where = "round" if shoe is None else "shoe"
    holds = "one deck holds" if decks == 1 else f"{decks} decks hold"
    message = f"The {extra.spoken} came out more often in this {where} than {holds}."
    return Finding(Code.IMPOSSIBLE_CARD, message)


def forget(cards: list[Card], shoe: CardCount) -> None:
    """Take back the cards of a round that is being restated."""
    for card in cards:
        for slot in set(_SLOTS[card]):
            shoe[slot] = max(shoe[slot] - 1, 0)


class RecentShoes:
    """Counts for the shoes most recently dealt from, so that memory stays flat."""

    def __init__(self) -> None:
        self._counts: OrderedDict[tuple[str | None, str], CardCount] = OrderedDict()

    def count_for(self, table: str | None, shoe: str) -> CardCount:
        key = table, shoe
        if key in self._counts:
            self._counts.move_to_end(key)
            return self._counts[key]
        if len(self._counts) >= SHOES_REMEMBERED:
            self._counts.popitem(last=False)
        count = self._counts[key] = new_count()
        return count
