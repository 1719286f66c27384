"""Long work for a worker. The rows are the real queue, so a lost message loses nothing."""

from datetime import timedelta
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from tables.models.imports import Import

ABANDONED_AFTER = timedelta(minutes=30)


class Job(models.Model):
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        abstract = True

    @classmethod
    def waiting(cls) -> models.QuerySet[Self]:
        untaken = Q(started_at=None) | Q(started_at__lt=timezone.now() - ABANDONED_AFTER)
        return cls._default_manager.filter(untaken, finished_at=None)

    @classmethod
    def claim(cls, pk: int) -> Self | None:
        """None if another worker has it, or has done it."""
        taken = cls.waiting().filter(pk=pk).update(started_at=timezone.now())
        return cls._default_manager.get(pk=pk) if taken else None

    def release(self) -> None:
        """Let the next sweep try again."""
        type(self)._default_manager.filter(pk=self.pk).update(started_at=None)


class Verification(models.Model):
    started_at = models.DateTimeField(default=timezone.now)
    rebuilds = models.BooleanField(default=False)  # each stream, in place of comparing it

    def __str__(self) -> str:
        return f"Verification {self.pk}"


class StreamCheck(Job):
    verification = models.ForeignKey(Verification, models.CASCADE, related_name="checks")
    stream = models.CharField(max_length=100)  # by name, since its row may have been dropped
    records = models.PositiveBigIntegerField(default=0)
    pinned = models.PositiveBigIntegerField(default=0)
    faults = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"The check of {self.stream}"


class Upload(Job):
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    uploaded_at = models.DateTimeField(default=timezone.now)
    file_name = models.CharField(max_length=255)
    content = models.BinaryField()
    rules_name = models.CharField(max_length=120)
    options = models.JSONField()
    rounds_read = models.PositiveIntegerField(default=0)
    percent = models.PositiveSmallIntegerField(default=0)
    outcome = models.JSONField(null=True)
    report = models.BinaryField(default=b"")  # CSV, gzipped
    to_store = models.BooleanField(default=False)
    stored_as = models.ForeignKey(Import, models.PROTECT, null=True, related_name="+")

    def __str__(self) -> str:
        return self.file_name

    def get_absolute_url(self) -> str:
        return reverse("tables:upload", args=[self.pk])
