"""Check the seals of an exported log or, with no file, of the database."""

import sys
import zlib
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections import deque
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from tqdm import tqdm

from tables.audit.files import is_export, unpacked
from tables.ledger.checkpoints import (
    BadCheckpoint,
    Checkpoint,
    from_pem,
    is_checkpoint,
    read_checkpoint,
)
from tables.ledger.export import NotAnExport, read_lines, verify_export
from tables.ledger.pinning import Verdict
from tables.standalone.inputs import UNREADABLE

INTACT, ALTERED = 0, 1


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, nargs="?", help="from export_log")
    parser.add_argument("--public-key", type=_key, metavar="FILE", help="from public_key")
    parser.add_argument(
        "--checkpoint",
        type=_last_line,
        metavar="FILE",
        help="an earlier checkpoint or export, which the log must extend",
    )


def run(options: Namespace) -> int:
    try:
        outside = outside_checkpoint(options)
        with options.file.open("rb") as file:
            source = unpacked(file, options.file.name)
            if not is_export(source.peek(1000)):
                raise NotAnExport("this isn't an exported log")
            lines = tqdm(read_lines(source), "Verifying", unit=" records", delay=2, leave=False)
            return announce(verify_export(lines, options.public_key, outside))
    except BadCheckpoint as error:
        return announce(Verdict(faults=[str(error)]))
    except (NotAnExport, OSError, EOFError, zlib.error) as error:
        print(f"{options.file}: {getattr(error, 'strerror', None) or error}", file=sys.stderr)
        return UNREADABLE


def outside_checkpoint(options: Namespace) -> Checkpoint | None:
    try:
        return (
            read_checkpoint(options.checkpoint, options.public_key) if options.checkpoint else None
        )
    except BadCheckpoint as error:
        raise BadCheckpoint(f"The checkpoint that was given can't be trusted: {error}.") from None


def announce(verdict: Verdict) -> int:
    print(*verdict.lines(), sep="\n")
    return ALTERED if verdict.faults else INTACT


def _key(path: str) -> Ed25519PublicKey:
    try:
        with Path(path).open("rb") as file:
            return from_pem(file.read(10_000))
    except (OSError, ValueError) as error:
        raise ArgumentTypeError(f"{path}: {error}") from None


def _last_line(path: str) -> bytes:
    try:
        with Path(path).open("rb") as file:
            last = deque(read_lines(unpacked(file, path)), maxlen=1)
    except (NotAnExport, OSError, EOFError, zlib.error) as error:
        raise ArgumentTypeError(f"{path}: {error}") from None
    if not (last and is_checkpoint(last[0][1])):
        raise ArgumentTypeError(f"{path} doesn't end with a checkpoint")
    return last[0][1]
