"""A drill, its questions, their answers and the scores."""

from functools import cached_property

import msgspec
from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from casino.append_only import AppendOnly
from tables.engine.rules import Rules
from tables.models import RulesVersion, Table
from training.drills.grading import Mark
from training.drills.miscalls import mistake_label
from training.drills.procedure import procedure_of
from training.drills.questions import Exercise, Sheet, Solution
from training.models.school import Assignment, skill_choices


class Drill(models.Model):
    class Mode(models.TextChoices):
        SKILL = "skill", "One skill"
        MIXED = "mixed", "Mixed practice"
        SPRINT = "sprint", "Sprint"
        MISTAKES = "mistakes", "My mistakes"
        TEST = "test", "Table test"
        FLOOR = "floor", "From the floor"

    trainee = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="drills")
    table = models.ForeignKey(Table, models.PROTECT, related_name="+")
    version = models.ForeignKey(RulesVersion, models.PROTECT, related_name="+")  # at the start
    assignment = models.ForeignKey(Assignment, models.PROTECT, null=True, related_name="drills")
    mode = models.CharField(max_length=10, choices=Mode)
    skill = models.CharField(max_length=20, blank=True, choices=skill_choices)
    mispay = models.CharField(max_length=50, blank=True)  # the key of the finding that it goes over
    length = models.PositiveSmallIntegerField(null=True)
    started_at = models.DateTimeField(default=timezone.now)
    deadline = models.DateTimeField(null=True)
    answered = models.PositiveIntegerField(default=0)
    last_answered_at = models.DateTimeField(null=True)
    correct = models.PositiveIntegerField(default=0)
    # True for a table test until it has its result.
    withholding = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["deadline"], condition=Q(withholding=True), name="running_tests")
        ]

    def __str__(self) -> str:
        skill = not self.mispay and self.get_skill_display()
        return f"{skill or self.get_mode_display()} at {self.table}"

    def get_absolute_url(self) -> str:
        return reverse("training:drill", args=[self.pk])

    @property
    def seconds_left(self) -> float | None:
        return max((self.deadline - timezone.now()).total_seconds(), 0) if self.deadline else None

    @property
    def is_over(self) -> bool:
        return self.answered == self.length or self.seconds_left == 0


class Question(AppendOnly):
    drill = models.ForeignKey(Drill, models.PROTECT, related_name="questions", db_index=False)
    number = models.PositiveIntegerField()
    skill = models.CharField(max_length=20, choices=skill_choices)
    level = models.PositiveSmallIntegerField()
    version = models.ForeignKey(RulesVersion, models.PROTECT, related_name="+", db_index=False)
    sheet = models.JSONField()
    key = models.JSONField()
    repeats = models.ForeignKey("self", models.PROTECT, null=True, related_name="+", db_index=False)
    issued_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["drill", "number"], name="one_question_a_number")
        ]

    def __str__(self) -> str:
        return f"Question {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("training:question", args=[self.pk])

    @property
    def rules(self) -> Rules:
        return self.exercise.sheet.rules or self.version.rules

    @cached_property
    def exercise(self) -> Exercise:
        return Exercise(
            msgspec.convert(self.sheet, Sheet), msgspec.convert(self.key, list[Solution])
        )


class Answer(models.Model):
    """The first answer to a question. Those not yet scored are the real scoring queue."""

    question = models.OneToOneField(Question, models.PROTECT, primary_key=True)
    trainee = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="answers", db_index=False
    )
    given = models.JSONField()
    answered_at = models.DateTimeField()
    millis = models.PositiveBigIntegerField()
    scored = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["trainee", "question"], name="answers_by_trainee"),
            models.Index(
                fields=["answered_at"], condition=Q(scored=False), name="unscored_answers"
            ),
        ]

    def __str__(self) -> str:
        return f"Answer to question {self.pk}"

    @property
    def seconds(self) -> float:
        return self.millis / 1000


class Score(AppendOnly):
    answer = models.OneToOneField(Answer, models.PROTECT, primary_key=True)
    marks = models.JSONField()
    mistake = models.CharField(max_length=40, blank=True)  # the first, for reports
    scored_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return mistake_label(self.mistake) if self.mistake else "Correct"

    @property
    def correct(self) -> bool:
        return not self.mistake

    def decoded_marks(self) -> list[Mark]:
        return msgspec.convert(self.marks, list[Mark])


class TestResult(AppendOnly):
    __test__ = False  # not for pytest to collect

    drill = models.OneToOneField(Drill, models.PROTECT, primary_key=True, related_name="result")
    procedure = models.CharField(max_length=16, db_index=True)
    correct = models.PositiveSmallIntegerField()
    questions = models.PositiveSmallIntegerField()
    pass_mark = models.PositiveSmallIntegerField()
    passed = models.BooleanField()
    ended_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{'Passed' if self.passed else 'Not passed'}, {self.percent}%"

    def get_absolute_url(self) -> str:
        return reverse("training:record", args=[self.pk])

    @property
    def has_lapsed(self) -> bool:
        """Is this a pass at a table that is no longer dealt and paid that way?"""
        return self.passed and self.procedure != procedure_of(
            self.drill.table.house_rules.current().rules
        )

    @property
    def percent(self) -> int:
        return self.correct * 100 // self.questions
