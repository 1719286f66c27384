from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.options import IS_POPUP_VAR
from django.db.models import Max, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html

from casino.staff.access import RoleAdmin, require
from casino.staff.roles import Role
from tables.admin.rules_form import PreviewForm, RulesForm, form_values, side_bet_fields
from tables.engine.presets import PRESETS
from tables.engine.rules import SIDE_BET_CATEGORIES, Rules
from tables.engine.side_bets import side_bet_title
from tables.engine.wording import GROUPS
from tables.models import HouseRules
from tables.odds.edge import ASSUMPTIONS, house_edge, player_advantages
from tables.services.consequences import consequences
from tables.services.house_rules import publish_rules

_SIDE_BET_HELP = "Payouts are odds to 1, and the best one made is paid. Leave all empty for no bet."


def _fieldsets() -> list[Any]:
    side_bet = {"description": _SIDE_BET_HELP, "classes": ["collapse"]}
    return [
        (None, {"fields": ["name"]}),
        *((title, {"fields": list(options)}) for title, options in GROUPS.items()),
        *(
            (f"Side bet: {side_bet_title(name)}", {"fields": [*side_bet_fields(name)], **side_bet})
            for name in SIDE_BET_CATEGORIES
        ),
        ("Publish", {"fields": ["reason", "based_on"]}),
    ]


@admin.register(HouseRules)
class HouseRulesAdmin(RoleAdmin, admin.ModelAdmin[HouseRules]):
    editors = (Role.PIT_BOSS,)
    form = RulesForm
    list_display = ("name", "version", "dealt_at")
    fieldsets = _fieldsets()

    def get_urls(self) -> list[URLPattern]:
        preview = self.admin_site.admin_view(self.preview)
        return [path("preview/", preview, name="tables_houserules_preview"), *super().get_urls()]

    def preview(self, request: HttpRequest) -> HttpResponse:
        """What publishing the editor's form, as it now stands, would do. Stores nothing."""
        require(request.user, *self.editors)
        form = PreviewForm(request.GET)
        context: dict[str, Any] = {"form": form, "assumptions": ASSUMPTIONS}
        if form.is_valid():
            context["consequences"] = consequences(form.cleaned_data["house_rules"], form.rules)
        return render(request, "admin/tables/houserules/consequences.html", context)

    def get_queryset(self, request: HttpRequest) -> QuerySet[HouseRules]:
        rows = super().get_queryset(request).prefetch_related("tables")
        return rows.annotate(latest=Max("versions__number"))

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        return ("name",) if obj else ()

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        title, rules = PRESETS.get(request.GET.get("preset", ""), ("", Rules()))
        return {"name": title, **form_values(rules)}

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context["presets"] = PRESETS
        if house_rules := context["original"]:
            context["versions"] = house_rules.versions.select_related("author").order_by("-number")
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: HouseRules, form: Any, change: bool) -> None:
        author = require(request.user, *self.editors)
        version = publish_rules(author, obj, form.rules, form.cleaned_data["reason"])
        if tables := self.dealt_at(obj):
            effect = f"It takes effect from the next round at {tables}."
        else:
            link = reverse("admin:tables_table_changelist")
            effect = format_html('No table deals it yet: <a href="{}">choose one</a>.', link)
        self.message_user(request, format_html("Published {}. {}", version, effect))
        for warning in player_advantages(house_edge(version.rules)):
            self.message_user(request, warning, messages.WARNING)

    def response_add(
        self, request: HttpRequest, obj: HouseRules, post_url_continue: Any = None
    ) -> HttpResponse:
        if IS_POPUP_VAR in request.POST:
            return super().response_add(request, obj, post_url_continue)
        return self.response_post_save_add(request, obj)  # `save_model` has had its say

    def response_change(self, request: HttpRequest, obj: HouseRules) -> HttpResponse:
        if IS_POPUP_VAR in request.POST:
            return super().response_change(request, obj)
        return self.response_post_save_change(request, obj)

    @admin.display(ordering="latest")
    def version(self, house_rules: Any) -> int:
        return int(house_rules.latest)

    @admin.display(description="tables")
    def dealt_at(self, house_rules: HouseRules) -> str:
        return ", ".join(table.name for table in house_rules.tables.all())
