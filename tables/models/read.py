"""Read models. Each row follows from the log, so `rebuild_read_models` can make it again."""

from django.db import models
from django.urls import reverse

from tables.engine.findings import Code
from tables.models.log import Stream


class ReadModel(models.Model):
    stream = models.ForeignKey(Stream, models.PROTECT, related_name="+", db_index=False)

    class Meta:
        abstract = True


class Posting(ReadModel):
    """Where in its stream a set of rules took effect."""

    pk = models.CompositePrimaryKey("stream", "position")
    position = models.PositiveBigIntegerField()

    def __str__(self) -> str:
        return f"rules at record {self.position}"


class Round(ReadModel):
    pk = models.CompositePrimaryKey("stream", "position")
    position = models.PositiveBigIntegerField()
    name = models.CharField(max_length=200)
    table = models.CharField(max_length=200, blank=True)
    dealer = models.CharField(max_length=40, blank=True)
    at = models.DateTimeField()  # when it was stored, if nobody recorded when it was dealt
    timed = models.BooleanField()
    seats = models.PositiveSmallIntegerField()
    bets = models.BigIntegerField()
    owed = models.BigIntegerField(null=True)
    paid = models.BigIntegerField(null=True)
    findings = models.CharField(max_length=255, blank=True)  # their codes, for the list

    class Meta:
        indexes = [
            models.Index(fields=["at", "stream", "position"], name="rounds_by_time"),
            models.Index(fields=["stream", "at", "position"], name="rounds_by_stream"),
            models.Index(fields=["name"], name="rounds_by_name"),
            models.Index(
                fields=["at", "stream", "position"],
                condition=~models.Q(findings=""),
                name="rounds_with_findings",
            ),
        ]

    def __str__(self) -> str:
        return f"Round {self.name}"

    def get_absolute_url(self) -> str:
        return reverse("tables:round", args=[self.stream_id, self.position])

    @property
    def codes(self) -> list[Code]:
        return [Code(code) for code in self.findings.split()]


class RoundFinding(ReadModel):
    pk = models.CompositePrimaryKey("stream", "position", "number")
    position = models.PositiveBigIntegerField()
    number = models.PositiveSmallIntegerField()
    code = models.CharField(max_length=30)
    message = models.TextField()
    seat = models.PositiveSmallIntegerField(null=True)
    event = models.PositiveSmallIntegerField(null=True)
    cents = models.BigIntegerField(null=True)
    mistake = models.CharField(max_length=40, blank=True)

    def __str__(self) -> str:
        return self.message

    @property
    def label(self) -> str:
        return Code(self.code).label


class ShoeCount(ReadModel):
    """The cards that a shoe has shown so far."""

    pk = models.CompositePrimaryKey("stream", "table", "shoe")
    table = models.CharField(max_length=200)
    shoe = models.CharField(max_length=200)
    cards = models.BinaryField()

    def __str__(self) -> str:
        return f"shoe {self.shoe}"
