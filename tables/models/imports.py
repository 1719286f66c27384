"""What is known about an import but kept out of the log, where a name could never be erased."""

from django.conf import settings
from django.db import models

from tables.models.log import Stream


class Import(models.Model):
    stream = models.OneToOneField(Stream, models.PROTECT, primary_key=True, related_name="source")
    file_name = models.CharField(max_length=255)
    imported_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.file_name


class Alias(models.Model):
    """A person as an imported file labels them. The log holds this row's id instead."""

    class Kind(models.TextChoices):
        STAFF = "staff", "Dealer or supervisor"
        PLAYER = "player"

    kind = models.CharField(max_length=6, choices=Kind)
    label = models.CharField(max_length=200)
    member_of_staff = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="aliases",
        limit_choices_to={"is_device": False},
    )

    class Meta:
        verbose_name = "imported name"
        constraints = [models.UniqueConstraint(fields=["kind", "label"], name="one_alias_a_label")]

    def __str__(self) -> str:
        return f"{self.member_of_staff} ({self.label})" if self.member_of_staff else self.label

    @property
    def log_id(self) -> str:
        return f"alias:{self.pk}"
