"""Limits on every request's size and rate, and what to say when the database can't be used."""

import logging
import time
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.template.loader import render_to_string
from rest_framework.throttling import BaseThrottle

MAX_UPLOAD_BYTES = 51_000_000  # the largest file, and its form
MAX_BODY_BYTES = 2_621_440
_TOO_LARGE = {
    MAX_UPLOAD_BYTES: "An upload may be 50 MB at most. Split the file, or use the audit command.",
    MAX_BODY_BYTES: "A request's body may be 2.5 MB at most.",
}
CALLS_A_MINUTE = 12_000
STRANGERS_CALLS_A_MINUTE = 600

logger = logging.getLogger(__name__)


def seconds_to_wait(request: Any) -> int:
    """Counts a call. Each serving process keeps its own count, so this needs no broker."""
    known = request.user.is_authenticated
    minute, second = divmod(int(time.time()), 60)
    key = f"calls/{minute}/{request.user.pk if known else _address(request)}"
    calls = 1 if cache.add(key, 1, timeout=120) else cache.incr(key)
    return 60 - second if calls > (CALLS_A_MINUTE if known else STRANGERS_CALLS_A_MINUTE) else 0


def _address(request: HttpRequest) -> str:
    forwarded = request.headers.get("X-Forwarded-For", "") if settings.BEHIND_PROXY else ""
    return (forwarded.rpartition(",")[2].strip() or request.META["REMOTE_ADDR"])[:50]


class ApiRate(BaseThrottle):
    def allow_request(self, request: Any, view: Any) -> bool:
        self._seconds = seconds_to_wait(request)
        return not self._seconds

    def wait(self) -> int:
        return self._seconds


class Limits:
    """It comes before anything that would read a request's body."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        # Django limits a form's fields, but would spool a file of any size to disk.
        length = request.META.get("CONTENT_LENGTH", "")
        most = MAX_UPLOAD_BYTES if request.path == "/uploads/" else MAX_BODY_BYTES
        if not length and "Transfer-Encoding" in request.headers:  # Django would read no body
            return _refusal(request, 411, "length_required", "Send a Content-Length, not chunks.")
        if len(length) > 20 or (length.isdecimal() and int(length) > most):
            return _refusal(request, 413, "too_large", _TOO_LARGE[most])
        return self.get_response(request)

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        if request.path.startswith(("/api/", "/health/")):  # a token is read later, by `ApiRate`
            return None
        try:
            if not (seconds := seconds_to_wait(request)):
                return None
        except (OperationalError, InterfaceError) as error:  # in finding the user
            return self.process_exception(request, error)
        response = _refusal(request, 429, "too_many_requests", f"Try again in {seconds} seconds.")
        response["Retry-After"] = seconds
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, OperationalError | InterfaceError):
            return None
        logger.error("The database can't be used: %s", error)
        detail = "The database can't be used just now. Send the same again, which is safe."
        return _refusal(request, 503, "unavailable", detail)


def _refusal(request: HttpRequest, status: int, code: str, detail: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"code": code, "detail": detail}, status=status)
    # With no request, since finding its user would need the database.
    context = {"title": code.replace("_", " ").capitalize(), "detail": detail}
    return HttpResponse(render_to_string("refused.html", context), status=status)
