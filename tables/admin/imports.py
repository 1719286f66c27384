from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from casino.staff import activity
from casino.staff.access import RoleAdmin, require
from casino.staff.roles import Role
from tables.models import Alias


@admin.register(Alias)
class AliasAdmin(RoleAdmin, admin.ModelAdmin[Alias]):
    editors = (Role.AUDITOR,)
    fields = list_display = ("label", "member_of_staff")
    readonly_fields = ("label",)
    list_select_related = ("member_of_staff",)
    search_fields = ("label",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Alias]:
        return super().get_queryset(request).filter(kind=Alias.Kind.STAFF)

    def save_model(self, request: HttpRequest, obj: Alias, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        linked = obj.member_of_staff.username if obj.member_of_staff else "nobody"
        activity.record(require(request.user, *self.editors), f"Linked {obj.label} to {linked}.")

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        # Or a former dealer could unlink their own rounds, and then review them.
        own = obj is not None and obj.member_of_staff == request.user
        return super().has_change_permission(request, obj) and not own

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
