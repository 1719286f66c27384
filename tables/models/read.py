"""Read models. Each row follows from the log, so `rebuild_read_models` can make it again."""

from django.db import models
from django.urls import reverse

from tables.engine.findings import Code, Finding
from tables.models.log import Stream

NOTEWORTHY = ~models.Q(findings="") | models.Q(amended=True)
"""The rounds that have, or once had, a finding are among these few."""


class ReadModel(models.Model):
    # Checking the key for each row would slow an import. Verifying finds rows of no stream.
    stream = models.ForeignKey(
        Stream, models.PROTECT, related_name="+", db_index=False, db_constraint=False
    )

    class Meta:
        abstract = True


class Posting(ReadModel):
    """Rules and limits as posted. Of those whose time has come, the last in the log holds."""

    pk = models.CompositePrimaryKey("stream", "position")
    position = models.PositiveBigIntegerField()
    at = models.DateTimeField()
    since = models.DateTimeField()
    actor = models.CharField(max_length=40)
    name = models.CharField(max_length=200)
    version = models.PositiveIntegerField(null=True)
    min_bet = models.BigIntegerField()
    max_bet = models.BigIntegerField()
    edge = models.FloatField(null=True)

    def __str__(self) -> str:
        return f"rules at record {self.position}"


class Round(ReadModel):
    pk = models.CompositePrimaryKey("stream", "position")
    position = models.PositiveBigIntegerField()
    later = models.TextField(blank=True)  # the positions of its other records
    name = models.CharField(max_length=200)
    table = models.CharField(max_length=200, blank=True)
    dealer = models.CharField(max_length=40, blank=True)
    at = models.DateTimeField()  # when it was stored, if nobody recorded when it was dealt
    timed = models.BooleanField()
    seconds = models.PositiveSmallIntegerField()
    shoe = models.CharField(max_length=210, blank=True)
    seats = models.PositiveSmallIntegerField()
    observed = models.PositiveSmallIntegerField()  # seats whose payment was
    bets = models.BigIntegerField()
    owed = models.BigIntegerField(null=True)
    paid = models.BigIntegerField(null=True)
    amended = models.BooleanField()  # by a strike or a correction
    findings = models.CharField(max_length=255, blank=True)  # their codes, for the list

    class Meta:
        indexes = [
            models.Index(fields=["at", "stream", "position"], name="rounds_by_time"),
            models.Index(fields=["stream", "at", "position"], name="rounds_by_stream"),
            models.Index(fields=["table", "at"], name="rounds_by_table"),
            models.Index(fields=["dealer", "at"], name="rounds_by_dealer"),
            models.Index(fields=["shoe"], name="rounds_by_shoe"),
            models.Index(fields=["name"], name="rounds_by_name"),
            models.Index(
                fields=["at", "stream", "position"],
                condition=NOTEWORTHY,
                name="noteworthy_rounds",
            ),
        ]

    def __str__(self) -> str:
        return f"Round {self.name}"

    def get_absolute_url(self) -> str:
        return reverse("tables:round", args=[self.stream_id, self.position])

    @property
    def positions(self) -> list[int]:
        return [self.position, *map(int, self.later.split())]

    @property
    def codes(self) -> list[Code]:
        return [Code(code) for code in self.findings.split()]


class RoundFinding(ReadModel):
    class Status(models.TextChoices):
        NEW = "new"
        CONFIRMED = "confirmed"
        DISMISSED = "dismissed"
        RECOVERED = "recovered"

    pk = models.CompositePrimaryKey("stream", "position", "number")
    position = models.PositiveBigIntegerField()
    number = models.PositiveSmallIntegerField()
    code = models.CharField(max_length=30)
    message = models.TextField()
    seat = models.PositiveSmallIntegerField(null=True)
    hand = models.PositiveSmallIntegerField(null=True)
    event = models.PositiveSmallIntegerField(null=True)
    cents = models.BigIntegerField(null=True)
    mistake = models.CharField(max_length=40, blank=True)
    at = models.DateTimeField(db_index=True)  # this and the next three are its round's or seat's
    table = models.CharField(max_length=200, blank=True)
    dealer = models.CharField(max_length=40, blank=True)
    player = models.CharField(max_length=200, blank=True)
    recorded_at = models.DateTimeField(db_index=True)
    blamed = models.BooleanField()  # on the dealer, unless it is dismissed
    cleared = models.BooleanField()  # by a correction
    status = models.CharField(max_length=10, choices=Status)

    class Meta:
        indexes = [
            models.Index(fields=["status", "at"], name="findings_by_status"),
            models.Index(fields=["dealer", "at"], name="findings_by_dealer"),
        ]

    def __str__(self) -> str:
        return self.message

    def get_absolute_url(self) -> str:
        return reverse("tables:round", args=[self.stream_id, self.position])

    @property
    def label(self) -> str:
        return Code(self.code).label

    @property
    def finding(self) -> Finding:
        code, mistake = Code(self.code), self.mistake or None
        return Finding(code, self.message, self.seat, self.hand, self.cents, mistake, self.event)


class ShoeCount(ReadModel):
    """The cards that a shoe has shown so far."""

    pk = models.CompositePrimaryKey("stream", "table", "shoe")
    table = models.CharField(max_length=200)
    shoe = models.CharField(max_length=210)
    cards = models.BinaryField()

    def __str__(self) -> str:
        return f"shoe {self.shoe}"
