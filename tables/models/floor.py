"""Tables, their house rules and their devices."""

from functools import cached_property

from django.conf import settings
from django.core.validators import RegexValidator
from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse

from casino.append_only import AppendOnly
from casino.staff.models import User
from tables.engine.chips import STANDARD_CHIPS, Chips
from tables.engine.rules import Rules, parse_rules
from tables.models.chips import ChipSet
from tables.models.log import Stream


class HouseRules(models.Model):
    """A named game that any number of tables deal. Its content is in its versions."""

    name = models.CharField(
        max_length=80, unique=True, help_text="What the pit calls this game, such as Main floor."
    )

    class Meta:
        verbose_name = verbose_name_plural = "house rules"
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def current(self) -> RulesVersion:
        return self.versions.latest("number")


class RulesVersion(AppendOnly):
    house_rules = models.ForeignKey(HouseRules, models.PROTECT, related_name="versions")
    number = models.PositiveIntegerField("version")
    options = models.JSONField()
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    reason = models.CharField(max_length=200, blank=True)
    published_at = models.DateTimeField("published", auto_now_add=True)

    class Meta:
        verbose_name = "published version"
        constraints = [
            models.UniqueConstraint(fields=["house_rules", "number"], name="one_version_a_number")
        ]

    def __str__(self) -> str:
        return f"{self.house_rules}, version {self.number}"

    @cached_property
    def rules(self) -> Rules:
        return parse_rules(self.options)


class Table(models.Model):
    name = models.CharField(
        max_length=40,
        unique=True,
        validators=[
            RegexValidator(
                r"\A[A-Za-z0-9][A-Za-z0-9 ._-]*\Z",
                "Use letters, digits, spaces, dots and dashes, and start with a letter or digit.",
            )
        ],
        help_text="Such as BJ-01. It goes into the log, so it can't be changed later.",
    )
    house_rules = models.ForeignKey(
        HouseRules,
        models.PROTECT,
        related_name="tables",
        help_text="The table deals their latest version, from its next round.",
    )
    chip_set = models.ForeignKey(
        ChipSet,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="tables",
        help_text="Leave empty for the usual colours: $1 white, $5 red, $25 green and so on.",
    )
    in_use = models.BooleanField(
        default=True, help_text="Untick to retire the table. Its rounds are kept."
    )
    stream = models.OneToOneField(Stream, models.PROTECT, editable=False, related_name="table")

    class Meta:
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(
                Lower("name"),
                name="table_name_unique_in_any_case",
                violation_error_message="There is already a table with that name.",
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tables:table", args=[self.name])

    @property
    def stream_name(self) -> str:
        return f"table/{self.name}"

    def has_device(self, account: User) -> bool:
        return account.is_device and account.device.table_id == self.pk

    def chips(self) -> Chips:
        return self.chip_set.chips() if self.chip_set else STANDARD_CHIPS


class Device(models.Model):
    """A card reader or smart table. It calls the API as its own account, for one table only."""

    account = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.PROTECT, editable=False, related_name="device"
    )
    table = models.ForeignKey(Table, models.PROTECT, related_name="devices")

    def __str__(self) -> str:
        return self.account.username


class Secret(models.Model):
    """A table's `FaceDown`. It stays out of the log and the admin, and can't be rebuilt."""

    stream = models.OneToOneField(Stream, models.PROTECT, primary_key=True, related_name="secret")
    text = models.TextField(default="{}")

    def __str__(self) -> str:
        return f"the face-down cards of {self.stream}"
