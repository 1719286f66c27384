"""An audited round as text, as a JSON line or as CSV rows."""

from collections.abc import Callable
from typing import NamedTuple

import msgspec
from msgspec import Struct

from tables.audit.mispays import total_paid
from tables.audit.replay import Replay
from tables.engine.findings import Finding
from tables.engine.money import dollars
from tables.engine.reasons import wager_title, why
from tables.engine.settlement import Settlement
from tables.history.rounds import RecordedRound
from tables.history.spreadsheets import csv_rows, money_cell, text_cell
from tables.terminal import printable


class WagerLine(Struct, gc=False):
    wager: str
    title: str
    stake: int
    owed: int | None
    why: str


class SeatLine(Struct, omit_defaults=True, gc=False):
    seat: int
    owed: int | None
    paid: int | None
    wagers: list[WagerLine] | None = None
    ruling: str | None = None


class RoundLine(Struct, gc=False):
    round: str
    seats: list[SeatLine]
    findings: list[Finding]


def explained_seat(replay: Replay, settlement: Settlement) -> SeatLine:
    seat = settlement.seat
    wagers = [
        WagerLine(w.name, wager_title(settlement, w), w.stake, w.net, why(replay.felt, w))
        for w in settlement.wagers
    ]
    ruling = None
    if seat.ruling and not replay.felt.void:
        ruling = f"A supervisor ruled {dollars(seat.ruling.cents)}: {seat.ruling.reason}"
    return SeatLine(seat.number, settlement.owed, total_paid(seat), wagers, ruling)


def round_line(name: str, replay: Replay, explain: bool = False) -> RoundLine:
    seats = [
        explained_seat(replay, s)
        if explain
        else SeatLine(s.seat.number, s.owed, total_paid(s.seat))
        for s in replay.settlements
    ]
    return RoundLine(name, seats, replay.findings)


def _jsonl(recorded: RecordedRound, replay: Replay, explain: bool) -> bytes:
    return _encode(round_line(recorded.id, replay, explain)) + b"\n"


def _text(recorded: RecordedRound, replay: Replay, explain: bool) -> bytes:
    if not (replay.findings or explain):
        return b""
    when = recorded.at.isoformat(" ", "seconds") if recorded.at else None
    facts = recorded.table, recorded.dealer, when
    where = ", ".join((f"line {recorded.line}", *filter(None, facts)))
    lines = [f"Round {recorded.id} ({where})"]
    lines += [f"  ! {finding.code}: {finding.message}" for finding in replay.findings]
    concerned = {finding.seat for finding in replay.findings}
    for settlement in replay.settlements:
        if explain or concerned & {settlement.seat.number, None}:
            seat = explained_seat(replay, settlement)
            owed = "undecided" if seat.owed is None else dollars(seat.owed)
            paid = "payment not observed" if seat.paid is None else f"paid {dollars(seat.paid)}"
            lines.append(f"  Seat {seat.seat}: owed {owed}, {paid}")
            lines += [f"    {reason}" for reason in _reasons(seat)]
    return ("\n".join(lines) + "\n\n").encode()


def _csv(recorded: RecordedRound, replay: Replay, explain: bool) -> bytes:
    about = [text_cell(label) for label in (recorded.id, recorded.table, recorded.dealer)]
    about.append(recorded.at.isoformat() if recorded.at else "")
    rows = []
    for settlement in replay.settlements:
        seat = settlement.seat
        found = [finding for finding in replay.findings if finding.seat in (seat.number, None)]
        notes = [finding.message for finding in found]
        if explain:
            notes += _reasons(explained_seat(replay, settlement))
        amounts = map(money_cell, (seat.bet, settlement.owed, total_paid(seat)))
        codes = " ".join(finding.code for finding in found)
        rows.append([*about, str(seat.number), *amounts, codes, text_cell(" ".join(notes))])
    return csv_rows(rows).encode()


def _reasons(seat: SeatLine) -> list[str]:
    reasons = [f"{wager.title}: {wager.why}" for wager in seat.wagers or ()]
    if seat.ruling:
        reasons.append(printable(seat.ruling))
    return reasons


class Format(NamedTuple):
    write: Callable[[RecordedRound, Replay, bool], bytes]
    header: bytes = b""


_encode = msgspec.json.Encoder().encode

FORMATS = {
    "text": Format(_text),
    "jsonl": Format(_jsonl),
    "csv": Format(_csv, b"round,table,dealer,time,seat,bet,owed,paid,findings,notes\r\n"),
}
