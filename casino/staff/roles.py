from django.db import models


class Role(models.TextChoices):
    """Each value is a flag on the account, so the database can rule on how they combine."""

    PIT_BOSS = "is_pit_boss", "Pit boss"
    DEALER = "is_dealer"
    INSTRUCTOR = "is_instructor"
    TRAINEE = "is_trainee"
    AUDITOR = "is_auditor"
    ADMINISTRATOR = "is_administrator"
    DEVICE = "is_device"


STAFF = tuple(role for role in Role if role is not Role.DEVICE)
