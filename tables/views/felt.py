"""A felt as plain data, for `tables/felt.html` to draw."""

from collections.abc import Iterator
from typing import NamedTuple

from tables.engine.chips import Chips, Stack, stacks
from tables.engine.felt import Felt, Hand, Seat
from tables.engine.showing import Showing, dealer_showing, hand_showing
from tables.engine.side_bets import side_bet_title
from tables.engine.wording import felt_print


class DrawnBet(NamedTuple):
    title: str
    cents: int
    stacks: list[Stack]


class DrawnHand(NamedTuple):
    cards: Showing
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


def draw_felt(felt: Felt, chips: Chips, *, face_up: bool | Hand = False) -> DrawnFelt:
    """`face_up` shows one hand's cards, or every player's, even in a pitch game."""

    def draw(hand: Hand, seat: Seat) -> DrawnHand:
        bets = [_bet("Bet", seat.bet, chips)]
        if hand.doubled:
            bets.append(_bet("Double", hand.stake - seat.bet, chips))
        note = "Surrendered" if hand.surrendered else "Even money" if hand.even_money else ""
        shown = face_up is True or face_up is hand
        cards: Showing = [*hand.cards] if shown else hand_showing(felt, hand)
        return DrawnHand(cards, _total(hand, cards), note, bets)

    seats = [
        DrawnSeat(
            seat.number, [draw(hand, seat) for hand in seat.hands], [*_side_bets(seat, chips)]
        )
        for seat in felt.seats.values()
    ]
    cards = dealer_showing(felt)
    dealer = DrawnHand(cards, _total(felt.dealer, cards), "", [])
    return DrawnFelt(seats, dealer, felt_print(felt.rules))


def _side_bets(seat: Seat, chips: Chips) -> Iterator[DrawnBet]:
    if seat.insurance:
        yield _bet("Insurance", seat.insurance, chips)
    for name, cents in seat.side_bets.items():
        yield _bet(side_bet_title(name), cents, chips)


def _bet(title: str, cents: int, chips: Chips) -> DrawnBet:
    return DrawnBet(title, cents, stacks(cents, chips))


def _total(hand: Hand, showing: Showing) -> str:
    if len(showing) < 2 or None in showing:
        return ""
    if hand.is_natural:
        return "Blackjack"
    if hand.total > 21:
        return f"Bust {hand.total}"
    return f"Soft {hand.total}" if hand.soft and hand.total < 21 else str(hand.total)
