"""Simulated practice, for the demo and the benchmarks: real questions, really graded."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from random import Random

from django.db import transaction

from casino.staff.models import User
from tables.audit.mistakes import slips
from tables.audit.replay import replay
from tables.models import Table
from training.drills.questions import Value
from training.drills.skills import SKILLS
from training.models import Answer, Assignment, Drill, Question, Score
from training.services.answers import submit_answer
from training.services.drills import fresh_question, next_question, start_assignment
from training.services.learning import learn_from
from training.services.scoring import mark, score_answer


@transaction.atomic
def simulate_drill(
    trainee: User,
    table: Table,
    random: Random,
    *,
    at: datetime,
    questions: int,
    ability: Mapping[str, float],
) -> None:
    """`ability` is the chance of a right answer in each skill. The able are also quicker."""
    version = table.house_rules.current()
    drill = Drill.objects.create(
        trainee=trainee,
        table=table,
        version=version,
        mode=Drill.Mode.MIXED,
        started_at=at,
        answered=questions,
    )
    answers = []
    for number in range(1, questions + 1):
        question = fresh_question(drill, number, version, random)
        chance = ability[question.skill]
        given = [solution.value for solution in question.exercise.key]
        if random.random() > chance:
            given[0] = _slip(question, random)
        millis = round(SKILLS[question.skill].seconds * (1.7 - chance) * random.uniform(750, 1250))
        question.issued_at, at = at, at + timedelta(milliseconds=millis)
        answers.append(
            Answer(
                question=question,
                trainee=trainee,
                given=given,
                answered_at=at,
                millis=millis,
                scored=True,
            )
        )
    Question.objects.bulk_create(answer.question for answer in answers)
    Answer.objects.bulk_create(answers)
    learn_from(drill, Score.objects.bulk_create(mark(answer) for answer in answers))


def simulate_pass(trainee: User, test: Assignment) -> None:
    drill = start_assignment(trainee, test)
    for _ in range(test.questions):
        question = next_question(drill)
        submit_answer(question, [solution.value for solution in question.exercise.key])
        score_answer(question.pk)


def _slip(question: Question, random: Random) -> Value:
    """A likely wrong answer to the first ask."""
    sheet, (solution, *_) = question.exercise
    ask, right = sheet.asks[0], solution.value
    if isinstance(right, str):
        return random.choice([choice for choice in ask.choices if choice != right])
    likely = [trap for trap, _ in solution.traps if trap != right and int(trap) >= 0]
    if ask.seat:
        audit = replay(question.rules, sheet.events)
        likely = [right + error for _, error in slips(audit.felt, audit.settlements[-1])]
    return random.choice(likely or [right + 1])
