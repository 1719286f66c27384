from argparse import Namespace
from typing import Any

from django.core.management.base import CommandError, CommandParser
from tqdm import tqdm

from casino.installation.schema import DatabaseCommand
from tables.ledger.checkpoints import BadCheckpoint
from tables.services.seals import stored_heads
from tables.services.verifying import verify_database
from tables.standalone import verify_log


class Command(DatabaseCommand):
    """The command line checks a file without coming here, or loading Django."""

    help = verify_log.__doc__ or ""

    def add_arguments(self, parser: CommandParser) -> None:
        verify_log.add_arguments(parser)

    def handle(self, *args: Any, **given: Any) -> None:
        options = Namespace(**given)
        if status := verify_log.run(options) if options.file else self._verify(options):
            raise SystemExit(status)

    def _verify(self, options: Namespace) -> int:
        try:
            outside = verify_log.outside_checkpoint(options)
        except BadCheckpoint as error:
            raise CommandError(error) from None
        total = sum(head.position for head in stored_heads().values())
        with tqdm(desc="Verifying", total=total, unit=" records", delay=2, leave=False) as bar:
            verdict = verify_database(options.public_key, outside, bar.update)
        return verify_log.announce(verdict)
