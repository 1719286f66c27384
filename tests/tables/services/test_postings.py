from datetime import timedelta

import pytest
from django.utils import timezone

from tables.engine.live import Refused
from tables.engine.rules import Rules
from tables.models import Round
from tables.services.acts import Act
from tables.services.house_rules import publish_rules
from tables.services.live import Turn, report_move
from tables.services.postings import change_limits, limits_of
from tables.services.queries import rules_in_force
from tables.services.rounds import WholeRound, post_round
from tests.notation import NATURAL, events

HIGHER = (2500, 100_000)


@pytest.fixture
def table(open_table, time_machine):
    time_machine.move_to("2026-11-02 18:00Z", tick=False)
    return open_table()


def minutes(count):
    return timezone.now() + timedelta(minutes=count)


def test_announced_limits_take_effect_at_their_time(table, pit_boss, device_at, time_machine):
    reader = device_at(table)

    def flagged(name, at=None):
        post_round(table, reader, WholeRound(name, events(NATURAL), at=at))
        return Round.objects.get(name=name).findings

    change_limits(Act(table, pit_boss), HIGHER, minutes(30))
    time_machine.shift(timedelta(minutes=29))
    assert flagged("before") == ""
    time_machine.shift(timedelta(minutes=1))
    assert flagged("after") == "bet_outside_limits"
    assert flagged("sent late", minutes(-10)) == ""


def test_tighter_limits_at_an_occupied_table_need_notice(table, pit_boss, dealer):
    report_move(table, dealer, Turn("R1", 0), events("bet1:1000"))
    with pytest.raises(Refused, match="30 minutes' notice"):
        change_limits(Act(table, pit_boss), HIGHER, minutes(20))
    with pytest.raises(Refused, match="backdated"):
        change_limits(Act(table, pit_boss), HIGHER, minutes(-1))
    change_limits(Act(table, pit_boss), (100, 50_000), None)
    change_limits(Act(table, pit_boss), HIGHER, None, players_told=True)

    report_move(
        table, dealer, Turn("R1", 1), events("c1:As D:9h c1:Kd D:7c paid1:1500"), close=True
    )
    assert Round.objects.get().findings == ""  # it began under the old limits


def test_new_rules_keep_a_tables_own_and_announced_limits(table, pit_boss, time_machine):
    change_limits(Act(table, pit_boss), (1000, 50_000), None)
    change_limits(Act(table, pit_boss), HIGHER, minutes(60))
    publish_rules(pit_boss, table.house_rules, Rules(decks=8), "")
    for expected in ((1000, 50_000), HIGHER):
        rules = rules_in_force(table).rules
        assert (rules.decks, limits_of(rules)) == (8, expected)
        time_machine.shift(timedelta(hours=1))


def test_a_change_at_once_replaces_one_that_was_announced(table, pit_boss, time_machine):
    change_limits(Act(table, pit_boss), HIGHER, minutes(30))
    change_limits(Act(table, pit_boss), (1000, 50_000), None)
    time_machine.shift(timedelta(hours=1))
    assert limits_of(rules_in_force(table).rules) == (1000, 50_000)
