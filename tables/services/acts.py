"""Something that a member of staff does at a table, as one record in its stream."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import wraps
from typing import Concatenate
from uuid import uuid7

from django.core.exceptions import PermissionDenied

from casino.staff.access import require
from casino.staff.models import User
from casino.staff.roles import Role
from tables.engine.live import Refused
from tables.history.log_events import LogEvent
from tables.models import Table
from tables.store.appending import Appended, Command, append
from tables.store.state import State


@dataclass(frozen=True)
class Act:
    table: Table
    by: User
    key: str = field(default_factory=lambda: uuid7().hex)  # the same key again adds nothing
    at: datetime | None = None  # for simulated history


type Decision[**P] = Callable[Concatenate[State, User, P], Sequence[LogEvent]]


def act[**P](*roles: Role) -> Callable[[Decision[P]], Callable[Concatenate[Act, P], Appended]]:
    """Make a service of a function that decides the events. It runs with the table locked."""

    def decorate(decide: Decision[P]) -> Callable[Concatenate[Act, P], Appended]:
        @wraps(decide)
        def perform(act: Act, /, *args: P.args, **kwargs: P.kwargs) -> Appended:
            by = require(act.by, *roles)
            command = Command(f"act/{act.key}", lambda state: decide(state, by, *args, **kwargs))
            return append(act.table.stream, by.log_id, [command], act.at)

        return perform

    return decorate


def require_open(state: State) -> None:
    if not state.table.day:
        raise Refused("The table is closed. A pit boss must open it first.")


def require_dealer(state: State, by: User) -> None:
    if not (by.holds(Role.DEALER) and state.table.dealer == by.log_id):
        raise PermissionDenied("Only the dealer who has this table can do that.")


def require_pit_boss_or_dealer(state: State, by: User) -> None:
    require_open(state)
    if not by.holds(Role.PIT_BOSS):
        require_dealer(state, by)


def require_reason(reason: str, why: str = "Give a reason.") -> None:
    if not reason.strip():
        raise Refused(why)
