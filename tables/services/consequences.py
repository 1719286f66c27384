"""What a change of house rules would do to the edge and to each table's win."""

from datetime import timedelta
from itertools import pairwise
from typing import NamedTuple

from tables.engine.rules import Rules
from tables.engine.side_bets import side_bet_title
from tables.engine.wording import compare
from tables.models import HouseRules, Round, Table
from tables.models.pit import BREAK
from tables.odds.edge import HouseEdge, house_edge, player_advantages

RECENT_ROUNDS = 200
FEWEST_ROUNDS = 20
ASSUMED_MINIMUM_BETS_AN_HOUR = 400


class Edge(NamedTuple):
    bet: str
    now: float | None  # in percent; None where the bet isn't offered
    after: float | None


class TableWorth(NamedTuple):
    """Cents an hour."""

    table: str
    action: int
    measured: bool
    now: int | None
    after: int


class Consequences(NamedTuple):
    changes: list[tuple[str, str, str]]
    edges: list[Edge]
    warnings: list[str]
    tables: list[TableWorth]


def consequences(house_rules: HouseRules | None, proposed: Rules) -> Consequences:
    current = house_rules.current().rules if house_rules else None
    now, after = house_edge(current) if current else None, house_edge(proposed)

    def worth(name: str, measured: int | None) -> TableWorth:
        def action(rules: Rules) -> int:
            return measured or ASSUMED_MINIMUM_BETS_AN_HOUR * rules.min_bet

        def win(rules: Rules) -> int:
            return round(action(rules) * house_edge(rules).house_edge_percent / 100)

        before = win(current) if current else None
        return TableWorth(name, action(proposed), bool(measured), before, win(proposed))

    tables = house_rules.tables.filter(in_use=True) if house_rules else ()
    return Consequences(
        [row for row in compare(current, proposed) if row[1] != row[2]] if current else [],
        edges_side_by_side(now, after),
        player_advantages(after),
        [worth(table.name, usual_action(table)) for table in tables] or [worth("", None)],
    )


def edges_side_by_side(now: HouseEdge | None, after: HouseEdge) -> list[Edge]:
    before = now.side_bets if now else {}
    return [
        Edge("Main bet", now.house_edge_percent if now else None, after.house_edge_percent),
        *(
            Edge(side_bet_title(name), before.get(name), after.side_bets.get(name))
            for name in before | after.side_bets
        ),
    ]


def usual_action(table: Table) -> int | None:
    """Opening bets in an hour of play, in cents, going by the table's latest rounds."""
    latest = Round.objects.filter(stream=table.stream_id, timed=True).order_by("-at", "-position")
    played = [
        (bets, gap)
        for (at, bets), (before, _) in pairwise(latest.values_list("at", "bets")[:RECENT_ROUNDS])
        if timedelta() < (gap := at - before) <= BREAK
    ]
    if len(played) < FEWEST_ROUNDS:
        return None
    hours = sum((gap for _, gap in played), timedelta()) / timedelta(hours=1)
    return int(round(sum(bets for bets, _ in played) / hours, -2))
