import pytest

from tables.audit.reports import explained_seat
from tests.notation import audit

NATURAL = "bet1:2500 c1:A D:9 c1:K"
SPLIT_ACES = "bet1:1000 c1:A D:9 c1:A split1 c1:K c1.2:9 D:9"
DOUBLE = "bet1:1000 c1:6 D:9 c1:5 double1 c1:9 D:9"
PUSH = "bet1:1000 c1:T D:9 c1:8 stand1 D:9"
WIN = "bet1:3000 c1:T D:9 c1:9 stand1 D:9"
LOSS = "bet1:3000 c1:T D:9 c1:7 stand1 D:9"
LATE_NATURAL = "bet1:1000 c1:6 D:T c1:5 double1 c1:9 D:A"


@pytest.mark.parametrize(
    ("play", "paid", "mistake"),
    [
        (NATURAL, 2500, "natural_paid_1_to_1"),
        (NATURAL, 3000, "wrong_odds"),
        (NATURAL, 3700, "wrong_rounding"),
        (NATURAL, 6250, "stake_counted_as_winnings"),
        (SPLIT_ACES, 2500, "split_21_paid_as_natural"),
        ("bet1:1000 c1:A D:9 c1:A split1 c1:K c1.2:K D:9", 3000, "split_21_paid_as_natural"),
        ("bet1:1000 c1:9 D:9 c1:9 split1 c1:8 stand1 c1.2:9 stand1.2 D:9", 0, "loser_not_taken"),
        ("bet1:1000 c1:T D:A c1:9 insure1:500 peek:no stand1 D:8", "400,main", "push_paid"),
        ("bet1:11000 c1:T D:9 c1:9 stand1 D:9", 1000, "wrong_amount"),
        ("bet1:1000 c1:T D:A c1:9 insure1:500 peek:yes D:K", -700, "wrong_amount"),
        (DOUBLE, 1000, "double_paid_as_single"),
        (PUSH, 1000, "push_paid"),
        (PUSH, -1000, "push_taken"),
        (PUSH, 500, "push_paid"),
        ("bet1:1000 c1:T D:A c1:8 insure1:500 D:K", -500, "insurance_paid_1_to_1"),
        (WIN, 3500, "chip_too_many"),
        (WIN, 2900, "chip_too_few"),
        (LOSS, -3500, "chip_too_many"),
        (WIN, -3000, "winner_taken"),
        (LOSS, 3000, "loser_paid"),
        (WIN, 3333, "wrong_amount"),
        (LATE_NATURAL, -2000, "wrong_bets_taken"),
    ],
)
def test_a_mispay_is_named(play, paid, mistake):
    hole_card = "peek" if "insure" in play else "none"
    finding = audit(f"{play} paid1:{paid}", hole_card=hole_card).findings[-1]
    assert (finding.code, finding.mistake) == ("mispay", mistake)


def test_a_mispay_says_what_happened():
    [finding] = audit(f"{NATURAL} paid1:2500").findings
    assert finding.message == "Seat 1's blackjack was paid 1 to 1: $12.50 short."


@pytest.mark.parametrize(
    ("play", "rules", "why"),
    [
        ("bet1:750 c1:A D:9 c1:K", {}, "Blackjack pays 3 to 2 on $7.50, rounded down to the $0.50 chip."),
        ("bet1:900 c1:A D:9 c1:K", {"blackjack_pays": "6:5", "rounding": "remainder_even_money"}, "Blackjack pays 6 to 5 on $9, with even money on the odd $4."),
        (SPLIT_ACES, {}, "21 after a split (not a blackjack) beats the dealer's 18, and wins 1 to 1 on $10."),
        (LATE_NATURAL, {"hole_card": "none"}, "The dealer's blackjack takes one bet of $10, and the other $10 is returned. At this table it takes only the opening bet."),
    ],
)  # fmt: skip
def test_a_wager_says_why(play, rules, why):
    replay = audit(play, **rules)
    assert explained_seat(replay, replay.settlements[0]).wagers[0].why == why
