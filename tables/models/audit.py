"""Read models for the auditor: seats to search, verdicts, corrections and coverage."""

from django.db import models
from django.db.models import Q

from tables.models.read import ReadModel, RoundFinding


class SeatResult(ReadModel):
    pk = models.CompositePrimaryKey("stream", "position", "number")
    position = models.PositiveBigIntegerField()
    number = models.PositiveSmallIntegerField()
    at = models.DateTimeField()
    player = models.CharField(max_length=200, null=True)  # noqa: DJ001 - kept out of the index
    bet = models.BigIntegerField()
    owed = models.BigIntegerField(null=True)
    paid = models.BigIntegerField(null=True)
    paid_over = models.BigIntegerField()
    # Without their signs, and only where they are news, so that a search by amount stays small.
    owed_unlike_bet = models.BigIntegerField(null=True)
    paid_unlike_owed = models.BigIntegerField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["bet", "at"], name="seats_by_bet"),
            *(
                models.Index(
                    fields=[name, "at"],
                    condition=Q(**{f"{name}__isnull": False}),
                    name=f"seats_by_{name}",
                )
                for name in ("player", "owed_unlike_bet", "paid_unlike_owed")
            ),
        ]

    def __str__(self) -> str:
        return f"Seat {self.number}"


class Review(ReadModel):
    """One verdict on a finding. The latest is the finding's status."""

    pk = models.CompositePrimaryKey("stream", "round", "position")
    round = models.PositiveBigIntegerField()
    position = models.PositiveBigIntegerField()
    finding = models.PositiveSmallIntegerField()
    status = models.CharField(max_length=10, choices=RoundFinding.Status)
    at = models.DateTimeField()
    actor = models.CharField(max_length=40)
    reason = models.TextField()

    def __str__(self) -> str:
        return self.status


class Amended(ReadModel):
    """A correction or a strike."""

    pk = models.CompositePrimaryKey("stream", "position")
    position = models.PositiveBigIntegerField()
    round = models.PositiveBigIntegerField()
    at = models.DateTimeField(db_index=True)
    kind = models.CharField(max_length=12)
    dealer = models.CharField(max_length=40, blank=True)
    approver = models.CharField(max_length=40, blank=True)

    def __str__(self) -> str:
        return self.kind


class Coverage(ReadModel):
    """How many of a dealer's seats in an hour had their payment observed."""

    pk = models.CompositePrimaryKey("stream", "since", "table", "dealer")
    since = models.DateTimeField(db_index=True)
    table = models.CharField(max_length=200, blank=True)
    dealer = models.CharField(max_length=40, blank=True)
    seats = models.BigIntegerField()
    observed = models.BigIntegerField()

    def __str__(self) -> str:
        return f"{self.observed} of {self.seats} seats"
