"""The house edge of a set of rules, remembered by the options that bear on it."""

from functools import lru_cache

from msgspec import Struct
from threadpoolctl import threadpool_limits

from tables.engine.rules import Rules, SideBetTerms, parse_rules
from tables.engine.side_bets import side_bet_title
from tables.odds.main_bet import full_shoe, main_bet_edge
from tables.odds.side_bets import side_bet_edge

ASSUMPTIONS = (
    "Off the top of a full shoe, with the best play for the exact cards held, no insurance and no "
    "rounding. Even money is taken if it is the better bet. Real players give the house more."
)
_NO_BEARING = {
    "seats",
    "player_cards",
    "min_bet",
    "max_bet",
    "smallest_chip",
    "rounding",
    "side_bets",
}


class HouseEdge(Struct, frozen=True):
    """In percent of the opening bet, or of the side bet. Below zero, the player has the edge."""

    house_edge_percent: float
    side_bets: dict[str, float]


def house_edge(rules: Rules) -> HouseEdge:
    options = {key: value for key, value in rules.as_dict().items() if key not in _NO_BEARING}
    side_bets = {
        name: _side_bet(name, frozenset(terms.pays.items()), rules.decks)
        for name, terms in rules.side_bets.items()
    }
    return HouseEdge(_main_bet(frozenset(options.items())), side_bets)


@lru_cache(maxsize=1024)
def _main_bet(options: frozenset[tuple[str, object]]) -> float:
    rules = parse_rules(dict(options))
    with threadpool_limits(1):  # the products are small, and more threads only spin
        return round(100 * main_bet_edge(rules, full_shoe(rules.decks)), 4)


@lru_cache(maxsize=1024)
def _side_bet(name: str, pays: frozenset[tuple[str, int]], decks: int) -> float:
    return round(100 * side_bet_edge(name, SideBetTerms(1, 1, dict(pays)), decks), 4)


def player_advantages(edge: HouseEdge) -> list[str]:
    """A warning for each bet that the house would lose money on."""
    bets = {"This game": edge.house_edge_percent}
    bets |= {side_bet_title(name): percent for name, percent in edge.side_bets.items()}
    return [
        f"{bet} favours the player, by {-percent:.2f}%."
        for bet, percent in bets.items()
        if percent < 0
    ]
