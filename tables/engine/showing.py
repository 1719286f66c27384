"""Which cards can be seen from the rail. None is a card's back."""

from tables.engine.cards import Card
from tables.engine.felt import Felt, Hand

type Showing = list[Card | None]


def dealer_showing(felt: Felt) -> Showing:
    cards = felt.dealer.cards
    has_hole_card = felt.dealt and felt.rules.hole_card != "none"
    if cards and not felt.showdown and (has_hole_card or len(cards) > 1):
        return [cards[0], None]
    return [*cards]


def hand_showing(felt: Felt, hand: Hand) -> Showing:
    turned = hand.total > 21 or hand.doubled or hand.split or hand.is_natural
    if felt.rules.player_cards == "face_up" or felt.showdown or turned:
        return [*hand.cards]
    return [None if n < 2 else card for n, card in enumerate(hand.cards)]
