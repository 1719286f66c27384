from argparse import Namespace
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from tables.standalone import audit


class Command(BaseCommand):
    """Lists `audit` in `help`. The command line itself runs it without loading Django."""

    help = audit.__doc__
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        audit.add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        if status := audit.run(Namespace(**options)):
            raise SystemExit(status)
