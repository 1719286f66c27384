"""What is printed from the rules: the players' sign and the dealer's payout card."""

from collections.abc import Iterator
from typing import NamedTuple

from tables.engine.money import dollars
from tables.engine.moves import half_in_chips
from tables.engine.rules import Rules, SideBetTerms
from tables.engine.settlement import natural_winnings, surrender_refund
from tables.engine.side_bets import side_bet_title
from tables.engine.wording import NATURAL_TAKES, felt_print, pay_table

_ODD_STEPS = (0, 100, 200, 250, 300, 400, 500, 750, 1000, 1250)  # cents above the minimum
_ROUND_BETS = [bet * 10**power for power in range(2, 9) for bet in (10, 15, 20, 25, 50, 75)]


class CardRow(NamedTuple):
    bet: int
    blackjack: int
    most_insurance: int
    surrender_refund: int

    @property
    def insurance_wins(self) -> int:
        return 2 * self.most_insurance


def card_rows(rules: Rules) -> list[CardRow]:
    """Worked by the engine's own settlement, so the card can't disagree with an audit."""
    scale = max(rules.smallest_chip // 100, 1)
    bets = [rules.min_bet + step * scale for step in _ODD_STEPS]
    bets += [bet for bet in _ROUND_BETS if bet > rules.min_bet][:14]
    payable = {bet for bet in bets if bet < rules.max_bet and bet % rules.smallest_chip == 0}
    return [
        CardRow(
            bet,
            natural_winnings(rules, bet),
            half_in_chips(rules, bet)[1],
            surrender_refund(rules, bet),
        )
        for bet in sorted({*payable, rules.max_bet})
    ]


def side_bet_pays(rules: Rules) -> list[tuple[str, SideBetTerms, list[tuple[str, int]]]]:
    return [(side_bet_title(name), t, pay_table(t)) for name, t in rules.side_bets.items()]


def sign_lines(rules: Rules) -> list[str]:
    """The rules as a player needs them. The first is the payout for a blackjack."""
    decks = "One deck" if rules.decks == 1 else f"{rules.decks} decks"
    return [*felt_print(rules), decks, *_moves(rules), *_results(rules)]


def _moves(rules: Rules) -> Iterator[str]:
    on = "any two cards" if rules.double_on == "any" else rules.double_on.replace("-", " to ")
    yield f"Double on {on}{', for up to your bet' if rules.double_for_less else ''}"
    if rules.max_hands == 1:
        yield "No splitting"
    else:
        pairs = "identical ranks" if rules.split_on == "rank" else "equal values"
        yield f"Split {pairs}, to {rules.max_hands} hands"
        yield "Double after a split" if rules.double_after_split else "No double after a split"
        if rules.max_hands > 2:
            yield f"Aces may {'' if rules.resplit_aces else 'not '}be resplit"
        yield "Split aces may draw" if rules.hit_split_aces else "One card on each split ace"
    if rules.surrender != "none":
        cards = "any number of cards" if rules.surrender == "any_cards" else "two cards"
        yield f"Surrender on {cards}"
    if rules.offers_early_surrender:
        yield "Surrender on two cards holds against a dealer blackjack"
    if rules.insurance == "exactly_half":
        yield "Insurance is exactly half your bet"
    if rules.even_money:
        yield "Even money on a blackjack against an ace"


def _results(rules: Rules) -> Iterator[str]:
    if rules.blackjack_tie == "player_wins":
        yield "Your blackjack always wins"
    if rules.charlie_cards:
        yield f"{rules.charlie_cards} cards without a bust beat all but a blackjack"
    if rules.hole_card != "peek":
        which = " under a ten" if rules.hole_card == "peek_ace_only" else ""
        yield f"A dealer blackjack{which} takes {NATURAL_TAKES[rules.dealer_blackjack_takes]}"
    if rules.rounding == "remainder_even_money":
        unit = rules.blackjack_odds[1]
        yield f"A blackjack pays even money on any part of a bet short of a whole ${unit}"
    else:
        yield f"Odd payouts round {rules.rounding} to the nearest {dollars(rules.smallest_chip)}"
