"""Every skill, in the order that a school teaches them."""

from collections.abc import Callable
from typing import NamedTuple

from tables.engine.chips import Chips
from tables.engine.rules import Rules
from training.drills import cheques, hands, payouts, requests
from training.drills.questions import Exercise, Setting


class Skill(NamedTuple):
    title: str
    make: Callable[[Setting], Exercise]
    seconds: int  # the pace to aim for
    comes_up: Callable[[Rules, Chips], object] = lambda rules, chips: True


SKILLS = {
    "hand_totals": Skill("Hand totals", hands.hand_totals, 6),
    "dealer_play": Skill("Dealer's hand", hands.dealer_play, 5),
    "outcomes": Skill("Win, lose or push", hands.outcomes, 6),
    "naturals": Skill("Blackjacks", payouts.naturals, 12),
    "insurance": Skill(
        "Insurance", payouts.insurance, 15, lambda r, _: r.insurance != "none" or r.even_money
    ),
    "doubles": Skill("Doubles", payouts.doubles, 12),
    "splits": Skill("Splits", payouts.splits, 18, lambda r, _: r.max_hands > 1),
    "surrender": Skill("Surrender", payouts.surrenders, 10, lambda r, _: r.surrender != "none"),
    "dealer_naturals": Skill(
        "Late dealer blackjack",
        payouts.late_dealer_naturals,
        15,
        lambda r, _: r.hole_card != "peek",
    ),
    "side_bets": Skill("Side bets", payouts.side_bets, 18, lambda r, _: r.side_bets),
    "allowed_moves": Skill("Allowed moves", requests.allowed_moves, 7),
    "reading_stacks": Skill("Reading a stack", cheques.reading_stacks, 12),
    "buy_ins": Skill("Buy-ins", cheques.buy_ins, 20, lambda _, chips: cheques.changeable(chips)),
    "colour_ups": Skill(
        "Colour-ups", cheques.colour_ups, 25, lambda _, chips: cheques.colour_up_targets(chips)
    ),
    "whole_table": Skill("Whole table", payouts.whole_table, 50),
}


def skills_at(rules: Rules, chips: Chips) -> list[str]:
    """The skills that a dealer at such a table needs."""
    return [name for name, skill in SKILLS.items() if skill.comes_up(rules, chips)]
