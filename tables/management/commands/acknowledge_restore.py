from typing import Any

from django.core.management.base import CommandError, CommandParser

from casino.installation.schema import DatabaseCommand
from tables.engine.live import Refused
from tables.services.seals import acknowledge_restore


class Command(DatabaseCommand):
    help = "Sign for a database that was restored from a backup. Every later verdict will say so."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--by", required=True, help="who restored it")
        parser.add_argument("--reason", required=True)

    def handle(self, *args: Any, by: str, reason: str, **options: Any) -> str:
        try:
            return str(acknowledge_restore(by, reason))
        except Refused as refusal:
            raise CommandError(refusal) from None
