import pytest
from django.core.exceptions import PermissionDenied

from tables.engine.live import Refused
from tables.models import Slip, TableDay
from tables.services import days, slips
from tables.services.acts import Act
from tables.services.live import Turn, report_move
from tables.services.rounds import WholeRound, post_round
from tables.services.takings import takings_of
from tests.notation import NATURAL, events


def slip(table, by, kind, cents, approver=None):
    number = slips.request_slip(Act(table, by), kind, {10_000: cents // 10_000}).state.table.slips
    if approver:
        slips.approve_slip(Act(table, approver), number)
    return number


def close(table, by, closer, drop):
    days.close_table(Act(table, by), {1: closer})
    days.count_drop(Act(table, by), days.last_day(table.stream).position, drop)
    return takings_of(days.last_day(table.stream))


def test_win_and_hold_need_no_rounds(open_table, pit_boss, dealer):
    table = open_table()
    slip(table, dealer, "fill", 1_000_000, pit_boss)
    slip(table, dealer, "credit", 200_000, pit_boss)
    takings = close(table, pit_boss, 2_830_000, 1_800_000)
    assert (takings.counted_win, round(takings.hold, 2)) == (330_000, 18.33)
    assert (takings.logged_win, takings.variance) == (None, None)


def test_the_variance_is_counted_less_logged(open_table, pit_boss, dealer):
    table = open_table()
    post_round(table, dealer, WholeRound("R1", events(f"{NATURAL} paid1:1000")))
    post_round(table, dealer, WholeRound("R2", events(NATURAL)))  # unseen, so taken as owed
    takings = close(table, pit_boss, 3_500_000 - 2500 - 500, 0)
    assert (takings.counted_win, takings.logged_win, takings.variance) == (-3000, -2500, -500)


def test_an_opener_that_differs_from_the_last_closer_needs_a_reason(open_table, pit_boss):
    table = open_table()
    days.close_table(Act(table, pit_boss), {2500: 20})
    with pytest.raises(Refused, match=r"\$25 short of the last closer: 19 × \$25, not 20"):
        days.open_table(Act(table, pit_boss), {2500: 19})
    days.open_table(Act(table, pit_boss), {2500: 19}, reason="One chip was cracked")
    assert days.last_day(table.stream).opener == 47_500


def test_slips_take_two_people_and_a_void_keeps_its_number(open_table, pit_boss, supervisor):
    table = open_table()
    first = slip(table, pit_boss, "fill", 100_000)
    with pytest.raises(PermissionDenied, match="another pit boss"):
        slips.approve_slip(Act(table, pit_boss), first)
    with pytest.raises(Refused, match="Fill slip 1 is still waiting"):
        days.close_table(Act(table, pit_boss), {})
    slips.approve_slip(Act(table, supervisor), first)
    with pytest.raises(Refused, match="Enter the chips"):
        slips.request_slip(Act(table, pit_boss), "fill", {})
    slip(table, pit_boss, "fill", 50_000, supervisor)
    slips.void_slip(Act(table, supervisor), first, "Sent to the wrong table")

    assert list(Slip.objects.order_by("number").values_list("number", "status")) == [
        (1, "void"),
        (2, "approved"),
    ]
    assert TableDay.objects.get().fills == 50_000


def test_the_same_act_again_adds_nothing_and_a_buy_in_can_be_voided(open_table, pit_boss, dealer):
    table = open_table()
    act = Act(table, dealer)
    position = days.buy_in(act, 20_000).state.position
    assert not days.buy_in(act, 20_000).new
    days.buy_in(Act(table, dealer), 5000)
    days.void_buy_in(Act(table, pit_boss), position, "Keyed twice")
    with pytest.raises(Refused, match="void already"):
        days.void_buy_in(Act(table, pit_boss), position, "Keyed twice")
    assert takings_of(TableDay.objects.get()).buy_ins == 5000


def test_counts_are_corrected_with_a_reason(open_table, pit_boss):
    table = open_table()
    day = days.last_day(table.stream).position
    with pytest.raises(Refused, match="after the table closes"):
        days.count_drop(Act(table, pit_boss), day, 100)
    close(table, pit_boss, 3_500_000, 100)
    with pytest.raises(Refused, match=r"entered as \$1"):
        days.count_drop(Act(table, pit_boss), day, 10_000)
    days.count_drop(Act(table, pit_boss), day, 10_000, "Typed in cents")
    days.recount(Act(table, pit_boss), day, "closer", {2500: 1399}, "Miscounted")
    assert TableDay.objects.get().win == 7500


def test_a_table_doesnt_close_on_a_round_in_play(open_table, pit_boss, dealer):
    table = open_table()
    report_move(table, dealer, Turn("R1", 0), events("bet1:1000"))
    with pytest.raises(Refused, match="Round R1 is in play"):
        days.close_table(Act(table, pit_boss), {})


def test_a_fill_doesnt_make_a_move_stale_and_a_relief_dealer_resumes(
    open_table, pit_boss, dealer, staff
):
    table, relief = open_table(), staff("relief", "dealer")
    report_move(table, dealer, Turn("R1", 0), events("bet1:1000"))
    slip(table, dealer, "fill", 100_000, pit_boss)
    days.change_dealer(Act(table, relief), relief)
    with pytest.raises(PermissionDenied):
        report_move(table, dealer, Turn("R1", 1), events("c1:K"))
    assert report_move(table, relief, Turn("R1", 1), events("c1:K")).new
