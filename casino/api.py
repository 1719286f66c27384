"""What every API call shares: how a body is read, and one shape for errors."""

from collections.abc import Iterator
from typing import Any

from django.core.exceptions import RequestDataTooBig
from rest_framework.exceptions import APIException, ErrorDetail, ParseError
from rest_framework.parsers import JSONParser
from rest_framework.response import Response
from rest_framework.views import exception_handler


class Conflict(APIException):
    status_code = 409
    default_code = "conflict"


class TooLarge(APIException):
    status_code = 413
    default_code = "too_large"
    default_detail = "A request's body may be 2.5 MB at most."


class Parser(JSONParser):
    def parse(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().parse(*args, **kwargs)
        except RecursionError:
            raise ParseError("JSON parse error - nested too deeply") from None


def error_response(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, RequestDataTooBig):
        error = TooLarge()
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
