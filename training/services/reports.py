"""Read trainees' work. Nothing here gives away a verdict from a test that is still running."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date

from django.db.models import Count, F, Max, Q, QuerySet

from casino.staff.access import holds
from casino.staff.models import User
from casino.staff.roles import Role
from tables.history.spreadsheets import text_cell
from training.drills.mastery import Standing
from training.drills.miscalls import mistake_label
from training.models import (
    Answer,
    Assignment,
    DailyTally,
    Drill,
    Mastery,
    Question,
    SchoolClass,
    Score,
)

RECENT_ANSWERS = 500
CSV_HEADER = (
    *("username", "name", "answered_at", "table", "rules_version", "mode"),
    *("skill", "level", "correct", "mistake", "seconds"),
)


def drills_open_to(user: User) -> QuerySet[Drill]:
    return Drill.objects.all() if holds(user, Role.INSTRUCTOR) else user.drills.all()


def questions_open_to(user: User) -> QuerySet[Question]:
    questions = Question.objects.select_related("drill__table", "version", "answer__score")
    return questions if holds(user, Role.INSTRUCTOR) else questions.filter(drill__trainee=user)


def disclosed_score(question: Question) -> Score | None:
    if question.drill.withholding:
        return None
    return getattr(getattr(question, "answer", None), "score", None)


def disclosed_answers() -> QuerySet[Answer]:
    return Answer.objects.filter(question__drill__withholding=False)


def best_sprint(drill: Drill) -> int:
    """The most right answers that this trainee has had in a sprint at this table."""
    sprints = Drill.objects.filter(trainee=drill.trainee_id, table=drill.table_id, mode=drill.mode)
    return int(sprints.aggregate(best=Max("correct"))["best"])


def common_mistakes(trainee: User) -> list[tuple[str, int]]:
    recent = disclosed_answers().filter(trainee=trainee).order_by("-pk").values("pk")
    scores = Score.objects.filter(pk__in=recent[:RECENT_ANSWERS]).exclude(mistake="")
    counts = scores.values_list("mistake").annotate(times=Count("pk")).order_by("-times", "mistake")
    return [(mistake_label(code), times) for code, times in counts[:6]]


def tallies_by_skill(trainee: User, since: date) -> dict[str, list[DailyTally]]:
    tallies = defaultdict(list)
    for tally in DailyTally.objects.filter(trainee=trainee, day__gte=since).order_by("day"):
        tallies[tally.skill].append(tally)
    return tallies


def class_standings(school_class: SchoolClass) -> dict[tuple[int, str], Standing]:
    rows = Mastery.objects.filter(trainee__classes=school_class)
    return {
        (trainee, skill): Standing(*standing)
        for trainee, skill, *standing in rows.values_list("trainee", "skill", *Standing._fields)
    }


def class_assignments(school_class: SchoolClass) -> list[tuple[Assignment, int]]:
    """Each assignment, with how many of the class have completed it."""
    completing = Q(result__passed=True) | Q(assignment__pass_mark=None, answered=F("length"))
    drills = Drill.objects.filter(
        completing, assignment__school_class=school_class, trainee__classes=school_class
    )
    done = dict(drills.values_list("assignment").annotate(Count("trainee", distinct=True)))
    assignments = school_class.assignments.filter(withdrawn=False).select_related("table")
    return [(assignment, done.get(assignment.pk, 0)) for assignment in assignments]


def answer_rows(school_class: SchoolClass) -> Iterator[list[tuple[object, ...]]]:
    """The header, then rows a trainee at a time."""
    yield [CSV_HEADER]
    for member in school_class.members.all():
        who = text_cell(member.username), text_cell(member.full_name)
        answers = disclosed_answers().filter(trainee=member, scored=True).order_by("pk")
        rows = answers.values_list(
            "answered_at",
            "millis",
            "score__mistake",
            "question__drill__table__name",
            "question__version__number",
            "question__drill__mode",
            "question__skill",
            "question__level",
        )
        yield [
            (
                *who,
                at.isoformat(timespec="seconds"),
                *about,
                int(not mistake),
                mistake,
                millis / 1000,
            )
            for at, millis, mistake, *about in rows
        ]
