"""Post rules and limits at a table. A posting holds the full rules, so a round names just one."""

from datetime import datetime, timedelta
from functools import partial
from uuid import uuid7

from django.db import transaction
from msgspec.structs import replace

from casino.staff.models import User
from casino.staff.roles import Role
from tables.engine.contradictions import contradictions
from tables.engine.live import Refused
from tables.engine.rules import Rules
from tables.history.log_events import LogEvent, RulesPosted
from tables.models import Posting, RulesVersion, Table
from tables.odds.edge import house_edge
from tables.services.acts import act
from tables.services.queries import state_of
from tables.store.appending import Command, append, lock
from tables.store.state import State

NOTICE = timedelta(minutes=30)

type Limits = tuple[int, int]


def limits_of(rules: Rules) -> Limits:
    return rules.min_bet, rules.max_bet


@transaction.atomic
def post_rules(pit_boss: User, table: Table, version: RulesVersion, *, keep_limits: bool) -> None:
    """`keep_limits` carries over the table's own limits, and those that it has announced."""
    edge = house_edge(version.rules)
    edges = {"main": edge.house_edge_percent, **edge.side_bets}
    published = RulesPosted(version.house_rules.name, version.rules, version.number, edges)
    postings = [published]
    if keep_limits:
        lock(table.stream)
        state = state_of(table)
        now, *announced = map(state.rules_at, [state.in_force(), *announced_at(state)])
        if now.own_limits:
            postings = [_with_limits(published, limits_of(now.rules), None)]
        postings += [_with_limits(published, limits_of(a.rules), a.since) for a in announced]
    commands = [Command(f"rules/{uuid7()}", partial(_just, posted)) for posted in postings]
    append(table.stream, pit_boss.log_id, commands)


def announced_at(state: State) -> list[int]:
    """The positions of the postings whose time is still to come, soonest first."""
    later = Posting.objects.filter(stream=state.stream, position__gt=state.in_force())
    coming: dict[int, datetime] = {}
    for position, since in later.order_by("position").values_list("position", "since"):
        coming = {p: at for p, at in coming.items() if at < since} | {position: since}
    return list(coming)


@act(Role.PIT_BOSS)
def change_limits(
    state: State, by: User, limits: Limits, since: datetime | None, *, players_told: bool = False
) -> list[LogEvent]:
    """At once, or at a set time. It replaces any change announced for that time or later."""
    current = state.posted_at()
    least, most = limits
    if least > most:
        raise Refused("The minimum is above the maximum.")
    if since and since <= state.now:
        raise Refused("That time has passed. Limits can't be backdated.")
    posted = _with_limits(current, limits, since)
    if advice := dict(contradictions(posted.rules)).get("min_bet"):
        raise Refused(advice)
    tighter = least > current.rules.min_bet or most < current.rules.max_bet
    # A minute's grace, since a time is typed to the minute.
    short = since is None or since - state.now < NOTICE - timedelta(minutes=1)
    if tighter and short and state.table.is_occupied(state.now) and not players_told:
        raise Refused(
            "The table is occupied, and its players are owed 30 minutes' notice of tighter "
            "limits. Choose a later time, or confirm that they have had it."
        )
    return [posted]


def _with_limits(posted: RulesPosted, limits: Limits, since: datetime | None) -> RulesPosted:
    rules = replace(posted.rules, min_bet=limits[0], max_bet=limits[1])
    return replace(posted, rules=rules, since=since, own_limits=True)


def _just(posted: RulesPosted, state: State) -> list[LogEvent]:
    return [posted]
