"""The product's own settings, pointed away from any real data folder or broker."""

import os
from tempfile import TemporaryDirectory

_data_folder = TemporaryDirectory(prefix="pitbook-tests-")
os.environ["PITBOOK_DATA_DIR"] = _data_folder.name
for _name in ("REDIS_URL", "PITBOOK_CHECKPOINT_DIR"):
    os.environ.pop(_name, None)

from casino.settings import *  # noqa: E402, F403
from casino.settings import DATA_DIR, DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that other threads and processes can share it.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
