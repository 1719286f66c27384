"""Fills bring chips from the cage, and credits send them back. Each takes two people."""

from django.core.exceptions import PermissionDenied

from casino.staff.models import User
from casino.staff.roles import Role
from tables.engine.live import Refused
from tables.history.day_events import SlipApproved, SlipKind, SlipRequested, SlipVoided, Tray
from tables.history.log_events import LogEvent
from tables.models import Slip, Status
from tables.services.acts import act, require_pit_boss_or_dealer, require_reason
from tables.store.state import State


@act(Role.PIT_BOSS, Role.DEALER)
def request_slip(state: State, by: User, kind: SlipKind, chips: Tray) -> list[LogEvent]:
    require_pit_boss_or_dealer(state, by)
    if not chips:
        raise Refused(f"Enter the chips for the {kind}.")
    return [SlipRequested(state.table.slips + 1, kind, chips)]


@act(Role.PIT_BOSS)
def approve_slip(state: State, by: User, number: int) -> list[LogEvent]:
    slip = _slip(state, number)
    if slip.status != Status.WAITING:
        raise Refused(f"{slip} is already {slip.status}.")
    if slip.requester == by.log_id:
        raise PermissionDenied("You asked for this slip, so another pit boss must approve it.")
    return [SlipApproved(number)]


@act(Role.PIT_BOSS)
def void_slip(state: State, by: User, number: int, reason: str) -> list[LogEvent]:
    require_reason(reason)
    slip = _slip(state, number)
    if slip.status == Status.VOID:
        raise Refused(f"{slip} is already void.")
    if slip.status == Status.APPROVED and slip.requester == by.log_id:
        raise PermissionDenied("You asked for this slip, so another pit boss must void it.")
    return [SlipVoided(number, reason)]


def _slip(state: State, number: int) -> Slip:
    if slip := Slip.objects.filter(pk=(state.stream.pk, number)).first():
        return slip
    raise Refused(f"The table has no slip {number}.")
