import unicodedata
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db import models
from django.db.models import Q
from django.db.models.functions import Lower

from casino.append_only import AppendOnly
from casino.staff.roles import STAFF, Role


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> User:
        # Phones capitalise the first letter of whatever is typed.
        return self.get(username__iexact=username)

    def create_user(self, username: str, password: str | None = None, **fields: Any) -> User:
        user = self.model(username=unicodedata.normalize("NFKC", username), **fields)
        user.set_password(password)
        user.save()
        return user

    def create_superuser(self, username: str, password: str | None = None, **fields: Any) -> User:
        from casino.staff import activity

        user = self.create_user(username, password, is_administrator=True, **fields)
        activity.record(None, f"Added {user.username}, as an administrator.")
        return user


class User(AbstractBaseUser):
    """A member of staff, or a device. Never deleted, since the log refers to its id."""

    username = models.CharField(
        max_length=150, unique=True, validators=[UnicodeUsernameValidator()]
    )
    full_name = models.CharField(max_length=150, blank=True)
    is_active = models.BooleanField(
        "active", default=True, help_text="Untick to end this account's access at once."
    )
    is_pit_boss = models.BooleanField(
        "pit boss", default=False, help_text="Sets up tables and publishes house rules."
    )
    is_dealer = models.BooleanField("dealer", default=False, help_text="Deals, and takes drills.")
    is_instructor = models.BooleanField(
        "instructor", default=False, help_text="Runs classes and sees trainees' work."
    )
    is_trainee = models.BooleanField("trainee", default=False, help_text="Takes drills.")
    is_auditor = models.BooleanField(
        "auditor", default=False, help_text="Replays rounds. Can't also be a pit boss or a dealer."
    )
    is_administrator = models.BooleanField(
        "administrator", default=False, help_text="Adds staff and grants roles, but not their own."
    )
    is_device = models.BooleanField(default=False, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"

    class Meta:
        verbose_name = "member of staff"
        verbose_name_plural = "staff"
        ordering = ["username"]
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="username_unique_in_any_case",
                violation_error_message="That username is taken.",
            ),
            models.CheckConstraint(
                name="auditor_holds_no_floor_role",
                condition=Q(is_auditor=False) | Q(is_pit_boss=False, is_dealer=False),
                violation_error_message="An auditor can't also be a pit boss or a dealer.",
            ),
            models.CheckConstraint(
                name="device_holds_no_staff_role",
                condition=Q(is_device=False) | Q(**{role.value: False for role in STAFF}),
            ),
        ]

    def __str__(self) -> str:
        return self.full_name or self.username

    @property
    def roles(self) -> set[Role]:
        return {role for role in Role if self.is_active and getattr(self, role)}

    def holds(self, *roles: Role) -> bool:
        """Does this account hold any of these roles?"""
        return not self.roles.isdisjoint(roles)

    @property
    def log_id(self) -> str:
        return f"staff:{self.pk}"

    @property
    def is_staff(self) -> bool:
        """Django's name for being let into the admin."""
        return self.holds(Role.PIT_BOSS, Role.AUDITOR, Role.ADMINISTRATOR)


class Token(models.Model):
    user = models.ForeignKey(User, models.PROTECT, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    issued_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name = "API token"

    def __str__(self) -> str:
        return f"Token {self.pk} of {self.user}"


class Activity(AppendOnly):
    at = models.DateTimeField("when", auto_now_add=True)
    who = models.CharField(max_length=200)
    what = models.TextField()

    class Meta:
        verbose_name = "activity entry"
        verbose_name_plural = "activity entries"

    def __str__(self) -> str:
        return self.what
