from collections.abc import Mapping
from typing import Any

from axes.signals import user_locked_out
from django.dispatch import receiver
from django.http import HttpRequest

from casino.staff.models import Activity, User


def account_tried(request: HttpRequest, credentials: Mapping[str, str] | None) -> str:
    """As the database matches it, so that another spelling doesn't buy more guesses."""
    typed = (credentials or {}).get("username", "")[:150]
    try:
        return User.objects.get_by_natural_key(typed).username
    except User.DoesNotExist, User.MultipleObjectsReturned:
        return typed.casefold()


@receiver(user_locked_out)
def _record_lock_out(username: str, **signal: Any) -> None:
    if User.objects.filter(username=username).exists():  # anything else may be a mistyped password
        Activity.objects.create(who="sign-in", what=f"Locked {username} out, after wrong tries.")
