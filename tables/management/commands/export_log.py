import gzip
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser
from tqdm import tqdm

from casino.files import replacing
from casino.installation.schema import DatabaseCommand
from tables.ledger.checkpoints import BadCheckpoint
from tables.services.exporting import Export
from tables.services.queries import table_called


class Command(DatabaseCommand):
    help = "Write the sealed log as JSON Lines, ending with a signed checkpoint."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="gzipped if it ends in .gz")
        parser.add_argument("--table", metavar="NAME", help="only this table's stream")

    def handle(self, *args: Any, file: Path, table: str | None, **options: Any) -> None:
        only = table_called(table) if table else None
        if table and not only:
            raise CommandError(f"There is no table called {table}.", returncode=2)
        try:
            export = Export(only)
            bar = tqdm(
                desc="Exporting", total=export.records, unit=" records", delay=2, leave=False
            )
            with bar, replacing(file) as out:
                for lines in export:
                    out.write(gzip.compress(lines, 3) if file.suffix.lower() == ".gz" else lines)
                    bar.update(lines.count(b"\n"))
        except OSError as error:
            raise CommandError(f"Can't write {file}: {error.strerror}.", returncode=2) from None
        except BadCheckpoint as error:
            raise CommandError(f"The latest checkpoint can't be trusted: {error}.") from None
        if export.faults:
            raise CommandError(f"{file} is of an altered log. {' '.join(export.faults.values())}")
        self.stderr.write(f"Wrote {export.records:,} records to {file}.", str)
