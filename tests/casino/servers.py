"""For tests that run the product as its operator does, apart from the test database."""

import json
import shutil

import pytest

from tests.processes import POSTGRES, manage

needs_servers = pytest.mark.skipif(
    not (POSTGRES and shutil.which("redis-server")), reason="needs PostgreSQL and redis-server"
)


def run(*arguments, **variables):
    result = manage(*arguments, **variables)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def evaluate(expression, **variables):
    """In the product's shell, which has its models imported."""
    code = (
        f"import json; from casino.staff.tokens import issue_token; print(json.dumps({expression}))"
    )
    return json.loads(run("shell", "-v", "0", "-c", code, **variables))


def fill_demo(**variables):
    run("migrate", **variables)
    code = "from casino.installation.purpose import claim_database; claim_database(demo=True)"
    run("shell", "-v", "0", "-c", code, **variables)
