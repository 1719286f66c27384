"""A table's limits: changing them, what was posted when, and the sign that shows them."""

from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef
from django.http import HttpResponse
from django.shortcuts import render

from casino.staff.access import StaffRequest, role_required
from casino.staff.roles import STAFF, Role
from tables.engine.notices import side_bet_pays, sign_lines
from tables.engine.wording import describe
from tables.fields import DollarsField, MomentField
from tables.models import Posting
from tables.services.acts import Act
from tables.services.people import names_of
from tables.services.postings import NOTICE, announced_at, change_limits
from tables.services.queries import state_of
from tables.store.appending import Appended
from tables.views.pit.acting import ActForm, table_or_404


class ChangeLimits(ActForm):
    title = "Change the limits"
    about = "For this table only. A round in play keeps the limits that it began under."
    verb = "Post the limits"
    done = "The limits are posted."

    least = DollarsField(label="Minimum")
    most = DollarsField(label="Maximum")
    since = MomentField(label="From", required=False, help_text="Leave it empty for at once.")
    players_told = forms.BooleanField(
        label="The players have had their 30 minutes' notice", required=False
    )

    def prepare(self, **subject: Any) -> None:
        state = state_of(self.table)
        rules = state.posted_at().rules
        since = state.now + NOTICE if state.table.is_occupied(state.now) else None
        if announced_at(state):
            self.about += " This replaces any change announced for the same time or later."
        self.initial = {"least": rules.min_bet, "most": rules.max_bet, "since": since}

    def perform(self, act: Act, /, **cleaned: Any) -> Appended:
        return change_limits(act, (cleaned.pop("least"), cleaned.pop("most")), **cleaned)


class Moment(forms.Form):
    at = MomentField(label="What was posted at", required=False)


@role_required(Role.PIT_BOSS, Role.AUDITOR)
def postings(request: StaffRequest, name: str) -> HttpResponse:
    table, form = table_or_404(name), Moment(request.GET, label_suffix="")
    state = state_of(table)
    at = form.cleaned_data["at"] if form.is_valid() else None
    rows = Posting.objects.filter(stream=table.stream).order_by("-position")
    sooner = rows.filter(position__gt=OuterRef("position"), since__lte=OuterRef("since"))
    held = rows.get(position=state.in_force(at))
    page = Paginator(rows.annotate(replaced=Exists(sooner)), 100).get_page(request.GET.get("page"))
    names = names_of(row.actor for row in page)
    context = {
        "table": table,
        "form": form,
        "at": at,
        "held": held if not at or held.since <= at else None,
        "rules": describe(state.rules_at(held.position).rules),
        "page": page,
        "rows": [(row, names.get(row.actor)) for row in page],
        "now": state.now,
    }
    return render(request, "tables/pit/postings.html", context)


@role_required(*STAFF)
def sign(request: StaffRequest, name: str) -> HttpResponse:
    table = table_or_404(name)
    state = state_of(table)
    posted = state.posted_at()
    context = {
        "rules": posted.rules,
        "lines": sign_lines(posted.rules),
        "side_bets": side_bet_pays(posted.rules),
        "announced": [state.rules_at(position) for position in announced_at(state)],
        "caption": f"{table} · {posted.name}, version {posted.version}",
    }
    return render(request, "tables/sign.html", context)
