from typing import Any

from django.core.management.base import CommandError, CommandParser

from casino.installation.schema import DatabaseCommand
from casino.staff import activity
from casino.staff.models import User
from casino.staff.tokens import issue_token


class Command(DatabaseCommand):
    help = "Print a new API token for a user or a device. It is shown only this once."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="a username, or a device's name")

    def handle(self, *args: Any, name: str, **options: Any) -> str:
        try:
            user = User.objects.get_by_natural_key(name)
        except User.DoesNotExist:
            raise CommandError(
                f"There is no user or device called {name!r}.", returncode=2
            ) from None
        if not user.roles:
            raise CommandError(f"{name} is disabled, or has no role.", returncode=2)
        activity.record(None, f"Issued a token to {user.username}.")
        return issue_token(user)
