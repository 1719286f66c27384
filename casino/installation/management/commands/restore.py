import gzip
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import Error, ProgrammingError
from tqdm import tqdm

from casino.installation.backups import BadBackup, load_backup
from casino.installation.schema import AS_OWNER
from casino.staff import activity


class Command(BaseCommand):
    help = "Fill an empty database from a backup, and check its seals."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="from backup")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        bar = tqdm(desc="Restoring", unit=" rows", delay=2, leave=False)
        try:
            with bar, gzip.open(file) as lines:
                rows = load_backup(lines, bar.update)
        except (BadBackup, OSError, EOFError, zlib.error, msgspec.DecodeError, Error) as error:
            advice = f" {AS_OWNER}" if isinstance(error, ProgrammingError) else ""
            message = f"Nothing was restored from {file}: {error}.{advice}"
            raise CommandError(message, returncode=2) from None
        call_command("migrate", verbosity=0, interactive=False)
        activity.record(None, f"Restored {file}.")
        self.stdout.write(f"Restored {rows:,} rows.")
        with suppress(CommandError):  # verifying names an altered stream again
            call_command("rebuild_read_models")
        try:
            call_command("verify_log")
        except SystemExit:
            raise CommandError(
                "The data is restored, but doesn't verify. If the backup is older than the "
                "checkpoints, sign for that with acknowledge_restore."
            ) from None
