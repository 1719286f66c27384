"""A round's events in plain words."""

from collections.abc import Sequence

from tables.engine import events
from tables.engine.applying import apply
from tables.engine.felt import Felt
from tables.engine.money import dollars
from tables.engine.rules import Rules
from tables.engine.side_bets import side_bet_title


def narrate(rules: Rules, seen: Sequence[events.Event]) -> list[str]:
    felt = Felt(rules)
    lines = []
    for event in seen:
        apply(felt, event)
        lines.append(_say(felt, event))
    return lines


def say_request(asked: events.Ruling | events.Void) -> str:
    if isinstance(asked, events.Void):
        return f"A void is asked for: {asked.reason}"
    owed = f"seat {asked.seat} is owed {dollars(asked.cents)}"
    return f"A ruling is asked for, that {owed}: {asked.reason}"


def _say(felt: Felt, event: events.Event) -> str:
    """`felt` is as the event left it."""
    match event:
        case events.Bet(seat, cents):
            return f"Seat {seat} bets {dollars(cents)}."
        case events.SideBet(seat, name, cents):
            return f"Seat {seat} bets {dollars(cents)} on {side_bet_title(name)}."
        case events.PlayerCard(seat, card, hand):
            return f"{_who(felt, seat, hand)} gets the {card.spoken}{_total(felt, seat, hand)}."
        case events.DealerCard(card) if len(felt.dealer.cards) == 1:
            return f"The dealer shows the {card.spoken}."
        case events.DealerCard(card):
            total = "blackjack" if felt.dealer_natural else felt.dealer.total
            return f"The dealer gets the {card.spoken}, and has {total}."
        case events.Insure(seat, cents):
            return f"Seat {seat} insures for {dollars(cents)}."
        case events.EvenMoney(seat):
            return f"Seat {seat} takes even money."
        case events.Peek(blackjack):
            return f"The dealer peeks, and calls {'' if blackjack else 'no '}blackjack."
        case events.Stand(seat, hand):
            return f"{_who(felt, seat, hand)} stands on {felt.hand(seat, hand).total}."
        case events.Split(seat):
            return f"Seat {seat} splits, and has {len(felt.seat(seat).hands)} hands."
        case events.Double(seat, hand, cents):
            return f"{_who(felt, seat, hand)} doubles for {dollars(cents or felt.seat(seat).bet)}."
        case events.Surrender(seat):
            return f"Seat {seat} surrenders."
        case events.Burn(card):
            return f"The dealer burns {f'the {card.spoken}' if card else 'a card'}."
        case events.Paid(seat, cents, wager):
            on = f" ({side_bet_title(wager)})" if wager else ""
            if cents < 0:
                return f"The dealer takes {dollars(-cents)} from seat {seat}{on}."
            if cents > 0:
                return f"The dealer pays seat {seat} {dollars(cents)}{on}."
            return f"The dealer pushes seat {seat}{on}."
        case events.Ruling(seat, cents, _, reason):
            return f"A supervisor rules that seat {seat} is owed {dollars(cents)}: {reason}"
        case events.Void(reason):
            return f"The round is void: {reason}"


def _who(felt: Felt, seat: int, hand: int) -> str:
    return f"Seat {seat}, hand {hand}" if felt.hand(seat, hand).split else f"Seat {seat}"


def _total(felt: Felt, seat: int, number: int) -> str:
    hand = felt.hand(seat, number)
    if len(hand.cards) < 2:
        return ""
    return ", and has blackjack" if hand.is_natural else f", and has {hand.total}"
