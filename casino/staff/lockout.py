from collections.abc import Mapping

from django.http import HttpRequest


def account_tried(request: HttpRequest, credentials: Mapping[str, str] | None) -> str:
    """As sign-in reads it, so that another letter case doesn't buy more guesses."""
    return (credentials or {}).get("username", "").casefold()[:150]
