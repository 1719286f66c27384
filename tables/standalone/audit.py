"""Replay a file's rounds, and report what was owed and what went wrong."""

import sys
from argparse import ArgumentParser, Namespace
from collections import Counter

from tables.audit.files import audit_rounds
from tables.audit.reports import FORMATS
from tables.history.rounds import Problem
from tables.standalone.inputs import UNREADABLE, add_file_arguments, read_rounds

CLEAN, FINDINGS = 0, 1


def add_arguments(parser: ArgumentParser) -> None:
    add_file_arguments(parser)
    parser.add_argument("--format", choices=FORMATS, default="text")
    parser.add_argument(
        "--explain", action="store_true", help="say why each wager settled, in clean rounds too"
    )


def run(options: Namespace) -> int:
    report, header = FORMATS[options.format]
    rounds = flagged = problems = 0
    codes: Counter[str] = Counter()
    with open(sys.stdout.fileno(), "wb", closefd=False) as out:
        out.write(header)
        for result in audit_rounds(read_rounds(options.file, options.rules, "Auditing")):
            if isinstance(result, Problem):
                problems += 1
                print(f"{options.file}: {result}", file=sys.stderr)
                continue
            recorded, replay = result
            out.write(report(recorded, replay, options.explain))
            rounds += 1
            if replay.findings:
                flagged += 1
                codes.update(finding.code for finding in replay.findings)
        if options.format == "text" and (rounds or not problems):
            out.write(_summary(rounds, flagged, problems, codes).encode())
    return UNREADABLE if problems else FINDINGS if flagged else CLEAN


def _summary(rounds: int, flagged: int, problems: int, codes: Counter[str]) -> str:
    counted = f"{rounds:,} round{'' if rounds == 1 else 's'} audited"
    lines = [f"{counted}: {rounds - flagged:,} clean, {flagged:,} with findings."]
    lines += [f"{count:>8,}  {code}" for code, count in codes.most_common()]
    if problems:
        lines.append(f"{problems:,} line{'' if problems == 1 else 's'} couldn't be read.")
    return "\n".join(lines) + "\n"
