from functools import partial
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.utils import timezone

from casino.installation.schema import DatabaseCommand
from tables.engine.rules import Rules
from tables.services.importing import Unreadable, import_rounds
from tables.standalone.inputs import UNREADABLE, add_file_arguments, read_rounds


class Command(DatabaseCommand):
    help = "Store a file's rounds in the log, all or none. The same file twice adds nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        add_file_arguments(parser)

    def handle(self, *args: Any, file: Path, rules: Rules | None, **options: Any) -> str:
        try:
            rounds, flagged, earlier, new = import_rounds(
                file.name,
                read=partial(read_rounds, file, rules),
                report=lambda problem: self.stderr.write(f"{file}: {problem}"),
                given_rules=rules,
            )
        except Unreadable as error:
            raise CommandError(f"Nothing was stored: {error}.", returncode=UNREADABLE) from None
        if earlier and not new:
            when = timezone.localtime(earlier.imported_at)
            return f"Nothing added: these rounds came in from {earlier} on {when:%Y-%m-%d %H:%M}."
        return f"Imported {rounds:,} round{'' if rounds == 1 else 's'}, {flagged:,} with findings."
