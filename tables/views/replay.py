"""One round, stepped through on the felt."""

from typing import NamedTuple

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from casino.staff.access import StaffRequest, role_required
from casino.staff.roles import Role
from tables.audit.amendments import amendments
from tables.audit.narration import narrate
from tables.audit.reports import explained_seat
from tables.engine.chips import STANDARD_CHIPS
from tables.engine.live import LiveRound
from tables.engine.wording import describe
from tables.ledger.chain import Altered
from tables.models import Round, RoundFinding
from tables.services.corrections import may_supervise
from tables.services.queries import names_of, stored_round
from tables.views.felt import draw_felt

SOURCES: dict[str | None, str] = {
    "simulated": "From a simulated shoe",
    "keyed": "Keyed by the dealer",
    "device": "Reported by a device",
    "video": "Entered from video",
}


class Step(NamedTuple):
    number: int
    words: str
    findings: list[RoundFinding]


@role_required(Role.AUDITOR, Role.PIT_BOSS)
def replay(request: StaffRequest, stream: int, position: int) -> HttpResponse:
    rows = Round.objects.select_related("stream__table__chip_set", "stream__source")
    row = get_object_or_404(rows, stream=stream, position=position)
    try:
        logged, posted, found = stored_round(row)
    except Altered as altered:
        return render(request, "tables/altered.html", {"altered": altered}, status=409)

    findings = [finding for finding in found if not finding.cleared]
    steps = [
        Step(number, words, [finding for finding in findings if finding.event == number])
        for number, words in enumerate(narrate(posted.rules, logged.events), 1)
    ]
    step = Paginator(steps, 1).get_page(request.GET.get("step", len(steps)))
    felt = LiveRound(posted.rules, logged.events[: step.number]).felt
    table = row.stream.table if row.stream.is_table else None
    chips = table.chips() if table else STANDARD_CHIPS
    changes = list(amendments(posted.rules, logged))
    names = names_of([row.dealer, *(change.actor for change in changes)])
    audit = logged.audit(posted.rules)
    flagged_seats = {finding.seat for finding in findings}
    context = {
        "round": row,
        "dealer": names.get(row.dealer),
        "shoe": logged.started.shoe,
        "source": SOURCES.get(logged.started.source),
        "record": row.stream.records.only("hash").get(position=logged.positions[-1]),
        "cleared": [finding for finding in found if finding.cleared],
        "amendments": [(change, names.get(change.actor)) for change in changes],
        "table": table,
        "may_correct": table and may_supervise(request.user, logged),
        "posted": posted,
        "rules": describe(posted.rules),
        "findings": findings,
        "steps": steps,
        "step": step,
        "felt": draw_felt(felt, chips, face_up=not step.has_next()),
        "active_seat": getattr(logged.events[step.number - 1], "seat", None),
        "seats": [
            (explained_seat(audit, settlement), settlement.seat.number in flagged_seats)
            for settlement in audit.settlements
        ],
    }
    return render(request, "tables/replay.html", context)
