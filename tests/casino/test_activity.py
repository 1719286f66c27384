from io import StringIO

from django.core.management import call_command

from casino.staff.models import Activity, Token


def recorded():
    return [(row.who.split(" (")[0], row.what) for row in Activity.objects.order_by("pk")]


def test_changes_to_staff_are_recorded_with_who_made_them(signed_in, staff, trainee):
    admin, page = signed_in(staff("administrator")), f"/admin/staff/user/{trainee.pk}/"
    admin.post(f"{page}change/", {"username": "trainee", "is_dealer": "on", "is_active": "on"})
    admin.post(f"{page}password/", dict.fromkeys(("password1", "password2"), "a long pass phrase"))
    call_command("issue_token", "trainee", stdout=StringIO())
    token = Token.objects.get().pk
    admin.post(f"/admin/staff/token/{token}/delete/", {"post": "yes"})
    assert recorded() == [
        ("administrator", "Changed trainee (trainee) to trainee (dealer)."),
        ("administrator", "Set the password of trainee."),
        ("command line", "Issued a token to trainee."),
        ("administrator", f"Revoked token {token} of trainee."),
    ]


def test_each_export_is_recorded(signed_in, staff, table, tmp_path):
    auditor = signed_in(staff("auditor"))
    auditor.get("/seals/log/?table=BJ-01")
    auditor.get("/reports/mispays/?format=csv")
    call_command("export_log", tmp_path / "log.jsonl", stdout=StringIO())
    assert recorded() == [
        ("auditor", "Exported the log of BJ-01."),
        ("auditor", "Downloaded /reports/mispays/?format=csv"),
        ("command line", "Exported the whole log."),
    ]
