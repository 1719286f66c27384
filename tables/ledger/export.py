"""An exported log: each record on a line with its hash, and then a checkpoint over them all."""

import codecs
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from io import BufferedIOBase

import msgspec
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from tables.ledger.chain import Altered, Entry, Sealed
from tables.ledger.checkpoints import BadCheckpoint, Checkpoint, is_checkpoint, read_checkpoint
from tables.ledger.pinning import PinnedChain, Rewritten, Verdict

MAX_LINE_BYTES = 16 * 1024 * 1024
MAX_STREAMS = 100_000
MAX_FAULTS = 100
MOST_BLANK_IN_A_ROW = 100_000

_RECORD = re.compile(rb'\{"hash":"([0-9a-f]{64})",(.*)')
_decode = msgspec.json.Decoder(Entry).decode


class NotAnExport(Exception):
    pass


def record_line(record: Sealed) -> bytes:
    return f'{{"hash":"{record.hash}",{record.text[1:]}\n'.encode()


def read_lines(file: BufferedIOBase) -> Iterator[tuple[int, bytes]]:
    last = 0
    for number, line in enumerate(iter(partial(file.readline, MAX_LINE_BYTES + 1), b""), 1):
        if len(line) > MAX_LINE_BYTES:
            raise NotAnExport(f"line {number} is over 16 MB")
        if line := line.removeprefix(codecs.BOM_UTF8).strip():
            yield (last := number), line
        elif number - last > MOST_BLANK_IN_A_ROW:
            raise NotAnExport(f"over {MOST_BLANK_IN_A_ROW:,} lines in a row are blank")


def read_record(line: bytes) -> tuple[Entry, Sealed] | None:
    """Unchecked, or None if the line isn't a record."""
    if not (parts := _RECORD.fullmatch(line)):
        return None
    try:
        entry = _decode(text := b"{" + parts[2])
        return entry, Sealed(entry.position, entry.command, parts[1].decode(), text.decode())
    except msgspec.DecodeError, UnicodeDecodeError, RecursionError:
        return None


def verify_export(
    lines: Iterable[tuple[int, bytes]],
    key: Ed25519PublicKey | None = None,
    outside: Checkpoint | None = None,
    each: Callable[[Entry], object] = lambda entry: None,
) -> Verdict:
    """`outside` is a checkpoint that was held apart from the export, which must extend it."""
    verdict, closing = Verdict(), b""
    chains: dict[str, PinnedChain] = {}
    broken: set[str] = set()
    for number, line in lines:
        record = read_record(line)
        if closing:
            verdict.faults.append(
                f"Line {number} comes after the checkpoint, which doesn't cover it."
            )
            break
        if is_checkpoint(line):
            closing = line
        elif record is None:
            verdict.faults.append(f"Line {number} was altered: it isn't a sealed record.")
        elif (stream := record[0].stream) not in broken:
            if stream not in chains:
                chains[stream] = PinnedChain(stream, [outside])
            try:
                each(chains[stream].follow(record[1]))
            except Altered as altered:
                broken.add(stream)
                verdict.faults.append(f"Line {number}: {altered}")
        if len(verdict.faults) >= MAX_FAULTS or len(chains) > MAX_STREAMS:
            verdict.faults.append(f"Checking stopped at line {number}.")
            return verdict

    try:
        checkpoint = read_checkpoint(closing, key)
    except BadCheckpoint as error:
        cause = f"The closing checkpoint can't be trusted: {error}."
        verdict.faults.append(cause if closing else "The closing checkpoint is missing.")
        return verdict
    verdict.restores = checkpoint.restores
    expected = outside.heads if outside and checkpoint.whole else {}
    for stream in sorted({*chains, *checkpoint.heads, *expected} - broken):
        chain = chains.get(stream) or PinnedChain(stream, [outside])
        try:
            _hold_to(checkpoint, chain)
            verdict.count(chain)
        except Altered as altered:
            verdict.faults.append(str(altered))
    if key is None:
        verdict.notes.append(
            "No public key was given, so this doesn't show who signed the export: anyone could "
            "have changed it and signed it again. Pass --public-key."
        )
    return verdict


def _hold_to(closing: Checkpoint, chain: PinnedChain) -> None:
    found = chain.finish()
    position, head = closing.heads.get(chain.stream, (0, ""))
    if found.position < position:
        raise Altered(chain.stream, found.position + 1, "it is missing")
    if found.position > position:
        raise Altered(chain.stream, position + 1, "the closing checkpoint doesn't cover it")
    if found.hash != head:
        raise Rewritten(chain.stream, position, chain.pinned)
    chain.pinned = position
