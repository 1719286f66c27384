"""Take an answer down, and queue it for scoring."""

import time
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from casino.celery import queue
from training.drills.questions import Value
from training.models import Answer, Drill, Missed, Question, Score
from training.services.drills import NotNow, lock_trainee


def submit_answer(question: Question, given: Sequence[Value]) -> None:
    """Only the first answer counts. Sending that same one again is harmless."""
    _store(question, given, now=timezone.now())  # timed before any wait for the database


@transaction.atomic
def _store(question: Question, given: Sequence[Value], now: datetime) -> None:
    drill = question.drill
    lock_trainee(drill.trainee_id)
    if first := Answer.objects.filter(pk=question.pk).first():
        if first.given != list(given):
            raise NotNow("This question has been answered, and only the first answer counts.")
        return
    drill.refresh_from_db(fields=["answered", "withholding"])
    concluded = drill.mode == Drill.Mode.TEST and not drill.withholding
    if concluded or (drill.deadline and now > drill.deadline):
        raise NotNow("Time ran out before that answer arrived.")
    Answer.objects.create(
        question=question,
        trainee_id=drill.trainee_id,
        given=list(given),
        answered_at=now,
        millis=max((now - question.issued_at) // timedelta(milliseconds=1), 0),
    )
    drill.answered += 1
    drill.last_answered_at = now
    drill.save(update_fields=["answered", "last_answered_at"])
    if question.repeats_id:
        Missed.objects.filter(pk=question.repeats_id).delete()  # a wrong score puts it back
    transaction.on_commit(lambda: queue_scoring([question.pk]))


def await_score(question: Question) -> None:
    """Give the worker a moment. It is usually enough to spare the page asking again."""
    for pause in (0.015, 0.015, 0.03):
        time.sleep(pause)
        if Score.objects.filter(pk=question.pk).exists():
            return


def queue_scoring(answer_ids: Iterable[int]) -> None:
    queue("training.tasks.score", answer_ids)
