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
    r"/(password/|api/docs/|api/schema/)?": STAFF,
    r"/api/tables/(\d+/)?": STAFF,
    r"/api/tables/\d+/moves/": {"dealer"},
    r"/api/tables/\d+/rounds/.*": {"dealer", "auditor", "pit_boss"},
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
    r"/admin/": ADMIN,
    r"/admin/tables/(table|houserules|chipset)/(add/)?": {"pit_boss"},
    r"/admin/tables/rulesversion/": {"pit_boss", "auditor"},
    r"/admin/tables/alias/": {"auditor"},
    r"/admin/(staff/(user/(add/)?|token/)|tables/device/(add/)?)": {"administrator"},
    r"/admin/.*/add/": set(),
}


def paths(patterns=None, prefix="/"):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern).strip("^$")
        if isinstance(pattern, URLResolver):
            yield from paths(pattern.url_patterns, route)
        elif route.startswith("/admin/"):
            if re.fullmatch(r"/admin/(\w+/\w+/(add/)?)?", route) and "password" not in route:
                yield route
        elif not route.startswith("/sign-") and route != "/api/":
            yield re.sub(r"\(\?P.*\)|<[^>]+>", "999", route)


@pytest.mark.parametrize("role", [*sorted(STAFF), "no_role", "stranger"])
def test_who_gets_in(role, db, client, signed_in, api, staff):
    pages = calls = client
    if role != "stranger":
        user = staff(role) if role in STAFF else User.objects.create_user(role)
        pages, calls = signed_in(user), api(user)
    for path in paths():
        allowed = next(roles for pattern, roles in MATRIX.items() if re.fullmatch(pattern, path))
        is_call = path.startswith("/api/") and path != "/api/docs/"
        response = (calls if is_call else pages).get(path, follow=True)
        turned_away = (
            response.status_code in (401, 403) or response.request["PATH_INFO"] == "/sign-in/"
        )
        assert turned_away == (role not in allowed), path
