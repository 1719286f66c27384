"""Read the floor."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from django.db.models import Q, QuerySet

from casino.staff.models import User
from tables.audit.logged import LoggedRound
from tables.history.log_events import RulesPosted
from tables.ledger.chain import Altered, Sealed
from tables.models import Alias, Round, RoundFinding, Stream, Table
from tables.store.projection import Projection
from tables.store.reading import read_record, read_rules


class StoredRound(NamedTuple):
    record: Sealed
    logged: LoggedRound
    posted: RulesPosted
    findings: list[RoundFinding]


def rules_in_force(table: Table) -> RulesPosted:
    return read_rules(table.stream, Projection(table.stream).rules_in_force)


def stored_round(row: Round) -> StoredRound:
    """A round as the log has it, with the rules that it was dealt under."""
    record, events = read_record(row.stream, row.position)
    logged = LoggedRound.within(events)
    if logged is None:
        raise Altered(row.stream.name, row.position, "it should hold a round")
    findings = RoundFinding.objects.filter(stream=row.stream, position=row.position)
    posted = read_rules(row.stream, logged.started.rules)
    return StoredRound(record, logged, posted, list(findings.order_by("number")))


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
    for log_id in log_ids:
        kind, _, key = log_id.partition(":")
        keys.get(kind, []).append(key)
    people: list[User | Alias] = [
        *User.objects.filter(pk__in=keys["staff"]),
        *Alias.objects.filter(pk__in=keys["alias"]).select_related("member_of_staff"),
    ]
    return {person.log_id: str(person) for person in people}
