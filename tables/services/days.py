"""A table's day: the opener, dealers, shoes, buy-ins, the closer and the drop."""

from random import SystemRandom

from django.core.exceptions import PermissionDenied
from django.db import transaction

from casino.staff.models import User
from casino.staff.roles import Role
from tables.engine.cards import DECK
from tables.engine.live import Refused
from tables.engine.money import dollars
from tables.history import day_events as events
from tables.history.day_events import Count, Tray
from tables.history.log_events import LogEvent
from tables.models import DayEntry, Slip, Status, Stream, Table, TableDay
from tables.pit.journal import differences
from tables.services.acts import act, require_open, require_pit_boss_or_dealer, require_reason
from tables.services.seals import sign_checkpoint
from tables.store.state import State


def last_day(stream: Stream) -> TableDay | None:
    return TableDay.objects.filter(stream=stream).order_by("position").last()


@act(Role.PIT_BOSS)
def open_table(
    state: State, by: User, tray: Tray, dealer: User | None = None, reason: str = ""
) -> list[LogEvent]:
    if state.table.day:
        raise Refused("The table is already open.")
    if not Table.objects.filter(stream=state.stream, in_use=True).exists():
        raise Refused("The table is retired. Tick In use on its page in the admin first.")
    last = last_day(state.stream)
    closer = last.tray("closer") if last and last.tray("closer") != tray else None
    if closer is not None:
        require_reason(reason, f"{differences(closer, tray)} Count again, or say why it differs.")
    return [events.TableOpened(tray, _dealer_id(dealer), closer, reason)]


@act(Role.PIT_BOSS)
def close_table(state: State, by: User, tray: Tray) -> list[LogEvent]:
    require_open(state)
    _require_no_round(state)
    if slip := Slip.objects.filter(stream=state.stream, status=Status.WAITING).first():
        raise Refused(f"{slip} is still waiting. Have it approved or voided first.")
    transaction.on_commit(sign_checkpoint, robust=True)
    return [events.TableClosed(tray), *state.face_down.disclose()]


@act(Role.PIT_BOSS)
def count_drop(state: State, by: User, day: int, cents: int, reason: str = "") -> list[LogEvent]:
    counted = _day(state, day)
    if counted.closed_at is None:
        raise Refused("The drop is counted after the table closes.")
    if counted.drop is not None:
        require_reason(
            reason, f"The drop was entered as {dollars(counted.drop)}. Say why it changes."
        )
    return [events.DropCounted(day, cents, reason)]


@act(Role.PIT_BOSS)
def recount(
    state: State, by: User, day: int, count: Count, tray: Tray, reason: str
) -> list[LogEvent]:
    require_reason(reason)
    if _day(state, day).closed_at is None and count == "closer":
        raise Refused("The table hasn't closed yet.")
    return [events.Recounted(day, count, tray, reason)]


@act(Role.PIT_BOSS, Role.DEALER)
def change_dealer(state: State, by: User, dealer: User | None) -> list[LogEvent]:
    """A pit boss seats anyone. A dealer taps in, or leaves."""
    require_open(state)
    leaving = dealer is None and state.table.dealer == by.log_id
    if not (by.holds(Role.PIT_BOSS) or dealer == by or leaving):
        raise PermissionDenied("Only a pit boss moves another dealer.")
    return [events.DealerChanged(_dealer_id(dealer))]


@act(Role.PIT_BOSS, Role.DEALER)
def change_shoe(state: State, by: User, *, simulated: bool) -> list[LogEvent]:
    require_pit_boss_or_dealer(state, by)
    _require_no_round(state)
    return new_shoe(state, simulated=simulated)


def new_shoe(state: State, *, simulated: bool) -> list[LogEvent]:
    disclosed, name = state.face_down.disclose(), f"S{state.position + 1}"
    if not simulated:
        return [*disclosed, events.ShoeStarted(name)]
    cards = list(DECK * state.posted_at().rules.decks)
    return [*disclosed, state.face_down.shuffle(name, cards, SystemRandom())]


def shuffle_if_due(state: State) -> list[LogEvent]:
    """Between rounds, so that a shoe is committed to before the bets on it."""
    if not state.table.simulated:
        return []
    spent = state.face_down.is_spent(state.posted_at().rules.decks)
    return new_shoe(state, simulated=True) if spent else []


@act(Role.PIT_BOSS, Role.DEALER)
def buy_in(state: State, by: User, cents: int, player: str = "") -> list[LogEvent]:
    require_pit_boss_or_dealer(state, by)
    return [events.BoughtIn(cents, player or None)]


@act(Role.PIT_BOSS)
def void_buy_in(state: State, by: User, position: int, reason: str) -> list[LogEvent]:
    require_reason(reason)
    if not DayEntry.objects.filter(pk=(state.stream.pk, position), buy_in__gt=0).exists():
        raise Refused("That isn't a buy-in, or it is void already.")
    return [events.BuyInVoided(position, reason)]


def _day(state: State, position: int) -> TableDay:
    if day := TableDay.objects.filter(pk=(state.stream.pk, position)).first():
        return day
    raise Refused("The table has no such day.")


def _dealer_id(dealer: User | None) -> str | None:
    if dealer and not dealer.holds(Role.DEALER):
        raise Refused(f"{dealer} isn't a dealer.")
    return dealer.log_id if dealer else None


def _require_no_round(state: State) -> None:
    if state.in_play:
        raise Refused(f"Round {state.in_play.started.id} is in play. Finish it, or have it voided.")
