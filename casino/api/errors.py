"""One shape for every error that the API returns."""

from collections.abc import Iterator
from typing import Any

from django.http import Http404
from rest_framework.exceptions import APIException, ErrorDetail, NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView, exception_handler


class Conflict(APIException):
    status_code = 409
    default_code = "conflict"


class NoSuchCall(APIView):
    permission_classes = ()
    schema = None

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        hint = "" if request.path.endswith("/") else " Every path ends with a slash."
        raise NotFound(f"There is no such call.{hint}")


def error_response(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Http404):  # whose message names a model
        error = NotFound("There is nothing at that address.")
    response = exception_handler(error, context)
    if response is not None:
        faults = list(_faults(response.data, ""))
        message = " ".join(f"{path}: {fault}" if path else fault for path, fault in faults)
        response.data = {"code": faults[0][1].code, "detail": message}
    return response


def _faults(detail: Any, path: str) -> Iterator[tuple[str, ErrorDetail]]:
    if isinstance(detail, ErrorDetail):
        yield path.removeprefix("."), detail
        return
    for key, inner in detail.items() if isinstance(detail, dict) else enumerate(detail):
        if isinstance(key, int):
            step = "" if isinstance(inner, ErrorDetail) else f"[{key}]"
        else:
            step = "" if key in ("detail", "non_field_errors") else f".{key}"
        yield from _faults(inner, path + step)
