from argparse import Namespace
from types import ModuleType
from typing import Any

from django.core.management.base import BaseCommand, CommandParser


class StandaloneCommand(BaseCommand):
    """Lists a command in `help`. The command line itself runs it without loading Django."""

    module: ModuleType
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.description = self.module.__doc__
        self.module.add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        if status := self.module.run(Namespace(**options)):
            raise SystemExit(status)
