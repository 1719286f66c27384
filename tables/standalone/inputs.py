"""The file and rules arguments that commands share."""

import os
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from itertools import batched
from pathlib import Path

from tqdm import tqdm

from tables.audit.files import read_file
from tables.engine.rules import BadRules, Rules
from tables.history.rounds import Problem, RecordedRound
from tables.history.rules_file import load_rules

UNREADABLE = 2


def add_file_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="a round file, a run-down sheet or an exported log")
    parser.add_argument(
        "--rules",
        type=rules_argument,
        help="a preset's name or a JSON file, for rounds whose rules the file doesn't define",
    )


def read_rounds(path: Path, rules: Rules | None, doing: str) -> Iterator[RecordedRound | Problem]:
    """Read a file, with a progress bar on standard error if it takes a while."""
    try:
        file = path.open("rb")
    except OSError as error:
        yield Problem(None, error.strerror or str(error))
        return
    size = os.fstat(file.fileno()).st_size  # 0 for a pipe
    bar = tqdm(desc=doing, total=size, unit="B", unit_scale=True, delay=2, leave=False)
    with file, bar:
        for batch in batched(read_file(file, path.name, rules), 100, strict=False):
            yield from batch
            if size:
                bar.update(file.tell() - bar.n)


def rules_argument(preset_or_path: str) -> Rules:
    try:
        return load_rules(preset_or_path)
    except BadRules as error:
        raise ArgumentTypeError(str(error)) from None
