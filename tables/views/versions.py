"""A published version of the rules: beside another, as the table's sign, and as a payout card."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.defaultfilters import date
from django.utils.timezone import localtime

from casino.staff.access import StaffRequest, role_required
from casino.staff.roles import STAFF, Role
from tables.engine.notices import card_rows, side_bet_pays, sign_lines
from tables.engine.wording import compare, describe
from tables.models import RulesVersion
from tables.odds.edge import house_edge
from tables.services.consequences import edges_side_by_side

_VERSIONS = RulesVersion.objects.select_related("house_rules", "author")


class OtherVersion(forms.Form):
    other = forms.ModelChoiceField(
        _VERSIONS.order_by("house_rules__name", "-number"), label="Compare with", empty_label=None
    )


@role_required(Role.PIT_BOSS, Role.AUDITOR)
def comparison(request: StaffRequest, pk: int) -> HttpResponse:
    version = get_object_or_404(_VERSIONS, pk=pk)
    choice = OtherVersion(request.GET)
    if choice.is_valid():
        other = choice.cleaned_data["other"]
    else:
        other = version.house_rules.versions.get(number=max(version.number - 1, 1))
    context = {
        "versions": (other, version),
        "form": OtherVersion(initial={"other": other}, label_suffix=""),
        "edges": edges_side_by_side(house_edge(other.rules), house_edge(version.rules)),
        "rows": sorted(compare(other.rules, version.rules), key=lambda row: row[1] == row[2]),
    }
    return render(request, "tables/comparison.html", context)


@role_required(*STAFF)
def sign(request: StaffRequest, pk: int) -> HttpResponse:
    version = get_object_or_404(_VERSIONS, pk=pk)
    rules = version.rules
    context = {
        "rules": rules,
        "lines": sign_lines(rules),
        "side_bets": side_bet_pays(rules),
        "replaced": version != version.house_rules.current(),
        "caption": f"{version}, published {date(localtime(version.published_at), 'j M Y')}",
    }
    return render(request, "tables/sign.html", context)


@role_required(*STAFF)
def payout_card(request: StaffRequest, pk: int) -> HttpResponse:
    version = get_object_or_404(_VERSIONS, pk=pk)
    context = {
        "version": version,
        "rows": card_rows(version.rules),
        "rules": describe(version.rules),
    }
    return render(request, "tables/payout_card.html", context)
