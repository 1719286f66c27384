"""Set work, and see who has done it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from casino.staff.access import require
from casino.staff.models import User
from casino.staff.roles import Role
from training.models import Assignment, Drill, TestResult


class Effort(NamedTuple):
    """One person's work on one assignment."""

    assignment: Assignment
    drills: Sequence[Drill]  # oldest first

    @property
    def completed_by(self) -> Drill | None:
        if self.assignment.is_test:
            return next((d for d in self.drills if (r := _result(d)) and r.passed), None)
        return next((drill for drill in self.drills if drill.answered == drill.length), None)

    @property
    def drill(self) -> Drill | None:
        """The one to show: that which completed the work, or else the latest."""
        return self.completed_by or (self.drills[-1] if self.drills else None)

    @property
    def is_late(self) -> bool:
        done = self.completed_by
        return timezone.localdate(done.last_answered_at if done else None) > self.assignment.due

    @property
    def status(self) -> str:
        drill = self.drill
        if drill is None:
            return "Not started"
        if result := _result(drill):
            return str(result)
        if self.completed_by:
            return f"Done, {drill.correct} of {drill.length} right"
        return f"{drill.answered} of {drill.length} answered"


@transaction.atomic
def set_work(setter: User, assignment: Assignment, dealers: Iterable[User] = ()) -> None:
    """An instructor sets work for a class; a pit boss sets it for particular dealers."""
    assignment.set_by = require(setter, _role_over(assignment))
    assignment.save()
    assignment.dealers.set(dealers)


def withdraw(setter: User, assignment: Assignment) -> None:
    require(setter, _role_over(assignment))
    assignment.withdrawn = True
    assignment.save(update_fields=["withdrawn"])


def work_set_for(trainee: User) -> list[Effort]:
    for_them = Q(school_class__in=trainee.classes.all()) | Q(
        pk__in=Assignment.objects.filter(dealers=trainee)
    )
    assignments = list(Assignment.objects.filter(for_them, withdrawn=False).select_related("table"))
    drills = _drills_by_person(Q(trainee=trainee, assignment__in=assignments))
    return [Effort(each, drills[each.pk, trainee.pk]) for each in assignments]


def efforts_on(assignment: Assignment) -> list[tuple[User, Effort]]:
    drills = _drills_by_person(Q(assignment=assignment))
    return [
        (person, Effort(assignment, drills[assignment.pk, person.pk]))
        for person in assignment.assignees()
    ]


def _drills_by_person(which: Q) -> dict[tuple[int | None, int], list[Drill]]:
    drills = defaultdict(list)
    for drill in Drill.objects.filter(which).select_related("result").order_by("pk"):
        drills[drill.assignment_id, drill.trainee_id].append(drill)
    return drills


def _result(drill: Drill) -> TestResult | None:
    return getattr(drill, "result", None)


def _role_over(assignment: Assignment) -> Role:
    return Role.INSTRUCTOR if assignment.school_class_id else Role.PIT_BOSS
