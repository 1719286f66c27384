"""The commands that a stream accepts."""

from collections.abc import Sequence
from dataclasses import dataclass

from tables.audit.logged import LoggedRound
from tables.history.log_events import LogEvent, RoundStarted, RulesPosted
from tables.history.rounds import RecordedRound
from tables.store.projection import Projection


@dataclass(frozen=True, slots=True)
class PostRules:
    id: str
    posted: RulesPosted

    def decide(self, state: Projection) -> Sequence[LogEvent]:
        return [self.posted]

    def made(self, events: Sequence[LogEvent]) -> bool:
        return events == [self.posted]


@dataclass(frozen=True, slots=True)
class RecordRound:
    """A whole round, kept as it was seen even where it broke the rules."""

    id: str
    recorded: RecordedRound
    rules_name: str | None = None  # posted earlier in the same call; None for those in force

    def decide(self, state: Projection) -> Sequence[LogEvent]:
        seen, name = self.recorded, self.rules_name
        position = state.rules_in_force if name is None else state.just_posted[name]
        started = RoundStarted(seen.id, position, seen.table, seen.dealer, seen.shoe, seen.at)
        return LoggedRound.closing(started, seen.events, state.rules_at(position)).log_events()

    def made(self, events: Sequence[LogEvent]) -> bool:
        logged = LoggedRound.within(events)
        return logged is not None and logged.events == self.recorded.events
