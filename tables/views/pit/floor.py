"""The floor at a glance, one table, and one of its days."""

from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from casino.staff.access import StaffRequest, role_required
from casino.staff.roles import Role
from tables.audit.narration import say_request
from tables.history.day_events import ShoeDisclosed
from tables.models import DayEntry, Request, Slip, Status, Table, TableDay
from tables.pit.journal import say, staff_in
from tables.services.corrections import asked_in
from tables.services.floor import alerts, floor
from tables.services.people import names_of
from tables.services.queries import state_of
from tables.services.takings import takings_of
from tables.store.reading import read_records
from tables.views.felt import draw_felt
from tables.views.pit.acting import table_or_404

overseers = role_required(Role.PIT_BOSS, Role.AUDITOR)


class JournalLine(NamedTuple):
    entry: DayEntry
    by: str
    words: str
    disclosed: list[ShoeDisclosed]


@overseers
def floor_page(request: StaffRequest) -> HttpResponse:
    tables = floor()
    context = {
        "tables": tables,
        "open": sum(bool(glance.state.day) for glance in tables),
        "win": sum(glance.win or 0 for glance in tables),
        "alerted": [glance for glance in tables if glance.has_alerts],
    }
    return render(request, "tables/pit/floor.html", context)


@overseers
def table_page(request: StaffRequest, name: str) -> HttpResponse:
    table = table_or_404(name)
    state, here = state_of(table), Q(stream=table.stream)
    waiting = here & Q(status=Status.WAITING)
    days = TableDay.objects.filter(here).order_by("-position")
    context: dict[str, Any] = {
        "table": table,
        "glance": floor(only=table)[0],
        "slips": Slip.objects.filter(waiting).order_by("number"),
        "requests": [
            (asked, say_request(asked_in(asked)))
            for asked in Request.objects.filter(waiting).order_by("number")
        ],
        "flagged": alerts(state.now).filter(here).order_by("-recorded_at")[:20],
        "page": Paginator(days, 14).get_page(request.GET.get("page")),
    }
    if logged := state.in_play:
        so_far = state.so_far(logged)
        felt = draw_felt(so_far.felt, table.chips())
        context |= {"in_play": logged, "felt": felt, "findings": so_far.findings}
    return render(request, "tables/pit/table.html", context)


@overseers
def day_sheet(request: StaffRequest, name: str, day: int) -> HttpResponse:
    table = table_or_404(name)
    counted = get_object_or_404(TableDay, pk=(table.stream_id, day))
    entries = DayEntry.objects.filter(stream=table.stream, day=day).order_by("position")
    page = Paginator(entries, 200).get_page(request.GET.get("page"))
    opener, closer = counted.tray("opener"), counted.tray("closer")
    context = {
        "table": table,
        "day": counted,
        "takings": takings_of(counted),
        "trays": [
            (cents, opener.get(cents, 0), closer.get(cents, 0))
            for cents in sorted(opener | closer, reverse=True)
        ],
        "slips": Slip.objects.filter(stream=table.stream, day=day).order_by("number"),
        "page": page,
        "journal": _journal(table, list(page)),
    }
    return render(request, "tables/pit/day.html", context)


def _journal(table: Table, entries: list[DayEntry]) -> list[JournalLine]:
    records = read_records(table.stream, [entry.position for entry in entries])
    names = names_of(person for record in records for person in staff_in(record))
    return [
        JournalLine(
            entry,
            names.get(record.actor, record.actor),
            " ".join(filter(None, (say(event, names) for event in record.events))),
            [event for event in record.events if isinstance(event, ShoeDisclosed)],
        )
        for entry, record in zip(entries, records, strict=True)
    ]
