import gzip
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser
from tqdm import tqdm

from casino.data_folder import replacing
from casino.installation.backups import backup_lines
from casino.installation.schema import DatabaseCommand
from casino.staff import activity


class Command(DatabaseCommand):
    help = "Write the whole database to one file, while it is in use."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="such as pitbook-backup.gz")

    def handle(self, *args: Any, file: Path, **options: Any) -> str:
        activity.record(None, f"Began a backup to {file}.")
        bar = tqdm(desc="Backing up", unit=" rows", delay=2, leave=False)
        try:
            with bar, replacing(file, mode=0o600) as out, gzip.open(out, "wb", 3) as packed:
                packed.writelines(backup_lines(bar.update))
        except OSError as error:
            raise CommandError(f"Can't write {file}: {error.strerror}.", returncode=2) from None
        return f"Wrote {file}. The signing key and the checkpoints aren't in it."
