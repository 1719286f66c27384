"""Whose turn it is, and when a hand has no more to do."""

from tables.engine.felt import Felt, Hand


def whose_turn(felt: Felt) -> Hand | None:
    for seat in felt.seats.values():
        for hand in seat.hands:
            if hand.waiting:
                if hand.split and felt.rules.split_deal == "both_at_once":
                    waiting = (other for other in seat.hands if other.waiting)
                    return min(waiting, key=lambda other: _place(felt, other))
                return hand
    return None


def passed_by(felt: Felt, hand: Hand) -> list[Hand]:
    """The hands that should have been served before this one acts."""
    place = _place(felt, hand)
    return [
        other
        for other in felt.hands()
        if other.waiting
        and other is not hand
        and (_place(felt, other) < place or (not felt.dealt and len(other.cards) < 2))
    ]


def _place(felt: Felt, hand: Hand) -> tuple[int, bool, int]:
    served_first = len(hand.cards) < 2 and felt.rules.split_deal == "both_at_once"
    return hand.seat, not served_first, felt.seats[hand.seat].number_of(hand)


def may_draw(felt: Felt, hand: Hand) -> bool:
    return not hand.ended and not (hand.split and _has_its_one_card(felt, hand))


def ends_by_itself(felt: Felt, hand: Hand) -> bool:
    """Ask just after the hand has taken a card."""
    return (
        hand.total >= 21
        or hand.doubled
        or len(hand.cards) == felt.rules.charlie_cards
        or (hand.split and is_spent_ace(felt, hand))
    )


def is_spent_ace(felt: Felt, hand: Hand) -> bool:
    """A split ace that may neither hit nor resplit."""
    return _has_its_one_card(felt, hand) and not (
        hand.cards[1].points == 1
        and felt.rules.resplit_aces
        and len(felt.seats[hand.seat].hands) < felt.rules.max_hands
    )


def _has_its_one_card(felt: Felt, hand: Hand) -> bool:
    return (
        hand.is_split_ace
        and len(hand.cards) > 1
        and not hand.doubled
        and not felt.rules.hit_split_aces
    )


def is_hole_card(felt: Felt) -> bool:
    """Would the dealer's next card go face down in the deal, rather than play the dealer's hand?"""
    return (
        len(felt.dealer.cards) == 1
        and felt.before_play
        and (felt.rules.hole_card != "none" or not felt.dealt)
    )


def surrenders_before_play(felt: Felt) -> bool:
    """Would a surrender now come ahead of the turns, rather than in one?"""
    return felt.before_play and (felt.awaiting_peek or felt.rules.offers_early_surrender)
