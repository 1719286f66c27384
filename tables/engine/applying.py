"""What each event does to the felt, whether or not the rules allowed it."""

from collections.abc import Callable
from typing import Any

from tables.engine import events
from tables.engine.felt import Felt, Hand, ImpossibleRound, Seat
from tables.engine.rules import PEEKS_UNDER
from tables.engine.turns import (
    ends_by_itself,
    is_hole_card,
    is_spent_ace,
    may_draw,
    passed_by,
    surrenders_before_play,
    whose_turn,
)


def apply(felt: Felt, event: events.Event) -> None:
    APPLY[type(event)](felt, event)


def _bet(felt: Felt, event: events.Bet) -> None:
    seat = _sit(felt, event.seat)
    if seat.bet:
        raise ImpossibleRound(f"seat {event.seat} already has a bet")
    seat.bet, seat.player = event.cents, event.player
    seat.hands.append(Hand(event.seat, event.cents))
    felt.undealt += 2
    felt.turn = None


def _side_bet(felt: Felt, event: events.SideBet) -> None:
    if event.name in ("main", "insurance"):
        raise ImpossibleRound(f"a side bet can't be called {event.name!r}")
    seat = _sit(felt, event.seat)
    if event.name in seat.side_bets:
        raise ImpossibleRound(f"seat {event.seat} already has a {event.name} bet")
    seat.side_bets[event.name] = event.cents


def _sit(felt: Felt, number: int) -> Seat:
    seats = felt.seats
    if number in seats:
        return seats[number]
    if number > felt.rules.seats:
        raise ImpossibleRound(f"there is no seat {number} at a table of {felt.rules.seats}")
    in_order = not seats or number > max(seats)
    seat = seats[number] = Seat(number)
    if not in_order:
        felt.seats = dict(sorted(seats.items()))
    return seat


def _player_card(felt: Felt, event: events.PlayerCard) -> None:
    hand = felt.hand(event.seat, event.hand)
    felt.seen.append(event.card)
    if len(hand.cards) < 2 and not hand.split:
        hand.take(event.card)
        if hand.total == 21 or hand.doubled:
            hand.end()
        felt.opened = True
        felt.undealt -= 1
        if felt.undealt and not felt.playing:
            return
    elif may_draw(felt, hand):
        _act(felt, hand)
        hand.take(event.card)
        if ends_by_itself(felt, hand):
            hand.end()
        elif not hand.split:
            return
    else:
        # The card isn't counted. Whoever took it is done, so a missing stand is no new mistake.
        hand.waiting = False
    felt.turn = whose_turn(felt) if felt.dealt else None


def _dealer_card(felt: Felt, event: events.DealerCard) -> None:
    dealer, card = felt.dealer, event.card
    felt.seen.append(card)
    if not dealer.cards:
        dealer.take(card)
        felt.peek_due = felt.awaiting_peek = card.points in PEEKS_UNDER[felt.rules.hole_card]
        felt.opened = True
        felt.undealt -= 1
        if not felt.undealt:
            felt.turn = whose_turn(felt)
    elif not felt.playing and is_hole_card(felt):
        dealer.take(card)
    else:
        # A hole card where there should be none leaves the players their moment for insurance.
        premature = len(dealer.cards) == 1 and felt.turn is not None and felt.before_play
        if felt.turn or felt.undealt:
            _pass_everyone(felt)
        felt.playing = not premature
        felt.awaiting_peek = False
        if felt.dealer_must_draw:
            dealer.take(card)


def _peek(felt: Felt, event: events.Peek) -> None:
    if not felt.dealer.cards:
        raise ImpossibleRound("the dealer has no card to peek under")
    felt.peek = event.blackjack
    felt.awaiting_peek = False
    if event.blackjack:
        # Passed and not ended, because the call may be false and the players may yet play on.
        _pass_everyone(felt)


def _insure(felt: Felt, event: events.Insure) -> None:
    felt.seat(event.seat).insurance += event.cents


def _even_money(felt: Felt, event: events.EvenMoney) -> None:
    hand = felt.seat(event.seat).current_hand
    hand.even_money = True
    _end(felt, hand)


def _stand(felt: Felt, event: events.Stand) -> None:
    hand = felt.hand(event.seat, event.hand)
    if not hand.ended:
        _act(felt, hand)
        hand.waiting = False
        hand.ended = not hand.is_owed_a_card  # which it may yet get
        felt.turn = whose_turn(felt)


def _double(felt: Felt, event: events.Double) -> None:
    hand = felt.hand(event.seat, event.hand)
    _act(felt, hand)
    hand.stake += event.cents or felt.seats[event.seat].bet
    hand.doubled = True
    hand.ended = hand.surrendered = hand.even_money = False


def _split(felt: Felt, event: events.Split) -> None:
    hand = felt.hand(event.seat, event.hand)
    if len(hand.cards) < 2:
        raise ImpossibleRound(f"seat {event.seat} has no second card to split off")
    _act(felt, hand)
    seat = felt.seats[event.seat]
    seat.split_pair = seat.first_cards
    first, second, *drawn = hand.cards
    hand.redeal([first, *drawn])
    hand.split = True
    hand.ended = hand.surrendered = hand.even_money = False
    new_hand = Hand(seat.number, seat.bet, split=True)
    new_hand.take(second)
    seat.hands.insert(event.hand, new_hand)
    for other in seat.hands:
        # This split may have used up the hand that another pair of aces was waiting for.
        if is_spent_ace(felt, other):
            other.end()
    felt.turn = whose_turn(felt)


def _surrender(felt: Felt, event: events.Surrender) -> None:
    hand = felt.seat(event.seat).current_hand
    if not hand.ended and not surrenders_before_play(felt):
        _act(felt, hand)
    hand.surrendered = True
    _end(felt, hand)


def _burn(felt: Felt, event: events.Burn) -> None:
    if event.card:
        felt.seen.append(event.card)


def _paid(felt: Felt, event: events.Paid) -> None:
    felt.seat(event.seat).payments.append(event)


def _ruling(felt: Felt, event: events.Ruling) -> None:
    felt.seat(event.seat).ruling = event


def _void(felt: Felt, event: events.Void) -> None:
    felt.void = True


def _act(felt: Felt, hand: Hand) -> None:
    if felt.awaiting_peek and felt.dealt:
        felt.awaiting_peek = False  # it has been missed
    if hand is not felt.turn:
        for passed in passed_by(felt, hand):
            passed.waiting = False
        hand.waiting = True
        felt.turn = hand
    felt.playing = True


def _end(felt: Felt, hand: Hand) -> None:
    hand.end()
    felt.turn = whose_turn(felt) if felt.dealt else None


def _pass_everyone(felt: Felt) -> None:
    for hand in felt.hands():
        hand.waiting = False
    felt.turn = None


APPLY: dict[type, Callable[[Felt, Any], None]] = {
    events.Bet: _bet,
    events.SideBet: _side_bet,
    events.PlayerCard: _player_card,
    events.DealerCard: _dealer_card,
    events.Insure: _insure,
    events.EvenMoney: _even_money,
    events.Peek: _peek,
    events.Stand: _stand,
    events.Split: _split,
    events.Double: _double,
    events.Surrender: _surrender,
    events.Burn: _burn,
    events.Paid: _paid,
    events.Ruling: _ruling,
    events.Void: _void,
}
