"""The places that each role can go, for the top bar and the home page."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from casino.staff.access import StaffRequest, role_required
from casino.staff.roles import STAFF, Role


class Place(NamedTuple):
    title: str
    url_name: str
    about: str
    roles: set[Role]


PLACES = (
    Place("Deal", "tables:deal", "Take an open table, and deal at its console.", {Role.DEALER}),
    Place(
        "Practice",
        "training:practice",
        "Take and pay under a real table's rules.",
        {Role.TRAINEE, Role.DEALER},
    ),
    Place(
        "Progress",
        "training:progress",
        "Your accuracy and speed in each skill.",
        {Role.TRAINEE, Role.DEALER},
    ),
    Place(
        "Classes",
        "training:classes",
        "Set work, and see who is failing at what.",
        {Role.INSTRUCTOR},
    ),
    Place(
        "Rounds",
        "tables:rounds",
        "Replay any round, with owed beside paid.",
        {Role.AUDITOR, Role.PIT_BOSS},
    ),
    Place(
        "Findings",
        "tables:findings",
        "Confirm, dismiss or recover what the engine found.",
        {Role.AUDITOR, Role.PIT_BOSS},
    ),
    Place(
        "Floor",
        "tables:floor",
        "Open, watch and close tables, and approve what is waiting.",
        {Role.AUDITOR, Role.PIT_BOSS},
    ),
    Place(
        "Reports",
        "tables:takings",
        "Win and hold, rated players, mispays and patterns.",
        {Role.AUDITOR, Role.PIT_BOSS},
    ),
    Place("Uploads", "tables:uploads", "Audit a run-down sheet.", {Role.AUDITOR}),
    Place("Seals", "tables:seals", "Verify the log, and export it.", {Role.AUDITOR}),
    Place(
        "Tables",
        "admin:tables_table_changelist",
        "Add a table, or choose the rules that it deals.",
        {Role.PIT_BOSS},
    ),
    Place(
        "House rules",
        "admin:tables_houserules_changelist",
        "Start from a preset, and publish a new version.",
        {Role.PIT_BOSS},
    ),
    Place(
        "Passes",
        "training:certification",
        "See which dealers have passed under today's rules.",
        {Role.PIT_BOSS},
    ),
    Place(
        "Retraining",
        "training:retraining",
        "Dealers' mistakes before and after their drills.",
        {Role.PIT_BOSS},
    ),
    Place(
        "Published rules",
        "admin:tables_rulesversion_changelist",
        "Every version of every game, with who published it and why.",
        {Role.AUDITOR},
    ),
    Place(
        "Imported names",
        "admin:tables_alias_changelist",
        "Link a dealer named in an import to a member of staff.",
        {Role.AUDITOR},
    ),
    Place(
        "Staff",
        "admin:staff_user_changelist",
        "Add people, and grant their roles.",
        {Role.ADMINISTRATOR},
    ),
    Place(
        "Devices",
        "admin:tables_device_changelist",
        "Add or retire a table's card reader.",
        {Role.ADMINISTRATOR},
    ),
    Place(
        "Activity",
        "admin:staff_activity_changelist",
        "Changes to staff, and every export.",
        {Role.ADMINISTRATOR, Role.AUDITOR},
    ),
    Place("API tokens", "admin:staff_token_changelist", "Revoke a token.", {Role.ADMINISTRATOR}),
)


def navigation(request: HttpRequest) -> dict[str, list[Place]]:
    # An error page can be drawn before the middleware has found a user.
    roles: set[Role] = getattr(getattr(request, "user", None), "roles", set())
    return {"places": [place for place in PLACES if place.roles & roles]}


@role_required(*STAFF)
def home(request: StaffRequest) -> HttpResponse:
    places = navigation(request)["places"]
    if request.user.holds(Role.PIT_BOSS):  # the one role with no obvious first page
        return render(request, "home.html")
    return redirect(places[0].url_name)
