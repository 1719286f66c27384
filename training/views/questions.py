"""One question: the table, the answer form, and then the verdict."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from casino.staff.access import StaffRequest, role_required
from tables.engine.chips import COINS, Chip, stacks
from tables.engine.live import LiveRound
from tables.engine.wording import describe
from tables.views.felt import draw_felt
from training.drills.grading import cost, spell
from training.drills.miscalls import mistake_label
from training.models import Question, Score
from training.services.answers import await_score, submit_answer
from training.services.drills import LEARNER_ROLES, NotNow
from training.services.reports import disclosed_score, questions_open_to
from training.views.answer_form import AnswerForm
from training.views.drills import READERS, on_to_next_question


class Verdict(NamedTuple):
    label: str
    given: str
    right: str
    mistake: str
    cost: str
    working: list[str]


@role_required(*READERS)
@never_cache
def question(request: StaffRequest, pk: int) -> HttpResponse:
    question = get_object_or_404(questions_open_to(request.user), pk=pk)
    drill = question.drill
    own = drill.trainee_id == request.user.pk and request.user.holds(*LEARNER_ROLES)
    form = AnswerForm(
        question.exercise.sheet.asks, request.POST if request.method == "POST" else None
    )
    if own and form.is_valid():
        try:
            submit_answer(question, form.given())
        except NotNow as refusal:
            messages.warning(request, str(refusal))
        if drill.deadline:  # against the clock, verdicts wait for the end
            return on_to_next_question(request, drill)
        await_score(question)
        return redirect(question)

    answered = hasattr(question, "answer")
    if not answered and drill.is_over:
        return redirect(drill)
    score = disclosed_score(question)
    context = {
        "question": question,
        "drill": drill,
        "own": own,
        "form": form if own and not answered else None,
        "answered": answered,
        "score": score,
        "verdicts": list(_verdicts(question, score)) if score else [],
        **_table(question),
    }
    return render(request, "training/question.html", context)


@role_required(*READERS)
@never_cache
def scored(request: StaffRequest, pk: int) -> HttpResponse:
    question = get_object_or_404(questions_open_to(request.user), pk=pk)
    return HttpResponse(status=200 if disclosed_score(question) else 202)


def _table(question: Question) -> dict[str, Any]:
    sheet, rules = question.exercise.sheet, question.rules
    felt = LiveRound(rules, sheet.events).felt
    return {
        "sheet": sheet,
        "felt": draw_felt(felt, sheet.chips, face_up=True) if sheet.events else None,
        "rules": describe(rules),
        "tray": _tray(sheet.chips, rules.smallest_chip),
    }


def _tray(chips: list[Chip], smallest: int) -> list[Chip]:
    """The table's chips, and whatever coins it takes to pay down to the smallest amount."""
    small_amounts = range(smallest, max(min(chips).cents, smallest + 1), smallest)[:100]
    coins = {stack.chip for cents in small_amounts for stack in stacks(cents, chips)}
    return sorted({*chips, *coins.intersection(COINS)})


def _verdicts(question: Question, score: Score) -> Iterator[Verdict]:
    sheet, key = question.exercise
    for ask, solution, mark in zip(sheet.asks, key, score.decoded_marks(), strict=True):
        given, right = spell(ask, mark.given), spell(ask, mark.right)
        mistake = mistake_label(mark.mistake or "")
        yield Verdict(ask.label, given, right, mistake, cost(ask, mark), solution.working)
