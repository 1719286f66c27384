from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.shortcuts import render

from casino.api.errors import TooLarge

MAX_REQUEST_BYTES = 51_000_000  # the largest upload, and its form

type Handler = Callable[[HttpRequest], HttpResponseBase]


def refuse_huge_requests(get_response: Handler) -> Handler:
    """Django limits a form's fields, but would spool a file of any size to disk."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        length = request.META.get("CONTENT_LENGTH", "")
        if not (length.isdecimal() and int(length[:20]) > MAX_REQUEST_BYTES):
            return get_response(request)
        if request.path.startswith("/api/"):
            return JsonResponse(
                {"code": "too_large", "detail": TooLarge.default_detail}, status=413
            )
        return render(request, "413.html", status=413)

    return middleware
