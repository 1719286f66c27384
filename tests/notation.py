"""Rounds in shorthand: "bet1:1000 c1:T D:9 c1:8 stand1 D:K paid1:-1000". "c1.2" is hand 2."""

import re

import msgspec

from tables.audit.replay import replay
from tables.engine.events import Event
from tables.engine.rules import parse_rules
from tables.history.rounds import RecordedRound

_TOKEN = re.compile(r"([A-Za-z_]+)(\d)?(?:\.(\d))?(?::(.*))?")
_TYPES = {"c": "card", "D": "dealer_card"}
_FIELDS = {
    "card": ["card"],
    "dealer_card": ["card"],
    "burn": ["card"],
    "bet": ["cents", "player"],
    "side_bet": ["name", "cents"],
    "paid": ["cents", "wager"],
    "peek": ["blackjack"],
    "ruling": ["cents", "by", "reason"],
    "void": ["reason"],
}


def spelled(text):
    """As in a round file."""
    events = []
    for token in text.split():
        kind, seat, hand, values = _TOKEN.fullmatch(token).groups()
        event = {"type": _TYPES.get(kind, kind)}
        event |= {key: int(number) for key, number in (("seat", seat), ("hand", hand)) if number}
        names = _FIELDS.get(event["type"], ["cents"])
        for name, value in zip(names, values.split(",") if values else [], strict=False):
            read = {"cents": int, "blackjack": "yes".__eq__}.get(name, str)
            event[name] = read(value)
        events.append(event)
    return events


def events(text):
    return msgspec.convert(spelled(text), list[Event])


def audit(text, **rules):
    return replay(parse_rules(rules), events(text))


def owed(text, **rules):
    return [settlement.owed for settlement in audit(text, **rules).settlements]


def found(text, **rules):
    """Findings as "code" or "code@seat"."""
    findings = audit(text, **rules).findings
    return [f"{f.code}@{f.seat}" if f.seat else str(f.code) for f in findings]


def recorded(name, text, **about):
    return RecordedRound(name, parse_rules({}), events(text), **about)


def round_line(name, text, **about):
    record = {"type": "round", "id": name, "rules": "house", **about, "events": spelled(text)}
    return msgspec.json.encode(record).decode()


RULES_LINE = '{"type":"rules","name":"house"}'
NATURAL = "bet1:1000 c1:As D:9h c1:Kd D:7c"
