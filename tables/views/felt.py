"""A felt as plain data, for `tables/felt.html` to draw."""

from collections.abc import Iterator
from typing import NamedTuple

from tables.engine.cards import Card
from tables.engine.chips import Chips, Stack, stacks
from tables.engine.felt import Felt, Hand, Seat
from tables.engine.side_bets import side_bet_title
from tables.engine.wording import felt_print


class DrawnBet(NamedTuple):
    title: str
    cents: int
    stacks: list[Stack]


class DrawnHand(NamedTuple):
    cards: list[Card | None]  # None is a card's back
    total: str
    note: str
    bets: list[DrawnBet]


class DrawnSeat(NamedTuple):
    number: int
    hands: list[DrawnHand]
    side_bets: list[DrawnBet]


class DrawnFelt(NamedTuple):
    seats: list[DrawnSeat]
    dealer: DrawnHand
    printed: list[str]


def draw_felt(felt: Felt, chips: Chips, *, face_up: bool = False) -> DrawnFelt:
    """`face_up` shows the players' cards even in a pitch game."""
    showdown = felt.dealt and not (felt.turn or felt.awaiting_peek) and len(felt.dealer.cards) > 1
    face_up = face_up or showdown or felt.rules.player_cards == "face_up"
    seats = [
        DrawnSeat(
            seat.number,
            [_draw_hand(hand, seat, chips, face_up=face_up) for hand in seat.hands],
            list(_side_bets(seat, chips)),
        )
        for seat in felt.seats.values()
    ]
    return DrawnFelt(seats, _draw_dealer(felt, showdown=showdown), felt_print(felt.rules))


def _draw_dealer(felt: Felt, *, showdown: bool) -> DrawnHand:
    dealer = felt.dealer
    has_hole_card = felt.dealt and felt.rules.hole_card != "none"
    if dealer.cards and not showdown and (has_hole_card or len(dealer.cards) > 1):
        return DrawnHand([dealer.cards[0], None], "", "", [])
    return DrawnHand([*dealer.cards], _total(dealer), "", [])


def _draw_hand(hand: Hand, seat: Seat, chips: Chips, *, face_up: bool) -> DrawnHand:
    bets = [_bet("Bet", seat.bet, chips)]
    if hand.doubled:
        bets.append(_bet("Double", hand.stake - seat.bet, chips))
    note = "Surrendered" if hand.surrendered else "Even money" if hand.even_money else ""
    if face_up or hand.total > 21 or hand.doubled or hand.split or hand.is_natural:
        return DrawnHand([*hand.cards], _total(hand), note, bets)
    return DrawnHand([None if n < 2 else card for n, card in enumerate(hand.cards)], "", note, bets)


def _side_bets(seat: Seat, chips: Chips) -> Iterator[DrawnBet]:
    if seat.insurance:
        yield _bet("Insurance", seat.insurance, chips)
    for name, cents in seat.side_bets.items():
        yield _bet(side_bet_title(name), cents, chips)


def _bet(title: str, cents: int, chips: Chips) -> DrawnBet:
    return DrawnBet(title, cents, stacks(cents, chips))


def _total(hand: Hand) -> str:
    if len(hand.cards) < 2:
        return ""
    if hand.is_natural:
        return "Blackjack"
    if hand.total > 21:
        return f"Bust {hand.total}"
    return f"Soft {hand.total}" if hand.soft and hand.total < 21 else str(hand.total)
