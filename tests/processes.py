"""The product's commands and servers, as real processes on loopback."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryDirectory

from django.conf import settings

from tests.database import url_of_test_database

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
MANAGE = [sys.executable, str(ROOT / "manage.py")]
POSTGRES = max(Path("/usr/lib/postgresql").glob("*/bin"), default=None)
CELERY = [sys.executable, "-m", "celery", "-A", "casino"]


def environment(**variables):
    inherited = ("DJANGO_SETTINGS_MODULE", "DATABASE_URL", "REDIS_URL")
    kept = {name: value for name, value in os.environ.items() if name not in inherited}
    return kept | {name: str(value) for name, value in variables.items()}


def sharing_the_test_database(**more):
    return {"PITBOOK_DATA_DIR": settings.DATA_DIR, "DATABASE_URL": url_of_test_database(), **more}


def manage(*arguments, **variables):
    command = [*MANAGE, *map(str, arguments)]
    env = environment(**variables)
    return subprocess.run(
        command, env=env, capture_output=True, text=True, timeout=300, check=False
    )


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"still waiting after {seconds} s"
        time.sleep(0.02)
    return result


class Process:
    """Runs in a group of its own, so that its children die with it."""

    def __init__(self, command, ready, user=None, **variables):
        self.user = user
        self.command, self.ready, self.env = command, ready, environment(**variables)

    def __enter__(self):
        self.log = NamedTemporaryFile("a")
        self.start()
        return self

    def __exit__(self, *error):
        self.kill()
        if any(error):
            print(f"--- {' '.join(self.command[-4:])}\n{self.output[-4000:]}")
        self.log.close()

    @property
    def output(self):
        return Path(self.log.name).read_text()

    def start(self):
        before = self.output.count(self.ready)
        self.popen = subprocess.Popen(
            self.command,
            env=self.env,
            user=self.user,
            cwd="/" if self.user else ROOT,
            stdout=self.log,
            stderr=self.log,
            process_group=0,
        )
        try:
            wait_until(lambda: self.output.count(self.ready) > before or self.popen.poll())
            assert self.popen.poll() is None, self.output
        except AssertionError:
            self.kill()
            raise

    def signal(self, number):
        with suppress(ProcessLookupError):
            os.killpg(self.popen.pid, number)

    def family(self):
        return _with_descendants(self.popen.pid)

    def kill(self):
        # PostgreSQL's children leave its group.
        children = self.family()[1:] if self.popen.poll() is None else ()
        self.signal(signal.SIGKILL)
        for pid in children:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        self.popen.wait()


def _with_descendants(pid):
    children = []
    for task in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):
            children += map(int, task.read_text().split())
    return [pid, *(each for child in children for each in _with_descendants(child))]


def site(*options, **variables):
    port = free_port()
    process = Process([*MANAGE, "serve", "--port", str(port), *options], "Ctrl-C", **variables)
    process.url = f"http://127.0.0.1:{port}"
    return process


@contextmanager
def postgres():
    """A server of its own, for tests that kill it or need its roles."""
    user = None if os.geteuid() else "postgres"  # it won't run as root
    with TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)
        options = [
            "-D",
            folder,
            "-U",
            "pitbook",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--locale=C.UTF-8",
            "-N",
        ]
        subprocess.run(
            [POSTGRES / "initdb", *options],
            user=user,
            cwd="/",
            check=True,
            stdout=subprocess.DEVNULL,
        )
        Path(folder, "pg_hba.conf").write_text(
            "host all pitbook 127.0.0.1/32 trust\nhost all all 127.0.0.1/32 scram-sha-256\n"
        )
        port = free_port()
        command = [
            str(POSTGRES / "postgres"),
            "-D",
            folder,
            "-k",
            "",
            "-h",
            "127.0.0.1",
            "-p",
            str(port),
        ]
        with Process(command, "ready to accept connections", user) as process:
            process.url = f"postgres://pitbook@127.0.0.1:{port}/postgres"
            yield process


def redis():
    port = free_port()
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    process = Process(command, "Ready to accept connections")
    process.url = f"redis://127.0.0.1:{port}/0"
    return process


def worker(concurrency=2, **variables):
    return Process([*CELERY, "worker", "-c", str(concurrency), "-l", "info"], "ready.", **variables)


def schedule(**variables):
    return Process([*CELERY, "beat", "-l", "info"], "beat: Starting", **variables)
