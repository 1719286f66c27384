"""Secrets that are generated once and kept in the data folder."""

import secrets
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile


def kept_secret(path: Path, entropy_bytes: int = 48) -> str:
    if not path.exists():
        # Linked in whole, so that processes starting together all read the same secret.
        with NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(entropy_bytes))
            draft.flush()
            path.hardlink_to(draft.name)
    return path.read_text().strip()
