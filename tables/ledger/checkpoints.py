"""A signed list of every stream's head. Kept outside the database, it pins the log down."""

import re
from base64 import b64decode, b64encode
from datetime import datetime
from typing import Literal, NamedTuple

import msgspec
from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from msgspec import Struct

_SIGNED = re.compile(rb'\{"signature":"([A-Za-z0-9+/]{86}==)",(.*)')


class BadCheckpoint(Exception):
    pass


class Head(NamedTuple):
    position: int
    hash: str


class Restore(Struct, frozen=True):
    """An operator's word that the log was put back to an earlier state."""

    at: datetime
    by: str
    reason: str
    lost: list[str]  # how the log differed from its last checkpoint

    def __str__(self) -> str:
        when = f"{self.at:%Y-%m-%d %H:%M} UTC"
        said = f"{self.by} acknowledged a restore at {when}: {self.reason}"
        return " ".join([said.removesuffix(".") + ". It was accepted that:", *self.lost])


class Checkpoint(Struct, frozen=True, tag="checkpoint", tag_field="type"):
    format: Literal[1]
    number: int
    at: datetime
    key: bytes  # says who signed, and proves nothing
    whole: bool  # false for an export of one table
    heads: dict[str, Head]
    restores: list[Restore]

    def signed(self, key: Ed25519PrivateKey) -> bytes:
        text = msgspec.json.encode(self)
        return b'{"signature":"%s",%s\n' % (b64encode(key.sign(text)), text[1:])


def is_checkpoint(line: bytes) -> bool:
    return line.startswith(b'{"signature":')


def read_checkpoint(line: bytes, key: Ed25519PublicKey | None) -> Checkpoint:
    """With no key, this shows only that the line is as whoever signed it left it."""
    try:
        if not (parts := _SIGNED.fullmatch(line.strip())):
            raise BadCheckpoint("it isn't a signed checkpoint")
        text = b"{" + parts[2]
        checkpoint = msgspec.json.decode(text, type=Checkpoint)
        signature = b64decode(parts[1])
        (key or Ed25519PublicKey.from_public_bytes(checkpoint.key)).verify(signature, text)
        if b64encode(signature) != parts[1]:  # base64's last digit has spare bits
            raise InvalidSignature
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        raise BadCheckpoint(f"it isn't a signed checkpoint ({error})") from None
    except InvalidSignature:
        raise BadCheckpoint("it was changed, or was signed with another key") from None
    return checkpoint


def as_pem(key: Ed25519PublicKey) -> str:
    form = serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo
    return key.public_bytes(*form).decode()


def from_pem(pem: bytes) -> Ed25519PublicKey:
    try:
        key = serialization.load_pem_public_key(pem)
    except ValueError, UnsupportedAlgorithm:
        key = None
    if not isinstance(key, Ed25519PublicKey):
        raise ValueError("it isn't an Ed25519 public key in PEM, as public_key prints")
    return key
