"""The `pitbook` command, which is also `manage.py`."""

import os
import sys
from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path

# Setting up Django takes about a second, and these commands have no use for it.
STANDALONE = ("audit", "house_edge", "verify_log")
INTERRUPTED, BROKEN_PIPE = 130, 141


def main() -> None:
    try:
        if len(sys.argv) > 1 and sys.argv[1] in STANDALONE:
            _run_standalone(sys.argv[1])
        _run_django()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:  # as under `| head`
        sys.exit(BROKEN_PIPE)


def _run_standalone(name: str) -> None:
    """Exits, unless the arguments turn out to call for the database."""
    command = import_module(f"tables.standalone.{name}")
    parser = ArgumentParser(prog=f"{Path(sys.argv[0]).name} {name}", description=command.__doc__)
    command.add_arguments(parser)
    options = parser.parse_args(sys.argv[2:])
    if name != "verify_log" or options.file:
        sys.exit(command.run(options))


def _run_django() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
    from django.core.management import execute_from_command_line

    execute_from_command_line()
