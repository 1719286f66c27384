from collections import Counter
from random import Random

from tables.engine.chips import STANDARD_CHIPS
from tables.engine.rules import Rules
from tests.notation import audit
from training.drills.mastery import Standing, need, weakest
from training.drills.procedure import procedure_of
from training.drills.working import work_seat


def worked(text, **rules):
    replay = audit(text, **rules)
    return "\n".join(work_seat(replay.felt, replay.settlements[0], STANDARD_CHIPS)).splitlines()


def test_a_blackjack_is_worked_colour_by_colour():
    assert worked("bet1:12900 c1:A D:9 c1:K")[1:] == [
        "1 black ($100) wins $150.",
        "1 green ($25) wins $37.50.",
        "4 white ($4) wins $6.",
        "Together, $193.50.",
    ]
    assert worked("bet1:750 c1:A D:9 c1:K")[-1] == "That makes $11.25, which rounds to $11."


def test_six_to_five_is_worked_in_whole_fives():
    rules = {"blackjack_pays": "6:5", "rounding": "remainder_even_money"}
    assert worked("bet1:3900 c1:A D:9 c1:K", **rules)[1:] == [
        "1 green ($25) wins $30.",
        "2 red ($10) wins $12.",
        "The odd $4 is under $5, so it wins even money.",
        "Pay $46.",
    ]


def test_a_double_is_read_off_the_layout():
    lines = worked("bet1:3000 c1:6 D:9 c1:5 double1 c1:2 D:9")
    assert lines[1].endswith("1 green ($25) + 1 red ($5) + 1 green ($25) + 1 red ($5) = $60.")


def test_several_wagers_come_to_a_net():
    lines = worked("bet1:1000 c1:T D:A c1:9 insure1:500 peek:no stand1 D:7")
    assert lines[-1] == "For the seat: $10 − $5 = $5."


def test_difficulty_rises_with_right_answers_and_falls_with_wrong():
    standing, levels = Standing(), []
    for correct in [True] * 7 + [False] * 3:
        standing = standing.after(correct=correct, millis=5000)
        levels.append(standing.level)
    assert levels == [1, 1, 2, 2, 2, 3, 3, 2, 2, 1]
    assert round(standing.accuracy, 6) == 0.7


def test_inaccurate_and_slow_skills_come_first_but_none_is_dropped():
    standings = {
        "naturals": Standing(20, 0.5, 8000),
        "doubles": Standing(20, 1, 24_000),
        "splits": Standing(20, 1, 8000),
    }
    random = Random(1)
    served = Counter(weakest(list(standings), standings, random) for _ in range(2000))
    assert served["naturals"] > served["doubles"] > 5 * served["splits"] > 0


def test_one_right_answer_is_not_mastery():
    assert need("naturals", Standing(1, 1, 8000)) > 4 * need("naturals", Standing(20, 1, 8000))


def test_only_dealing_and_paying_make_a_new_procedure():
    assert procedure_of(Rules(min_bet=2500, decks=8, seats=5)) == procedure_of(Rules())
    assert procedure_of(Rules(blackjack_pays="6:5")) != procedure_of(Rules())
    assert procedure_of(Rules(dealer_hits_soft_17=True)) != procedure_of(Rules())
