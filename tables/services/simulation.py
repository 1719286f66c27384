"""A table's day of simulated rounds, through the same services as a real one."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import groupby
from random import Random

from casino.staff.models import User
from tables.engine.chips import stacks
from tables.history.day_events import Tray, tray_total
from tables.history.rounds import RecordedRound
from tables.models import Table
from tables.services import days, slips
from tables.services.acts import Act
from tables.services.rounds import record_rounds
from tables.services.takings import takings_of

FULL_TRAY = {50_000: 20, 10_000: 160, 2500: 280, 500: 340, 250: 40, 100: 200}
_SMALL_CHIPS = {2500: 200, 500: 200, 100: 100}


def simulate_day(
    table: Table, pit_boss: User, rounds: Sequence[RecordedRound], random: Random, *, close: bool
) -> None:
    """Each round names its dealer's id in the log, and its time."""
    dealers = {user.log_id: user for user in User.objects.filter(is_dealer=True)}
    clock = _time_of(rounds[0]) - timedelta(minutes=2)

    def act(by: User = pit_boss) -> Act:
        return Act(table, by, at=clock)

    before = days.last_day(table.stream)
    days.open_table(act(), before.tray("closer") if before else FULL_TRAY)
    for log_id, group in groupby(rounds, lambda seen: seen.dealer):
        dealer, dealt = dealers[log_id or ""], list(group)
        days.change_dealer(act(dealer), dealer)
        for _ in range(2):
            days.buy_in(act(dealer), random.choice((2, 3, 5, 10, 20)) * 10_000)
        clock = _time_of(dealt[-1])
        record_rounds(table, "system:demo", dealt, at=clock)
    if not (close and (day := days.last_day(table.stream))):
        return

    logged = takings_of(day)
    left = day.opener + (logged.logged_win or 0) - logged.buy_ins
    if (blacks := (tray_total(FULL_TRAY) - left) // 200_000 * 20) > 0:
        number = slips.request_slip(act(dealer), "fill", {10_000: blacks}).state.table.slips
        slips.approve_slip(act(), number)
        left += blacks * 10_000
    clock += timedelta(minutes=2)
    days.close_table(act(), _tray_of(left + random.choice((0, 0, 0, 0, -2500, 500))))
    clock += timedelta(hours=1)
    days.count_drop(act(), day.position, logged.buy_ins)


def _tray_of(cents: int) -> Tray:
    tray = dict(_SMALL_CHIPS)
    for chip, height in stacks(cents - tray_total(tray)):
        value, count = (chip.cents, height) if chip.cents >= 100 else (1, chip.cents * height)
        tray[value] = tray.get(value, 0) + count
    return tray


def _time_of(seen: RecordedRound) -> datetime:
    assert seen.at
    return seen.at
