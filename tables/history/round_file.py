"""Round files: JSON Lines of rules and rounds, read one line at a time."""

import codecs
import re
import zlib
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import partial
from io import BufferedIOBase
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from tables.engine.events import CONTROL_CHARACTERS, MAX_EVENTS, Event
from tables.engine.rules import BadRules, Rules
from tables.history.causes import cause_of
from tables.history.rounds import Problem, RecordedRound
from tables.history.rule_book import RuleBook, TooManyRules

MAX_LINE_BYTES = 1024 * 1024
MOST_UNREAD_IN_A_ROW = 100_000  # a small .gz can hold billions of blank lines
_PATIENCE = 10  # opening lines with no record in them, before the file is given up on
_NO_OBJECT = "each line must be one JSON object: a rules record or a round"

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
    source: BufferedIOBase, fallback: Rules | None = None
) -> Iterator[RecordedRound | Problem]:
    """`fallback` serves the rounds whose rules the file doesn't define."""
    book = RuleBook(fallback)
    number = strays = unread = last_unread = 0
    try:
        for number, line in enumerate(iter(partial(source.readline, MAX_LINE_BYTES + 1), b""), 1):
            if len(line) > MAX_LINE_BYTES and not line.endswith(b"\n"):
                yield Problem(number, "the line is over 1 MB, so reading stops here")
                return
            line = line.removeprefix(codecs.BOM_UTF8)
            try:
                record = _decode(line)
                if isinstance(record, _RoundLine):
                    yield _round(record, number, book)
                else:
                    book.define(str(record.name), line, number)
            except BadRules as error:
                yield Problem(number, str(error))
            except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
                unread, last_unread = unread + 1 if last_unread == number - 1 else 1, number
                if unread == MOST_UNREAD_IN_A_ROW:
                    yield Problem(number, f"{unread:,} lines hold no record, so reading stops here")
                    return
                if line.strip():
                    book.note_unreadable(line, number)
                    yield Problem(number, cause_of(error, line, _NO_OBJECT))
                    strays += not line.startswith(b"{")

                if strays == number == _PATIENCE:
                    yield Problem(None, "this isn't a round file: JSON Lines, in UTF-8")
                    return
        if not number:
            yield Problem(None, "the file is empty")
    except TooManyRules as error:
        yield Problem(number, f"{error}, so reading stops here")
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


def _round(record: _RoundLine, line: int, book: RuleBook) -> RecordedRound | Problem:
    table, dealer, shoe = record.table, record.dealer, record.shoe
    if _find_control(f"{record.id}{table}{dealer}{shoe}"):
        return Problem(line, "the round's id, table, dealer or shoe holds a control character")
    name = "" if record.rules is None else str(record.rules)
    try:
        rules = book[name]
    except BadRules as error:
        return Problem(line, f"round {record.id}: {error}")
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
