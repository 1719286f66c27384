"""What the floor's calls share: finding the table, reading a body, paging, and refusals."""

import re
from collections.abc import Callable
from typing import Any

import msgspec
from django.db.models import Model, QuerySet
from drf_spectacular.utils import OpenApiParameter
from rest_framework.exceptions import NotFound, ParseError, PermissionDenied, ValidationError
from rest_framework.pagination import CursorPagination
from rest_framework.response import Response

from casino.api.calls import Call
from casino.api.errors import Conflict
from casino.staff.roles import Role
from tables.engine.felt import ImpossibleRound
from tables.engine.live import Refused
from tables.history.causes import cause_of
from tables.ledger.chain import Altered
from tables.models import Table
from tables.services.queries import table_called
from tables.store.appending import Stale

PAGING = [
    OpenApiParameter("cursor", str, description="From an earlier page's `next` or `previous`."),
    OpenApiParameter("limit", int, description="100 by default, and 1,000 at most."),
]


class Pages(CursorPagination):
    page_size, page_size_query_param, max_page_size = 100, "limit", 1000

    def get_page_size(self, request: Any) -> int | None:
        if not re.fullmatch("[1-9][0-9]{0,2}|1000", request.query_params.get("limit", "1")):
            raise ValidationError("limit is a whole number from 1 to 1,000.")
        return super().get_page_size(request)

    def decode_cursor(self, request: Any) -> Any:
        cursor = super().decode_cursor(request)
        position = str(cursor.position or 0) if cursor else "0"
        if not (position.isascii() and position.isdecimal() and len(position) < 16):
            raise NotFound(self.invalid_cursor_message)
        return cursor


class FloorCall(Call):
    def table(self, name: str) -> Table:
        table = table_called(name)
        if self.caller.holds(Role.DEVICE) and not (table and table.has_device(self.caller)):
            raise PermissionDenied("A device can reach only its own table.")
        if table is None:
            raise NotFound(f"There is no table called {name}.")
        return table

    def body[T](self, kind: type[T]) -> T:
        text = self.request.body
        try:
            return msgspec.json.decode(text, type=kind)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise ParseError(cause_of(error, text, "the body must be one JSON object")) from None

    def page[M: Model](self, rows: QuerySet[M], by: str, line: Callable[[M], object]) -> Response:
        pages = Pages()
        pages.ordering = by
        lines = [line(row) for row in pages.paginate_queryset(rows, self.request) or ()]
        return pages.get_paginated_response(msgspec.to_builtins(lines))

    def handle_exception(self, exc: Exception) -> Response:
        match exc:
            case Stale():
                exc = Conflict(str(exc))
            case Altered():
                exc = Conflict(str(exc), "altered")
            case Refused():
                exc = ValidationError(str(exc), "refused")
            case ImpossibleRound():
                exc = ValidationError(str(exc), "impossible_round")
        return super().handle_exception(exc)


def answer(body: object, status: int = 200) -> Response:
    return Response(msgspec.to_builtins(body), status)
