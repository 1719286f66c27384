from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db.models import QuerySet
from django.http import HttpRequest

from casino.staff import activity
from casino.staff.access import RoleAdmin, require
from casino.staff.models import User
from casino.staff.roles import Role
from tables.engine.money import dollars
from tables.models import Device, Table
from tables.services.queries import state_of
from tables.services.tables import add_device, save_table


class TableForm(forms.ModelForm[Table]):
    def clean(self) -> None:
        super().clean()
        retiring = self.instance.pk and not self.cleaned_data.get("in_use")
        if retiring and state_of(self.instance).table.day:
            self.add_error("in_use", "The table is open. Close it with a count first.")
        house_rules, chip_set = (self.cleaned_data.get(key) for key in ("house_rules", "chip_set"))
        if house_rules and chip_set:
            least = house_rules.current().rules.min_bet
            if min(chip_set.chips()).cents > least:
                self.add_error("chip_set", f"These chips can't make the {dollars(least)} minimum.")


@admin.register(Table)
class TableAdmin(RoleAdmin, admin.ModelAdmin[Table]):
    editors = (Role.PIT_BOSS,)
    form = TableForm
    list_display = ("name", "house_rules", "in_use")
    list_filter = ("in_use", "house_rules")
    list_select_related = ("house_rules",)
    search_fields = ("name",)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        return ("name",) if obj else ()

    def get_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        return "name", "house_rules", "chip_set", "in_use"

    def save_model(self, request: HttpRequest, obj: Table, form: Any, change: bool) -> None:
        save_table(require(request.user, *self.editors), obj)


class DeviceForm(forms.ModelForm[Device]):
    name = forms.CharField(
        max_length=150,
        validators=[UnicodeUsernameValidator()],
        help_text="Such as reader-BJ-01. Give it to issue_token to get the device a token.",
    )

    class Meta:
        model = Device
        fields = ["table"]

    def clean_name(self) -> str:
        name = User.normalize_username(self.cleaned_data["name"])
        if User.objects.filter(username__iexact=name).exists():
            raise forms.ValidationError("A device or a member of staff already has that name.")
        return str(name)


@admin.register(Device)
class DeviceAdmin(RoleAdmin, admin.ModelAdmin[Device]):
    editors = (Role.ADMINISTRATOR,)
    form = DeviceForm
    list_display = ("__str__", "table", "account__is_active")
    actions = ("retire",)
    list_select_related = ("account", "table")

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False  # its tokens are for one table

    def get_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        return ("table",) if obj else ("name", "table")

    def save_model(self, request: HttpRequest, obj: Device, form: Any, change: bool) -> None:
        add_device(obj, form.cleaned_data["name"])
        activity.record(require(request.user, *self.editors), f"Added device {obj} at {obj.table}.")

    @admin.action(description="Retire the selected devices", permissions=["add"])
    def retire(self, request: HttpRequest, devices: QuerySet[Device]) -> None:
        for device in devices:
            activity.record(require(request.user, *self.editors), f"Retired device {device}.")
        User.objects.filter(device__in=devices).update(is_active=False)
