"""What each wager is owed, as the cards lie."""

from typing import Literal

from msgspec import Struct

from tables.engine.felt import Felt, Hand, Seat
from tables.engine.money import to_chips
from tables.engine.rules import Rules
from tables.engine.side_bets import best_categories

type Result = Literal[
    "even_money",
    "natural",
    "natural_tie",
    "bust",
    "surrender",
    "charlie",
    "win",
    "push",
    "lose",
    "dealer_natural",
    "insurance_wins",
    "insurance_loses",
    "side_bet_wins",
    "side_bet_loses",
    "not_offered",
    "void",
    # The rest are undecided.
    "unfinished",
    "needs_dealer_total",
    "needs_hole_card",
    "needs_suit",
]


class Wager(Struct, gc=False):
    name: str  # "main" (one a hand), "insurance" or a side bet
    stake: int
    net: int | None
    result: Result
    hand: Hand | None = None
    category: str | None = None


class Settlement(Struct, gc=False):
    seat: Seat
    owed: int | None
    wagers: list[Wager]

    def owed_by_wager(self) -> dict[str, int]:
        nets: dict[str, int] = {}
        for wager in self.wagers:
            nets[wager.name] = nets.get(wager.name, 0) + (wager.net or 0)
        return nets


def settle(felt: Felt) -> list[Settlement]:
    dealer_natural = felt.dealer_natural
    settlements = []
    for seat in felt.seats.values():
        wagers = []
        owed: int | None = 0
        for hand in seat.hands:
            net, result = _settle_hand(felt, hand, dealer_natural)
            wagers.append(Wager("main", hand.stake, net, result, hand))
        if seat.insurance:
            wagers.append(_settle_insurance(seat.insurance, dealer_natural))
        for name in seat.side_bets:
            wagers.append(_settle_side_bet(felt, seat, name))
        for wager in wagers:
            if felt.void:
                wager.net, wager.result = 0, "void"
            owed = None if owed is None or wager.net is None else owed + wager.net
        if seat.ruling and not felt.void:
            owed = seat.ruling.cents
        settlements.append(Settlement(seat, owed, wagers))
    return settlements


def natural_winnings(rules: Rules, bet: int) -> int:
    """
    >>> natural_winnings(Rules(blackjack_pays="6:5", rounding="remainder_even_money"), 900)
    1000
    """
    wins, stake = rules.blackjack_odds
    if rules.rounding == "remainder_even_money":
        units, remainder = divmod(bet, stake * 100)
        return units * wins * 100 + remainder
    return to_chips(bet * wins, stake, rules.smallest_chip, up=rules.rounding == "up")


def surrender_refund(rules: Rules, stake: int) -> int:
    return to_chips(stake, 2, rules.smallest_chip, up=rules.rounding == "up")


def _settle_hand(felt: Felt, hand: Hand, dealer_natural: bool | None) -> tuple[int | None, Result]:
    rules, stake, total = felt.rules, hand.stake, hand.total
    if hand.even_money:
        return stake, "even_money"
    if not total or (hand.waiting and not felt.ended_by_natural):
        return None, "unfinished"
    if hand.surrendered and total <= 21:
        early = rules.offers_early_surrender and len(hand.cards) == 2 and not hand.split
        if early or dealer_natural is False:
            return surrender_refund(rules, stake) - stake, "surrender"
        if dealer_natural is None:
            return None, "needs_hole_card"
    elif total == 21 and hand.is_natural:
        if dealer_natural is False or rules.blackjack_tie == "player_wins":
            return natural_winnings(rules, stake), "natural"
        return (0, "natural_tie") if dealer_natural else (None, "needs_hole_card")
    if dealer_natural:
        return -_lost_to_natural(felt, hand), "dealer_natural"
    if total > 21:
        return -stake, "bust"
    if rules.charlie_cards and len(hand.cards) >= rules.charlie_cards:
        return (stake, "charlie") if dealer_natural is False else (None, "needs_hole_card")
    if felt.dealer_must_draw:
        return None, "needs_dealer_total"
    dealer_total = felt.dealer.total
    if total > dealer_total or dealer_total > 21:
        return stake, "win"
    return (0, "push") if total == dealer_total else (-stake, "lose")


def _lost_to_natural(felt: Felt, hand: Hand) -> int:
    seat = felt.seats[hand.seat]
    takes = felt.natural_takes
    if takes == "original_bet":
        return seat.bet if hand is seat.hands[0] else 0
    if takes == "all_bets" or hand.total > 21:
        return hand.stake
    first_live = next(other for other in seat.hands if other.total <= 21)
    return seat.bet if takes == "one_bet_per_hand" or hand is first_live else 0


def _settle_insurance(stake: int, dealer_natural: bool | None) -> Wager:
    if dealer_natural is None:
        return Wager("insurance", stake, None, "needs_hole_card")
    if dealer_natural:
        return Wager("insurance", stake, 2 * stake, "insurance_wins")
    return Wager("insurance", stake, -stake, "insurance_loses")


def _settle_side_bet(felt: Felt, seat: Seat, name: str) -> Wager:
    stake = seat.side_bets[name]
    terms = felt.rules.side_bets.get(name)
    if terms is None:
        return Wager(name, stake, 0, "not_offered")
    if not seat.hands or len(cards := seat.first_cards + felt.dealer.cards[:1]) < 3:
        return Wager(name, stake, None, "unfinished")
    natural = felt.dealer_natural
    results = best_categories(name, terms, cards, dealer_natural=bool(natural))
    if len(results) > 1:
        return Wager(name, stake, None, "needs_suit")
    if natural is None and results != best_categories(name, terms, cards, dealer_natural=True):
        return Wager(name, stake, None, "needs_hole_card")
    [(odds, category)] = results.items()
    result: Result = "side_bet_wins" if category else "side_bet_loses"
    return Wager(name, stake, stake * odds, result, category=category)
