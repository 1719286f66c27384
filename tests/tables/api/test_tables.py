from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from casino.staff.models import Token
from tables.engine.rules import Rules
from tables.models import Device
from tables.services.tables import add_device


def client_for(name):
    token = call_command("issue_token", name, stdout=StringIO())
    return Client(headers={"Authorization": f"Bearer {token}"})


def test_staff_read_a_tables_rules(table, trainee):
    assert client_for("trainee").get("/api/tables/BJ-01/").json()["rules"] == Rules().as_dict()


def test_a_device_reads_only_its_own_table(table, add_table):
    add_table("BJ-02")
    add_device(Device(table=table), "reader-BJ-01")
    reader = client_for("reader-BJ-01")
    statuses = [reader.get(f"/api/tables/BJ-0{n}/").status_code for n in (1, 2, 9)]
    assert statuses == [200, 403, 403]


def test_errors_have_one_shape(table, trainee, client):
    assert client_for("trainee").get("/api/tables/BJ-09/").json() == {
        "code": "not_found",
        "detail": "There is no table called BJ-09.",
    }
    assert "ends with a slash" in client.get("/api/tables/BJ-01").json()["detail"]
    response = client.get("/api/tables/BJ-01/", headers={"Authorization": "Bearer wrong"})
    assert (response.status_code, response.json()["code"]) == (401, "authentication_failed")


def test_a_token_is_stored_hashed_and_ends_with_its_account(table, trainee):
    client = client_for("trainee")
    assert Token.objects.get().digest not in client.defaults["HTTP_AUTHORIZATION"]
    trainee.is_active = False
    trainee.save()
    assert client.get("/api/tables/BJ-01/").status_code == 401


def test_no_token_for_an_unknown_name(db):
    with pytest.raises(CommandError, match="no user or device called 'nobody'"):
        client_for("nobody")
