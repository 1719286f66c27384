"""What follows from a trainee's scores, kept so that no page has to add them all up."""

from django.conf import settings
from django.db import models

from training.drills.mastery import Standing
from training.models.drills import Question


class Mastery(models.Model):
    pk = models.CompositePrimaryKey("trainee", "skill")
    trainee = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False
    )
    skill = models.CharField(max_length=20)
    answered = models.PositiveIntegerField()
    accuracy = models.FloatField()
    millis = models.FloatField()
    rung = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"{self.skill}: {self.accuracy:.0%}"

    @classmethod
    def standings(cls, trainee_id: int) -> dict[str, Standing]:
        rows = cls.objects.filter(trainee=trainee_id).values_list("skill", *Standing._fields)
        return {skill: Standing(*standing) for skill, *standing in rows}


class DailyTally(models.Model):
    pk = models.CompositePrimaryKey("trainee", "day", "skill")
    trainee = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False
    )
    day = models.DateField()
    skill = models.CharField(max_length=20)
    answered = models.PositiveIntegerField(default=0)
    correct = models.PositiveIntegerField(default=0)
    millis = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.skill} on {self.day}"


class Missed(models.Model):
    """A question to bring back, at any table that is dealt and paid the same way."""

    question = models.OneToOneField(Question, models.PROTECT, primary_key=True, related_name="+")
    trainee = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False
    )
    procedure = models.CharField(max_length=16)

    class Meta:
        indexes = [
            models.Index(fields=["trainee", "procedure", "question"], name="missed_in_order")
        ]

    def __str__(self) -> str:
        return f"Missed question {self.pk}"
