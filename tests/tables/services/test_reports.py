from datetime import date, datetime, timedelta

import pytest

from tables.engine.rules import Rules
from tables.odds.edge import house_edge
from tables.services import corrections, days, slips
from tables.services.acts import Act
from tables.services.floor import floor
from tables.services.ratings import ratings
from tables.services.rounds import WholeRound, post_round, record_rounds
from tables.services.takings import takings_report
from tests.notation import NATURAL, events, recorded

LOSS = "bet1:{},P7 c1:T D:9 c1:8 stand1 D:T"
SATURDAY, SUNDAY = date(2026, 10, 31), date(2026, 11, 1)


@pytest.fixture
def vegas(settings):
    settings.TIME_ZONE = "America/Los_Angeles"


@pytest.fixture(autouse=True)
def _every_test_rebuilds(vegas, rebuilds_the_same):
    pass


def test_gaming_days_and_shifts_follow_the_wall_clock_when_it_goes_back(table, pit_boss, dealer):
    # 01:30 comes twice. Then 05:59 is still Saturday's gaming day, in its 25th hour.
    for number, time in enumerate(["08:30", "09:30", "13:59", "14:00"]):
        at = datetime.fromisoformat(f"2026-11-01 {time}Z")
        day = days.open_table(Act(table, pit_boss, at=at), {}, dealer, "test").state.position
        record_rounds(table, "system:test", [recorded(time, LOSS.format(1000), at=at)], at)
        days.close_table(Act(table, pit_boss, at=at + timedelta(seconds=30)), {1: 1000})
        days.count_drop(Act(table, pit_boss), day, 10**number)

    def report(by, first=SATURDAY):
        rows = takings_report(by, first, SUNDAY).rows
        return [(row.name, row.drop, row.logged_win, row.variance) for row in rows]

    assert report("day") == [("2026-10-31", 111, 3000, 111), ("2026-11-01", 1000, 1000, 1000)]
    assert report("shift") == [("Day", 1000, 1000, 1000), ("Grave", 111, 3000, 111)]
    assert report("table", SUNDAY) == [("BJ-01", 1000, 1000, 1000)]
    assert report("dealer") == [("dealer", 0, 4000, None)]


def test_a_rated_player_gets_actual_beside_theoretical(open_table, dealer, pit_boss, time_machine):
    time_machine.move_to("2026-11-01 20:00Z", tick=False)
    table = open_table()
    for number, bet in enumerate((10_000, 30_000, 50_000)):
        last = post_round(table, dealer, WholeRound(f"R{number}", events(LOSS.format(bet))))
        time_machine.shift(timedelta(minutes=2))
    corrections.void_round(Act(table, pit_boss), last.state.position, "Misdeal")

    [rated] = ratings(SUNDAY, SUNDAY)
    assert (rated.player, rated.rounds, rated.average_bet, rated.minutes) == ("P7", 2, 20_000, 3)
    assert rated.win == 40_000
    assert rated.theoretical == round(40_000 * house_edge(Rules()).house_edge_percent / 100)


def test_the_floor_takes_a_fixed_number_of_queries(
    open_table, add_table, dealer, time_machine, django_assert_max_num_queries
):
    time_machine.move_to("2026-11-01 20:00Z", tick=False)
    add_table("closed")
    for name in "ABCDEFGHIJ":
        table = open_table(name)
    for number, text in enumerate((LOSS.format(2500), f"{NATURAL} paid1:1000")):
        post_round(table, dealer, WholeRound(f"R{number}", events(text)))
        time_machine.shift(timedelta(minutes=1))
    slips.request_slip(Act(table, dealer), "fill", {500: 20})

    with django_assert_max_num_queries(7):
        glances = {glance.name: glance for glance in floor()}
    busy = glances["J"]
    assert (busy.dealer, busy.seats_taken, busy.rounds_an_hour, busy.win) == ("dealer", 1, 60, 1500)
    assert (busy.mispays, busy.approvals) == (1, 1)
    assert [name for name, glance in glances.items() if glance.has_alerts] == ["J"]
    assert not glances["closed"].state.day
