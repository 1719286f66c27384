from typing import Any

from django.contrib.auth.management.commands import changepassword

from casino.staff import activity


class Command(changepassword.Command):
    def handle(self, *args: Any, **options: Any) -> str | None:
        outcome = super().handle(*args, **options)
        activity.record(None, f"{outcome}.")
        return outcome
