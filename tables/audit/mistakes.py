"""Name the slip behind a wrong payout, on the floor or in a drill.

Each wager lists what a dealer would have paid after each common slip. A payout that is off by
exactly one of those amounts gets that name; the likeliest slip wins when several fit.
"""

from collections import Counter
from collections.abc import Iterator
from enum import Enum
from typing import get_args

from msgspec.structs import replace

from tables.engine.chips import STANDARD_CHIPS, Chips
from tables.engine.felt import Felt
from tables.engine.rules import OPTION_TYPES, Rules
from tables.engine.settlement import (
    Settlement,
    Wager,
    natural_winnings,
    settle,
    surrender_refund,
)


class Mistake(Enum):
    """Likeliest first. A phrase follows "Seat 1's"."""

    NATURAL_PAID_1_TO_1 = "Blackjack paid 1 to 1", "blackjack was paid 1 to 1"
    SPLIT_21_PAID_AS_NATURAL = "Split 21 paid as a blackjack", "split 21 was paid as a blackjack"
    DRAWN_21_PAID_AS_NATURAL = "Drawn 21 paid as a blackjack", "drawn 21 was paid as a blackjack"
    INSURANCE_PAID_1_TO_1 = "Insurance paid 1 to 1", "insurance was paid 1 to 1"
    DOUBLE_PAID_AS_SINGLE = "Double settled as a single bet", "double was settled as a single bet"
    DOUBLE_FOR_LESS_PAID_IN_FULL = (
        "Double for less settled in full",
        "double for less was settled as a full double",
    )
    LOSER_NOT_TAKEN = "Loser not taken", "losing bet wasn't taken"
    WINNER_NOT_PAID = "Winner not paid", "winning bet wasn't paid"
    PUSH_PAID = "Push paid", "push was paid"
    PUSH_TAKEN = "Push taken", "push was taken"
    SURRENDER_TAKEN_IN_FULL = "Surrender taken in full", "surrender was taken in full"
    WRONG_BETS_TAKEN = (
        "Wrong bets taken by a dealer blackjack",
        "loss to the dealer's blackjack broke the house rule",
    )
    WRONG_ROUNDING = "Wrong rounding", "payout was rounded the wrong way"
    WRONG_ODDS = "Wrong odds", "bet was paid at the wrong odds"
    STAKE_COUNTED_AS_WINNINGS = "Stake counted as winnings", "stake was counted as winnings"
    LOSER_PAID = "Loser paid", "losing bet was paid"
    WINNER_TAKEN = "Winner taken", "winning bet was taken"
    CHIP_TOO_MANY = "A chip too many", "payout was off by a chip"
    CHIP_TOO_FEW = "A chip too few", "payout was off by a chip"
    WRONG_AMOUNT = "Wrong amount", "payout was wrong"

    def __init__(self, label: str, phrase: str) -> None:
        self.label = label
        self.phrase = phrase

    @property
    def code(self) -> str:
        return self.name.lower()


type Slip = tuple[Mistake, int]

_LIKELIHOOD = {mistake: place for place, mistake in enumerate(Mistake)}
_COMMON_ODDS = ("3:2", "6:5", "7:5", "2:1")


def name_mistake(
    felt: Felt,
    settlement: Settlement,
    error: int,
    wager: str | None = None,
    chips: Chips = STANDARD_CHIPS,
) -> Mistake:
    """`error` is paid minus owed: for the named wager, or else for the whole seat."""
    fits = [mistake for mistake, off in slips(felt, settlement, wager) if off == error]
    if fits:
        return min(fits, key=_LIKELIHOOD.__getitem__)
    owed = settlement.owed_by_wager().get(wager, 0) if wager else settlement.owed or 0
    paid = owed + error
    if settlement.seat.ruling or felt.void:
        return Mistake.WRONG_AMOUNT
    # Whatever the amount, the chips may have gone the wrong way.
    compared = [each for each in settlement.wagers if wager in (None, each.name)]
    if compared and not any(each.net for each in compared):
        return Mistake.PUSH_PAID if paid > 0 else Mistake.PUSH_TAKEN
    if paid == 0:
        return Mistake.WINNER_NOT_PAID if owed > 0 else Mistake.LOSER_NOT_TAKEN
    if paid * owed < 0:
        return Mistake.LOSER_PAID if paid > 0 else Mistake.WINNER_TAKEN
    one_chip = abs(error) in {felt.rules.smallest_chip, *(chip.cents for chip in chips)}
    if one_chip and abs(error) <= abs(paid):
        return Mistake.CHIP_TOO_MANY if abs(paid) > abs(owed) else Mistake.CHIP_TOO_FEW
    return Mistake.WRONG_AMOUNT


def slips(felt: Felt, settlement: Settlement, name: str | None = None) -> Iterator[Slip]:
    """Each common slip at this seat, with how far off it leaves the payout."""
    if settlement.seat.ruling:
        return
    on_every_hand: Counter[Mistake] = Counter()
    for wager in settlement.wagers:
        if wager.net is not None and name in (None, wager.name):
            for mistake, net in _wrong_nets(felt, wager, wager.net):
                if net != wager.net:
                    yield mistake, net - wager.net
                    if wager.hand and wager.hand.split:
                        on_every_hand[mistake] += net - wager.net
    # A dealer who makes a slip on one split hand is likely to make it on the others.
    yield from ((mistake, off) for mistake, off in on_every_hand.items() if off)
    if felt.dealer_natural and name in (None, "main"):
        yield from _wrong_takings(felt, settlement)


def _wrong_nets(felt: Felt, wager: Wager, net: int) -> Iterator[Slip]:
    rules, stake, hand = felt.rules, wager.stake, wager.hand
    if net > 0:
        yield Mistake.STAKE_COUNTED_AS_WINNINGS, net + stake
        yield Mistake.WINNER_TAKEN, -stake
        yield Mistake.WINNER_NOT_PAID, 0
    elif net < 0:
        yield Mistake.LOSER_PAID, stake
        yield Mistake.LOSER_NOT_TAKEN, 0
    if hand and hand.doubled and abs(net) == stake:
        bet = felt.seats[hand.seat].bet * (net // stake)
        yield Mistake.DOUBLE_PAID_AS_SINGLE, bet
        yield Mistake.DOUBLE_FOR_LESS_PAID_IN_FULL, 2 * bet

    match wager.result:
        case "natural":
            yield Mistake.NATURAL_PAID_1_TO_1, stake
            for other in _other_roundings(rules):
                yield Mistake.WRONG_ROUNDING, natural_winnings(other, stake)
            for odds in _COMMON_ODDS:
                for other in _other_roundings(replace(rules, blackjack_pays=odds)):
                    yield Mistake.WRONG_ODDS, natural_winnings(other, stake)
        case "even_money":
            yield Mistake.WRONG_ODDS, natural_winnings(rules, stake)
        case "push" | "natural_tie":
            yield Mistake.PUSH_PAID, stake
            yield Mistake.PUSH_TAKEN, -stake
            if wager.result == "natural_tie":
                yield Mistake.PUSH_PAID, natural_winnings(rules, stake)
        case "surrender":
            yield Mistake.SURRENDER_TAKEN_IN_FULL, -stake
            for other in _other_roundings(rules):
                yield Mistake.WRONG_ROUNDING, surrender_refund(other, stake) - stake
        case "insurance_wins":
            yield Mistake.INSURANCE_PAID_1_TO_1, stake
            yield Mistake.WRONG_ODDS, natural_winnings(rules, stake)
        case "side_bet_wins":
            for pays in (1, *rules.side_bets[wager.name].pays.values()):
                yield Mistake.WRONG_ODDS, stake * pays
    if hand and hand.total == 21 and wager.result in ("win", "push"):
        split = hand.split and len(hand.cards) == 2
        mistake = Mistake.SPLIT_21_PAID_AS_NATURAL if split else Mistake.DRAWN_21_PAID_AS_NATURAL
        yield mistake, natural_winnings(rules, stake)


def _other_roundings(rules: Rules) -> Iterator[Rules]:
    for rounding in get_args(OPTION_TYPES["rounding"]):
        for chip in (1, rules.smallest_chip, 100):
            yield replace(rules, rounding=rounding, smallest_chip=chip)


def _wrong_takings(felt: Felt, settlement: Settlement) -> Iterator[Slip]:
    """What the dealer's blackjack would have taken under another casino's rule."""
    seat, owed = settlement.seat, settlement.owed_by_wager()["main"]
    for takes in get_args(OPTION_TYPES["dealer_blackjack_takes"]):
        rules = replace(felt.rules, dealer_blackjack_takes=takes)
        [elsewhere] = settle(replace(felt, rules=rules, peek_due=False, seats={seat.number: seat}))
        if elsewhere.owed is not None and (error := elsewhere.owed_by_wager()["main"] - owed):
            yield Mistake.WRONG_BETS_TAKEN, error
