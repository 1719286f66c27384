"""Read the floor."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import QuerySet, Sum
from django.utils import timezone

from tables.audit.logged import LoggedRound
from tables.audit.replay import Replay
from tables.history.log_events import RulesPosted
from tables.models import Round, RoundFinding, Stream, Table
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


def floor_streams() -> list[int]:
    return list(Table.objects.values_list("stream", flat=True))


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


def summed(rows: QuerySet[Any], by: Iterable[str], figures: Iterable[str]) -> QuerySet[Any]:
    """A tuple for each group: its keys, then its sums."""
    groups: QuerySet[Any] = rows.values_list(*by).annotate(*(Sum(name) for name in figures))
    return groups
