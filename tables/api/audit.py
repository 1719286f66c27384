"""The auditor's calls: search, a round's dossier, and the queue of findings."""

from datetime import datetime
from typing import Annotated

from django import forms
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from msgspec import Meta, Struct
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from casino.staff.roles import Role
from tables.api.calls import FloorCall, Pages, answer
from tables.engine.findings import Code
from tables.history.log_events import ReviewVerdict
from tables.models import Round, RoundFinding
from tables.searching import Filters, FindingFilters, RoundFilters
from tables.services.dossiers import Dossier, dossier
from tables.services.people import names_of
from tables.services.queries import stored_round
from tables.services.reviews import review


class RoundFound(Struct):
    url: str
    round: str
    table: str
    at: datetime
    dealer: str | None
    seats: int
    observed: int
    bets: int
    owed: int | None
    paid: int | None
    findings: list[Code]


class RoundsFound(Struct):
    next: str | None
    results: list[RoundFound]


class QueuedFinding(Struct):
    round_url: str
    number: int
    status: str
    code: Code
    message: str
    table: str
    at: datetime
    dealer: str | None
    seat: int | None
    cents: int | None
    corrected: bool


class FindingQueue(Struct):
    next: str | None
    results: list[QueuedFinding]


class VerdictBody(Struct, forbid_unknown_fields=True):
    verdict: ReviewVerdict
    reason: Annotated[str, Meta(max_length=2000, pattern=r"\A[^\x00]*\Z")]


class RoundQuery(RoundFilters):
    amount = forms.IntegerField(
        label="Cents bet, owed or paid", min_value=-(10**12), max_value=10**12
    )


def parameters(form: type[Filters]) -> list[OpenApiParameter]:
    fields = [
        OpenApiParameter(n, str, description=f.label or "") for n, f in form.base_fields.items()
    ]
    return [*fields, OpenApiParameter("limit", int)]


class AuditCall(FloorCall):
    roles = (Role.AUDITOR, Role.PIT_BOSS)

    def filters[F: Filters](self, kind: type[F]) -> F:
        form = kind(self.request.query_params)
        # A mistyped filter would otherwise find everything.
        if unknown := self.request.query_params.keys() - {*form.fields, "limit"}:
            raise ValidationError(f"There is no filter called {min(unknown)}.")
        if not form.is_valid():
            raise ValidationError(
                {name: [*map(str, errors)] for name, errors in form.errors.items()}
            )
        return form

    @property
    def limit(self) -> int:
        return Pages().get_page_size(self.request) or Pages.page_size

    def next_page(self, cursor: str | None) -> str | None:
        here = self.request.build_absolute_uri()
        return cursor and replace_query_param(here, "older_than", cursor)

    def url_of(self, row: Round | RoundFinding) -> str:
        return self.request.build_absolute_uri(f"/api/rounds/{row.stream_id}/{row.position}/")


class Search(AuditCall):
    @extend_schema(operation_id="search", parameters=parameters(RoundQuery), responses=RoundsFound)
    def get(self, request: Request) -> Response:
        """Search the floor and the imports, newest first."""
        page, cursor = self.filters(RoundQuery).page(self.limit)
        names = names_of(row.dealer for row in page)
        results = [
            RoundFound(
                self.url_of(row),
                row.name,
                row.table,
                row.at,
                names.get(row.dealer),
                row.seats,
                row.observed,
                row.bets,
                row.owed,
                row.paid,
                row.codes,
            )
            for row in page
        ]
        return answer(RoundsFound(self.next_page(cursor), results))


class Replay(AuditCall):
    @extend_schema(operation_id="replay", responses=Dossier)
    def get(self, request: Request, stream: int, position: int) -> Response:
        """Get a round step by step, with its rules, settlement, findings and corrections."""
        row = get_object_or_404(Round, pk=(stream, position))
        return answer(dossier(row, stored_round(row)))


class Findings(AuditCall):
    @extend_schema(parameters=parameters(FindingFilters), responses=FindingQueue)
    def get(self, request: Request) -> Response:
        """List the findings of one status, by default the new ones."""
        page, cursor = self.filters(FindingFilters).page(self.limit)
        names = names_of(row.dealer for row in page)
        results = [
            QueuedFinding(
                self.url_of(row),
                row.number,
                row.status,
                Code(row.code),
                row.message,
                row.table,
                row.at,
                names.get(row.dealer),
                row.seat,
                row.cents,
                row.cleared,
            )
            for row in page
        ]
        return answer(FindingQueue(self.next_page(cursor), results))


class Verdicts(AuditCall):
    @extend_schema(operation_id="review", request=VerdictBody, responses=Dossier)
    def post(self, request: Request, stream: int, position: int, number: int) -> Response:
        """Give a finding its verdict. Nobody reviews a round that they dealt."""
        finding = get_object_or_404(RoundFinding, pk=(stream, position, number))
        body = self.body(VerdictBody)
        review(self.caller, finding, body.verdict, body.reason)
        row = Round.objects.get(pk=(stream, position))
        return answer(dossier(row, stored_round(row)))
