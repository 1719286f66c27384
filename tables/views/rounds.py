"""The list of rounds."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import render

from casino.staff.access import StaffRequest, role_required
from casino.staff.roles import Role
from tables.fields import MomentField
from tables.models import Round, Stream
from tables.services.queries import find_rounds, names_of

PAGE = 50


class SourceField(forms.ModelChoiceField[Stream]):
    def label_from_instance(self, stream: Stream) -> str:
        return f"Import: {stream.source}" if hasattr(stream, "source") else str(stream.table)


class RoundsFilter(forms.Form):
    stream = SourceField(
        Stream.objects.select_related("table", "source").order_by("-source", "name"),
        label="Table or import",
        empty_label="All",
        required=False,
    )
    name = forms.CharField(label="Round id", required=False, max_length=200)
    until = MomentField(label="Up to", required=False)
    flagged = forms.BooleanField(label="With findings", required=False)
    older_than = forms.RegexField(r"\A\d{1,9}-\d{1,15}\Z", required=False)

    def clean_older_than(self) -> Round | None:
        key = self.cleaned_data["older_than"]
        return Round.objects.filter(pk=tuple(key.split("-"))).first() if key else None


@role_required(Role.AUDITOR, Role.PIT_BOSS)
def rounds(request: StaffRequest) -> HttpResponse:
    form = RoundsFilter(request.GET, label_suffix="")
    found = list(find_rounds(**form.cleaned_data)[: PAGE + 1]) if form.is_valid() else []
    page = found[:PAGE]
    names = names_of(row.dealer for row in page)
    context: dict[str, Any] = {
        "form": form,
        "rounds": [(row, names.get(row.dealer, "")) for row in page],
        "older": f"{page[-1].stream_id}-{page[-1].position}" if found[PAGE:] else None,
    }
    return render(request, "tables/rounds.html", context)
