"""Deal a round by the book, given somewhere to get cards and someone to make the choices."""

from collections.abc import Callable, Iterable
from typing import Protocol

from tables.engine import events
from tables.engine.cards import Card
from tables.engine.felt import Felt, Hand
from tables.engine.live import LiveRound
from tables.engine.prompts import Awaiting, Prompt, what_next
from tables.engine.rules import Rules


class Players(Protocol):
    def before_play(self, felt: Felt, hand: Hand) -> events.Event | None:
        """Insurance, even money, an early surrender, or nothing."""

    def in_turn(self, felt: Felt, hand: Hand) -> events.Event:
        """The hand's next move. A hit's card is replaced by one from the shoe."""


def deal_round(
    rules: Rules, bets: Iterable[events.Event], draw: Callable[[Prompt], Card], players: Players
) -> LiveRound:
    """A round played up to the payment. `draw` is told whom each card is for."""
    live = LiveRound(rules)
    felt = live.felt
    for bet in bets:
        live.play(bet)
    while not felt.dealt:
        prompt = what_next(felt)
        live.play(card_for(prompt, draw(prompt)))
    hole_card = None if rules.hole_card == "none" else draw(Prompt(Awaiting.DEALER_CARD))
    for hand in felt.hands():
        if offer := players.before_play(felt, hand):
            live.play(offer)

    while (prompt := what_next(felt)).awaiting is not Awaiting.PAYMENT:
        if prompt.awaiting is Awaiting.PEEK and hole_card:
            live.play(events.Peek(felt.dealer.cards[0].completes_natural(hole_card)))
        elif prompt.awaiting is Awaiting.DEALER_CARD and hole_card:
            live.play(events.DealerCard(hole_card))
            hole_card = None
        elif prompt.awaiting is Awaiting.DECISION:
            move = players.in_turn(felt, felt.hand(prompt.seat, prompt.hand))
            hit = isinstance(move, events.PlayerCard)
            live.play(card_for(prompt, draw(prompt)) if hit else move)
        else:
            live.play(card_for(prompt, draw(prompt)))
    return live


def card_for(prompt: Prompt, card: Card) -> events.Event:
    if prompt.awaiting is Awaiting.DEALER_CARD:
        return events.DealerCard(card)
    return events.PlayerCard(prompt.seat, card, prompt.hand)
