"""The signing key and the checkpoints, which are files, out of the database's reach."""

from bisect import bisect
from hashlib import sha256
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from django.conf import settings
from filelock import FileLock

from casino.files import kept_secret, replacing
from tables.ledger.checkpoints import Checkpoint, Head, read_checkpoint
from tables.models import Record

ALL_KEPT, THEN_ONE_IN = 1440, 60  # at one a minute: a day's worth, and then one an hour


def signing_key() -> Ed25519PrivateKey:
    secret = kept_secret(settings.DATA_DIR / "signing-key")
    return Ed25519PrivateKey.from_private_bytes(sha256(secret.encode()).digest())


def latest_path() -> Path:
    return Path(settings.CHECKPOINT_DIR) / "latest.json"


def signers_lock() -> FileLock:
    settings.CHECKPOINT_DIR.mkdir(parents=True, exist_ok=True)
    return FileLock(settings.CHECKPOINT_DIR / "lock")


def latest_checkpoint(key: Ed25519PublicKey | None = None) -> Checkpoint | None:
    if not latest_path().exists():
        return None
    return read_checkpoint(latest_path().read_bytes(), key or signing_key().public_key())


def keep(checkpoint: Checkpoint) -> None:
    """Call it holding the signer's lock."""
    line = checkpoint.signed(signing_key())
    for path in (_numbered(checkpoint.number), latest_path()):
        with replacing(path) as file:
            file.write(line)
    if (old := checkpoint.number - ALL_KEPT) % THEN_ONE_IN:
        _numbered(old).unlink(missing_ok=True)


def note_faults(faults: list[str]) -> None:
    """What the signer last found, for the pages that can't afford to look."""
    if faults != noted_faults():
        with replacing(latest_path().with_name("faults")) as file:
            file.write("\n".join(faults).encode())


def noted_faults() -> list[str]:
    path = latest_path().with_name("faults")
    return path.read_bytes().decode().splitlines() if path.exists() else []


def is_stored(stream: str, head: Head) -> bool:
    return Record.objects.filter(stream__name=stream, **head._asdict()).exists()


def last_agreement(stream: str, latest: Checkpoint) -> tuple[int, int]:
    """For a chain that was hashed again: the positions that the change lies after, and up to."""

    def head(path: Path) -> Head | None:
        earlier = read_checkpoint(path.read_bytes(), None)
        return earlier.heads.get(stream) if earlier.restores == latest.restores else None

    def differs(path: Path) -> bool:
        return bool((signed := head(path)) and not is_stored(stream, signed))

    paths = [*sorted(Path(settings.CHECKPOINT_DIR).glob("[0-9]*.json")), latest_path()]
    first = min(bisect(paths, False, key=differs), len(paths) - 1)
    before, after = head(paths[first - 1]) if first else None, head(paths[first])
    return before.position if before else 0, (after or latest.heads[stream]).position


def _numbered(number: int) -> Path:
    return Path(settings.CHECKPOINT_DIR) / f"{number:09}.json"
