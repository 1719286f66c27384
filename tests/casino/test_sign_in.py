from datetime import timedelta

import pytest
from django.test import Client
from django_otp.oath import totp
from django_otp.plugins.otp_totp.models import TOTPDevice

from casino.staff.models import Activity

PASSWORD = "a long pass phrase"


@pytest.fixture
def user(dealer, time_machine):
    time_machine.move_to("2026-11-02 18:00Z", tick=False)
    dealer.set_password(PASSWORD)
    dealer.save()
    return dealer


def sign_in(username="dealer", password=PASSWORD, code=""):
    """302 is success."""
    form = {"username": username, "password": password, "code": code}
    return Client().post("/sign-in/", form).status_code


def code():
    return f"{totp(TOTPDevice.objects.get().bin_key):06}"


def administer(signed_in, staff, action, user):
    form = {"action": action, "_selected_action": user.pk}
    signed_in(staff("administrator")).post("/admin/staff/user/", form)


def test_guessing_locks_an_account_for_a_while_in_any_spelling(user, time_machine):
    guesses = [
        sign_in(name, "guess") for name in ("dealer", "Dealer", "DEALER", "ｄealer", "dealer ")
    ]
    assert guesses == [200, 200, 200, 200, 429]
    assert sign_in() == 429
    time_machine.shift(timedelta(minutes=16))
    assert sign_in() == 302


def test_an_administrator_unlocks_an_account(user, signed_in, staff):
    assert [sign_in(password="guess") for _ in range(5)][-1] == 429
    administer(signed_in, staff, "unlock", user)
    assert sign_in() == 302


def test_a_sign_in_expires_and_a_disabled_account_is_out_at_once(user, signed_in, time_machine):
    expired = signed_in(user)
    time_machine.shift(timedelta(hours=12, seconds=1))
    fresh = signed_in(user)
    assert [client.get("/deal/").status_code for client in (expired, fresh)] == [302, 200]
    user.is_active = False
    user.save()
    assert fresh.get("/deal/").status_code == 302


def test_a_second_factor(user, signed_in, staff, time_machine):
    client = signed_in(user)
    assert "<svg" in client.get("/second-factor/").text
    assert sign_in() == 302  # it isn't on until a code has been shown
    client.post("/second-factor/", {"password": PASSWORD, "code": code()})
    assert "<svg" not in client.get("/second-factor/").text

    def later(**form):
        time_machine.shift(timedelta(minutes=1))
        return sign_in(**{name: value() for name, value in form.items()})

    assert [later(), later(code=lambda: "000000"), later(code=code)] == [200, 200, 302]
    assert sign_in(code=code()) == 200  # the same code again
    assert [later(code=lambda: "000000") for _ in range(4)][-1] == 429

    time_machine.shift(timedelta(minutes=16))
    administer(signed_in, staff, "remove_second_factor", user)
    assert sign_in() == 302
    assert [str(row) for row in Activity.objects.order_by("pk")] == [
        "Turned their second factor on.",
        "Locked dealer out, after wrong tries.",
        "Removed the second factor of dealer.",
    ]


def test_a_spelling_that_the_database_folds_gets_no_guesses_of_its_own(staff):
    admin = staff("administrator")
    admin.set_password(PASSWORD)
    admin.save()
    assert [sign_in("administrator", "guess") for _ in range(5)][-1] == 429
    assert sign_in("admınistrator") != 302


def test_guesses_from_an_open_session_lock_the_account_too(user, signed_in):
    client, new = (
        signed_in(user),
        dict.fromkeys(("new_password1", "new_password2"), "another phrase"),
    )
    tries = ["guess"] * 5 + [PASSWORD]
    statuses = [
        client.post("/password/", {"old_password": old, **new}).status_code for old in tries
    ]
    assert statuses == [200, 200, 200, 200, 429, 429]
    user.refresh_from_db()
    assert user.check_password(PASSWORD)
