"""Set practice or a table test, and follow it."""

from datetime import date, timedelta
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from casino.staff.access import StaffRequest, role_required
from casino.staff.models import User
from casino.staff.roles import Role
from training.drills.skills import SKILLS, skills_at
from training.models import Assignment, SchoolClass
from training.services.certification import certifications
from training.services.school import efforts_on, set_work, withdraw


class WorkForm(forms.ModelForm[Assignment]):
    due = forms.DateField(
        widget=forms.DateInput({"type": "date"}),
        initial=lambda: timezone.localdate() + timedelta(days=7),
    )

    def clean_due(self) -> date:
        due: date = self.cleaned_data["due"]
        if due < timezone.localdate():
            raise forms.ValidationError("That day has passed.")
        return due


class PracticeForm(WorkForm):
    skill = forms.ChoiceField(
        choices={"": "Mixed, weakest first"} | {name: s.title for name, s in SKILLS.items()},
        required=False,
    )

    class Meta:
        model = Assignment
        fields = ["table", "skill", "questions", "due"]

    def clean(self) -> None:
        table, skill = self.cleaned_data.get("table"), self.cleaned_data.get("skill")
        if (
            table
            and skill
            and skill not in skills_at(table.house_rules.current().rules, table.chips())
        ):
            self.add_error("skill", f"That doesn't come up under the rules at {table}.")


class TableTestForm(WorkForm):
    class Meta:
        model = Assignment
        fields = ["table", "questions", "minutes", "pass_mark", "due"]


_KINDS: dict[str, tuple[str, type[WorkForm]]] = {
    "practice": ("practice", PracticeForm),
    "test": ("a table test", TableTestForm),
}


@role_required(Role.INSTRUCTOR)
def set_for_class(request: StaffRequest, pk: int, kind: str) -> HttpResponse:
    school_class = get_object_or_404(SchoolClass, pk=pk)
    form = _form(request, kind)
    form.instance.school_class = school_class
    return _set(request, form, f"Set {_KINDS[kind][0]} for {school_class}")


@role_required(Role.PIT_BOSS)
def set_for_dealers(request: StaffRequest, pk: int, kind: str) -> HttpResponse:
    game = next((c for c in certifications() if c.version.house_rules_id == pk), None)
    if game is None:
        raise Http404
    form = _form(request, kind, table=game.tables[0])
    form.fields["table"] = forms.ModelChoiceField(
        game.version.house_rules.tables.filter(in_use=True)
    )
    form.fields["dealers"] = forms.ModelMultipleChoiceField(
        User.objects.filter(is_dealer=True, is_active=True),
        initial=game.lacking,
        widget=forms.CheckboxSelectMultiple,
        help_text="Those without a pass under today's rules are ticked.",
    )
    return _set(request, form, f"Assign {_KINDS[kind][0]}: {game.version.house_rules}")


@role_required(Role.INSTRUCTOR, Role.PIT_BOSS)
def assignment_page(request: StaffRequest, pk: int) -> HttpResponse:
    assignments = Assignment.objects.select_related("table", "school_class", "set_by")
    if not request.user.is_instructor:
        assignments = assignments.filter(school_class=None)
    assignment = get_object_or_404(assignments, pk=pk)
    context = {"assignment": assignment, "efforts": efforts_on(assignment)}
    return render(request, "training/assignment.html", context)


@role_required(Role.INSTRUCTOR, Role.PIT_BOSS)
@require_POST
def withdraw_work(request: StaffRequest, pk: int) -> HttpResponse:
    assignment = get_object_or_404(Assignment, pk=pk)
    withdraw(request.user, assignment)
    messages.success(request, f"Withdrawn: {assignment}. Its answers and results are kept.")
    return redirect(assignment.school_class or "training:certification")


def _form(request: StaffRequest, kind: str, **initial: Any) -> WorkForm:
    if kind not in _KINDS:
        raise Http404
    initial |= {"minutes": 15, "pass_mark": 90}
    return _KINDS[kind][1](request.POST or None, initial=initial, label_suffix="")


def _set(request: StaffRequest, form: WorkForm, title: str) -> HttpResponse:
    if form.is_valid():
        set_work(request.user, form.instance, form.cleaned_data.get("dealers", ()))
        return redirect(form.instance)
    return render(request, "form.html", {"form": form, "title": title, "verb": "Assign"})
