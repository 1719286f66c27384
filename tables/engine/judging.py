"""Judge an event against the rules, before it is applied. A live table refuses; an audit notes."""

from collections.abc import Callable, Sequence
from typing import Any

from tables.engine import events, moves
from tables.engine.felt import Felt, Hand
from tables.engine.findings import AfterCall, AheadOfPeek, Code, Finding
from tables.engine.money import dollars
from tables.engine.side_bets import side_bet_title
from tables.engine.turns import is_hole_card, passed_by, surrenders_before_play

type Objections = Sequence[Finding]


def judge(felt: Felt, event: events.Event) -> Objections:
    return JUDGE[type(event)](felt, event)


def missed_peek() -> Finding:
    return Finding(Code.MISSED_PEEK, "The dealer didn't peek for a blackjack.")


def _bet(felt: Felt, event: events.Bet) -> Objections:
    rules = felt.rules
    if rules.min_bet <= event.cents <= rules.max_bet and not felt.opened:
        return ()
    return _limits(event, "bet", rules.min_bet, rules.max_bet) + _late_bet(felt, event.seat)


def _side_bet(felt: Felt, event: events.SideBet) -> Objections:
    title = side_bet_title(event.name)
    if terms := felt.rules.side_bets.get(event.name):
        found = _limits(event, f"{title} bet", terms.min_bet, terms.max_bet)
    else:
        message = f"Seat {event.seat} bet on {title}, which this table doesn't offer."
        found = [Finding(Code.BET_OUTSIDE_LIMITS, message, event.seat)]
    return found + _late_bet(felt, event.seat)


def _limits(event: events.Bet | events.SideBet, what: str, least: int, most: int) -> list[Finding]:
    if least <= event.cents <= most:
        return []
    message = (
        f"Seat {event.seat}'s {dollars(event.cents)} {what} is outside the limits of "
        f"{dollars(least)} to {dollars(most)}."
    )
    return [Finding(Code.BET_OUTSIDE_LIMITS, message, event.seat)]


def _late_bet(felt: Felt, seat: int) -> list[Finding]:
    if not felt.opened:
        return []
    return [Finding(Code.OUT_OF_TURN, f"Seat {seat} bet after the first card.", seat)]


def _player_card(felt: Felt, event: events.PlayerCard) -> Objections:
    hand = felt.hand(event.seat, event.hand)
    if len(hand.cards) < 2 and not hand.split:
        return ()
    if reason := moves.against_hit(felt, hand):
        message = f"Seat {event.seat} took a card, but {reason}."
        return [Finding(Code.ILLEGAL_HIT, message, event.seat, event.hand)]
    return _after_call(felt, Code.ILLEGAL_HIT, hand) if felt.peek else _order(felt, hand)


def _dealer_card(felt: Felt, event: events.DealerCard) -> Objections:
    dealer = felt.dealer
    if not dealer.cards:
        return ()
    found = []
    if not felt.playing and len(dealer.cards) == 1 and felt.before_play:
        if felt.rules.hole_card == "none" and (felt.turn or not felt.dealt):
            message = "The dealer took a second card before the players, with no hole card here."
            return [Finding(Code.OUT_OF_TURN, message)]
        if is_hole_card(felt):
            return ()
    if felt.awaiting_peek:
        found.append(missed_peek())
    if (felt.turn or not felt.dealt) and not felt.peek:
        found.append(Finding(Code.OUT_OF_TURN, "The dealer played before every hand had finished."))
    if not felt.dealer_must_draw:
        message = f"The dealer drew on {dealer.total}. That card isn't counted."
        found.append(Finding(Code.DEALER_OVERDREW, message))
    elif felt.peek is not None and len(dealer.cards) == 1:
        found += _wrong_call(felt.peek, natural=dealer.cards[0].completes_natural(event.card))
    return found


def _peek(felt: Felt, event: events.Peek) -> Objections:
    found = []
    if not felt.dealt:
        found.append(Finding(Code.OUT_OF_TURN, "The dealer peeked before the deal was finished."))
    if felt.peek not in (None, event.blackjack):
        found.append(Finding(Code.MISSED_PEEK, "The dealer peeked again, and changed the call."))
    elif (natural := felt.dealer_natural) is not None:
        found += _wrong_call(event.blackjack, natural=natural)
    return found


def _wrong_call(called: bool, *, natural: bool) -> list[Finding]:
    if called == natural:
        return []
    what = "missed a blackjack" if natural else "called a blackjack that wasn't there"
    return [Finding(Code.MISSED_PEEK, f"The dealer peeked and {what}.")]


def _insure(felt: Felt, event: events.Insure) -> Objections:
    reason = moves.against_insurance(felt, felt.seat(event.seat), event.cents)
    return _forbidden(Code.ILLEGAL_INSURANCE, event.seat, "took insurance", reason)


def _even_money(felt: Felt, event: events.EvenMoney) -> Objections:
    reason = moves.against_even_money(felt, felt.seat(event.seat))
    return _forbidden(Code.ILLEGAL_INSURANCE, event.seat, "took even money", reason)


def _stand(felt: Felt, event: events.Stand) -> Objections:
    hand = felt.hand(event.seat, event.hand)
    if hand.ended:
        return ()
    if hand.is_owed_a_card:
        message = f"Seat {event.seat} stood while the hand was still owed a card."
        return [Finding(Code.OUT_OF_TURN, message, event.seat)]
    return _order(felt, hand)


def _double(felt: Felt, event: events.Double) -> Objections:
    hand = felt.hand(event.seat, event.hand)
    reason = moves.against_double(felt, hand, event.cents)
    return _in_turn(felt, hand, Code.ILLEGAL_DOUBLE, "doubled", reason)


def _split(felt: Felt, event: events.Split) -> Objections:
    hand = felt.hand(event.seat, event.hand)
    reason = moves.against_split(felt, hand)
    return _in_turn(felt, hand, Code.ILLEGAL_SPLIT, "split", reason)


def _surrender(felt: Felt, event: events.Surrender) -> Objections:
    hand = felt.seat(event.seat).current_hand
    reason = moves.against_surrender(felt, hand)
    if not hand.ended and not surrenders_before_play(felt):
        return _in_turn(felt, hand, Code.ILLEGAL_SURRENDER, "surrendered", reason)
    found = _forbidden(Code.ILLEGAL_SURRENDER, event.seat, "surrendered", reason)
    if not found and not felt.rules.offers_early_surrender:
        message = f"Seat {event.seat} surrendered, but this table offers that only after the peek."
        return [AheadOfPeek(Code.ILLEGAL_SURRENDER, message, event.seat)]
    return found


def _in_turn(felt: Felt, hand: Hand, code: Code, did: str, reason: str | None) -> Objections:
    if felt.peek and not reason:
        return _after_call(felt, code, hand)
    return [*_order(felt, hand), *_forbidden(code, hand.seat, did, reason)]


def _after_call(felt: Felt, code: Code, hand: Hand) -> Objections:
    message = f"Seat {hand.seat} played on after the dealer had called blackjack."
    played_on = [AfterCall(code, message, hand.seat)] if felt.dealer_natural else []
    return [*_order(felt, hand), *played_on]


def _forbidden(code: Code, seat: int, did: str, reason: str | None) -> Objections:
    return [Finding(code, f"Seat {seat} {did}, but {reason}.", seat)] if reason else ()


def _order(felt: Felt, hand: Hand) -> Objections:
    """What is wrong with this hand acting now."""
    if hand is felt.turn and not felt.awaiting_peek:
        return ()
    if not felt.dealt:
        message = f"Seat {hand.seat} played before the deal was finished."
        return [Finding(Code.OUT_OF_TURN, message, hand.seat)]
    found = [missed_peek()] if felt.awaiting_peek else []
    if passed := passed_by(felt, hand):
        whose = "its other hand" if passed[0].seat == hand.seat else f"seat {passed[0].seat}"
        message = f"Seat {hand.seat} played while {whose} was still waiting."
        found.append(Finding(Code.OUT_OF_TURN, message, hand.seat))
    return found


def _always_allowed(felt: Felt, event: events.Event) -> Objections:
    return ()


JUDGE: dict[type, Callable[[Felt, Any], Objections]] = {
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
    events.Burn: _always_allowed,
    events.Paid: _always_allowed,
    events.Ruling: _always_allowed,
    events.Void: _always_allowed,
}
