"""Which moves the house rules forbid, and why. Each check returns the reason, or None."""

from tables.engine.felt import Felt, Hand, Seat
from tables.engine.money import dollars, to_chips
from tables.engine.rules import Rules
from tables.engine.turns import may_draw

DOUBLING_TOTALS = {"any": range(21), "9-11": range(9, 12), "10-11": range(10, 12)}


def against_hit(felt: Felt, hand: Hand) -> str | None:
    if may_draw(felt, hand):
        return None
    if hand.is_split_ace and not hand.doubled and not felt.rules.hit_split_aces:
        return "a split ace gets one card only"
    if hand.doubled:
        return "a double gets one card only"
    return f"the hand had ended on {hand.total}"


def against_double(felt: Felt, hand: Hand, cents: int | None = None) -> str | None:
    rules, bet = felt.rules, felt.seats[hand.seat].bet
    if hand.doubled:
        return "a hand may double only once"
    if len(hand.cards) != 2:
        return "a hand may double only on its first two cards"
    if hand.is_split_ace and not rules.hit_split_aces:
        return "a split ace may not double"
    if hand.ended:
        return f"the hand had ended on {hand.total}"
    if hand.split and not rules.double_after_split:
        return "this table allows no double after a split"
    if hand.total not in DOUBLING_TOTALS[rules.double_on]:
        return f"this table doubles on {rules.double_on.replace('-', ' to ')}, not {hand.total}"
    if cents and cents > bet:
        return f"a double may not be for more than the {dollars(bet)} bet"
    if cents and cents < bet and not rules.double_for_less:
        return f"a double here must match the {dollars(bet)} bet"
    return None


def against_split(felt: Felt, hand: Hand) -> str | None:
    rules = felt.rules
    if rules.max_hands == 1:
        return "this table allows no splits"
    if len(hand.cards) != 2 or hand.doubled:
        return "only a hand's first two cards may be split"
    first, second = hand.cards
    if first.points != second.points:
        return "the cards aren't a pair"
    if first.rank != second.rank and rules.split_on == "rank":
        return "this table splits identical ranks only"
    if len(felt.seats[hand.seat].hands) >= rules.max_hands:
        return f"a seat may split to {rules.max_hands} hands at most"
    if hand.is_split_ace and not rules.resplit_aces:
        return "aces may not be resplit"
    if hand.ended:
        return f"the hand had ended on {hand.total}"
    return None


def against_surrender(felt: Felt, hand: Hand) -> str | None:
    if felt.rules.surrender == "none":
        return "this table offers no surrender"
    if hand.split or hand.doubled:
        return "a hand may not surrender after a split or a double"
    if hand.ended:
        return f"the hand had ended on {hand.total}"
    if not felt.dealt or len(hand.cards) < 2:
        return "the deal wasn't finished"
    if len(hand.cards) > 2 and felt.rules.surrender == "first_two_cards":
        return "a hand may surrender only on its first two cards"
    return None


def against_insurance(felt: Felt, seat: Seat, cents: int) -> str | None:
    rules = felt.rules
    if rules.insurance == "none":
        return "this table offers no insurance"
    if reason := _against_offer(felt, seat):
        return reason
    staked = seat.insurance + cents
    below, above = half_in_chips(rules, seat.bet)
    if staked > above:
        return f"a {dollars(seat.bet)} bet may be insured for {dollars(above)} at most"
    if (
        rules.insurance == "exactly_half"
        and staked not in (below, above)
        and staked * 2 != seat.bet
    ):
        return f"insurance here is exactly half of the {dollars(seat.bet)} bet"
    return None


def against_even_money(felt: Felt, seat: Seat) -> str | None:
    if not felt.rules.even_money:
        return "this table offers no even money"
    if not seat.hands[0].is_natural:
        return "even money is for a blackjack only"
    if seat.insurance:
        return "the hand was already insured"
    return _against_offer(felt, seat)


def half_in_chips(rules: Rules, bet: int) -> tuple[int, int]:
    """Half a bet, rounded down and up to the smallest chip."""
    chip = rules.smallest_chip
    return to_chips(bet, 2, chip, up=False), to_chips(bet, 2, chip, up=True)


def _against_offer(felt: Felt, seat: Seat) -> str | None:
    if not felt.dealt or not felt.dealer.cards:
        return "the deal wasn't finished"
    if felt.dealer.cards[0].points != 1:
        return "the dealer isn't showing an ace"
    if not felt.before_play:
        return "it must be taken before the peek and before anyone plays"
    if seat.hands[0].even_money:
        return "the hand had already taken even money"
    return None
