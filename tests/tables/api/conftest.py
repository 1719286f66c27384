import pytest

from tests.notation import spelled


class Caller:
    """A table's calls, in the shorthand of `tests.notation`."""

    def __init__(self, client, table):
        self.client, self.root = client, f"/api/tables/{table}/"

    def get(self, path="", **query):
        return self.client.get(self.root + path, query)

    def post(self, path, body):
        return self.client.post(self.root + path, body, content_type="application/json")

    def whole(self, name, text, **more):
        return self.post("rounds/", {"id": name, "events": spelled(text), **more})

    def move(self, version, text="", name="R1", **more):
        return self.post(
            "moves/", {"round": name, "version": version, "events": spelled(text), **more}
        )


@pytest.fixture
def calls(api):
    return lambda user, table: Caller(api(user), table)


@pytest.fixture
def reader(calls, open_table, device_at):
    table = open_table()
    return calls(device_at(table), table)
