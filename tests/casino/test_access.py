"""Every page and call, as each role and as a stranger."""

import re

import pytest
from django.urls import URLResolver, get_resolver

from casino.staff.models import User

LEARNERS = {"trainee", "dealer"}
READERS = {*LEARNERS, "instructor"}
ADMIN = {"pit_boss", "auditor", "administrator"}
STAFF = READERS | ADMIN

# Every address outside the admin, with 9 for each of its parts that varies.
MATRIX = [
    (
        STAFF,
        """
        / /password/ /second-factor/ /api/docs/ /rules/9/sign/ /rules/9/payouts/ /floor/9/sign/
        """,
    ),
    (
        {*STAFF, "device", "no_role", "stranger"},
        """
        /sign-in/ /health/ /health/9/
        """,
    ),
    (
        {*STAFF, "no_role"},
        """
        /sign-out/
        """,
    ),
    (
        {*STAFF, "device"},
        """
        /api/schema/ /api/tables/ /api/tables/9/
        """,
    ),
    (
        {"auditor", "pit_boss"},
        """
        /api/rounds/ /api/rounds/9/9/ /api/rounds/9/9/findings/9/ /api/findings/
        /rules/9/compare/ /rounds/ /rounds/9/9/ /rounds/9/9/report/ /rounds/9/9/9/ /findings/
        /reports/mispays/ /reports/corrections/ /reports/pairs/ /reports/exposure/ /reports/
        /reports/players/ /floor/ /floor/9/ /floor/9/days/9/ /floor/9/slips/9/ /floor/9/limits/
        """,
    ),
    (
        {"dealer", "device"},
        """
        /api/tables/9/moves/
        """,
    ),
    (
        {"auditor", "dealer", "device", "pit_boss"},
        """
        /api/tables/9/rounds/ /api/tables/9/rounds/9/
        """,
    ),
    (
        LEARNERS,
        """
        /api/drills/ /api/drills/9/questions/ /api/questions/9/answer/ /practice/
        /practice/start/ /practice/assigned/9/ /practice/drills/9/next/ /practice/floor/9/9/9/
        /progress/
        """,
    ),
    (
        READERS,
        """
        /api/questions/9/score/ /practice/drills/9/ /practice/drills/9/settled/
        /practice/questions/9/ /practice/questions/9/scored/
        """,
    ),
    (
        {"auditor"},
        """
        /uploads/ /uploads/9/ /uploads/9/audit.csv /seals/ /seals/verify/ /seals/log/
        /seals/key/ /seals/checkpoint/
        """,
    ),
    (
        {"pit_boss"},
        """
        /floor/9/open/ /floor/9/close/ /floor/9/dealer/ /floor/9/days/9/drop/
        /floor/9/days/9/recount/ /floor/9/days/9/void/9/ /floor/9/slips/9/approve/
        /floor/9/slips/9/void/ /floor/9/limits/change/ /floor/9/video/ /floor/9/void/9/
        /floor/9/rule/9/ /floor/9/adjust/9/ /floor/9/restate/9/ /floor/9/requests/9/
        /retraining/ /certification/ /certification/9/set/9/
        """,
    ),
    (
        {"dealer"},
        """
        /floor/9/tap-in/ /deal/ /deal/9/
        """,
    ),
    (
        {"dealer", "pit_boss"},
        """
        /floor/9/shoe/ /floor/9/buy-in/ /floor/9/slips/new/
        """,
    ),
    (
        {*READERS, "pit_boss"},
        """
        /records/9/
        """,
    ),
    (
        {"instructor"},
        """
        /classes/ /classes/new/ /classes/9/ /classes/9/edit/ /classes/9/answers.csv
        /classes/9/set/9/ /classes/trainees/9/
        """,
    ),
    (
        {"instructor", "pit_boss"},
        """
        /assignments/9/ /assignments/9/withdraw/
        """,
    ),
]
# Django makes several for each model. The first pattern that matches decides.
ADMIN_MATRIX = {
    r"/admin/(password_change/.*|jsi18n/|log(in|out)/|autocomplete/|r/.*|9|tables/)?": ADMIN,
    r"/admin/staff/activity/(9/.*)?": {"administrator", "auditor"},
    r"/admin/tables/(table|houserules|chipset)/.*": {"pit_boss"},
    r"/admin/tables/rulesversion/(9/.*)?": {"pit_boss", "auditor"},
    r"/admin/tables/alias/(9/.*)?": {"auditor"},
    r"/admin/(staff/(user/.*|token/(9/.*)?)|tables/device/.*)": {"administrator"},
    r"/admin/.*/add/": set(),
}
# Whether these are refused depends on the row or the query, so only outsiders are tried.
DEPENDS = r"/admin/(.*9.*|autocomplete/)"


def paths(patterns=None, prefix="/"):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern).strip("^$")
        if isinstance(pattern, URLResolver):
            yield from paths(pattern.url_patterns, route)
        elif route != "/api/":  # the catch-all for unknown calls
            route = re.sub(r"\(\?P<app_label>.*\)", "tables", route)
            yield re.sub(r"\(\?P.*\)|<[^>]+>", "9", route)


def allowed_at(path):
    for roles, listed in MATRIX:
        if path in listed.split():
            return roles
    for pattern, roles in ADMIN_MATRIX.items():
        if re.fullmatch(pattern, path):
            return roles
    pytest.fail(f"{path} isn't in the matrix")


@pytest.mark.parametrize("role", [*sorted(STAFF), "device", "no_role", "stranger"])
def test_who_gets_in(role, db, client, signed_in, api, staff, add_table, device_at):
    pages = calls = client
    if role == "device":
        calls = api(device_at(add_table("9")))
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
        if role not in allowed and not re.fullmatch(f"{DEPENDS}|/admin/logout/", path):
            posted = (calls if is_call else pages).post(path)
            assert (
                posted.status_code in (401, 403) or "sign-in" in posted.url or "login" in posted.url
            ), path
        policy = response["Content-Security-Policy"]
        assert "default-src 'self'" in policy, path
        assert "unsafe" not in policy, path
