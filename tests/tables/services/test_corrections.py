import pytest
from django.core.exceptions import PermissionDenied

from tables.engine.live import Refused
from tables.history.run_down import HandSeen, RunDown, SeatSeen, parse_cards
from tables.models import Round, RoundFinding, Tally
from tables.services import corrections, days
from tables.services.acts import Act
from tables.services.live import Turn, report_move
from tables.services.queries import state_of
from tables.services.rounds import WholeRound, post_round
from tests.notation import NATURAL, events


@pytest.fixture
def table(open_table):
    return open_table()


@pytest.fixture
def mispaid(table, dealer):
    """The position of a $10 natural that was paid $10."""
    return post_round(
        table, dealer, WholeRound("R1", events(f"{NATURAL} paid1:1000"))
    ).state.position


def standing():
    row = Round.objects.get()
    return row.owed, row.paid, row.findings


def test_an_adjustment_clears_a_mispay_but_doesnt_unmake_it(table, supervisor, mispaid):
    corrections.adjust_payout(Act(table, supervisor), mispaid, 1, 500, "Paid short")
    assert standing() == (1500, 1500, "")
    assert list(RoundFinding.objects.values_list("code", "cents", "cleared")) == [
        ("mispay", -500, True)
    ]
    assert Tally.objects.values_list("rounds", "win").get() == (1, -1500)


def test_a_ruling_sets_what_is_owed(table, supervisor, mispaid):
    corrections.rule_on_seat(Act(table, supervisor), mispaid, 1, 1000, "Bet was capped")
    assert standing() == (1000, 1000, "")


def test_a_void_owes_nothing_so_what_was_paid_is_flagged(table, supervisor, mispaid):
    corrections.void_round(Act(table, supervisor), mispaid, "Wrong cards in the shoe")
    assert standing() == (0, 1000, "mispay")
    with pytest.raises(Refused, match="The round is void"):
        corrections.rule_on_seat(Act(table, supervisor), mispaid, 1, 1000, "Never mind")


def test_a_restatement_replaces_the_cards_and_keeps_the_payments(table, supervisor, mispaid):
    seen = RunDown(parse_cards("9 8"), [SeatSeen(1, 1000, [HandSeen(parse_cards("A 9"))], paid=7)])
    corrections.restate_round(Act(table, supervisor), mispaid, seen, "Misread the 9")
    assert standing() == (1000, 1000, "")


def test_only_a_pit_boss_who_didnt_deal_corrects_and_gives_a_reason(
    table, staff, dealer, supervisor
):
    both = staff("both", "pit_boss", "dealer")
    report_move(table, dealer, Turn("R1", 0), events("bet1:1000"))
    days.change_dealer(Act(table, both), both)
    position = report_move(table, both, Turn("R1", 1), events("c1:K")).state.in_play.position
    for user in (dealer, both, staff("auditor")):
        with pytest.raises(PermissionDenied):
            corrections.void_round(Act(table, user), position, "Left open")
    with pytest.raises(Refused, match="Give a reason"):
        corrections.void_round(Act(table, supervisor), position, " ")

    corrections.void_round(Act(table, supervisor), position, "Left open")
    assert (state_of(table).in_play, standing()) == (None, (0, None, ""))


def test_a_request_does_nothing_until_it_is_approved(table, dealer, supervisor):
    post_round(
        table,
        dealer,
        WholeRound("R1", events(f"{NATURAL} paid1:1000 void:no ruling1:1000,me,capped")),
    )
    corrections.decline_request(Act(table, supervisor), 1, "The round stands")
    assert standing() == (1500, 1000, "mispay")
    corrections.approve_request(Act(table, supervisor), 2, "Seen on video")
    assert standing() == (1000, 1000, "")
    with pytest.raises(Refused, match="isn't waiting"):
        corrections.approve_request(Act(table, supervisor), 1, "On second thoughts")


def test_a_relief_dealer_answers_for_a_devices_round(table, staff, device_at):
    both, reader = staff("both", "pit_boss", "dealer"), device_at(table)
    position = report_move(table, reader, Turn("R1", 0), events(NATURAL)).state.position
    days.change_dealer(Act(table, both), both)
    report_move(table, reader, Turn("R1", 1), events("paid1:5000"), close=True)
    assert Round.objects.get().dealer == both.log_id
    with pytest.raises(PermissionDenied):
        corrections.rule_on_seat(Act(table, both), position, 1, 5000, "Mine")


def test_an_adjustment_needs_an_observed_payment_and_joins_its_wager(table, dealer, supervisor):
    insured = (
        "bet1:1000 bet2:1000 c1:As c2:Ad D:Ah c1:Kd c2:Kc insure1:500 peek:no D:7c paid1:1000,main"
    )
    position = post_round(table, dealer, WholeRound("R1", events(insured))).state.position
    with pytest.raises(Refused, match="wasn't observed"):
        corrections.adjust_payout(Act(table, supervisor), position, 2, 500, "Short")
    corrections.adjust_payout(Act(table, supervisor), position, 1, 500, "Short")
    assert (Round.objects.get().findings, Tally.objects.get().win) == ("", -2500)
