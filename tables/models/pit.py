"""Read models of a live table: where it stands, its days, and its running totals."""

from datetime import datetime, timedelta

from django.db import models

from tables.history.day_events import tray_total
from tables.models.log import Stream
from tables.models.read import ReadModel

BREAK = timedelta(minutes=5)
"""A longer gap between rounds is time that the table stood idle."""


class TableState(models.Model):
    stream = models.OneToOneField(Stream, models.PROTECT, primary_key=True, related_name="state")
    day = models.PositiveBigIntegerField(default=0)  # the position of its opener; 0 while closed
    opened_at = models.DateTimeField(null=True)
    dealer = models.CharField(max_length=40, blank=True)
    dealer_since = models.DateTimeField(null=True)
    shoe = models.CharField(max_length=210, blank=True)
    simulated = models.BooleanField(default=False)
    in_play = models.TextField(blank=True)  # the positions of the open round's records
    mispaid_in_play = models.BooleanField(default=False)
    last_round = models.PositiveBigIntegerField(default=0)
    last_round_at = models.DateTimeField(null=True)
    seats_taken = models.PositiveSmallIntegerField(default=0)
    slips = models.PositiveIntegerField(default=0)
    requests = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"the state of {self.stream}"

    def is_occupied(self, now: datetime) -> bool:
        return bool(self.in_play or (self.last_round_at and now - self.last_round_at <= BREAK))


class TableDay(ReadModel):
    """From a table's opener to its closer."""

    pk = models.CompositePrimaryKey("stream", "position")
    position = models.PositiveBigIntegerField()
    opened_at = models.DateTimeField(db_index=True)
    closed_at = models.DateTimeField(null=True)
    opener = models.BigIntegerField()
    closer = models.BigIntegerField(null=True)
    opening_tray = models.JSONField()
    closing_tray = models.JSONField(null=True)
    fills = models.BigIntegerField(default=0)
    credits = models.BigIntegerField(default=0)
    drop = models.BigIntegerField(null=True)

    def __str__(self) -> str:
        return f"the day opened at record {self.position}"

    @property
    def win(self) -> int | None:
        """None until the closer and the drop are both counted."""
        if self.closer is None or self.drop is None:
            return None
        return self.closer + self.credits + self.drop - self.opener - self.fills

    def tray(self, count: str) -> dict[int, int]:
        stored = self.opening_tray if count == "opener" else self.closing_tray
        return {int(cents): height for cents, height in (stored or {}).items()}


class DayEntry(ReadModel):
    """A record of something other than play, filed under the day that it concerns."""

    pk = models.CompositePrimaryKey("stream", "position")
    position = models.PositiveBigIntegerField()
    day = models.PositiveBigIntegerField()
    at = models.DateTimeField()
    dealer = models.CharField(max_length=40, blank=True)  # at the table, once it was made
    buy_in = models.BigIntegerField(default=0)  # unless since voided

    class Meta:
        indexes = [
            models.Index(fields=["stream", "day"], name="entries_by_day"),
            models.Index(fields=["stream", "at"], name="entries_by_time"),
        ]

    def __str__(self) -> str:
        return f"record {self.position}"


class Status(models.TextChoices):
    WAITING = "waiting"
    APPROVED = "approved"
    VOID = "void"


class Approvable(ReadModel):
    number = models.PositiveIntegerField()
    at = models.DateTimeField()
    requester = models.CharField(max_length=40)
    approver = models.CharField(max_length=40, blank=True)
    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING)

    class Meta:
        abstract = True
        indexes = [
            models.Index(
                fields=["stream"], condition=models.Q(status="waiting"), name="%(class)s_waiting"
            )
        ]


class Slip(Approvable):
    pk = models.CompositePrimaryKey("stream", "number")
    day = models.PositiveBigIntegerField()
    kind = models.CharField(max_length=6)
    chips = models.JSONField()
    voided_by = models.CharField(max_length=40, blank=True)
    reason = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"{self.kind.capitalize()} slip {self.number}"

    @property
    def tray(self) -> dict[int, int]:
        return {int(cents): height for cents, height in self.chips.items()}

    @property
    def cents(self) -> int:
        return tray_total(self.tray)


class Request(Approvable):
    """A ruling or a void that waits for a supervisor."""

    pk = models.CompositePrimaryKey("stream", "number")
    round = models.PositiveBigIntegerField()
    round_name = models.CharField(max_length=200)
    asked = models.TextField()  # the event, as JSON

    def __str__(self) -> str:
        return f"Request {self.number}"


class Tally(ReadModel):
    """One dealer's totals for a table's day, or for an hour of play outside any."""

    pk = models.CompositePrimaryKey("stream", "day", "since", "dealer")
    day = models.PositiveBigIntegerField()
    since = models.DateTimeField(db_index=True)
    dealer = models.CharField(max_length=40, blank=True)
    rounds = models.BigIntegerField()
    seconds = models.BigIntegerField()
    bets = models.BigIntegerField()
    win = models.BigIntegerField()
    buy_ins = models.BigIntegerField()

    def __str__(self) -> str:
        return f"{self.rounds} rounds"


class Rating(ReadModel):
    """A rated player's totals for an hour with one dealer."""

    THEORETICAL_SCALE = 1_000_000

    pk = models.CompositePrimaryKey("stream", "since", "player", "dealer")
    dealer = models.CharField(max_length=40, blank=True)
    player = models.CharField(max_length=200, db_index=True)
    since = models.DateTimeField(db_index=True)
    rounds = models.BigIntegerField()
    seconds = models.BigIntegerField()
    bets = models.BigIntegerField()
    win = models.BigIntegerField()  # the house's
    theoretical = models.BigIntegerField()  # in millionths of a cent, so that sums stay exact
    seats = models.BigIntegerField()
    observed = models.BigIntegerField()  # seats whose payment was

    def __str__(self) -> str:
        return f"player {self.player}"
