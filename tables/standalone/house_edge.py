"""Compute the house edge of a set of rules, and of each of its side bets."""

from argparse import ArgumentParser, Namespace

import msgspec

from tables.engine.side_bets import side_bet_title
from tables.odds.edge import ASSUMPTIONS, house_edge, player_advantages
from tables.standalone.inputs import rules_argument


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("rules", type=rules_argument, help="a preset's name or a JSON file")
    parser.add_argument("--format", choices=("text", "json"), default="text")


def run(options: Namespace) -> int:
    edge = house_edge(options.rules)
    if options.format == "json":
        print(msgspec.json.encode(edge).decode())
        return 0
    print(f"House edge: {edge.house_edge_percent:.4f}%")
    for name, percent in edge.side_bets.items():
        print(f"{side_bet_title(name)}: {percent:.4f}%")
    print(*player_advantages(edge), ASSUMPTIONS, sep="\n")
    return 0
