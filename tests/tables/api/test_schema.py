"""Schemathesis, against the real server and its own description."""

import subprocess
import sys

import pytest

from casino.staff.tokens import issue_token
from tables.models import Record
from tables.services.rounds import WholeRound, post_round
from tests import processes
from tests.notation import NATURAL, events

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


@pytest.mark.parametrize("caller", ["device", "dealer", "auditor"])
def test_no_call_gives_a_server_error(
    committed, open_table, device_at, dealer, staff, tmp_path, caller
):
    table = open_table()
    token = issue_token(
        {"dealer": dealer, "device": device_at(table), "auditor": staff("auditor")}[caller]
    )
    position = post_round(
        table, dealer, WholeRound("R0", events(f"{NATURAL} paid1:1"))
    ).state.position
    known = {"name": '"BJ-01"', "stream": table.stream_id, "position": position, "number": 1}
    (tmp_path / "schemathesis.toml").write_text(
        "[parameters]\n" + "".join(f'"path.{name}" = {value}\n' for name, value in known.items())
    )
    before = Record.objects.count()
    with processes.site(**processes.sharing_the_test_database()) as site:
        command = [sys.executable, "-m", "schemathesis.cli", "run", f"{site.url}/api/schema/"]
        command += ["-H", f"Authorization: Bearer {token}", "-c", CHECKS, "-n", "25"]
        command += ["--generation-deterministic", "--phases", "examples,coverage,fuzzing"]
        command += ["--suppress-health-check", "all"]
        run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert run.returncode == 0, run.stdout + run.stderr
        assert "Traceback" not in site.output
    assert Record.objects.count() > before  # so it got past the door
