import gzip
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.db import connection
from tqdm import tqdm

from casino.files import replacing
from casino.installation.backups import backup_lines
from casino.installation.schema import DatabaseCommand
from casino.staff import activity
from casino.staff.models import User
from tables.ledger.checkpoints import BadCheckpoint
from tables.models import Stream
from tables.services.seals import standing


class Command(DatabaseCommand):
    help = "Write the whole database to one file, while it is in use."
    needs_data = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="such as pitbook-backup.gz")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if not (User.objects.exists() or Stream.objects.exists()):
            raise CommandError("The database holds nothing, so no backup was made.", returncode=2)
        source = connection.settings_dict["NAME"]
        with suppress(BadCheckpoint):
            # As after a move to PostgreSQL, with DATABASE_URL left unset.
            if file.is_file() and file.stat().st_size and (seals := standing()) and seals.faults:
                doubt = f"{source} doesn't meet the checkpoints, and may be the wrong database"
                raise CommandError(f"{doubt}. So it won't replace {file}.", returncode=2)
        bar = tqdm(desc="Backing up", unit=" rows", delay=2, leave=False)
        try:
            with bar, replacing(file, mode=0o600) as out, gzip.open(out, "wb", 3) as packed:
                packed.writelines(backup_lines(bar.update))
        except OSError as error:
            raise CommandError(f"Can't write {file}: {error.strerror}.", returncode=2) from None
        activity.record(None, f"Backed up to {file}.")
        # Not to standard output, which may be the file.
        self.stderr.write(f"Wrote {bar.n:,} rows of {source} to {file}.", str)
