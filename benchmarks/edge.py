"""The house edge, uncached"""

import time

from benchmarks.common import cost_of
from tables.engine.rules import Rules
from tables.odds.edge import house_edge
from tests.processes import MANAGE

GOAL = 0.3
GAMES = {
    "six decks, the first in a process": Rules(),
    "eight decks": Rules(decks=8),
    "one deck, one split": Rules(decks=1, max_hands=2),
    "the slowest options": Rules(
        decks=8,
        max_hands=8,
        resplit_aces=True,
        hit_split_aces=True,
        dealer_hits_soft_17=True,
        hole_card="none",
        dealer_blackjack_takes="busted_plus_one",
    ),
}


def run():
    for name, rules in GAMES.items():
        start = time.process_time()
        house_edge(rules)
        seconds = time.process_time() - start
        print(f"{name:<36}{seconds:.2f} s of CPU, {seconds / GOAL:.2f} x the {GOAL} s goal")
    cost = cost_of([*MANAGE, "house_edge", "vegas-strip"])
    print(f"{'the command, start-up included':<36}{cost.seconds:.2f} s, {cost.megabytes:.0f} MB")
