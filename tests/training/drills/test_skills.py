from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tables.audit.replay import replay
from tables.engine.chips import STANDARD_CHIPS, Chip
from tables.engine.live import LiveRound
from tables.engine.rules import SIDE_BET_CATEGORIES, Rules, SideBetTerms
from tables.engine.settlement import settle
from tests import strategies
from training.drills.grading import grade
from training.drills.questions import LEVELS, Setting, Sheet
from training.drills.skills import SKILLS, skills_at

EVERYTHING = Rules(
    max_bet=500_000,
    hole_card="unchecked",
    dealer_blackjack_takes="busted_plus_one",
    double_for_less=True,
    resplit_aces=True,
    surrender="any_cards",
    even_money=True,
    side_bets={
        name: SideBetTerms(100, 5000, {c: 5 * n for n, c in enumerate(categories, 1)})
        for name, categories in SIDE_BET_CATEGORIES.items()
    },
)
chip_sets = st.just(STANDARD_CHIPS) | st.lists(
    st.sampled_from([25, 100, 250, 300, 500, 2000, 2500, 10_000, 500_000]), min_size=2, unique=True
).map(lambda values: [Chip(cents, f"colour-{cents}") for cents in sorted(values)])


def sample(skill, level, rules=EVERYTHING, size=120):
    setting = Setting(rules, STANDARD_CHIPS, level, Random(1))
    return [SKILLS[skill].make(setting) for _ in range(size)]


def felts(skill, level, rules=EVERYTHING, size=120):
    return [LiveRound(rules, each.sheet.events).felt for each in sample(skill, level, rules, size)]


@settings(max_examples=60)
@given(strategies.rules, chip_sets, st.sampled_from(LEVELS), strategies.randoms)
def test_every_question_is_legal_play_with_a_key_that_can_be_given(rules, chips, level, random):
    for skill in skills_at(rules, chips):
        exercise = SKILLS[skill].make(Setting(rules, chips, level, random))
        sheet, key = exercise
        assert msgspec.convert(msgspec.to_builtins(sheet), Sheet) == sheet
        live = LiveRound(rules)
        for event in sheet.events:
            live.play(event)
        assert all(stack.height <= 20 for stack in sheet.stacks)
        for ask, solution in zip(sheet.asks, key, strict=True):
            assert solution.working
            if ask.kind == "payout":
                audit = replay(rules, sheet.events)
                assert audit.findings == []
                assert (ask.seat, solution.value) in [
                    (s.seat.number, s.owed) for s in audit.settlements
                ]
            else:
                assert solution.value in ask.choices if ask.choices else solution.value >= 0

        right = [solution.value for solution in key]
        wrong = [value + 1 if isinstance(value, int) else "?" for value in right]
        assert not any(mark.mistake for mark in grade(rules, exercise, right))
        assert all(mark.mistake for mark in grade(rules, exercise, wrong))


def test_skills_follow_the_table():
    assert skills_at(EVERYTHING, STANDARD_CHIPS) == list(SKILLS)
    plain = skills_at(Rules(insurance="none", max_hands=1), STANDARD_CHIPS)
    assert SKILLS.keys() - plain == {
        "insurance",
        "splits",
        "surrender",
        "dealer_naturals",
        "side_bets",
    }


@pytest.mark.parametrize(
    ("skill", "hard_case", "least_share"),
    [
        ("naturals", lambda felt: felt.hands()[0].is_natural, 1),
        ("naturals", lambda felt: felt.hands()[0].stake % 100, 0.1),
        ("naturals", lambda felt: felt.hands()[0].stake > 50_000, 0.1),
        ("dealer_play", lambda felt: felt.dealer.soft and felt.dealer.total == 17, 0.25),
        ("hand_totals", lambda felt: sum(c.points == 1 for c in felt.hands()[0].cards) > 1, 0.3),
        ("doubles", lambda felt: any(h.doubled for h in felt.hands()), 1),
        ("doubles", lambda felt: any(h.stake % felt.seats[h.seat].bet for h in felt.hands()), 0.3),
        ("splits", lambda felt: len(felt.hands()) > 2, 0.15),
        ("splits", lambda felt: any(h.is_split_ace and h.total == 21 for h in felt.hands()), 0.15),
        ("surrender", lambda felt: felt.hands()[0].surrendered, 1),
        ("insurance", lambda felt: felt.hands()[0].even_money, 0.1),
        ("dealer_naturals", lambda felt: felt.dealer_natural, 1),
        ("side_bets", lambda felt: settle(felt)[0].wagers[-1].category, 0.7),
        ("outcomes", lambda felt: settle(felt)[0].owed == 0, 0.15),
        ("whole_table", lambda felt: len(felt.seats) == 7, 0.2),
    ],
)
def test_hard_cases_come_up_on_purpose(skill, hard_case, least_share):
    dealt = felts(skill, level=3)
    assert sum(bool(hard_case(felt)) for felt in dealt) >= least_share * len(dealt)


def test_the_first_level_is_gentle():
    assert all(felt.hands()[0].stake % 500 == 0 for felt in felts("naturals", level=1))
    assert max(len(felt.seats) for felt in felts("whole_table", level=1)) == 3


def test_a_whole_table_is_paid_from_the_dealers_right():
    for exercise in sample("whole_table", 3, size=10):
        seats = [ask.seat for ask in exercise.sheet.asks]
        assert seats == sorted(seats, reverse=True)


@pytest.mark.parametrize("level", LEVELS)
def test_guessing_whether_a_move_is_allowed_gets_about_half(level):
    answers = [each.key[0].value for each in sample("allowed_moves", level, Rules())]
    assert 40 < answers.count("Allow") < 80


@pytest.mark.parametrize("level", LEVELS)
def test_chips_and_cash_add_up(level):
    def value_of(ask):
        return next(chip.cents for chip in STANDARD_CHIPS if chip.colour in ask.label)

    for sheet, (cash, small, big) in sample("buy_ins", level):
        sold = small.value * value_of(sheet.asks[1]) + big.value * value_of(sheet.asks[2])
        assert sum(sheet.bills) == cash.value == sold
    for sheet, (total, big, left) in sample("colour_ups", level):
        assert big.value
        assert "pink" not in sheet.prompt
        assert left.value < value_of(sheet.asks[1])
        given_back = big.value * value_of(sheet.asks[1]) + left.value
        assert sum(stack.cents for stack in sheet.stacks) == total.value == given_back
