from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from casino.staff.access import RoleAdmin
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

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
