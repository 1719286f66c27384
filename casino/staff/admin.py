from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import BaseUserCreationForm
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest

from casino.staff.access import RoleAdmin
from casino.staff.models import Token, User
from casino.staff.roles import STAFF, Role

ROLE_FIELDS = tuple(role.value for role in STAFF)

admin.site.unregister(Group)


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

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).filter(is_device=False)

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> tuple[str, ...]:
        return ("is_active", *ROLE_FIELDS) if obj == request.user else ()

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
