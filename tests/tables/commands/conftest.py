import pytest


@pytest.fixture
def file_of(tmp_path):
    def write(*lines):
        (path := tmp_path / "rounds.jsonl").write_text("\n".join(lines))
        return path

    return write
