"""Search the rounds, and work through their findings."""

from typing import Any

from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import render

from casino.staff.access import StaffRequest, role_required
from casino.staff.roles import Role
from tables.models import Review, RoundFinding, SeatResult
from tables.searching import FindingFilters, RoundFilters
from tables.services.people import names_of
from tables.services.search import among

PAGE = 50
_FIRST_FILTERS = ("table", "day", "about", "seat", "finding")


@role_required(Role.AUDITOR, Role.PIT_BOSS)
def rounds(request: StaffRequest) -> HttpResponse:
    form = RoundFilters(request.GET)
    page, older = form.page(PAGE) if form.is_valid() else ([], None)
    names = names_of(row.dealer for row in page)
    # Asked about one seat, show that seat's money rather than the table's.
    seats: dict[tuple[int, int], SeatResult] = {}
    if page and (seat := form.cleaned_data["seat"]):
        theirs = SeatResult.objects.filter(among(row.pk for row in page), number=seat)
        seats = {row.pk[:2]: row for row in theirs}
    more = [field for field in form.visible_fields() if field.name not in _FIRST_FILTERS]
    context = {
        "form": form,
        "first": [form[name] for name in _FIRST_FILTERS],
        "more": more,
        "more_used": any(field.data for field in more),
        "seat": form.cleaned_data.get("seat"),
        "rounds": [(row, names.get(row.dealer, ""), seats.get(row.pk, row)) for row in page],
        "older": older,
    }
    return render(request, "tables/rounds.html", context)


@role_required(Role.AUDITOR, Role.PIT_BOSS)
def findings(request: StaffRequest) -> HttpResponse:
    form = FindingFilters(request.GET)
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        page, older = form.page(PAGE)
        counts = dict(form.findings().values_list("status").annotate(Count("status")))
        reviews = Review.objects.filter(among((row.pk[:2] for row in page), "round"))
        latest = {(r.stream_id, r.round, r.finding): r for r in reviews.order_by("position")}
        names = names_of([*(row.dealer for row in page), *(r.actor for r in latest.values())])
        context |= {
            "tabs": [
                (value, label, counts.get(value, 0)) for value, label in RoundFinding.Status.choices
            ],
            "status": form.cleaned_data["status"] or "new",
            "findings": [
                (row, names.get(row.dealer, ""), review, review and names.get(review.actor))
                for row in page
                for review in [latest.get(row.pk)]
            ],
            "older": older,
        }
    return render(request, "tables/findings.html", context)
