"""Readings of the contract that the sample rounds leave open. One mistake gives one finding."""

import pytest

from tables.engine.felt import ImpossibleRound
from tests.notation import audit, found, owed

LATE = {"surrender": "first_two_cards"}
PAIRS = {"side_bets": {"perfect_pairs": {"min_bet": 100, "max_bet": 500, "pays": {"mixed": 6, "perfect": 25}}}}  # fmt: skip
QUEENS = {"side_bets": {"lucky_ladies": {"min_bet": 100, "max_bet": 500, "pays": {"queen_of_hearts_pair": 125, "queen_of_hearts_pair_and_dealer_blackjack": 1000}}}}  # fmt: skip


@pytest.mark.parametrize(
    ("play", "rules", "nets", "findings"),
    [
        ("c1:T D:9 c1:2 c1:7 D:9", {}, [1000], ["out_of_turn"]),
        ("c1:T D:9 c1:9 D:9", {}, [None], ["incomplete_round"]),
        ("c1:T D:9 c1:9 stand1 D:9 D:2 D:3", {}, [1000], ["dealer_overdrew"]),
        ("c1:T D:9 c1:9 stand1 c1:2 c1:3 D:9", {}, [1000], ["illegal_hit@1"]),
        ("c1:T D:9 c1:9 stand1 double1 c1:2 D:9", {}, [2000], ["illegal_double@1"]),
        ("c1:A D:9 c1:K stand1 stand1", {}, [1500], []),
        ("c1:A D:9 c1:K double1 c1:9 D:9", {}, [2000], ["illegal_double@1"]),
        ("c1:T D:A c1:9 D:K", {}, [-1000], ["missed_peek"]),
        ("c1:T D:A c1:9 peek:no stand1 D:K", {}, [-1000], ["missed_peek"]),
        ("c1:T D:A c1:9 peek:yes D:5", {}, [None], ["missed_peek"]),
        ("c1:T D:A c1:9 peek:yes D:7 stand1", {}, [1000], ["missed_peek"]),
        ("c1:T D:A c1:5 peek:yes c1:4 stand1 D:7 paid1:1000", {}, [1000], ["missed_peek"]),
        ("c1:T D:A c1:5 D:7 peek:yes c1:4 stand1 paid1:1000", {}, [1000], ["missed_peek"]),
        ("c1:T D:A c1:5 peek:yes c1:2 c1:2 D:K", {}, [-1000], ["illegal_hit@1"]),
        ("c1:6 D:A c1:5 peek:yes double1 c1:9 D:K", {}, [-1000], ["illegal_double@1"]),
        ("c1:T D:T c1:6 D:4 peek:yes stand1", {}, [None], ["missed_peek", "dealer_stood_early"]),
        ("bet2:1000 c1:T c2:9 D:A c1:6 c2:7 peek:yes c1:2 stand2 D:7", {}, [0, -1000], ["out_of_turn@2", "missed_peek"]),
        ("bet2:1000 c1:T c2:9 D:A c1:6 c2:7 D:7 peek:yes c1:2 stand2", {}, [0, -1000], ["missed_peek", "out_of_turn@2"]),
        ("c1:T D:A c1:9 peek:yes peek:no stand1 D:7", {}, [1000], ["missed_peek"]),
        ("c1:6 D:9 c1:5 double1 stand1 D:9", {}, [-2000], ["out_of_turn@1"]),
        ("c1:T D:A c1:9 D:7 insure1:500 stand1", {"hole_card": "none"}, [500], ["out_of_turn"]),
        ("bet2:1000 c1:T c2:T D:A c1:2 c1:7 c2:9 peek:no stand1 stand2 D:7", {}, [1000, 1000], ["out_of_turn@1"]),
        ("c1:T D:A c1:9 stand1 peek:no D:7", {}, [1000], ["missed_peek"]),
        ("c1:T D:A c1:6 surrender1 peek:no", LATE, [-500], ["illegal_surrender@1"]),
        ("c1:T D:A c1:6 surrender1 D:5", LATE, [-500], ["missed_peek"]),
        ("c1:T D:A c1:6 surrender1", LATE | {"hole_card": "none"}, [None], ["dealer_stood_early"]),
        ("c1:T D:A c1:6 surrender1 D:K", {"early_surrender": True, "hole_card": "none"}, [-1000], ["illegal_surrender@1"]),
        ("c1:T D:A c1:9 even_money1 peek:no", {"even_money": True}, [1000], ["illegal_insurance@1"]),
        ("c1:T D:9 bet2:1000 c1:9 c2:T c2:T stand1 stand2 D:9", {}, [1000, 1000], ["out_of_turn@2"]),
        ("bet2:1000 bet3:1000 c1:T c2:T c3:T D:9 c1:9 c2:9 c3:9 stand3 stand2 stand1 D:9", {}, [1000] * 3, ["out_of_turn@3"]),
        ("bet2:1000 c1:T c2:T D:9 c1:6 c2:5 c1:K", {}, [-1000, None], ["incomplete_round"]),
        ("side_bet1:perfect_pairs,100 c1:K D:9 c1:K stand1 D:9 paid1:5", PAIRS, [None], []),
        ("side_bet1:perfect_pairs,100 c1:K D:9 c1:Q stand1 D:9", PAIRS, [900], []),
        ("side_bet1:lucky_ladies,100 c1:Qh D:A c1:Qh c1:5", QUEENS | {"hole_card": "none"}, [None], ["dealer_stood_early"]),
        ("side_bet1:lucky_ladies,100 c1:Qh D:A c1:Qh peek:yes D:K", QUEENS, [99_000], []),
        ("burn:K burn:K c1:Ks D:Kh c1:Kd peek:no stand1 D:9", {"decks": 1}, [1000], ["impossible_card"]),
    ],
)  # fmt: skip
def test_reading(play, rules, nets, findings):
    text = f"bet1:1000 {play}"
    assert (owed(text, **rules), found(text, **rules)) == (nets, findings)


def test_a_side_bet_may_go_down_before_its_main_bet():
    text = "side_bet1:perfect_pairs,100 bet1:1000 c1:Ks D:9 c1:Kh stand1 D:9"
    assert (owed(text, **PAIRS), found(text, **PAIRS)) == ([1600], [])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("bet1:1000 c2:T", "event 2 can't have happened: seat 2 has no bet"),
        ("bet1:1000 c1.2:T", "seat 1 has no hand 2"),
        ("bet1:1000 bet1:500", "seat 1 already has a bet"),
        ("bet1:1000 c1:8 split1", "no second card to split off"),
        ("bet6:1000", "no seat 6 at a table of 5"),
        ("bet1:1000 side_bet2:21+3,100", "seat 2 has a side bet but no bet"),
        ("burn", "the round has no bet"),
    ],
)
def test_what_cannot_have_happened_is_an_error_and_not_a_finding(text, cause):
    with pytest.raises(ImpossibleRound, match=cause):
        audit(text, seats=5)
