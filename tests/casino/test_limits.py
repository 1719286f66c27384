import gzip
import resource
import subprocess
import zipfile
from io import BytesIO
from types import SimpleNamespace

import pytest
from openpyxl import Workbook

from casino import limits
from tests.processes import MANAGE, environment

HEADER = b"round,seat,bet,cards,play,insurance,dealer cards,paid\n"


def test_a_caller_may_burst_but_not_without_end(api, signed_in, trainee, dealer, time_machine):
    time_machine.move_to("2026-11-02 18:00:20Z", tick=False)
    assert limits.CALLS_A_MINUTE > 5000
    for _ in range(limits.CALLS_A_MINUTE - 1):
        limits.seconds_to_wait(SimpleNamespace(user=trainee))
    calls = api(trainee)
    last, refused = calls.get("/api/tables/"), calls.get("/api/tables/")
    assert (last.status_code, refused.status_code, refused["Retry-After"]) == (200, 429, "40")
    assert signed_in(trainee).get("/practice/").status_code == 429
    assert api(dealer).get("/api/tables/").status_code == 200
    time_machine.shift(40)
    assert calls.get("/api/tables/").status_code == 200


@pytest.mark.parametrize(
    ("path", "size"), [("/api/drills/", 3e6), ("/sign-in/", 3e6), ("/uploads/", 52e6)]
)
def test_a_body_that_is_too_large_is_refused_unread(client, path, size):
    for length in (f"{size:.0f}", f"{size:030.0f}"):
        response = client.post(path, CONTENT_LENGTH=length)
        assert (response.status_code, "MB at most" in response.text) == (413, True)


def a_gigabyte_of(byte, start=b""):
    return gzip.compress(start) + gzip.compress(byte * 10**7) * 100


def workbook_with(xml):
    Workbook().save(plain := BytesIO())
    with (
        zipfile.ZipFile(plain) as source,
        zipfile.ZipFile(out := BytesIO(), "w", zipfile.ZIP_DEFLATED) as book,
    ):
        for name in source.namelist():
            book.writestr(name, xml if name.endswith("sheet1.xml") else source.read(name))
    return out.getvalue()


EXPORT = b'{"stream":"","previous":""}\n'
LAUGHS = b'<!DOCTYPE w [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;&a;">]><worksheet>&b;</worksheet>'
BOMBS = {
    "line.jsonl.gz": (lambda: a_gigabyte_of(b"{"), "over 1 MB"),
    "blank.jsonl.gz": (lambda: a_gigabyte_of(b"\n"), "hold no record"),
    "line-of-export.jsonl.gz": (lambda: a_gigabyte_of(b"x", EXPORT), "over 16 MB"),
    "blank-export.jsonl.gz": (lambda: a_gigabyte_of(b"\n", EXPORT), "in a row are blank"),
    "large.csv": (lambda: HEADER + b"x" * 50_000_000, "50 MB at most"),
    "long.csv": (lambda: HEADER + b"1,1\n" * 500_000, "500,000 rows at most"),
    "cells.xlsx": (lambda: workbook_with(b"<c/>" * 5_000_000), "about 100,000 rows"),
    "entities.xlsx": (lambda: workbook_with(LAUGHS), "can't be read"),
}


@pytest.mark.parametrize("name", BOMBS)
def test_a_file_past_a_limit_is_refused_under_a_2_gb_cap(tmp_path, name):
    content, cause = BOMBS[name]
    (path := tmp_path / name).write_bytes(content())
    result = subprocess.run(
        [*MANAGE, "audit", path, "--rules", "classic"],
        env=environment(),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31)),
        capture_output=True,
        text=True,
        timeout=60,
        check=False,
    )
    assert (result.returncode, cause in result.stderr) == (2, True), result.stderr[-500:]
