import pytest
from django.db import IntegrityError

from casino.staff.models import User
from casino.staff.roles import Role

NEW = {"username": "new", "password1": "a long pass phrase", "password2": "a long pass phrase"}


@pytest.fixture
def administrator(staff):
    return staff("administrator")


def test_an_administrator_adds_staff_who_can_then_sign_in(signed_in, administrator, client):
    signed_in(administrator).post("/admin/staff/user/add/", NEW | {"is_trainee": "on"})
    response = client.post(
        "/sign-in/", {"username": "New", "password": NEW["password1"]}, follow=True
    )
    assert response.request["PATH_INFO"] == "/practice/"


def test_an_administrator_changes_others_roles_but_never_their_own(
    signed_in, administrator, trainee
):
    for user in (administrator, trainee):
        form = {"username": user.username, "is_active": "on", "is_pit_boss": "on"}
        signed_in(administrator).post(f"/admin/staff/user/{user.pk}/change/", form)
        user.refresh_from_db()
    assert (administrator.roles, trainee.roles) == ({Role.ADMINISTRATOR}, {Role.PIT_BOSS})


def test_nobody_else_grants_roles(signed_in, pit_boss, trainee):
    form = {"username": "trainee", "is_active": "on", "is_pit_boss": "on"}
    response = signed_in(pit_boss).post(f"/admin/staff/user/{trainee.pk}/change/", form)
    assert response.status_code == 403


@pytest.mark.parametrize("floor_role", ["is_pit_boss", "is_dealer"])
def test_an_auditor_holds_no_floor_role(signed_in, administrator, floor_role):
    form = NEW | {"is_auditor": "on", floor_role: "on"}
    assert "An auditor can" in signed_in(administrator).post("/admin/staff/user/add/", form).text
    with pytest.raises(IntegrityError):
        User.objects.create_user("both", is_auditor=True, **{floor_role: True})


def test_an_administrator_adds_a_device_that_cannot_sign_in(signed_in, administrator, table):
    signed_in(administrator).post(
        "/admin/tables/device/add/", {"name": "reader", "table": table.pk}
    )
    account = table.devices.get().account
    assert (account.roles, account.has_usable_password()) == ({Role.DEVICE}, False)

    retire = {"action": "retire", "_selected_action": account.device.pk}
    signed_in(administrator).post("/admin/tables/device/", retire)
    account.refresh_from_db()
    assert account.roles == set()
