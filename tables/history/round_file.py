"""Round files: JSON Lines of rules and rounds, read one line at a time."""

import codecs
import gzip
import re
import zlib
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import lru_cache, partial
from io import BufferedIOBase
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from tables.engine.events import CONTROL_CHARACTERS, MAX_EVENTS, Event
from tables.engine.rules import BadRules, Rules, parse_rules
from tables.history.causes import cause_of
from tables.history.rounds import Problem, RecordedRound

MAX_LINE_BYTES = 1024 * 1024
MAX_RULE_NAMES = 200_000

type _Label = Annotated[str, Meta(max_length=200)] | Annotated[int, Meta(ge=0, le=2**63 - 1)]

# One search of a round's labels together is a tenth of an audit quicker than a pattern on each.
_find_control = re.compile(f"[{CONTROL_CHARACTERS}]").search


class _RulesLine(Struct, tag="rules", tag_field="type"):
    name: _Label


class _RoundLine(Struct, tag="round", tag_field="type", kw_only=True, omit_defaults=True, gc=False):
    id: _Label
    table: _Label | None = None
    rules: _Label | None = None
    dealer: _Label | None = None
    shoe: _Label | None = None
    at: datetime | None = None
    events: Annotated[list[Event], Meta(max_length=MAX_EVENTS)]


_decode = msgspec.json.Decoder(_RulesLine | _RoundLine).decode


def read_round_file(
    file: BufferedIOBase, name: str, fallback: Rules | None = None
) -> Iterator[RecordedRound | Problem]:
    """`fallback` serves the rounds whose rules the file doesn't define."""
    source = gzip.GzipFile(fileobj=file) if name.lower().endswith(".gz") else file
    # A broken definition is kept as its line number, so that no round falls back to other rules.
    defined: dict[str, Rules | int] = {}
    number = 0
    try:
        for number, line in enumerate(iter(partial(source.readline, MAX_LINE_BYTES + 1), b""), 1):
            if len(line) > MAX_LINE_BYTES and not line.endswith(b"\n"):
                yield Problem(number, "the line is over 1 MB, so reading stops here")
                return
            if len(defined) > MAX_RULE_NAMES:
                yield Problem(number, f"over {MAX_RULE_NAMES:,} rule sets, so reading stops here")
                return
            line = line.removeprefix(codecs.BOM_UTF8)
            try:
                record = _decode(line)
                if isinstance(record, _RoundLine):
                    yield _round(record, number, defined, fallback)
                else:
                    defined[str(record.name)] = number
                    defined[str(record.name)] = _rules(line)
            except BadRules as error:
                yield Problem(number, str(error))
            except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
                if b"\0" in line:
                    yield Problem(number, "not UTF-8 text, so reading stops here; save as UTF-8")
                    return
                if line.strip():
                    yield Problem(number, cause_of(error, line))
        if not number:
            yield Problem(None, "the file is empty")
    except (OSError, EOFError, zlib.error) as error:
        yield Problem(number + 1, f"the file can't be read from here on: {error}")


def write_round_file(rounds: Iterable[RecordedRound]) -> Iterator[bytes]:
    encode = msgspec.json.Encoder().encode
    written: dict[str, Rules] = {}
    for recorded in rounds:
        name = recorded.rules_name
        if written.get(name) != recorded.rules:
            written[name] = recorded.rules
            yield encode({"type": "rules", "name": name, **recorded.rules.as_dict()}) + b"\n"
        line = _RoundLine(
            id=recorded.id,
            table=recorded.table,
            rules=name,
            dealer=recorded.dealer,
            shoe=recorded.shoe,
            at=recorded.at,
            events=recorded.events,
        )
        yield encode(line) + b"\n"


def _rules(line: bytes) -> Rules:
    options = msgspec.json.decode(line, type=dict[str, Any])
    del options["name"]
    return _shared_rules(msgspec.json.encode(options))


@lru_cache(maxsize=64)
def _shared_rules(options: bytes) -> Rules:
    """Some writers repeat the same rules under a new name before every round."""
    return parse_rules(msgspec.json.decode(options))


def _round(
    record: _RoundLine, line: int, defined: dict[str, Rules | int], fallback: Rules | None
) -> RecordedRound | Problem:
    table, dealer, shoe = record.table, record.dealer, record.shoe
    if _find_control(f"{record.id}{table}{dealer}{shoe}"):
        return Problem(line, "the round's id, table, dealer or shoe holds a control character")
    name = "" if record.rules is None else str(record.rules)
    rules = defined.get(name, fallback)
    if rules is None:
        cause = f"no earlier line defines the rules {name!r}" if name else "it names no rules"
        return Problem(line, f"round {record.id}: {cause}; add a rules record, or pass --rules")
    if isinstance(rules, int):
        cause = f"its rules {name!r} on line {rules} couldn't be read"
        return Problem(line, f"round {record.id}: {cause}")
    return RecordedRound(
        str(record.id),
        rules,
        record.events,
        name,
        None if table in (None, "") else str(table),
        None if dealer in (None, "") else str(dealer),
        None if shoe in (None, "") else str(shoe),
        record.at,
        line,
    )
