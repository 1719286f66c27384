from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from casino.staff.access import StaffRequest, role_required
from casino.staff.roles import Role
from tables.ledger.chain import Altered
from training.services.drills import LEARNER_ROLES, NotNow
from training.services.retraining import ROUNDS_COMPARED, retrainings, start_floor_drill
from training.views.drills import on_to_next_question


@role_required(*LEARNER_ROLES)
@require_POST
def start(request: StaffRequest, stream: int, position: int, number: int) -> HttpResponse:
    try:
        drill = start_floor_drill(request.user, (stream, position, number))
    except (NotNow, Altered) as refusal:
        messages.warning(request, str(refusal))
        return redirect("training:practice")
    return on_to_next_question(request, drill)


@role_required(Role.PIT_BOSS)
def retraining(request: StaffRequest) -> HttpResponse:
    page = Paginator(retrainings(), 10).get_page(request.GET.get("page"))
    context = {"page": page, "rounds_compared": ROUNDS_COMPARED}
    return render(request, "training/retraining.html", context)
