from django.utils import timezone

from training.models import Assignment, SchoolClass
from training.services.answers import submit_answer
from training.services.drills import next_question
from training.services.school import set_work
from training.services.scoring import score_answer


def values(question, *, right=True):
    sheet, key = question.exercise
    given = [solution.value for solution in key]
    if not right:
        others = [choice for choice in sheet.asks[0].choices if choice != given[0]]
        given[0] = others[0] if others else given[0] + 100
    return given


def play(drill, *verdicts):
    """Answer and score a question for each verdict wanted, and return the questions."""
    questions = []
    for right in verdicts:
        questions.append(question := next_question(drill))
        submit_answer(question, values(question, right=right))
        score_answer(question.pk)
    drill.refresh_from_db()
    return questions


def assign(instructor, trainee, table, **terms):
    school_class, _ = SchoolClass.objects.get_or_create(name="Evening", instructor=instructor)
    school_class.members.add(trainee)
    terms = {"due": timezone.localdate(), "questions": 4} | terms
    assignment = Assignment(school_class=school_class, table=table, **terms)
    set_work(instructor, assignment)
    return assignment


def assign_test(instructor, trainee, table):
    return assign(instructor, trainee, table, minutes=5, pass_mark=75)
