import json

import numpy as np
import pytest

from tables.engine.prompts import Move
from tables.engine.rules import parse_rules
from tables.odds.dealer import dealer_chances
from tables.odds.edge import house_edge
from tables.odds.hands import all_hands
from tables.odds.main_bet import main_bet_edge
from tables.odds.play import Choice, Draws, best_play
from tests.processes import DATA, manage
from tests.tables.odds.brute_force import edge_by_brute_force

REFERENCES = [json.loads(line) for line in (DATA / "house-edges.jsonl").read_text().splitlines()]
SHORT_HANDS = np.array([4, 0, 0, 0, 0, 4, 0, 5, 0, 7])  # aces, sixes, eights and tens: for splits
LONG_HANDS = np.array([2, 3, 0, 0, 0, 3, 0, 0, 0, 9])


@pytest.mark.parametrize("case", REFERENCES, ids=range(len(REFERENCES)))
def test_published_figures(case):
    edge = house_edge(parse_rules(case["rules"]))
    if "side_bets" in case:
        assert edge.side_bets == pytest.approx(case["side_bets"], abs=case["within"])
    else:
        assert edge.house_edge_percent == pytest.approx(
            case["house_edge_percent"], abs=case["within"]
        )


def both_ways(shoe, options):
    rules, hands = parse_rules({"smallest_chip": 1, **options}), all_hands()
    draws = Draws(hands, shoe)
    dealer = dealer_chances(draws.left, hits_soft_17=rules.dealer_hits_soft_17)
    _, choices = best_play(rules, draws, dealer, split=True)

    def after_split(hand, up):
        row = 0
        for card in hand.cards:
            row = hands.after[row, card.points - 1]
        return Move[Choice(choices[row, up.points - 1]).name]

    return main_bet_edge(rules, shoe), edge_by_brute_force(rules, shoe.tolist(), after_split)


NO_PEEK = {"hole_card": "none"}
NO_SPLITS = {"max_hands": 1}


@pytest.mark.parametrize(
    ("shoe", "base", "option"),
    [
        (LONG_HANDS, NO_SPLITS, {"charlie_cards": 5}),
        (LONG_HANDS, NO_SPLITS, {"blackjack_tie": "player_wins"}),
        (LONG_HANDS, NO_SPLITS | {"blackjack_pays": "6:5"}, {"even_money": True}),
        (LONG_HANDS, NO_SPLITS | {"surrender": "first_two_cards"}, {"surrender": "any_cards"}),
        (LONG_HANDS, NO_SPLITS | {"surrender": "any_cards"}, {"early_surrender": True}),
        (
            SHORT_HANDS,
            {"max_hands": 2, "dealer_blackjack_takes": "all_bets"},
            {"hole_card": "peek_ace_only"},
        ),
        (SHORT_HANDS, {"max_hands": 2}, {"hit_split_aces": True}),
        (SHORT_HANDS, {"max_hands": 3}, {"resplit_aces": True}),
        (SHORT_HANDS, NO_PEEK | {"max_hands": 3}, {"dealer_blackjack_takes": "all_bets"}),
        (SHORT_HANDS, NO_PEEK | {"max_hands": 3}, {"dealer_blackjack_takes": "one_bet_per_hand"}),
        (SHORT_HANDS, NO_PEEK | {"max_hands": 3}, {"dealer_blackjack_takes": "busted_plus_one"}),
    ],
    ids=lambda value: "-".join(map(str, value.values())) if isinstance(value, dict) else "",
)
def test_options_with_no_published_figure_match_the_real_engine(shoe, base, option):
    computed, played = both_ways(shoe, base | option)
    assert computed == pytest.approx(played, abs=5e-6)
    without = main_bet_edge(parse_rules(base), shoe)
    assert abs(without - played) > 2e-5, "the option must matter in this shoe, or nothing is shown"


def test_the_command(tmp_path):
    (rules := tmp_path / "rules.json").write_text(json.dumps(REFERENCES[-4]["rules"]))
    printed = json.loads(manage("house_edge", rules, "--format", "json").stdout)
    assert printed == {"house_edge_percent": 0.4029, "side_bets": {"21+3": 3.2386}}
    assert "This game favours the player" in manage("house_edge", "classic").stdout
    assert manage("house_edge", "absent").returncode == 2
