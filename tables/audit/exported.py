"""The closed rounds of an exported log, each as it stands after its corrections."""

from collections import defaultdict
from collections.abc import Iterator
from io import BufferedIOBase

import msgspec

from tables.audit.logged import LoggedRound
from tables.engine.rules import Rules
from tables.history.log_events import Correction, Logged, RoundStarted, RulesPosted, is_play
from tables.history.rounds import Problem, RecordedRound
from tables.ledger.chain import Entry
from tables.ledger.export import NotAnExport, read_lines, read_record, verify_export

type Corrections = dict[tuple[str, int], list[Entry]]


def read_export(file: BufferedIOBase) -> Iterator[RecordedRound | Problem]:
    """Read twice, since a correction can come long after its round."""
    corrections: Corrections = defaultdict(list)

    def note(entry: Entry) -> None:
        worth_decoding = b'"correction"' in bytes(entry.events)
        if worth_decoding and isinstance(first := Logged.of(entry).events[0], Correction):
            corrections[entry.stream, first.round].append(entry)

    try:
        if faults := verify_export(read_lines(file), each=note).faults:
            yield from (Problem(None, fault) for fault in faults)
            return
        file.seek(0)
        yield from _rounds(file, corrections)
    except (NotAnExport, OSError, EOFError) as error:
        yield Problem(None, f"the export can't be read: {error}")
    except (msgspec.DecodeError, RecursionError, LookupError, ValueError) as error:
        yield Problem(None, f"the export holds a record that makes no sense here: {error}")


def _rounds(file: BufferedIOBase, corrections: Corrections) -> Iterator[RecordedRound]:
    rules: dict[tuple[str, int], tuple[str, Rules]] = {}
    in_play: dict[str, tuple[int, LoggedRound]] = {}
    for line, text in read_lines(file):
        if not (read := read_record(text)):
            continue
        stream, record = read[0].stream, Logged.of(read[0])
        match record.events[0]:
            case RulesPosted(name, posted):
                rules[stream, record.position] = name, posted
                continue
            case RoundStarted():
                if not (logged := LoggedRound(record)).closed:
                    in_play[stream] = line, logged
            case first if stream in in_play and is_play(record):
                line, logged = in_play[stream]
                if isinstance(first, Correction) and first.round != logged.position:
                    continue
                logged.take(record)
                if logged.closed:
                    del in_play[stream]
            case _:
                continue
        if logged.closed:
            for later in corrections.get((stream, logged.position), ()):
                if later.position > record.position:
                    logged.take(Logged.of(later))
            started = logged.started
            name, posted = rules[stream, started.rules]
            shoe = logged.shoe and f"{stream}/{logged.shoe}"
            yield RecordedRound(
                started.id,
                posted,
                logged.events,
                name,
                table=started.table,
                dealer=logged.dealer,
                shoe=shoe,
                at=logged.at,
                line=line,
                closed=logged.closed,
            )
