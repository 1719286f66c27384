"""One round: stepped through on the felt, printed for a dispute, and reviewed."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from casino.staff.access import StaffRequest, role_required
from casino.staff.roles import Role
from tables.engine.chips import STANDARD_CHIPS
from tables.engine.live import LiveRound, Refused
from tables.engine.wording import describe
from tables.ledger.chain import Altered
from tables.models import Round, RoundFinding
from tables.searching import VerdictForm
from tables.services.corrections import may_supervise
from tables.services.dossiers import dossier
from tables.services.queries import stored_round
from tables.services.reviews import REVIEWERS, may_review, review
from tables.store.appending import Stale
from tables.views.felt import draw_felt

SOURCES: dict[str | None, str] = {
    "simulated": "From a simulated shoe",
    "keyed": "Keyed by the dealer",
    "device": "Reported by a device",
    "video": "Entered from video",
}


@role_required(Role.AUDITOR, Role.PIT_BOSS)
def replay(
    request: StaffRequest, stream: int, position: int, template: str = "tables/replay.html"
) -> HttpResponse:
    rows = Round.objects.select_related("stream__table__chip_set", "stream__source")
    row = get_object_or_404(rows, stream=stream, position=position)
    try:
        stored = stored_round(row)
    except Altered as altered:
        return render(request, "tables/altered.html", {"altered": altered}, status=409)

    told = dossier(row, stored)
    step = Paginator(told.steps, 1).get_page(request.GET.get("step", len(told.steps)))
    so_far = [each.event for each in told.steps[: step.number]]
    table = row.stream.table if row.stream.is_table else None
    chips = table.chips() if table else STANDARD_CHIPS
    context: dict[str, Any] = {
        "round": row,
        "dossier": told,
        "table": table,
        "source": SOURCES.get(told.source),
        "rules": describe(told.rules),
        "step": step,
        "felt": draw_felt(LiveRound(told.rules, so_far).felt, chips, face_up=not step.has_next()),
        "active_seat": getattr(so_far[-1], "seat", None) if so_far and step.has_next() else None,
        "flagged_seats": {finding.seat for finding in told.findings if not finding.corrected},
        "may_correct": table and may_supervise(request.user, stored.logged),
        "may_review": may_review(request.user, stored.logged),
    }
    return render(request, template, context)


@role_required(*REVIEWERS)
@require_POST
def give_verdict(request: StaffRequest, stream: int, position: int, number: int) -> HttpResponse:
    finding = get_object_or_404(RoundFinding, pk=(stream, position, number))
    form = VerdictForm(request.POST)
    try:
        if not form.is_valid():
            raise Refused(
                " ".join(str(error) for errors in form.errors.values() for error in errors)
            )
        review(request.user, finding, **form.cleaned_data)
    except (Refused, Stale, Altered) as refusal:
        messages.error(request, str(refusal))
    return redirect(finding)
