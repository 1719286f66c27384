"""audit, beside other engines"""

import sys
from pathlib import Path

from benchmarks.common import cost_of, round_file
from tests.processes import MANAGE

FEW, MANY = 100, 200_100
PEERS = Path(__file__).with_name("peers.py")


def audit(path, output="jsonl"):
    return [*MANAGE, "audit", path, "--format", output]


def best_of(command, runs=3):
    return min(cost_of(command) for _ in range(runs))


def run():
    engines = {
        "pitbook audit": lambda rounds: audit(round_file(rounds, seats=1)),
        "blackjack21": lambda rounds: [sys.executable, PEERS, "blackjack21", rounds],
        "cardsharp": lambda rounds: [sys.executable, PEERS, "cardsharp", rounds],
    }
    ours = None
    for name, command in engines.items():
        # The short run takes each engine's start-up out of its rate.
        few, many = best_of(command(FEW)), best_of(command(MANY))
        rate = (MANY - FEW) / (many.cpu_seconds - few.cpu_seconds)
        ours = ours or rate
        print(
            f"{name:<15}{rate:>8,.0f} rounds a CPU second; pitbook is {ours / rate:.2f} x",
            flush=True,
        )

    for rounds, seats, tables in ((FEW, 1, 1), (170_000, 3, 100)):
        for output in ("jsonl", "text", "csv"):
            cost = cost_of(audit(round_file(rounds, seats=seats, tables=tables), output))
            what = f"{rounds:,} rounds of {seats} as {output}"
            print(f"{what:<32}{cost.seconds:>6.2f} s {cost.megabytes:>5.0f} MB", flush=True)
