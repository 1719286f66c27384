"""An instructor's classes."""

from collections.abc import Iterable

from django import forms
from django.db.models import Count
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.safestring import SafeString, mark_safe

from casino.staff.access import StaffRequest, role_required
from casino.staff.roles import Role
from tables.views.downloads import csv_download
from training.drills.mastery import Standing
from training.drills.skills import SKILLS
from training.models import SchoolClass
from training.services.reports import answer_rows, class_assignments, class_standings

_BANDS = ((95, "sure"), (85, "sound"), (70, "shaky"), (0, "failing"))


class ClassForm(forms.ModelForm[SchoolClass]):
    class Meta:
        model = SchoolClass
        fields = ["name", "members"]
        widgets = {"members": forms.CheckboxSelectMultiple}


@role_required(Role.INSTRUCTOR)
def classes(request: StaffRequest) -> HttpResponse:
    found = SchoolClass.objects.select_related("instructor").annotate(size=Count("members"))
    return render(request, "training/classes.html", {"classes": found.order_by("name")})


@role_required(Role.INSTRUCTOR)
def edit_class(request: StaffRequest, pk: int | None = None) -> HttpResponse:
    school_class = (
        get_object_or_404(SchoolClass, pk=pk) if pk else SchoolClass(instructor=request.user)
    )
    form = ClassForm(request.POST or None, instance=school_class, label_suffix="")
    if form.is_valid():
        return redirect(form.save())
    context = {"form": form, "title": "Edit the class" if pk else "New class", "verb": "Save"}
    return render(request, "form.html", context)


@role_required(Role.INSTRUCTOR)
def class_page(request: StaffRequest, pk: int) -> HttpResponse:
    school_class = get_object_or_404(SchoolClass, pk=pk)
    standings = class_standings(school_class)
    members = school_class.members.all()
    context = {
        "class": school_class,
        "skills": SKILLS.values(),
        "rows": [(m, _heat([standings.get((m.pk, skill)) for skill in SKILLS])) for m in members],
        "assignments": class_assignments(school_class),
    }
    return render(request, "training/class.html", context)


@role_required(Role.INSTRUCTOR)
def export(request: StaffRequest, pk: int) -> StreamingHttpResponse:
    batches = answer_rows(get_object_or_404(SchoolClass, pk=pk))
    return csv_download(request, f"class-{pk}-answers.csv", batches)


def _heat(row: Iterable[Standing | None]) -> SafeString:
    """Built here from numbers alone, because a template is too slow for 3,000 cells."""
    cells = []
    for standing in row:
        if standing is None:
            cells.append("<td>–</td>")
            continue
        percent = round(standing.accuracy * 100)
        band = next(name for least, name in _BANDS if percent >= least)
        pace = f"<small>{standing.millis / 1000:.0f} s</small>"
        cells.append(
            f'<td class="{band}" title="{standing.answered:d} answers">{percent}%{pace}</td>'
        )
    return mark_safe("".join(cells))
