"""Confirm, dismiss or recover a finding. The verdict is a record, so it survives a rebuild."""

from django.core.exceptions import PermissionDenied

from casino.staff.access import require
from casino.staff.models import User
from casino.staff.roles import Role
from tables.audit.logged import LoggedRound
from tables.engine.findings import Code
from tables.engine.live import Refused
from tables.history.log_events import LogEvent, Logged, Reviewed, ReviewVerdict
from tables.models import Review, RoundFinding
from tables.services.acts import require_reason
from tables.services.people import ids_of
from tables.store.appending import Command, append
from tables.store.state import State

REVIEWERS = (Role.AUDITOR, Role.PIT_BOSS)


def may_review(user: User, logged: LoggedRound) -> bool:
    return user.holds(*REVIEWERS) and logged.dealers.isdisjoint(ids_of(user))


def review(by: User, finding: RoundFinding, verdict: ReviewVerdict, reason: str) -> None:
    """A later verdict replaces an earlier one, and both are kept. A repeat adds nothing."""
    require(by, *REVIEWERS)
    require_reason(reason)
    if verdict == "recovered" and finding.code != Code.MISPAY:
        raise Refused("Only a mispay has money to recover.")
    reviews = Review.objects.filter(
        stream=finding.stream, round=finding.position, finding=finding.number
    )
    last = reviews.order_by("position").last()
    if last and (last.actor, last.status, last.reason) == (by.log_id, verdict, reason):
        return

    def decide(state: State) -> list[LogEvent]:
        logged = state.round_at(finding.position)
        if not (logged and may_review(by, logged)):
            raise PermissionDenied("You dealt this round, so someone else must review it.")
        if verdict == "dismissed" and any(c.entry.actor == by.log_id for c in logged.corrections):
            raise Refused("You corrected this round, so someone else must dismiss its findings.")
        return [
            Reviewed(finding.position, finding.number, finding.code, finding.seat, verdict, reason)
        ]

    def objection(record: Logged) -> str | None:
        same = record.actor == by.log_id and getattr(record.events[0], "verdict", None) == verdict
        return None if same else "Someone else has just reviewed this finding. Look again."

    # Only one verdict can follow another, so that is its id.
    key = f"review/{finding.position}/{finding.number}/{last.position if last else 0}"
    append(finding.stream, by.log_id, [Command(key, decide, objection)])
