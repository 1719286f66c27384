"""Each record's text names the hash of the one before, so no record can change alone."""

from datetime import datetime
from hashlib import sha256
from typing import Literal, NamedTuple

import msgspec
from msgspec import Raw, Struct

NO_HASH = "0" * 64


class Altered(Exception):
    def __init__(self, stream: str, position: int, how: str) -> None:
        super().__init__(f"The log of {stream} was altered at record {position}: {how}.")


class Entry(Struct, frozen=True, gc=False):
    """What a record's text holds, in this order."""

    format: Literal[1]
    stream: str
    position: int
    previous: str
    at: datetime
    actor: str
    command: str
    events: Raw


class Sealed(NamedTuple):
    """A record as stored: its exact text, that text's hash, and the columns copied out of it."""

    position: int
    command: str
    hash: str
    text: str


_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(Entry).decode


def unseal(stream: str, record: Sealed) -> Entry:
    """Check one record against its own hash and columns."""
    if not isinstance(record.text, str):  # SQLite lets a column hold any type
        raise Altered(stream, record.position, "it isn't text")
    text = record.text.encode()
    if sha256(text).hexdigest() != record.hash:
        raise Altered(stream, record.position, "its text doesn't match its hash")
    try:
        entry = _decode(text)
    except msgspec.DecodeError as error:
        raise Altered(stream, record.position, f"its text isn't a record ({error})") from None
    if (entry.stream, entry.position, entry.command) != (stream, record.position, record.command):
        raise Altered(stream, record.position, "its columns don't match its text")
    return entry


class Chain:
    """The head of a stream, moved on by sealing a new record or by following a stored one."""

    def __init__(self, stream: str, position: int = 0, head: str = NO_HASH) -> None:
        self.stream = stream
        self.position = position
        self.head = head

    def seal(self, at: datetime, actor: str, command: str, events: bytes) -> Sealed:
        self.position += 1
        entry = Entry(1, self.stream, self.position, self.head, at, actor, command, Raw(events))
        text = _encode(entry)
        self.head = sha256(text).hexdigest()
        return Sealed(self.position, command, self.head, text.decode())

    def follow(self, record: Sealed) -> Entry:
        if record.position != self.position + 1:
            raise Altered(self.stream, self.position + 1, "it is missing")
        entry = unseal(self.stream, record)
        if entry.previous != self.head:
            raise Altered(self.stream, record.position, "it doesn't follow the record before it")
        self.position, self.head = record.position, record.hash
        return entry
