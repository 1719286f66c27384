"""A round being dealt: the same judging as an audit, but an objection refuses the event."""

from collections.abc import Iterable

from tables.engine.applying import apply
from tables.engine.events import Event
from tables.engine.felt import Felt
from tables.engine.judging import judge
from tables.engine.rules import Rules


class Refused(Exception):
    """The rules forbid the event. The message says why."""


class LiveRound:
    def __init__(self, rules: Rules, so_far: Iterable[Event] = ()) -> None:
        self.felt = Felt(rules)
        self.events: list[Event] = []
        for event in so_far:
            self.observe(event)

    def play(self, event: Event) -> None:
        """Accept the event, or raise `Refused` and change nothing."""
        if objections := judge(self.felt, event):
            raise Refused(objections[0].message)
        self.observe(event)

    def observe(self, event: Event) -> None:
        """Take down what happened, allowed or not."""
        apply(self.felt, event)
        self.events.append(event)
