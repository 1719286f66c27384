"""The commands in docker-compose.yml, as real processes. No image is built."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import httpx
import psycopg
import pytest
import yaml

from tests import processes
from tests.casino.servers import evaluate, fill_demo, needs_servers, run
from tests.notation import NATURAL, spelled

pytestmark = pytest.mark.own_servers
CHOSEN = {"OWNER_PASSWORD": "owner1", "APP_PASSWORD": "app1", "PITBOOK_TIME_ZONE": "UTC"}
ADVICE = dict(zip(CHOSEN, ("database's owner", "application's role", "time zone"), strict=True))
READY = {
    "web": "Ctrl-C",
    "worker": "ready.",
    "audit-worker": "ready.",
    "schedule": "beat: Starting",
}


def compose_config(**variables):
    if not shutil.which("docker-compose"):
        pytest.skip("needs docker-compose")
    command, env = (
        ["docker-compose", "config"],
        processes.environment(**variables),
    )
    return subprocess.run(
        command, cwd=processes.ROOT, env=env, capture_output=True, text=True, check=False
    )


@pytest.mark.parametrize("left_out", CHOSEN)
def test_nothing_has_a_default_secret(left_out):
    result = compose_config(**CHOSEN | {left_out: ""})
    assert (result.returncode, ADVICE[left_out] in result.stderr) == (1, True)


@pytest.mark.parametrize("hosts", ["", "pit.example"])
def test_the_deployment_check_is_clean(tmp_path, hosts):
    run(
        "check",
        "--deploy",
        "--fail-level",
        "WARNING",
        PITBOOK_DATA_DIR=tmp_path,
        PITBOOK_HOSTS=hosts,
    )


@needs_servers
def test_the_services_run_together_with_a_role_that_cant_change_the_log(tmp_path):
    services = yaml.safe_load(compose_config(**CHOSEN).stdout)["services"]
    port = processes.free_port()
    with ExitStack() as stack:
        database, redis = map(stack.enter_context, (processes.postgres(), processes.redis()))
        swaps = {
            "@postgres/pitbook": "@" + database.url.split("@")[1],
            "redis://redis/0": redis.url,
            "0.0.0.0": "127.0.0.1",
            "8000": str(port),
        }

        def here(text):
            for in_compose, on_loopback in swaps.items():
                text = text.replace(in_compose, on_loopback)
            return text

        def variables(name):
            folders = {"PITBOOK_DATA_DIR": tmp_path, "PITBOOK_CHECKPOINT_DIR": tmp_path / "signed"}
            return {
                key: here(value) for key, value in services[name]["environment"].items() if value
            } | folders

        def command(words):
            return [str(Path(sys.executable).with_name(words[0])), *map(here, words[1:])]

        def succeeds(words, name):
            return (
                subprocess.run(
                    words, env=processes.environment(**variables(name)), check=False
                ).returncode
                == 0
            )

        assert succeeds(command(services["migrate"]["command"]), "migrate")
        fill_demo(**variables("migrate"))
        app = variables("web")
        evaluate("Installation.objects.update(is_demo=False)", **app)
        tokens = evaluate("{u.username: issue_token(u) for u in User.objects.all()}", **app)
        running = {
            name: stack.enter_context(
                processes.Process(command(services[name]["command"]), ready, **variables(name))
            )
            for name, ready in READY.items()
        }
        site = stack.enter_context(httpx.Client(base_url=f"http://127.0.0.1:{port}"))

        def post(who, path, body=None):
            headers = {"Authorization": f"Bearer {tokens[who]}"}
            return site.post(f"/api/{path}", json=body, headers=headers).raise_for_status()

        post("reader-BJ-01", "tables/BJ-01/rounds/", {"id": "R1", "events": spelled(NATURAL)})
        drill = post("trainee", "drills/", {"table": "BJ-01", "skill": "naturals"}).json()["id"]
        question = post("trainee", f"drills/{drill}/questions/").json()["id"]
        post("trainee", f"questions/{question}/answer/", {"answers": [1]})
        processes.wait_until(lambda: site.get("/health/").json()["scoring"]["waiting"] == 0)
        processes.wait_until(lambda: site.get("/health/").is_success)
        assert succeeds(
            command(services["audit-worker"]["healthcheck"]["test"][1:]), "audit-worker"
        )
        assert succeeds(command(services["web"]["healthcheck"]["test"][1:]), "web")
        assert succeeds(
            ["sh", "-c", services["worker"]["healthcheck"]["test"][1].replace("$$", "$")], "worker"
        )
        run("rebuild_read_models", "--on-workers", **app)
        assert run("verify_log", **app).startswith("Intact")

        logged = [
            json.loads(line) for line in running["web"].output.splitlines() if line.startswith("{")
        ]
        assert any(line["path"].endswith("/rounds/") and line["status"] == 201 for line in logged)

        for statement in (
            "DELETE FROM tables_record",
            "TRUNCATE tables_record",
            "DROP TRIGGER append_only ON tables_record",
            "UPDATE staff_activity SET who = ''",
        ):
            with (
                psycopg.connect(app["DATABASE_URL"]) as connection,
                pytest.raises(psycopg.errors.InsufficientPrivilege),
            ):
                connection.execute(statement)

        with pytest.raises(psycopg.OperationalError, match="password authentication failed"):
            psycopg.connect(app["DATABASE_URL"].replace("app1", "wrong"))

        for server, check in ((redis, "broker"), (database, "database")):
            server.kill()
            health = site.get("/health/")
            assert (health.status_code, health.json()[check]["ok"]) == (503, False)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_runs_when_installed_outside_the_checkout(tmp_path, source):
    uv = os.environ.get("UV") or shutil.which("uv") or pytest.skip("needs uv")
    tools = {"UV_TOOL_DIR": tmp_path / "tools", "UV_TOOL_BIN_DIR": tmp_path / "bin"}
    env = processes.environment(**tools, PITBOOK_DATA_DIR=tmp_path / "data")

    def shell(*command):
        return subprocess.run(
            command, env=env, cwd=tmp_path, capture_output=True, text=True, check=False
        )

    if source == "wheel":
        shell(uv, "build", "--wheel", "--out-dir", tmp_path, processes.ROOT)
        [package] = tmp_path.glob("*.whl")
    else:  # of the files as they stand, committed or not
        git = ["git", "--git-dir", tmp_path / "repo.git", "-c", "user.name=t", "-c", "user.email=t"]
        shell(*git, "init", "--bare")
        shell(*git, "--work-tree", processes.ROOT, "add", "--all")
        shell(*git, "--work-tree", processes.ROOT, "commit", "--message", "All")
        package = f"git+{(tmp_path / 'repo.git').as_uri()}"
    installed = shell(uv, "tool", "install", "--python", sys.executable, package)
    assert installed.returncode == 0, installed.stderr
    pitbook, port = str(tmp_path / "bin/pitbook"), processes.free_port()
    assert (
        "1 with findings"
        in shell(
            pitbook, "audit", processes.ROOT / "docs/example.csv", "--rules", "vegas-strip"
        ).stdout
    )
    with processes.Process(
        [pitbook, "serve", "--demo", "--port", str(port)],
        "Ctrl-C",
        PITBOOK_DATA_DIR=tmp_path / "data",
    ):
        for path in ("sign-in/", "static/pitbook/felt.css", "health/database/"):
            assert httpx.get(f"http://127.0.0.1:{port}/{path}").status_code == 200
