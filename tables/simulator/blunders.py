"""Plant one mistake in a well-dealt round, by editing its events.

Each blunder says what an audit should find without asking the engine's judge, so a test can
compare the two. It returns None when the round gives it no opening.
"""

from collections.abc import Callable
from typing import NamedTuple

from tables.engine import events
from tables.engine.findings import Code
from tables.engine.live import LiveRound
from tables.engine.shoe import Shoe


class Planted(NamedTuple):
    code: Code
    seat: int | None = None
    cents: int | None = None


type Blundered = tuple[list[events.Event], Planted] | None


def _skip_the_peek(live: LiveRound, shoe: Shoe) -> Blundered:
    if live.felt.peek is not False:
        return None
    return [e for e in live.events if not isinstance(e, events.Peek)], Planted(Code.MISSED_PEEK)


def _overdraw(live: LiveRound, shoe: Shoe) -> Blundered:
    if live.felt.dealer_must_draw:
        return None
    return [*live.events, events.DealerCard(shoe.draw())], Planted(Code.DEALER_OVERDREW)


def _stand_early(live: LiveRound, shoe: Shoe) -> Blundered:
    if len(live.felt.dealer.cards) < 3:
        return None
    return live.events[:-1], Planted(Code.DEALER_STOOD_EARLY)


def _hit_a_double(live: LiveRound, shoe: Shoe) -> Blundered:
    for at, event in enumerate(live.events):
        if isinstance(event, events.Double):
            extra = events.PlayerCard(event.seat, shoe.draw(), event.hand)
            return _splice(live, at + 2, 0, extra), Planted(Code.ILLEGAL_HIT, event.seat)
    return None


def _double_on_three_cards(live: LiveRound, shoe: Shoe) -> Blundered:
    for hand in live.felt.hands():
        if len(hand.cards) > 3 and not (hand.split or hand.surrendered):
            last_hit = max(
                at
                for at, event in enumerate(live.events)
                if isinstance(event, events.PlayerCard) and event.seat == hand.seat
            )
            double = events.Double(hand.seat)
            return _splice(live, last_hit, 0, double), Planted(Code.ILLEGAL_DOUBLE, hand.seat)
    return None


def _split_unlike_cards(live: LiveRound, shoe: Shoe) -> Blundered:
    for at, seat in _stands(live):
        hand = live.felt.hand(seat, 1)
        points = {card.points for card in hand.cards}
        if len(hand.cards) == len(points) == 2 and 1 not in points and not hand.split:
            first, second = (events.PlayerCard(seat, shoe.draw(), n) for n in (1, 2))
            between: list[events.Event] = [events.Stand(seat), second]
            if live.felt.rules.split_deal == "both_at_once":
                between.reverse()
            played = events.Split(seat), first, *between, events.Stand(seat, 2)
            return _splice(live, at, 1, *played), Planted(Code.ILLEGAL_SPLIT, seat)
    return None


def _allow_surrender(live: LiveRound, shoe: Shoe) -> Blundered:
    if live.felt.rules.surrender == "none":
        for at, seat in _stands(live):
            surrender = events.Surrender(seat)
            return _splice(live, at, 1, surrender), Planted(Code.ILLEGAL_SURRENDER, seat)
    return None


def _insure_the_whole_bet(live: LiveRound, shoe: Shoe) -> Blundered:
    for at, event in enumerate(live.events):
        if isinstance(event, events.Insure):
            cents = live.felt.seat(event.seat).bet + live.felt.rules.smallest_chip
            insure = events.Insure(event.seat, cents)
            return _splice(live, at, 1, insure), Planted(Code.ILLEGAL_INSURANCE, event.seat)
    return None


def _take_a_bet_over_the_limit(live: LiveRound, shoe: Shoe) -> Blundered:
    for at, event in enumerate(live.events):
        if isinstance(event, events.Bet) and not live.felt.seat(event.seat).insurance:
            rules = live.felt.rules
            bet = events.Bet(event.seat, rules.max_bet + rules.min_bet)
            return _splice(live, at, 1, bet), Planted(Code.BET_OUTSIDE_LIMITS, event.seat)
    return None


def _pass_a_seat(live: LiveRound, shoe: Shoe) -> Blundered:
    for at, _ in _stands(live):
        # Before anyone has played, what follows could pass for a hole card or an early surrender.
        if not LiveRound(live.felt.rules, live.events[:at]).felt.before_play:
            next_seat = getattr(live.events[at + 1], "seat", None)
            return _splice(live, at, 1), Planted(Code.OUT_OF_TURN, next_seat)
    return None


def _stands(live: LiveRound) -> list[tuple[int, int]]:
    return [(at, e.seat) for at, e in enumerate(live.events) if isinstance(e, events.Stand)]


def _splice(live: LiveRound, at: int, removed: int, *added: events.Event) -> list[events.Event]:
    return [*live.events[:at], *added, *live.events[at + removed :]]


BLUNDERS: tuple[Callable[[LiveRound, Shoe], Blundered], ...] = (
    _skip_the_peek,
    _overdraw,
    _stand_early,
    _hit_a_double,
    _double_on_three_cards,
    _split_unlike_cards,
    _allow_surrender,
    _insure_the_whole_bet,
    _take_a_bet_over_the_limit,
    _pass_a_seat,
)
