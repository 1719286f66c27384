"""Classes, and the work that is set for them."""

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.urls import reverse

from casino.staff.models import User
from tables.models import Table
from training.drills.skills import SKILLS

LEARNERS = Q(is_trainee=True) | Q(is_dealer=True)


def skill_choices() -> dict[str, str]:
    return {name: skill.title for name, skill in SKILLS.items()}


class SchoolClass(models.Model):
    name = models.CharField(max_length=80, unique=True)
    instructor = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    members = models.ManyToManyField(
        settings.AUTH_USER_MODEL, related_name="classes", blank=True, limit_choices_to=LEARNERS
    )

    class Meta:
        verbose_name = "class"
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("training:class", args=[self.pk])


class Assignment(models.Model):
    """Practice, or a table test: one with a time limit and a pass mark."""

    set_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    school_class = models.ForeignKey(
        SchoolClass, models.PROTECT, null=True, related_name="assignments"
    )
    dealers = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")  # with no class
    table = models.ForeignKey(
        Table, models.PROTECT, related_name="+", limit_choices_to={"in_use": True}
    )
    skill = models.CharField(max_length=20, blank=True, choices=skill_choices)
    questions = models.PositiveSmallIntegerField(
        default=20, validators=[MinValueValidator(1), MaxValueValidator(500)]
    )
    due = models.DateField()
    minutes = models.PositiveSmallIntegerField(
        "time limit in minutes",
        null=True,
        validators=[MinValueValidator(1), MaxValueValidator(240)],
    )
    pass_mark = models.PositiveSmallIntegerField(
        "pass mark in percent", null=True, validators=[MinValueValidator(1), MaxValueValidator(100)]
    )
    withdrawn = models.BooleanField(default=False)

    class Meta:
        ordering = ["due", "pk"]
        constraints = [
            models.CheckConstraint(
                name="a_test_is_timed_marked_and_mixed",
                condition=Q(minutes=None, pass_mark=None)
                | Q(minutes__isnull=False, pass_mark__isnull=False, skill=""),
            )
        ]

    def __str__(self) -> str:
        what = "Table test" if self.is_test else self.get_skill_display() or "Mixed practice"
        return f"{what} at {self.table}"

    def get_absolute_url(self) -> str:
        return reverse("training:assignment", args=[self.pk])

    @property
    def is_test(self) -> bool:
        return self.pass_mark is not None

    def assignees(self) -> models.QuerySet[User]:
        return self.school_class.members.all() if self.school_class else self.dealers.all()
