from django.contrib import admin
from django.template.loader import render_to_string

from casino.staff.access import RoleAdmin
from casino.staff.roles import Role
from tables.engine.wording import describe
from tables.models import RulesVersion


@admin.register(RulesVersion)
class RulesVersionAdmin(RoleAdmin, admin.ModelAdmin[RulesVersion]):
    viewers = (Role.PIT_BOSS, Role.AUDITOR)
    list_display = ("__str__", "published_by", "published_at", "reason", "links")
    list_filter = ("house_rules",)
    list_select_related = ("house_rules", "author")
    fields = ("published_by", "published_at", "reason", "links", "rules")

    @admin.display
    def published_by(self, version: RulesVersion) -> str:
        return str(version.author)  # not a link, which only an administrator could follow

    @admin.display(description="open")
    def links(self, version: RulesVersion) -> str:
        return render_to_string("admin/tables/rulesversion/links.html", {"version": version})

    @admin.display
    def rules(self, version: RulesVersion) -> str:
        return render_to_string("tables/rules.html", {"rules": describe(version.rules)})
