"""Fold scores into a trainee's progress."""

from collections.abc import Sequence
from datetime import date

from django.db.models import F
from django.utils import timezone

from training.drills.mastery import Standing, counted_millis
from training.drills.procedure import procedure_of
from training.models import DailyTally, Drill, Mastery, Missed, Score


def learn_from(drill: Drill, scores: Sequence[Score]) -> None:
    """Call once for each score, holding the trainee's lock."""
    trainee_id = drill.trainee_id
    days = {timezone.localdate(score.answer.answered_at) for score in scores}
    tallies: dict[tuple[date, str], DailyTally] = {
        (tally.day, tally.skill): tally
        for tally in DailyTally.objects.filter(trainee=trainee_id, day__in=days)
    }
    standings = Mastery.standings(trainee_id)
    skills = set()
    missed = []
    for score in scores:
        question, day = score.answer.question, timezone.localdate(score.answer.answered_at)
        skill = question.skill
        skills.add(skill)
        millis = counted_millis(skill, score.answer.millis)
        standing = standings.get(skill, Standing())
        standings[skill] = standing.after(correct=score.correct, millis=millis)
        tally = tallies.setdefault(
            (day, skill), DailyTally(trainee_id=trainee_id, day=day, skill=skill)
        )
        tally.answered += 1
        tally.correct += score.correct
        tally.millis += millis
        if not score.correct:
            procedure = procedure_of(question.rules)
            missed.append(Missed(question=question, trainee_id=trainee_id, procedure=procedure))

    Mastery.objects.bulk_create(
        [Mastery(trainee_id=trainee_id, skill=s, **standings[s]._asdict()) for s in skills],
        update_conflicts=True,
        unique_fields=["trainee", "skill"],
        update_fields=Standing._fields,
    )
    DailyTally.objects.bulk_create(
        [tally for tally in tallies.values() if tally.skill in skills],
        update_conflicts=True,
        unique_fields=["trainee", "day", "skill"],
        update_fields=["answered", "correct", "millis"],
    )
    Missed.objects.bulk_create(missed)
    Drill.objects.filter(pk=drill.pk).update(correct=F("correct") + len(scores) - len(missed))
