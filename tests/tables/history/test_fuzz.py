"""Damage good files at random. A reader may refuse one, but never crashes or passes an altered log."""

import gzip
import io
import os
import re
from random import Random

import pytest

from tables.audit.files import audit_rounds, read_file
from tables.audit.reports import FORMATS
from tables.engine.rules import Rules
from tables.history.rounds import Problem
from tables.ledger.export import read_lines, verify_export
from tests.processes import DATA

TRIES = int(os.environ.get("FUZZ_TRIES", "400"))
EXPORT = gzip.decompress((DATA / "release-0.1/one-table.jsonl.gz").read_bytes())
SAMPLES = {
    "rounds.jsonl": gzip.decompress((DATA / "irregular.jsonl.gz").read_bytes()),
    "sheet.csv": (DATA / "run-down.csv").read_bytes()[:1500],
    "export.jsonl": EXPORT,
}
ODD = [
    b"",
    b"\0",
    b"\xff",
    b'"',
    b"\n",
    b"-1",
    b"0",
    b"9" * 30,
    b"1e999",
    b"null",
    b"[]",
    b"{}",
    b"\\ud800",
]


def damaged(content, random):
    tokens = re.findall(rb'"[^"\n]*"|\w+|.', content, re.DOTALL)
    for _ in range(random.randint(1, 4)):
        at = random.randrange(len(tokens))
        alike = [
            t for t in random.sample(tokens, 40) if t[:1].isalnum() == tokens[at][:1].isalnum()
        ]
        tokens[at] = random.choice(ODD if random.random() < 0.4 or not alike else alike)
    return b"".join(tokens)


def opened(content):
    return io.BufferedReader(io.BytesIO(content))


@pytest.mark.parametrize("name", SAMPLES)
def test_no_damage_crashes_an_audit(name):
    random, refused = Random(name), 0
    for _ in range(TRIES):
        for result in audit_rounds(
            read_file(opened(damaged(SAMPLES[name], random)), name, Rules())
        ):
            if isinstance(result, Problem):
                refused += bool(str(result).encode())
            else:
                FORMATS[random.choice(list(FORMATS))].write(*result, True)
    assert refused > TRIES / 4


def test_no_damaged_export_verifies():
    random = Random(0)
    assert not verify_export(read_lines(opened(EXPORT))).faults
    for _ in range(TRIES):
        content = damaged(EXPORT, random)
        assert (
            verify_export(read_lines(opened(content))).faults or content.split() == EXPORT.split()
        )
