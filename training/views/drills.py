"""A drill as a whole: going on with it, its summary, and a test's record."""

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from casino.staff.access import StaffRequest, role_required
from casino.staff.roles import Role
from tables.engine.wording import describe
from training.models import Answer, Drill, TestResult
from training.services.drills import LEARNER_ROLES, NotNow, next_question
from training.services.reports import best_sprint, disclosed_answers, drills_open_to

READERS = (*LEARNER_ROLES, Role.INSTRUCTOR)
LISTED_ANSWERS = 500


def on_to_next_question(request: StaffRequest, drill: Drill) -> HttpResponse:
    try:
        return redirect(next_question(drill))
    except NotNow as refusal:
        if not drill.is_over:
            messages.info(request, str(refusal))
        return redirect(drill)


def listed(answers: QuerySet[Answer]) -> QuerySet[Answer]:
    """Answers as `training/answers.html` needs them."""
    heavy = ("given", "question__sheet", "question__key", "score__marks")
    return answers.select_related("question", "score").defer(*heavy)


@role_required(*LEARNER_ROLES)
@require_POST
def go_on(request: StaffRequest, pk: int) -> HttpResponse:
    return on_to_next_question(request, get_object_or_404(request.user.drills, pk=pk))


@role_required(*READERS)
@never_cache
def summary(request: StaffRequest, pk: int) -> HttpResponse:
    drill = get_object_or_404(drills_open_to(request.user).select_related("result"), pk=pk)
    answers = listed(disclosed_answers().filter(question__drill=drill)).order_by("-pk")
    context = {
        "drill": drill,
        "answers": list(answers[:LISTED_ANSWERS])[::-1],
        "best": best_sprint(drill) if drill.mode == Drill.Mode.SPRINT else None,
        "waiting": _is_waiting(drill),
        "own": drill.trainee_id == request.user.pk,
    }
    return render(request, "training/drill.html", context)


@role_required(*READERS)
@never_cache
def settled(request: StaffRequest, pk: int) -> HttpResponse:
    drill = get_object_or_404(drills_open_to(request.user), pk=pk)
    return HttpResponse(status=202 if _is_waiting(drill) else 200)


@role_required(*READERS, Role.PIT_BOSS)
def record(request: StaffRequest, pk: int) -> HttpResponse:
    passes = TestResult.objects.filter(passed=True)
    if not request.user.holds(Role.INSTRUCTOR, Role.PIT_BOSS):
        passes = passes.filter(drill__trainee=request.user)
    result = get_object_or_404(passes, pk=pk)
    context = {
        "result": result,
        "drill": result.drill,
        "rules": describe(result.drill.version.rules),
    }
    return render(request, "training/record.html", context)


def _is_waiting(drill: Drill) -> bool:
    """Is there a verdict on its way that the summary should show?"""
    if drill.withholding:
        return drill.is_over
    return Answer.objects.filter(question__drill=drill, scored=False).exists()
