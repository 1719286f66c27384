"""What a live table is waiting for, and which moves it may offer."""

from enum import StrEnum, auto
from typing import NamedTuple

from tables.engine import events
from tables.engine.cards import Card
from tables.engine.felt import Felt, Hand
from tables.engine.judging import judge
from tables.engine.moves import half_in_chips
from tables.engine.settlement import settle


class Awaiting(StrEnum):
    BETS = auto()
    PLAYER_CARD = auto()
    DEALER_CARD = auto()
    PEEK = auto()
    DECISION = auto()
    PAYMENT = auto()


class Move(StrEnum):
    HIT = auto()
    STAND = auto()
    DOUBLE = auto()
    SPLIT = auto()
    SURRENDER = auto()
    INSURE = auto()
    EVEN_MONEY = auto()


class Prompt(NamedTuple):
    awaiting: Awaiting
    seat: int = 0
    hand: int = 1


def what_next(felt: Felt) -> Prompt:
    """The next step by the book. A hole card is asked for when it is turned, not in the deal."""
    if not felt.seats:
        return Prompt(Awaiting.BETS)
    if felt.void:
        return Prompt(Awaiting.PAYMENT)
    if not felt.dealt:
        shortest = min(felt.hands(), key=lambda hand: len(hand.cards), default=None)
        if shortest is None:
            return Prompt(Awaiting.BETS)
        if shortest.cards and not felt.dealer.cards:
            return Prompt(Awaiting.DEALER_CARD)
        return Prompt(Awaiting.PLAYER_CARD, shortest.seat)
    if felt.awaiting_peek:
        return Prompt(Awaiting.PEEK)
    if hand := felt.turn:
        awaiting = Awaiting.PLAYER_CARD if hand.is_owed_a_card else Awaiting.DECISION
        return Prompt(awaiting, hand.seat, felt.seats[hand.seat].number_of(hand))
    return Prompt(Awaiting.DEALER_CARD if _dealer_is_needed(felt) else Awaiting.PAYMENT)


def _dealer_is_needed(felt: Felt) -> bool:
    if len(felt.dealer.cards) == 1:
        # Even against busted hands, since a dealer blackjack can hand back split or double stakes.
        return True
    return felt.dealer_must_draw and any(
        wager.result == "needs_dealer_total" for seat in settle(felt) for wager in seat.wagers
    )


def event_for(felt: Felt, move: Move, hand: Hand) -> events.Event:
    """The event that makes this move. Judging doesn't look at a hit's card, so any stands in."""
    seat = felt.seats[hand.seat]
    number = seat.number_of(hand)
    match move:
        case Move.HIT:
            return events.PlayerCard(hand.seat, Card("2"), number)
        case Move.STAND:
            return events.Stand(hand.seat, number)
        case Move.DOUBLE:
            return events.Double(hand.seat, number)
        case Move.SPLIT:
            return events.Split(hand.seat, number)
        case Move.SURRENDER:
            return events.Surrender(hand.seat)
        case Move.INSURE:
            below, above = half_in_chips(felt.rules, seat.bet)
            return events.Insure(hand.seat, below or above)
        case Move.EVEN_MONEY:
            return events.EvenMoney(hand.seat)


def is_allowed(felt: Felt, move: Move, hand: Hand) -> bool:
    # A card that is owed isn't chosen, and a harmless stand isn't worth offering.
    no_choice = hand.is_owed_a_card or (move is Move.STAND and not hand.waiting)
    return not no_choice and not judge(felt, event_for(felt, move, hand))
