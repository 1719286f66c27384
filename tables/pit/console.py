"""What the dealer's console offers, and what each press adds to the round."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import NamedTuple

from tables.engine import events
from tables.engine.cards import Card
from tables.engine.dealing import card_for
from tables.engine.felt import Felt
from tables.engine.live import Refused
from tables.engine.prompts import Awaiting, Move, Prompt, event_for, is_allowed, what_next
from tables.engine.turns import surrenders_before_play
from tables.pit.entries import NextEntry, is_finished

_IN_TURN = (Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT, Move.SURRENDER)
_BEFORE_PLAY = (Move.INSURE, Move.EVEN_MONEY, Move.SURRENDER)
_CARD_DUE = (Awaiting.PLAYER_CARD, Awaiting.DEALER_CARD)


class Offer(NamedTuple):
    move: Move
    seat: int


def moves_in_turn(felt: Felt) -> list[Offer]:
    hand = felt.turn
    if hand is None or what_next(felt).awaiting is not Awaiting.DECISION:
        return []
    return [Offer(move, hand.seat) for move in _IN_TURN if is_allowed(felt, move, hand)]


def moves_before_play(felt: Felt) -> Iterator[Offer]:
    """Those that any seat may make now, out of turn."""
    if not (felt.dealt and felt.before_play):
        return
    in_turn = moves_in_turn(felt)
    for hand in felt.hands():
        for move in _BEFORE_PLAY:
            early = move is not Move.SURRENDER or surrenders_before_play(felt)
            offer = Offer(move, hand.seat)
            if early and offer not in in_turn and is_allowed(felt, move, hand):
                yield offer


def needs_suit(felt: Felt, prompt: Prompt) -> bool:
    """Does a side bet hang on the suit of the card that is due?"""
    if felt.dealt:
        return False
    if prompt.awaiting is Awaiting.DEALER_CARD:
        return any("21+3" in seat.side_bets for seat in felt.seats.values())
    return prompt.awaiting is Awaiting.PLAYER_CARD and bool(felt.seats[prompt.seat].side_bets)


class RealShoe:
    """The dealer keys each card, and says what the peek showed."""

    def __init__(self, entry: NextEntry) -> None:
        self.entry = entry

    def bet(self, bets: Iterable[events.Bet | events.SideBet]) -> None:
        for bet in bets:
            self.entry.play(bet)

    def card(self, card: Card | None) -> None:
        prompt = what_next(self.entry.felt)
        if prompt.awaiting not in (*_CARD_DUE, Awaiting.DECISION):
            raise Refused("No card is due.")
        if card is None and not self.entry.can_turn_hole_card:
            raise Refused("Key the card.")
        if card:
            if needs_suit(self.entry.felt, prompt) and not card.suit:
                raise Refused(
                    "A side bet depends on this card's suit. Key the suit, then the rank."
                )
            self.entry.play(card_for(prompt, card))
        if prompt.awaiting is Awaiting.DEALER_CARD and self.entry.felt.dealt:
            self.entry.turn_hole_card()

    def peek(self, blackjack: bool) -> None:
        if what_next(self.entry.felt).awaiting is not Awaiting.PEEK:
            raise Refused("No peek is due.")
        self.entry.play(events.Peek(blackjack))

    def move(self, move: Move, seat: int, cents: int | None) -> None:
        if move is Move.HIT:
            return self.card(None)
        felt = self.entry.felt
        hand = felt.turn if felt.turn and felt.turn.seat == seat else felt.seat(seat).current_hand
        event = event_for(felt, move, hand)
        if cents and isinstance(event, events.Insure):
            event = events.Insure(seat, cents)
        elif cents and isinstance(event, events.Double):
            event = events.Double(seat, event.hand, cents)
        elif move is Move.STAND and not hand.waiting:
            raise Refused(f"Seat {seat} has finished.")
        return self.entry.play(event)

    def pay(self, seat: int, cents: int) -> None:
        self.entry.play(events.Paid(seat, cents))

    def close(self) -> None:
        """For a round that a device paid and left open."""
        if not is_finished(self.entry.felt):
            raise Refused("Finish the round, and take or pay every seat, before closing it.")


class SimulatedShoe(RealShoe):
    """The shoe gives every card that is due, and knows what a peek shows."""

    def __init__(self, entry: NextEntry, random: Random) -> None:
        super().__init__(entry)
        self._random = random

    def card(self, card: Card | None) -> None:
        """Deal the round, hit the hand in turn, or play the dealer's hand."""
        entry = self.entry
        awaiting = what_next(entry.felt).awaiting
        if card or awaiting not in (*_CARD_DUE, Awaiting.DECISION):
            raise Refused("Cards come from the simulated shoe." if card else "No card is due.")
        if not entry.felt.dealt:
            self._deal(*_CARD_DUE, only_the_deal=True)
            if entry.felt.rules.hole_card != "none":
                entry.hold(self._draw())
        elif awaiting is Awaiting.DEALER_CARD:
            entry.turn_hole_card()
            self._deal(Awaiting.DEALER_CARD)
        else:
            entry.play(card_for(what_next(entry.felt), self._draw()))
            self._deal(Awaiting.PLAYER_CARD)

    def peek(self, blackjack: bool) -> None:
        hole_card, dealer = self.entry.face_down.hole_card, self.entry.felt.dealer
        super().peek(bool(hole_card and dealer.cards[0].completes_natural(hole_card)))

    def move(self, move: Move, seat: int, cents: int | None) -> None:
        if move is Move.HIT and Offer(move, seat) not in moves_in_turn(self.entry.felt):
            raise Refused(f"Seat {seat} can't hit now.")
        super().move(move, seat, cents)
        self._deal(Awaiting.PLAYER_CARD)

    def _deal(self, *due: Awaiting, only_the_deal: bool = False) -> None:
        felt = self.entry.felt
        while (prompt := what_next(felt)).awaiting in due and not (only_the_deal and felt.dealt):
            self.entry.play(card_for(prompt, self._draw()))

    def _draw(self) -> Card:
        entry = self.entry
        if not entry.face_down.cards_left:
            entry.events.append(entry.face_down.shuffle_discards(entry.felt.seen, self._random))
        return entry.face_down.draw()
