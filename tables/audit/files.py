"""Audit the rounds that a reader yields."""

from collections.abc import Iterable, Iterator

from tables.audit.replay import Replay, replay
from tables.audit.shoes import RecentShoes
from tables.engine.felt import ImpossibleRound
from tables.history.rounds import Problem, RecordedRound

type Audited = tuple[RecordedRound, Replay]


def audit_rounds(rounds: Iterable[RecordedRound | Problem]) -> Iterator[Audited | Problem]:
    shoes = RecentShoes()
    for recorded in rounds:
        if isinstance(recorded, Problem):
            yield recorded
            continue
        shoe = shoes.count_for(recorded.table, recorded.shoe) if recorded.shoe else None
        try:
            yield recorded, replay(recorded.rules, recorded.events, shoe)
        except ImpossibleRound as error:
            yield Problem(recorded.line, f"round {recorded.id}: {error}")
