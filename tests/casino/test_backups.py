import gzip
import json
import shutil
import stat

import pytest

from tests import processes
from tests.casino.servers import evaluate, needs_servers, run

pytestmark = pytest.mark.own_servers
RELEASE = processes.DATA / "release-0.1"
KEY = ("--public-key", RELEASE / "key.pem")
CONTENTS = "[m.objects.count() for m in (Record, Round, Review, TableDay, User, Score, TestResult)]"


@pytest.fixture
def released(tmp_path):
    """The data folder of a small casino, as the first release left it."""
    shutil.unpack_archive(RELEASE / "data.tar.gz", tmp_path / "data", filter="data")
    return {"PITBOOK_DATA_DIR": tmp_path / "data"}


def rows_in(backup):
    """Whatever their order, and without the notes that backing up and restoring leave."""
    lines = map(json.loads, gzip.decompress(backup.read_bytes()).splitlines())
    parts = [line for line in lines if line["type"] == "rows" and line["model"] != "staff.Activity"]
    return sorted((p["model"], json.dumps(row, sort_keys=True)) for p in parts for row in p["rows"])


def test_what_the_first_release_stored_still_opens(released, tmp_path):
    run("migrate", **released)
    run("rebuild_read_models", **released)
    assert run("verify_log", *KEY, **released).startswith("Intact")
    contents = evaluate(CONTENTS, **released)
    assert contents == json.loads((RELEASE / "counts.json").read_text())
    assert all(contents)
    assert evaluate("all(q.exercise.key and q.rules for q in Question.objects.all())", **released)

    elsewhere = released | {"DATABASE_URL": f"sqlite:///{tmp_path}/restored.sqlite3"}
    assert "Intact" in run("restore", RELEASE / "backup.gz", **elsewhere)
    assert evaluate(CONTENTS, **elsewhere) == contents

    export = RELEASE / "one-table.jsonl.gz"
    assert run("verify_log", export, *KEY).startswith("Intact")
    assert (
        processes.manage("audit", export, "--format", "jsonl").stdout
        == (RELEASE / "audit.jsonl").read_text()
    )


@needs_servers
def test_a_casino_moves_to_postgresql_and_back_with_its_seals(released, tmp_path):
    first, second = tmp_path / "first.gz", tmp_path / "second.gz"
    run("migrate", **released)
    run("backup", first, **released)
    assert stat.S_IMODE(first.stat().st_mode) == 0o600
    with processes.postgres() as database:
        moved = released | {"DATABASE_URL": database.url}
        run("migrate", **moved)  # as Compose would have
        assert "Intact" in run("restore", first, **moved)
        run("backup", second, **moved)
        assert rows_in(second) == rows_in(first)
        assert "already holds data" in processes.manage("restore", first, **moved).stderr

        # It goes on from where it was, and then the earlier backup is behind the checkpoints.
        run("import_rounds", processes.DATA / "irregular.jsonl.gz", **moved)
    back = released | {"DATABASE_URL": f"sqlite:///{tmp_path}/back.sqlite3"}
    behind = processes.manage("restore", second, **back)
    assert (behind.returncode, "acknowledge_restore" in behind.stderr) == (1, True)
    run("acknowledge_restore", "--by", "IT", "--reason", "Moved back", **back)
    assert "IT acknowledged a restore" in run("verify_log", **back)


def test_a_damaged_backup_restores_nothing(tmp_path):
    folder = {"PITBOOK_DATA_DIR": tmp_path / "data"}
    lines = gzip.decompress((RELEASE / "backup.gz").read_bytes()).splitlines(keepends=True)
    for content in (
        gzip.compress(b"".join(lines[:-1])),
        (RELEASE / "backup.gz").read_bytes()[:-30],
        b"text",
    ):
        (damaged := tmp_path / "damaged.gz").write_bytes(content)
        result = processes.manage("restore", damaged, **folder)
        assert (result.returncode, "Nothing was restored" in result.stderr) == (2, True)
    assert evaluate("User.objects.count()", **folder) == 0


def test_a_mistyped_setting_doesnt_replace_a_backup_with_an_empty_one(tmp_path):
    (kept := tmp_path / "backup.gz").write_bytes(b"last night's")
    result = processes.manage("backup", kept, PITBOOK_DATA_DIR=tmp_path / "typo")
    assert (result.returncode, kept.read_bytes()) == (2, b"last night's")
