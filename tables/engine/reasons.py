"""Why a wager settled as it did, in plain words."""

from tables.engine.felt import Felt, Hand
from tables.engine.money import dollars
from tables.engine.settlement import Settlement, Wager
from tables.engine.side_bets import category_title, side_bet_title
from tables.engine.wording import NATURAL_TAKES

_REASONS = {
    "even_money": "Even money pays 1 to 1 on {stake}.",
    "natural": "Blackjack pays {odds} on {stake}{rounded}.",
    "natural_tie": "Blackjack against the dealer's blackjack is a push.",
    "bust": "{total} is a bust, and loses {stake}.",
    "surrender": "A surrender gets half of {stake} back{rounded}.",
    "charlie": "{count} cards without a bust win 1 to 1 on {stake}.",
    "win": "{total} beats the dealer's {dealer}, and wins 1 to 1 on {stake}.",
    "push": "{total} ties the dealer's {dealer}: a push.",
    "lose": "{total} loses {stake} to the dealer's {dealer}.",
    "dealer_natural": "{lost}",
    "insurance_wins": "The dealer has blackjack, so insurance pays 2 to 1 on {stake}.",
    "insurance_loses": "The dealer has no blackjack, so {stake} of insurance loses.",
    "side_bet_wins": "{category} pays {side_odds} to 1 on {stake}.",
    "side_bet_loses": "The cards make nothing that pays, so {stake} loses.",
    "not_offered": "The table doesn't offer this bet, so {stake} is returned.",
    "void": "The round is void, so {stake} is returned.",
    "unfinished": "Undecided: the hand wasn't played out.",
    "needs_dealer_total": "Undecided: the dealer's hand wasn't played out.",
    "needs_hole_card": "Undecided: it depends on the dealer's second card.",
    "needs_suit": "Undecided: it depends on a suit that wasn't recorded.",
}


def wager_title(settlement: Settlement, wager: Wager) -> str:
    if wager.hand:
        return f"Hand {settlement.seat.number_of(wager.hand)}" if wager.hand.split else "Main bet"
    return "Insurance" if wager.name == "insurance" else side_bet_title(wager.name)


def why(felt: Felt, wager: Wager) -> str:
    hand = wager.hand or Hand()
    stake, net = dollars(wager.stake), wager.net or 0
    dealer = felt.dealer.total
    return _REASONS[wager.result].format(
        stake=f"the doubled {stake}" if hand.doubled else stake,
        total=_total(hand),
        count=len(hand.cards),
        dealer=f"bust {dealer}" if dealer > 21 else dealer,
        odds=felt.rules.blackjack_pays.replace(":", " to "),
        rounded=_rounded(felt, wager),
        lost=_lost(felt, wager, hand),
        category=category_title(wager.category or "").capitalize(),
        side_odds=net // wager.stake,
    )


def _total(hand: Hand) -> str:
    if hand.split and hand.total == 21 and len(hand.cards) == 2:
        return "21 after a split (not a blackjack)"
    return str(hand.total)


def _rounded(felt: Felt, wager: Wager) -> str:
    rules, net = felt.rules, wager.net or 0
    wins, stake = rules.blackjack_odds if wager.result == "natural" else (-1, 2)
    if net * stake == wager.stake * wins:
        return ""
    if wager.result == "natural" and rules.rounding == "remainder_even_money":
        return f", with even money on the odd {dollars(wager.stake % (stake * 100))}"
    direction = "up" if rules.rounding == "up" else "down"
    return f", rounded {direction} to the {dollars(rules.smallest_chip)} chip"


def _lost(felt: Felt, wager: Wager, hand: Hand) -> str:
    lost, kept = -(wager.net or 0), wager.stake + (wager.net or 0)
    if hand.total > 21 and not kept:
        return f"{hand.total} is a bust, and loses {dollars(lost)}."
    if not lost:
        takes = f"nothing more here, so {dollars(kept)} is returned"
    elif kept:
        takes = f"one bet of {dollars(lost)}, and the other {dollars(kept)} is returned"
    elif hand.surrendered:
        takes = f"all {dollars(lost)}, since this surrender doesn't hold against it"
    else:
        takes = dollars(lost)
    rule = f" At this table it takes {NATURAL_TAKES[felt.natural_takes]}."
    why_so = rule if hand.split or hand.doubled else ""
    return f"The dealer's blackjack takes {takes}.{why_so}"
