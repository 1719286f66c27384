"""Each strike and correction in a round, with what it changed."""

from collections.abc import Iterator
from datetime import datetime

from msgspec import Struct

from tables.audit.logged import LoggedRound, corrected
from tables.audit.mispays import total_paid
from tables.audit.narration import narrate
from tables.audit.replay import replay
from tables.engine.events import Event
from tables.engine.money import dollars
from tables.engine.rules import Rules


class Amendment(Struct):
    kind: str
    at: datetime
    by: str
    reason: str
    before: list[str]
    after: list[str]


def amendments(rules: Rules, logged: LoggedRound) -> Iterator[Amendment]:
    yield from sorted(_while_in_play(rules, logged), key=lambda amendment: amendment.at)
    events = logged.as_dealt
    for correction, entry, in_play in logged.corrections:
        if not in_play:
            before = _summary(rules, events)
            after = _summary(rules, events := corrected(events, correction, entry.events))
            changed = [line for line in before if line not in after]
            instead = [line for line in after if line not in before]
            yield Amendment(
                correction.kind, entry.at, entry.actor, correction.reason, changed, instead
            )


def _while_in_play(rules: Rules, logged: LoggedRound) -> Iterator[Amendment]:
    supervised = {entry.position: correction for correction, entry, _ in logged.corrections}
    for number, entry in enumerate(logged.entries):
        if not (entry.struck or entry.position in supervised):
            continue
        so_far = [
            event
            for earlier in logged.entries[:number]
            if not earlier.struck or earlier.struck.position > entry.position
            for event in earlier.events
        ]
        said = narrate(rules, [*so_far, *entry.events])[len(so_far) :]
        if strike := entry.struck:
            yield Amendment("strike", strike.at, strike.actor, "", said or ["A hole card."], [])
        else:
            correction = supervised[entry.position]
            yield Amendment(correction.kind, entry.at, entry.actor, correction.reason, [], said)


def _summary(rules: Rules, events: list[Event]) -> list[str]:
    result = replay(rules, events)
    lines = [f"Dealer: {' '.join(result.felt.dealer.cards)}"]
    for settlement in result.settlements:
        seat, owed, paid = settlement.seat, settlement.owed, total_paid(settlement.seat)
        hands = " / ".join(f"{' '.join(h.cards)} for {dollars(h.stake)}" for h in seat.hands)
        lines += [
            f"Seat {seat.number}: {hands}",
            f"Seat {seat.number} is owed {'an undecided sum' if owed is None else dollars(owed)}",
            f"Seat {seat.number} was paid {'unseen' if paid is None else dollars(paid)}",
        ]
    return lines
