from typing import Any

from axes.utils import reset
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import BaseUserCreationForm
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest
from django_otp.plugins.otp_totp import admin as _totp_admin  # noqa: F401 - so it can be removed
from django_otp.plugins.otp_totp.models import TOTPDevice

from casino.staff import activity
from casino.staff.access import RoleAdmin, require
from casino.staff.models import Activity, Token, User
from casino.staff.roles import STAFF, Role

ROLE_FIELDS = tuple(role.value for role in STAFF)

admin.site.unregister([Group, TOTPDevice])


@admin.register(User)
class StaffAdmin(RoleAdmin, UserAdmin[User]):
    editors = (Role.ADMINISTRATOR,)
    add_form = BaseUserCreationForm
    add_form_template = None
    add_fieldsets = (
        (None, {"fields": ("username", "full_name", "password1", "password2")}),
        ("Roles", {"fields": ROLE_FIELDS}),
    )
    fieldsets = (
        (None, {"fields": ("username", "full_name", "password", "is_active")}),
        ("Roles", {"fields": ROLE_FIELDS}),
    )
    list_display = ("username", "full_name", "role_names", "is_active", "last_login")
    list_filter = ("is_active", *ROLE_FIELDS)
    search_fields = ("username", "full_name")
    filter_horizontal = ()
    actions = ("unlock", "remove_second_factor")

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).filter(is_device=False)

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> tuple[str, ...]:
        return ("is_active", *ROLE_FIELDS) if obj == request.user else ()

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        before = User.objects.filter(pk=obj.pk).first()
        super().save_model(request, obj, form, change)
        if before is None:
            _record(request, f"Added {self._summary(obj)}.")
        elif (was := self._summary(before)) != (now := self._summary(obj)):
            _record(request, f"Changed {was} to {now}.")

    def log_change(self, request: HttpRequest, obj: User, message: Any) -> Any:
        # Django's page for setting a password saves past `save_model`.
        if (
            request.resolver_match
            and request.resolver_match.url_name == "auth_user_password_change"
        ):
            _record(request, f"Set the password of {obj.username}.")
        return super().log_change(request, obj, message)

    @admin.action(description="Unlock sign-in", permissions=["change"])
    def unlock(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            reset(username=user.username.casefold())
            _record(request, f"Unlocked {user.username}.")

    @admin.action(description="Remove the second factor", permissions=["change"])
    def remove_second_factor(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            if TOTPDevice.objects.filter(user=user).delete()[0]:
                _record(request, f"Removed the second factor of {user.username}.")

    def _summary(self, user: User) -> str:
        facts = (
            user.full_name,
            self.role_names(user) or "no role",
            "" if user.is_active else "disabled",
        )
        return f"{user.username} ({'; '.join(filter(None, facts))})"

    @admin.display(description="roles")
    def role_names(self, user: User) -> str:
        return ", ".join(role.label.lower() for role in STAFF if getattr(user, role))


@admin.register(Token)
class TokenAdmin(RoleAdmin, admin.ModelAdmin[Token]):
    """Deleting a token revokes it. `issue_token` makes them."""

    viewers = (Role.ADMINISTRATOR,)
    list_display = ("__str__", "issued_at")
    list_select_related = ("user",)
    search_fields = ("user__username",)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_view_permission(request)

    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        for token in queryset:
            _record(request, f"Revoked token {token.pk} of {token.user.username}.")
        return super().log_deletions(request, queryset)


@admin.register(Activity)
class ActivityAdmin(RoleAdmin, admin.ModelAdmin[Activity]):
    viewers = (Role.ADMINISTRATOR, Role.AUDITOR)
    list_display = ("at", "who", "what")
    list_display_links = None
    search_fields = ("who", "what")


def _record(request: HttpRequest, what: str) -> None:
    activity.record(require(request.user, Role.ADMINISTRATOR), what)
