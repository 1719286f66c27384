"""Replay one round's events: note each objection, apply the event anyway, then settle."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from tables.audit.mispays import mispays
from tables.audit.shoes import CardCount, impossible_card
from tables.engine.applying import APPLY
from tables.engine.closing import omissions
from tables.engine.events import Event
from tables.engine.felt import Felt, ImpossibleRound
from tables.engine.findings import AfterCall, AheadOfPeek, Code, Finding
from tables.engine.judging import JUDGE
from tables.engine.rules import Rules
from tables.engine.settlement import Settlement, settle

_STEPS = {kind: (JUDGE[kind], APPLY[kind]) for kind in APPLY}
# Mistakes that can show on several events in a row.
_REPORTED_ONCE = {Code.OUT_OF_TURN, Code.ILLEGAL_HIT, Code.DEALER_OVERDREW, Code.MISSED_PEEK}


class Replay(Struct, gc=False):
    felt: Felt
    settlements: list[Settlement]
    findings: list[Finding]


def replay(rules: Rules, events: Sequence[Event], shoe: CardCount | None = None) -> Replay:
    """Audit a round. `shoe` holds the cards of the shuffle's earlier rounds, and gains these."""
    felt = Felt(rules)
    findings = _play(felt, events)
    settlements = settle(felt)
    findings += omissions(felt, settlements)
    if extra_card := impossible_card(felt.seen, rules.decks, shoe):
        findings.append(extra_card)
    if findings:
        findings = [] if felt.void else _without_cascades(felt, findings)
    for settlement in settlements:
        if settlement.seat.payments:
            findings += mispays(felt, settlement)
    return Replay(felt, settlements, findings)


def replay_so_far(rules: Rules, events: Sequence[Event]) -> Replay:
    """A round in play: what has gone wrong so far, with nothing counted as missing yet."""
    felt = Felt(rules)
    findings = _without_cascades(felt, _play(felt, events))
    if felt.players_done and any(seat.payments for seat in felt.seats.values()):
        findings += [found for settlement in settle(felt) for found in mispays(felt, settlement)]
    return Replay(felt, [], findings)


def _play(felt: Felt, events: Sequence[Event]) -> list[Finding]:
    findings: list[Finding] = []
    try:
        for number, event in enumerate(events, 1):
            judge, apply = _STEPS[type(event)]
            if objections := judge(felt, event):
                findings += [replace(finding, event=number) for finding in objections]
            apply(felt, event)
    except ImpossibleRound as error:
        raise ImpossibleRound(f"event {number} can't have happened: {error}") from None
    return findings


def _without_cascades(felt: Felt, findings: list[Finding]) -> list[Finding]:
    excused: tuple[type[Finding], ...] = ()
    if any(finding.code is Code.MISSED_PEEK for finding in findings):
        if felt.peek is None:
            excused = (AheadOfPeek,)
        elif not felt.dealer_natural:
            excused = (AfterCall,)
    kept: dict[object, Finding] = {}
    for place, finding in enumerate(findings):
        if isinstance(finding, excused):
            continue
        if isinstance(finding, AfterCall):
            kept.setdefault((AfterCall, finding.seat), finding)
        elif finding.code in _REPORTED_ONCE:
            kept.setdefault((finding.code, finding.seat, finding.hand), finding)
        else:
            kept[place] = finding
    return list(kept.values())
