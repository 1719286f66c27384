"""Every page and call, as each role and as a stranger."""

import re

import pytest
from django.urls import URLResolver, get_resolver

from casino.staff.models import User

LEARNERS = {"trainee", "dealer"}
READERS = {*LEARNERS, "instructor"}
ADMIN = {"pit_boss", "auditor", "administrator"}
STAFF = READERS | ADMIN

# The first pattern that matches a path says who gets past its role check.
MATRIX = {
    r"/(password/|second-factor/|api/docs/)?": STAFF,
    r"/api/(schema/|tables/(\d+/)?)": {*STAFF, "device"},
    r"/api/tables/\d+/moves/": {"device", "dealer"},
    r"/api/tables/\d+/rounds/.*": {"device", "dealer", "auditor", "pit_boss"},
    r"/floor/\d+/sign/": STAFF,
    r"/floor/(\d+/(limits/|days/\d+/|slips/\d+/)?)?|/reports/.*": {"auditor", "pit_boss"},
    r"/floor/\d+/tap-in/|/deal/.*": {"dealer"},
    r"/floor/\d+/(shoe|buy-in|slips/new)/": {"dealer", "pit_boss"},
    r"/floor/.*": {"pit_boss"},
    r"/api/questions/\d+/score/": READERS,
    r"/api/(drills|questions)/.*": LEARNERS,
    r"/rules/\d+/compare/": {"auditor", "pit_boss"},
    r"/rules/.*": STAFF,
    r"(/api)?/(rounds|findings)/.*": {"auditor", "pit_boss"},
    r"/(uploads|seals)/.*": {"auditor"},
    r"/practice/(drills/\d+/(settled/)?|questions/.*)": READERS,
    r"/practice/.*|/progress/": LEARNERS,
    r"/records/.*": READERS | {"pit_boss"},
    r"/classes/.*": {"instructor"},
    r"/assignments/.*": {"instructor", "pit_boss"},
    r"/(certification|retraining)/.*": {"pit_boss"},
    r"/sign-out/": {*STAFF, "no_role"},
    r"/health/.*|/sign-in/": {*STAFF, "device", "no_role", "stranger"},
    r"/admin/(password_change/.*|jsi18n/|log(in|out)/|autocomplete/|r/.*|999|tables/)?": ADMIN,
    r"/admin/staff/activity/(999/.*)?": {"administrator", "auditor"},
    r"/admin/tables/(table|houserules|chipset)/.*": {"pit_boss"},
    r"/admin/tables/rulesversion/(999/.*)?": {"pit_boss", "auditor"},
    r"/admin/tables/alias/(999/.*)?": {"auditor"},
    r"/admin/(staff/(user/.*|token/(999/.*)?)|tables/device/.*)": {"administrator"},
    r"/admin/.*/add/": set(),
}
# Whether these are refused depends on the row or the query, so only outsiders are tried.
DEPENDS = r"/admin/(.*999.*|autocomplete/)"


def paths(patterns=None, prefix="/"):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern).strip("^$")
        if isinstance(pattern, URLResolver):
            yield from paths(pattern.url_patterns, route)
        elif route != "/api/":  # the catch-all for unknown calls
            route = re.sub(r"\(\?P<app_label>.*\)", "tables", route)
            yield re.sub(r"\(\?P.*\)|<[^>]+>", "999", route)


def allowed_at(path):
    for pattern, roles in MATRIX.items():
        if re.fullmatch(pattern, path):
            return roles
    pytest.fail(f"{path} isn't in the matrix")


@pytest.mark.parametrize("role", [*sorted(STAFF), "device", "no_role", "stranger"])
def test_who_gets_in(role, db, client, signed_in, api, staff, add_table, device_at):
    pages = calls = client
    if role == "device":
        calls = api(device_at(add_table("999")))
    elif role != "stranger":
        user = staff(f"a-{role}", role) if role in STAFF else User.objects.create_user(role)
        pages, calls = signed_in(user), api(user)
    for path in paths():
        allowed = allowed_at(path)
        is_call = path.startswith("/api/") and path != "/api/docs/"
        response = (calls if is_call else pages).get(path, follow=True)
        sent_to_sign_in = response.redirect_chain and response.request["PATH_INFO"] == "/sign-in/"
        turned_away = bool(response.status_code in (401, 403) or sent_to_sign_in)
        if not (re.fullmatch(DEPENDS, path) and role in ADMIN):
            assert turned_away == (role not in allowed), path
        policy = response["Content-Security-Policy"]
        assert "default-src 'self'" in policy, path
        assert "unsafe" not in policy, path
