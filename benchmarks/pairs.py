"""How often the pair test is right, on simulated floors"""

from collections import Counter
from datetime import UTC, datetime
from itertools import islice
from random import Random

from tqdm import trange

from tables.audit.pairs import Payouts, leaning
from tables.engine.events import Bet, Paid
from tables.engine.findings import Code
from tables.engine.rules import Rules
from tables.simulator.floor import Dealer, simulate_table

FLOORS, ROUNDS = 100, 10_000
MISTAKE_RATES = (0.005, 0.01, 0.01, 0.02, 0.04, 0.08)
PLAYERS = [f"P{number}" for number in range(50)]
PLANTED = "D2", "P0"


def accused(*, crooked):
    random, opens = Random(), datetime(2026, 11, 2, tzinfo=UTC)
    dealers = [
        Dealer(f"D{n}", rate, PLANTED[1] if crooked and f"D{n}" == PLANTED[0] else None)
        for n, rate in enumerate(MISTAKE_RATES)
    ]
    observed, over, under = Counter(), Counter(), Counter()
    floor = simulate_table("", Rules(), dealers, random, opens=opens, rated=PLAYERS)
    for seen, planted in islice(floor, ROUNDS):
        players = {event.seat: event.player for event in seen.events if isinstance(event, Bet)}
        paid = [players[event.seat] for event in seen.events if isinstance(event, Paid)]
        observed.update(key for player in paid for key in (seen.dealer, (seen.dealer, player)))
        if planted and planted.code is Code.MISPAY:
            keys = seen.dealer, (seen.dealer, players[planted.seat])
            (over if planted.cents > 0 else under).update(keys)

    def payouts(key):
        return Payouts(observed[key], over[key], under[key])

    pairs = [key for key in observed if isinstance(key, tuple)]
    found = {pair for pair in pairs if leaning(payouts(pair), payouts(pair[0]), len(pairs)).accused}
    return found, over[PLANTED]


def run():
    honest = [accused(crooked=False)[0] for _ in trange(FLOORS, desc="Honest", leave=False)]
    print(f"honest floors with anyone accused: {sum(map(bool, honest))} of {FLOORS}", flush=True)
    crooked = [accused(crooked=True) for _ in trange(FLOORS, desc="Crooked", leave=False)]
    print(f"planted pairs found: {sum(PLANTED in found for found, _ in crooked)} of {FLOORS}")
    for what, fits in (("up to 4", range(5)), ("5 or more", range(5, ROUNDS))):
        hits = [PLANTED in found for found, overpaid in crooked if overpaid in fits]
        print(f"  of those overpaid {what} times: {sum(hits)} of {len(hits)}")
    print(f"with another accused too: {sum(bool(found - {PLANTED}) for found, _ in crooked)}")
