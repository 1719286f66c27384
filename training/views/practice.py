"""Choose a table and something to practise."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from casino.staff.access import StaffRequest, role_required
from tables.engine.wording import describe
from tables.models import Table
from training.drills.skills import SKILLS, skills_at
from training.models import Assignment, Drill, Mastery
from training.services.drills import (
    LEARNER_ROLES,
    NotNow,
    missed_questions,
    start_assignment,
    start_drill,
)
from training.services.retraining import mispays_to_drill
from training.services.school import work_set_for
from training.views.drills import on_to_next_question

OPEN_MODES = (Drill.Mode.MIXED, Drill.Mode.SPRINT, Drill.Mode.MISTAKES)


class TableChoice(forms.Form):
    table = forms.ModelChoiceField(Table.objects.filter(in_use=True), to_field_name="name")


class DrillChoice(TableChoice):
    drill = forms.ChoiceField(choices=[(name, name) for name in (*OPEN_MODES, *SKILLS)])


@role_required(*LEARNER_ROLES)
def practice(request: StaffRequest) -> HttpResponse:
    tables = Table.objects.filter(in_use=True).select_related("house_rules")
    choice = TableChoice(request.GET)
    latest = request.user.drills.filter(table__in_use=True).order_by("pk").last()
    table = choice.cleaned_data["table"] if choice.is_valid() else latest and latest.table
    context: dict[str, object] = {
        "tables": tables,
        "efforts": work_set_for(request.user),
        "mispays": mispays_to_drill(request.user),
    }
    if table := table or tables.first():
        version = table.house_rules.current()
        standings = Mastery.standings(request.user.pk)
        context |= {
            "table": table,
            "version": version,
            "rules": describe(version.rules),
            "missed": missed_questions(request.user.pk, version).count(),
            "skills": [
                (name, SKILLS[name].title, standings.get(name))
                for name in skills_at(version.rules, table.chips())
            ],
        }
    return render(request, "training/practice.html", context)


@role_required(*LEARNER_ROLES)
@require_POST
def start(request: StaffRequest) -> HttpResponse:
    choice = DrillChoice(request.POST)
    if not choice.is_valid():
        return _back(request, "That table or drill is no longer on offer. Choose another.")
    table, name = choice.cleaned_data["table"], choice.cleaned_data["drill"]
    mode, skill = (Drill.Mode.SKILL, name) if name in SKILLS else (Drill.Mode(name), "")
    try:
        return on_to_next_question(request, start_drill(request.user, table, mode, skill))
    except NotNow as refusal:
        return _back(request, str(refusal))


@role_required(*LEARNER_ROLES)
@require_POST
def start_assigned(request: StaffRequest, pk: int) -> HttpResponse:
    assignment = get_object_or_404(Assignment, pk=pk)
    try:
        return on_to_next_question(request, start_assignment(request.user, assignment))
    except NotNow as refusal:
        return _back(request, str(refusal))


def _back(request: StaffRequest, reason: str) -> HttpResponse:
    messages.warning(request, reason)
    return redirect("training:practice")
