"""The instructor's pages, with 200 trainees and 500,000 answers"""

from datetime import timedelta
from random import Random

from django.core.management.color import no_style
from django.db import connection, transaction
from django.utils import timezone
from tqdm import trange

from benchmarks.common import add_table, browser_of, time_pages
from casino.staff.models import User
from tests import processes
from tests.training.helpers import play
from training.drills.skills import SKILLS
from training.models import (
    Answer,
    Assignment,
    DailyTally,
    Drill,
    Mastery,
    Missed,
    Question,
    SchoolClass,
    Score,
    TestResult,
)
from training.services.drills import start_assignment
from training.services.school import set_work
from training.services.simulation import simulate_drill

TRAINEES, DAYS, A_DAY = 200, 50, 50
KEYS = ("id", "drill_id", "question_id", "answer_id")


def copy_work(source, trainees):
    """Give each trainee a copy of one's work, which is far quicker than simulating them all."""
    models = (Drill, Question, Answer, Score, TestResult, Missed, Mastery, DailyTally)
    span = max(model.objects.latest("pk").pk for model in (Drill, Question))
    with transaction.atomic(), connection.cursor() as cursor:
        for n in trange(len(trainees), desc="Copying", leave=False):
            for model in models:
                columns = [field.column for field in model._meta.concrete_fields]
                shifted = {key: f"{key} + {span * (n + 1)}" for key in KEYS}
                shifted["trainee_id"] = str(trainees[n].pk)
                values = ", ".join(shifted.get(column, f'"{column}"') for column in columns)
                key = model._meta.pk.column
                original = f"{key} <= {span}" if key else f"trainee_id = {source.pk}"
                table, names = model._meta.db_table, '", "'.join(columns)
                rows = f"SELECT {values} FROM {table} WHERE {original}"
                cursor.execute(f'INSERT INTO {table} ("{names}") {rows}')
        for statement in connection.ops.sequence_reset_sql(no_style(), [Drill, Question]):
            cursor.execute(statement)


def run():
    table, random = add_table(), Random()
    instructor = User.objects.create_user("instructor", is_instructor=True, is_pit_boss=True)
    first, *others = (
        User.objects.create_user(f"trainee-{n}", is_dealer=True) for n in range(TRAINEES)
    )
    school_class = SchoolClass.objects.create(name="Everyone", instructor=instructor)
    school_class.members.add(first, *others)
    for day in range(DAYS, 0, -1):
        at, ability = timezone.now() - timedelta(days=day), dict.fromkeys(SKILLS, 0.85)
        simulate_drill(first, table, random, at=at, questions=A_DAY, ability=ability)
    for _ in range(5):
        test = Assignment(
            school_class=school_class, table=table, questions=10, minutes=9, pass_mark=80
        )
        test.due = timezone.localdate()
        set_work(instructor, test)
        play(start_assignment(first, test), *[False] * 10)
        [*_, question] = play(start_assignment(first, test), *[True] * 10)
    copy_work(first, others)
    print(f"{Answer.objects.count():,} answers on {connection.display_name}")

    class_page, trainee = school_class.get_absolute_url(), f"/classes/trainees/{others[-1].pk}/"
    with (
        processes.site(**processes.sharing_the_test_database()) as site,
        browser_of(instructor, site) as client,
    ):
        pages = {
            "classes": "/classes/",
            "class, with its heat map": class_page,
            "edit the class": f"{class_page}edit/",
            "assignment": test.get_absolute_url(),
            "a trainee's progress": trainee,
            "their wrong doubles, last page": f"{trainee}?wrong=1&skill=doubles&page=999",
            "a drill": others[-1].drills.earliest("pk").get_absolute_url(),
            "an answer replayed": question.get_absolute_url(),
            "dealers' passes": "/certification/",
        }
        time_pages(client, pages)
        time_pages(client, {"CSV of every answer": f"{class_page}answers.csv"}, repeats=1)
