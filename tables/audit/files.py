"""Read any of the three kinds of file, and audit its rounds."""

import gzip
import zlib
from collections.abc import Iterable, Iterator
from io import BufferedReader
from pathlib import PurePath

from tables.audit.drift import hold_to
from tables.audit.replay import Replay, replay
from tables.audit.shoes import RecentShoes
from tables.engine.felt import ImpossibleRound
from tables.engine.rules import Rules
from tables.history.round_file import read_round_file
from tables.history.rounds import Problem, RecordedRound

type Audited = tuple[RecordedRound, Replay]

_EXPORT_KEYS = [(b'"stream"', b'"previous"'), (b'"signature"', b'"heads"')]
_SHEETS = {".csv", ".tsv", ".xlsx", ".xlsm", ".xls"}
_JSON_LINES = {".jsonl", ".json", ".ndjson", ".gz"}


def unpacked(file: BufferedReader, name: str) -> BufferedReader | gzip.GzipFile:
    return gzip.GzipFile(fileobj=file) if name.lower().endswith(".gz") else file


def is_export(start: bytes) -> bool:
    """By its keys and not their spelling, so that one which was saved again is found altered."""
    first = start.lstrip().partition(b"\n")[0]
    return any(all(key in first for key in keys) for keys in _EXPORT_KEYS)


def read_file(
    file: BufferedReader, name: str, rules: Rules | None
) -> Iterator[RecordedRound | Problem]:
    """A round file, a run-down sheet or an exported log. Each reader is loaded if it is needed."""
    source, suffix = unpacked(file, name), PurePath(name).suffix.lower()
    try:
        start = source.peek(1000).lstrip(b"\xef\xbb\xbf \t\r\n")
        if is_export(start):
            from tables.audit.exported import read_export

            yield from read_export(source)
        elif suffix in _SHEETS or not (suffix in _JSON_LINES or start.startswith(b"{")):
            from tables.history.sheet import read_sheet

            yield from read_sheet(source, rules)
        else:
            yield from read_round_file(source, rules)
    except (OSError, EOFError, zlib.error) as error:
        yield Problem(None, f"the file can't be read: {error}")


def audit_rounds(rounds: Iterable[RecordedRound | Problem]) -> Iterator[Audited | Problem]:
    shoes = RecentShoes()
    for recorded in rounds:
        if isinstance(recorded, Problem):
            yield recorded
            continue
        shoe = shoes.count_for(recorded.table, recorded.shoe) if recorded.shoe else None
        try:
            result = replay(recorded.rules, recorded.events, shoe)
            yield recorded, hold_to(recorded.closed, result) if recorded.closed else result
        except ImpossibleRound as error:
            yield Problem(recorded.line, f"round {recorded.id}: {error}")
