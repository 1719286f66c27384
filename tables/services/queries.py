"""Read the floor."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet, Sum
from django.utils import timezone

from casino.staff.models import User
from tables.audit.logged import LoggedRound
from tables.audit.replay import Replay
from tables.history.log_events import RulesPosted
from tables.models import Alias, Round, RoundFinding, Stream, Table
from tables.store.reading import read_round, read_rules
from tables.store.state import State


class StoredRound(NamedTuple):
    logged: LoggedRound
    posted: RulesPosted
    findings: list[RoundFinding]  # with those that a correction cleared

    def audit(self) -> Replay:
        """With the findings as stored, some of which took the whole shoe to find."""
        audit = self.logged.audit(self.posted.rules)
        audit.findings = [row.finding for row in self.findings if not row.cleared]
        return audit


def table_called(name: str) -> Table | None:
    """In any letter case, with its stream. Every move starts here, so it is one plain query."""
    query = f"SELECT * FROM {Table._meta.db_table} WHERE LOWER(name) = %s"
    for table in Table.objects.raw(query, [name.lower()]):
        table.stream = Stream(table.stream_id, table.stream_name)
        return table
    return None


def round_called(table: Table, name: str) -> Round | None:
    row = Round.objects.filter(stream=table.stream, name=name).first()
    if row:
        row.stream = table.stream
    return row


def state_of(table: Table) -> State:
    return State(table.stream, timezone.now())


def rules_in_force(table: Table) -> RulesPosted:
    state = state_of(table)
    return state.posted_at()


def stored_round(row: Round) -> StoredRound:
    """A round as the log has it, with the rules that it was dealt under."""
    logged = read_round(row.stream, row.positions)
    findings = RoundFinding.objects.filter(stream=row.stream, position=row.position)
    posted = read_rules(row.stream, logged.started.rules)
    return StoredRound(logged, posted, list(findings.order_by("number")))


def find_rounds(
    *,
    stream: Stream | None = None,
    name: str = "",
    flagged: bool = False,
    older_than: Round | None = None,
    until: datetime | None = None,
) -> QuerySet[Round]:
    """Newest first. Paging by `older_than` costs the same on any page, unlike an offset."""
    rounds = Round.objects.prefetch_related("stream__source").order_by(
        "-at", "-stream_id", "-position"
    )
    if stream:
        rounds = rounds.filter(stream=stream)
    if name:
        rounds = rounds.filter(name=name)
    if flagged:
        rounds = rounds.filter(~Q(findings=""))
    if until:
        rounds = rounds.filter(at__lte=until)
    if last := older_than:
        rounds = rounds.filter(
            Q(at__lt=last.at)
            | Q(stream_id__lt=last.stream_id)
            | Q(stream_id=last.stream_id, position__lt=last.position),
            at__lte=last.at,
        )
    return rounds


def names_of(log_ids: Iterable[str]) -> dict[str, str]:
    """The people behind ids in the log."""
    keys: dict[str, list[str]] = {"staff": [], "alias": []}
    for log_id in set(log_ids):
        kind, _, key = log_id.partition(":")
        if key.isdecimal() and len(key) < 15:
            keys.get(kind, []).append(key)
    people: list[User | Alias] = [
        *User.objects.filter(pk__in=keys["staff"]),
        *Alias.objects.filter(pk__in=keys["alias"]).select_related("member_of_staff"),
    ]
    return {person.log_id: str(person) for person in people}


def summed(rows: QuerySet[Any], by: Iterable[str], figures: Iterable[str]) -> QuerySet[Any]:
    """A tuple for each group: its keys, then its sums."""
    groups: QuerySet[Any] = rows.values_list(*by).annotate(*(Sum(name) for name in figures))
    return groups
