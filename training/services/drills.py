"""Start a drill, and issue its questions."""

from datetime import timedelta
from random import Random

import msgspec
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet

from casino.staff.access import require
from casino.staff.models import User
from casino.staff.roles import Role
from tables.models import RulesVersion, Table
from training.drills.mastery import Standing, weakest
from training.drills.procedure import procedure_of
from training.drills.questions import Setting
from training.drills.skills import SKILLS, skills_at
from training.models import Assignment, Drill, Mastery, Missed, Question

LEARNER_ROLES = (Role.TRAINEE, Role.DEALER)
SPRINT = timedelta(minutes=2)
REPEAT_EVERY = 4
"""In practice, every fourth question is a missed one, if there is one to bring back."""


class NotNow(Exception):
    """The drill can't do that, for a reason that its trainee should be told."""


def start_drill(trainee: User, table: Table, mode: Drill.Mode, skill: str = "") -> Drill:
    require(trainee, *LEARNER_ROLES)
    drill = new_drill(trainee, table, mode, skill)
    if mode is Drill.Mode.SPRINT:
        drill.deadline = drill.started_at + SPRINT
    drill.save()
    return drill


@transaction.atomic
def start_assignment(trainee: User, assignment: Assignment) -> Drill:
    """Go back to assigned practice or to a running test; otherwise begin."""
    require(trainee, *LEARNER_ROLES)
    if assignment.withdrawn or not assignment.assignees().filter(pk=trainee.pk).exists():
        raise PermissionDenied("That work isn't set for you.")
    if assignment.is_test and assignment.set_by_id == trainee.pk:
        raise NotNow("You can't take a test that you set. Ask someone else to set one.")
    lock_trainee(trainee.pk)
    latest = assignment.drills.filter(trainee=trainee).order_by("pk").last()
    if latest and (latest.withholding or not assignment.is_test):
        return latest
    mode = Drill.Mode.SKILL if assignment.skill else Drill.Mode.MIXED
    drill = new_drill(trainee, assignment.table, mode, assignment.skill)
    drill.assignment, drill.length = assignment, assignment.questions
    if assignment.minutes:
        drill.mode, drill.withholding = Drill.Mode.TEST, True
        drill.deadline = drill.started_at + timedelta(minutes=assignment.minutes)
    drill.save()
    return drill


@transaction.atomic
def next_question(drill: Drill, *, skip: bool = False) -> Question:
    """The question still waiting for its answer, or else a new one.

    `skip` leaves a waiting question behind, unless it is timed, assigned or was missed before.
    """
    lock_trainee(drill.trainee_id)
    drill.refresh_from_db(fields=["answered"])
    if drill.is_over:
        raise NotNow("This drill is over.")
    last = drill.questions.select_related("answer").order_by("number").last()
    may_skip = skip and not (drill.length or drill.deadline)
    if last and not hasattr(last, "answer") and (last.repeats_id or not may_skip):
        return last
    number = last.number + 1 if last else 1
    # A test stays on the rules that it began under. Practice keeps up with the table.
    version = drill.version if drill.mode == Drill.Mode.TEST else drill.table.house_rules.current()
    question = _repeat(drill, number, version) or fresh_question(drill, number, version, Random())
    question.save()
    return question


def fresh_question(drill: Drill, number: int, version: RulesVersion, random: Random) -> Question:
    chips = drill.table.chips()
    skills = skills_at(version.rules, chips)
    if drill.mode == Drill.Mode.TEST:
        # The whole table first, and then every other skill before any comes round again.
        Random(drill.pk).shuffle(skills)
        skills.sort(key=lambda skill: skill != "whole_table")
        skill, level = skills[(number - 1) % len(skills)], random.choice((2, 3))
    else:
        _check_skill(drill, skills)
        standings = Mastery.standings(drill.trainee_id)
        if drill.mode == Drill.Mode.SPRINT:
            skills.remove("whole_table")  # one would take half the time
        skill = drill.skill or weakest(skills, standings, random)
        level = standings.get(skill, Standing()).level
        if drill.mispay:  # a working dealer is past the first level
            level = max(level, 2)
    sheet, key = msgspec.to_builtins(
        SKILLS[skill].make(Setting(version.rules, chips, level, random))
    )
    return Question(
        drill=drill, number=number, skill=skill, level=level, version=version, sheet=sheet, key=key
    )


def missed_questions(trainee_id: int, version: RulesVersion) -> QuerySet[Missed]:
    return Missed.objects.filter(trainee=trainee_id, procedure=procedure_of(version.rules))


def lock_trainee(trainee_id: int) -> None:
    """One lock covers a trainee's drills, answers and progress, so no two can deadlock."""
    User.objects.select_for_update(no_key=True).only("pk").get(pk=trainee_id)


def new_drill(trainee: User, table: Table, mode: Drill.Mode, skill: str) -> Drill:
    version = table.house_rules.current()
    drill = Drill(trainee=trainee, table=table, version=version, mode=mode, skill=skill)
    _check_skill(drill, skills_at(version.rules, table.chips()))
    return drill


def _check_skill(drill: Drill, skills: list[str]) -> None:
    if drill.skill and drill.skill not in skills:
        title = SKILLS[drill.skill].title
        raise NotNow(f"“{title}” doesn't come up under the rules at {drill.table}.")


def _repeat(drill: Drill, number: int, version: RulesVersion) -> Question | None:
    only_mistakes = drill.mode == Drill.Mode.MISTAKES
    if drill.deadline or drill.mispay or not (only_mistakes or number % REPEAT_EVERY == 0):
        return None
    missed = missed_questions(drill.trainee_id, version).select_related("question")
    if drill.skill:
        missed = missed.filter(question__skill=drill.skill)
    if oldest := missed.order_by("pk").first():
        old = oldest.question
        return Question(
            drill=drill,
            number=number,
            repeats=old,
            skill=old.skill,
            level=old.level,
            version_id=old.version_id,
            sheet=old.sheet,
            key=old.key,
        )
    if only_mistakes:
        raise NotNow(f"You have no mistakes left to go over at {drill.table}.")
    return None
