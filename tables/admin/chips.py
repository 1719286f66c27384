from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest

from casino.staff.access import RoleAdmin
from casino.staff.roles import Role
from tables.fields import DollarsField
from tables.models import ChipSet, Denomination


class DenominationForm(forms.ModelForm[Denomination]):
    cents = DollarsField(label="Value")


class DenominationInline(RoleAdmin, admin.TabularInline[Denomination, ChipSet]):
    editors = (Role.PIT_BOSS,)
    model = Denomination
    form = DenominationForm
    min_num = 2
    extra = 0

    def get_formset(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> Any:
        return super().get_formset(request, obj, validate_min=True, **kwargs)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_change_permission(request)


@admin.register(ChipSet)
class ChipSetAdmin(RoleAdmin, admin.ModelAdmin[ChipSet]):
    editors = (Role.PIT_BOSS,)
    inlines = (DenominationInline,)
