"""Record rounds that were dealt on the floor."""

from collections.abc import Iterable

from tables.history.rounds import RecordedRound
from tables.models import Table
from tables.store.appending import append
from tables.store.commands import RecordRound


def record_rounds(table: Table, actor: str, rounds: Iterable[RecordedRound]) -> int:
    """Store whole rounds under the table's rules, whatever theirs say. Returns how many are new."""
    return append(table.stream, actor, (RecordRound(f"round/{r.id}", r) for r in rounds))
