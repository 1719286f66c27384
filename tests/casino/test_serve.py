"""`serve` as a new user runs it: on SQLite, in an empty data folder."""

import re
import signal
import socket
import stat

import httpx
import pytest

from tests.processes import DATA, free_port, manage, site, wait_until


def sign_in(client, name, password):
    client.get("/sign-in/")
    form = {
        "username": name,
        "password": password,
        "csrfmiddlewaretoken": client.cookies["csrftoken"],
    }
    return client.post("/sign-in/", data=form, follow_redirects=True)


def is_free(url):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", httpx.URL(url).port)) != 0


def test_the_demo(tmp_path):
    folder = {"PITBOOK_DATA_DIR": tmp_path / "data"}
    with site("--demo", **folder) as demo:
        sign_ins = re.findall(r"^  .{15}([a-z2-]+) +(\S+)$", demo.output, re.MULTILINE)
        assert len(sign_ins) == 7
        for name, password in sign_ins:
            with httpx.Client(base_url=demo.url) as client:
                assert "Sign out" in sign_in(client, name, password).text

        token = manage("issue_token", "trainee", **folder).stdout.strip()
        with httpx.Client(
            base_url=f"{demo.url}/api", headers={"Authorization": f"Bearer {token}"}
        ) as api:
            drill = api.post("/drills/", json={"table": "BJ-01", "skill": "naturals"}).json()["id"]
            question = api.post(f"/drills/{drill}/questions/").json()["id"]
            api.post(f"/questions/{question}/answer/", json={"answers": [1]})
            wait_until(lambda: api.get(f"/questions/{question}/score/").status_code == 200)

        taken = manage("serve", "--demo", "--port", httpx.URL(demo.url).port, **folder)
        assert "Try another --port" in taken.stderr
        demo.signal(signal.SIGINT)
        assert demo.popen.wait(10) == 0
        assert "Traceback" not in demo.output

    assert stat.S_IMODE((tmp_path / "data").stat().st_mode) == 0o700
    assert manage("import_rounds", DATA / "outside.jsonl.gz", **folder).returncode == 0
    refusal = manage("serve", "--port", free_port(), **folder)
    assert refusal.returncode == 1
    assert "holds the demo" in refusal.stderr
    assert "PITBOOK_DATA_DIR" in refusal.stderr
    with site("--demo", **folder) as again:
        assert sign_ins[0][1] in again.output


@pytest.mark.parametrize("first", ["serve", "import"])
def test_the_demo_refuses_a_real_database(tmp_path, first):
    if first == "serve":
        with site(PITBOOK_DATA_DIR=tmp_path) as real:
            assert "createsuperuser" in real.output
            real.popen.kill()  # the parent alone
            wait_until(lambda: is_free(real.url))
    else:
        manage("import_rounds", DATA / "outside.jsonl.gz", PITBOOK_DATA_DIR=tmp_path)
    refusal = manage("serve", "--demo", "--port", free_port(), PITBOOK_DATA_DIR=tmp_path)
    assert refusal.returncode == 1
    assert "is a real one" in refusal.stderr


def test_migrations_match_the_models(tmp_path):
    assert manage("makemigrations", "--check", PITBOOK_DATA_DIR=tmp_path).returncode == 0
