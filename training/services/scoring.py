"""Score answers and close table tests. Doing either twice changes nothing."""

from datetime import timedelta

import msgspec
from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from training.drills.grading import grade
from training.drills.procedure import procedure_of
from training.models import Answer, Assignment, Drill, Score, TestResult
from training.services.answers import queue_scoring
from training.services.drills import lock_trainee
from training.services.learning import learn_from

SWEEP_AFTER = timedelta(seconds=2)
SWEEP_AT_MOST = 1000


def score_answer(answer_id: int) -> None:
    unscored = Answer.objects.filter(pk=answer_id, scored=False)
    answer = unscored.select_related("question__version").first()
    if answer is None:
        return
    score = mark(answer)
    with transaction.atomic():
        lock_trainee(answer.trainee_id)
        if not unscored.update(scored=True):
            return
        score.save(force_insert=True)
        drill = answer.question.drill
        if drill.withholding:
            _conclude_if_ready(drill)
        else:
            learn_from(drill, [score])


def mark(answer: Answer) -> Score:
    question = answer.question
    marks = grade(question.rules, question.exercise, answer.given)
    mistake = next((mark.mistake for mark in marks if mark.mistake), "")
    return Score(answer=answer, marks=msgspec.to_builtins(marks), mistake=mistake)


def sweep() -> None:
    """Pick up what a lost message or an abandoned test left undone."""
    now = timezone.now()
    waiting = Answer.objects.filter(scored=False, answered_at__lt=now - SWEEP_AFTER)
    queue_scoring(waiting.order_by("answered_at").values_list("pk", flat=True)[:SWEEP_AT_MOST])
    ended = Q(deadline__lte=now - SWEEP_AFTER) | Q(answered=F("length"))
    for drill in Drill.objects.filter(ended, withholding=True):
        with transaction.atomic():
            lock_trainee(drill.trainee_id)
            drill.refresh_from_db()
            _conclude_if_ready(drill)


def _conclude_if_ready(test: Drill) -> None:
    if not (test.withholding and test.is_over):
        return
    of_test = Score.objects.filter(answer__question__drill=test).order_by("pk")
    scores = list(of_test.select_related("answer__question__version"))
    if len(scores) < test.answered:
        return
    questions, pass_mark = Assignment.objects.values_list("questions", "pass_mark").get(drills=test)
    assert pass_mark, "a test has a pass mark"
    correct = sum(score.correct for score in scores)
    ended_at = test.last_answered_at if test.answered == questions else test.deadline
    assert ended_at, "a test has a deadline"
    TestResult.objects.create(
        drill=test,
        procedure=procedure_of(test.version.rules),
        correct=correct,
        questions=questions,
        pass_mark=pass_mark,
        passed=correct * 100 >= pass_mark * questions,
        ended_at=ended_at,
    )
    test.withholding = False
    test.save(update_fields=["withholding"])
    # Not before now, or the progress page would give each verdict away.
    learn_from(test, scores)
