"""Files that appear whole or not at all: kept secrets, checkpoints and exports."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import BinaryIO


def kept_secret(path: Path, entropy_bytes: int = 48) -> str:
    if not path.exists():
        # Linked in whole, so that processes starting together all read the same secret.
        with NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(entropy_bytes))
            draft.flush()
            path.hardlink_to(draft.name)
    return path.read_text().strip()


@contextmanager
def replacing(path: Path, mode: int = 0o666) -> Iterator[BinaryIO]:
    if path.exists() and not path.is_file():  # such as a pipe, which a rename would destroy
        with path.open("wb") as file:
            yield file
        return
    path = path.resolve()
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
