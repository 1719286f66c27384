from typing import Any

from axes.utils import reset
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import BaseUserCreationForm
from django.contrib.auth.models import Group
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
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
    list_display = (
        "username",
        "full_name",
        "role_names",
        "is_active",
        "has_second_factor",
        "last_login",
    )
    list_filter = ("is_active", *ROLE_FIELDS)
    search_fields = ("username", "full_name")
    filter_horizontal = ()
    actions = ("unlock", "remove_second_factor")

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        confirmed = Exists(TOTPDevice.objects.filter(user=OuterRef("pk"), confirmed=True))
        return (
            super().get_queryset(request).filter(is_device=False).annotate(second_factor=confirmed)
        )

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> tuple[str, ...]:
        return ("is_active", *ROLE_FIELDS) if obj == request.user else ()

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        before = User.objects.filter(pk=obj.pk).first()
        super().save_model(request, obj, form, change)
        if before is None:
            _record(request, f"Added {self._summary(obj)}.")
        elif (was := self._summary(before)) != (now := self._summary(obj)):
            _record(request, f"Changed {was} to {now}.")

    def user_change_password(
        self, request: HttpRequest, id: str, form_url: str = ""
    ) -> HttpResponse:
        if self.get_object(request, id) == request.user:
            return redirect("password")  # which asks for the old one
        return super().user_change_password(request, id, form_url)

    def log_change(self, request: HttpRequest, obj: User, message: Any) -> Any:
        # Django's page for setting a password saves past `save_model`.
        if (
            request.resolver_match
            and request.resolver_match.url_name == "auth_user_password_change"
        ):
            _record(request, f"Set the password of {obj.username}.")
            self._unlock(obj)
        return super().log_change(request, obj, message)

    @admin.action(description="Unlock sign-in", permissions=["change"])
    def unlock(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            if self._unlock(user):
                _record(request, f"Unlocked {user.username}.")
            self.message_user(request, f"{user.username} can try to sign in.")

    @admin.action(description="Remove the second factor", permissions=["change"])
    def remove_second_factor(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            if user == request.user:
                self.message_user(request, "Click your name to turn off your own.", "warning")
            elif TOTPDevice.objects.filter(user=user, confirmed=True).delete()[0]:
                _record(request, done := f"Removed the second factor of {user.username}.")
                self.message_user(request, done)
            else:
                self.message_user(request, f"{user.username} has no second factor.", "warning")

    def _unlock(self, user: User) -> bool:
        for device in TOTPDevice.objects.filter(user=user):
            device.throttle_reset()
        return bool(reset(username=user.username))

    @admin.display(boolean=True, description="second factor")
    def has_second_factor(self, user: Any) -> bool:
        return bool(user.second_factor)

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
    list_display = ("what", "who", "at")
    list_display_links = None
    search_fields = ("who", "what")

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "Activity"})


def _record(request: HttpRequest, what: str) -> None:
    activity.record(require(request.user, Role.ADMINISTRATOR), what)
