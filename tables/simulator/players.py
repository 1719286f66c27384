"""Players who bet like regulars and play roughly by the book."""

from collections.abc import Iterator, Sequence
from random import Random

from tables.engine import events
from tables.engine.felt import Felt, Hand
from tables.engine.prompts import Move, event_for, is_allowed
from tables.engine.rules import Rules


class Regulars:
    def __init__(self, random: Random) -> None:
        self._random = random
        self._seated: dict[int, str] = {}

    def sit_down(self, seats: int, rated: Sequence[str]) -> None:
        self._seated = dict(enumerate(self._random.sample(rated, min(seats, len(rated))), 1))

    def bets(self, rules: Rules, seats: list[int]) -> Iterator[events.Event]:
        random = self._random
        for seat in seats:
            cents = rules.min_bet * random.choice((1, 1, 1, 2, 2, 3, 4, 5, 10))
            cents += random.choice((0, 0, 0, 0, 100, 200, 500))
            yield events.Bet(seat, min(cents, rules.max_bet), self._seated.get(seat))
            for name, terms in rules.side_bets.items():
                if random.random() < 0.25:
                    yield events.SideBet(seat, name, terms.min_bet)

    def before_play(self, felt: Felt, hand: Hand) -> events.Event | None:
        if felt.dealer.total == 11 and self._random.random() < 0.3:
            return first_allowed(felt, hand, [Move.EVEN_MONEY, Move.INSURE])
        return None

    def in_turn(self, felt: Felt, hand: Hand) -> events.Event:
        move = first_allowed(felt, hand, by_the_book(hand, felt.dealer.cards[0].points))
        return move or event_for(felt, Move.STAND, hand)


def first_allowed(felt: Felt, hand: Hand, wishes: list[Move]) -> events.Event | None:
    return next((event_for(felt, m, hand) for m in wishes if is_allowed(felt, m, hand)), None)


def by_the_book(hand: Hand, up: int) -> list[Move]:
    """A short basic strategy: the moves wanted, best first. With none allowed, the hand stands."""
    total, weak = hand.total, 2 <= up <= 6
    wishes = []
    if len(hand.cards) == 2:
        first, second = (card.points for card in hand.cards)
        if first == second and (first in (1, 8) or (weak and first in (2, 3, 6, 7, 9))):
            wishes.append(Move.SPLIT)
        if total == 16 and not hand.soft and up in (1, 9, 10):
            wishes.append(Move.SURRENDER)
        if (total in (10, 11) and 1 < up < total) or (
            up in (5, 6) and (total == 9 or (hand.soft and total <= 18))
        ):
            wishes.append(Move.DOUBLE)
    if total < (18 if hand.soft else 12 if weak else 17):
        wishes.append(Move.HIT)
    return wishes
