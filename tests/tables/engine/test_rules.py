import pytest

from tables.engine.contradictions import contradictions
from tables.engine.presets import PRESETS
from tables.engine.rules import OPTION_TYPES, BadRules, parse_rules
from tables.engine.wording import OPTIONS
from tests.notation import found, owed

CLASSIC = PRESETS["classic"].rules.as_dict()
FACE_UP = PRESETS["classic-face-up"].rules.as_dict()
TERMS = {"min_bet": 100, "max_bet": 500}


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"dealer_hit_soft_17": True}, "'dealer_hit_soft_17' .did you mean 'dealer_hits_soft_17'"),
        ({"surrender": "late"}, 'surrender can\'t be "late": use none, first_two_cards, any_cards'),
        ({"decks": 9}, "decks can't be 9"),
        ({"decks": True}, "decks can't be true"),
        ({"blackjack_pays": "3:0"}, "blackjack_pays can't be '3:0'"),
        ({"min_bet": 900, "max_bet": 800}, "min_bet is above max_bet"),
        ({"side_bets": {"royal": {**TERMS, "pays": {"x": 1}}}}, "unknown side bet 'royal'"),
        ({"side_bets": {"21+3": {**TERMS, "pays": {"pair": 1}}}}, "no category 'pair'"),
    ],
)
def test_a_bad_rule_is_named(options, named):
    with pytest.raises(BadRules, match=named):
        parse_rules(options)


def test_odds_are_taken_in_lowest_terms():
    assert owed(
        "bet1:900 c1:A D:9 c1:K", blackjack_pays="12:10", rounding="remainder_even_money"
    ) == [1000]


def test_every_option_has_a_pit_bosss_words():
    assert OPTIONS.keys() == OPTION_TYPES.keys() - {"side_bets"}


@pytest.mark.parametrize("name", PRESETS)
def test_presets_can_be_published(name):
    assert list(contradictions(PRESETS[name].rules)) == []


@pytest.mark.parametrize(
    ("rules", "play", "net", "findings"),
    [
        (CLASSIC, "c1:A D:A c1:K insure1:200 peek:yes D:Q", 400, []),
        (CLASSIC, "c1:K D:6 c1:T split1 c1:9 stand1 c1.2:8 stand1.2 D:A", 2000, []),
        (CLASSIC, "c1:A D:9 c1:A split1 c1:K c1.2:Q D:9", 2000, []),
        (CLASSIC, "c1:T D:9 c1:6 surrender1", -500, []),
        (CLASSIC, "c1:T D:7 c1:2 double1 c1:8 D:T", 2000, []),
        (CLASSIC, "c1:8 D:7 c1:8 split1 c1:3 double1 c1:9 c1.2:T stand1.2 D:T", 3000, ["illegal_double@1"]),
        (CLASSIC, "c1:8 D:7 c1:8 split1 c1:T c1.2:T stand1 stand1.2 D:T", 2000, ["out_of_turn@1"]),
        (CLASSIC, "c1:5 D:9 c1:4 c1:7 surrender1", -500, ["illegal_surrender@1"]),
        (FACE_UP, "c1:A D:7 c1:A split1 c1:5 c1.2:9 c1:4 stand1 stand1.2 D:T", 2000, []),
        (FACE_UP, "c1:A D:7 c1:A split1 c1:5 c1.2:9 double1 c1:4 stand1.2 D:T", 3000, []),
        (FACE_UP, "c1:8 D:7 c1:8 split1 c1:T stand1 c1.2:T stand1.2 D:T", 2000, ["out_of_turn@1"]),
        (FACE_UP, "c1:K D:7 c1:T split1 c1:T c1.2:T stand1 stand1.2 D:T", 2000, ["illegal_split@1"]),
        (FACE_UP, "c1:T D:A c1:9 insure1:200 peek:no stand1 D:6", 800, ["illegal_insurance@1"]),
        (FACE_UP, "c1:A D:K c1:K peek:yes D:A", 0, []),
        (FACE_UP | {"blackjack_tie": "player_wins"}, "c1:A D:K c1:K peek:yes D:A", 1500, []),
    ],
)  # fmt: skip
def test_the_classic_texts_play_as_written(rules, play, net, findings):
    text = f"bet1:1000 {play}"
    assert (owed(text, **rules), found(text, **rules)) == ([net], findings)
