"""Upload a run-down sheet or a round file, and read its audit."""

import gzip
from io import BytesIO
from pathlib import PurePath

from django import forms
from django.core.validators import FileExtensionValidator
from django.http import FileResponse, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render

from casino.staff import activity
from casino.staff.access import StaffRequest, role_required
from casino.staff.roles import Role
from tables.engine.presets import PRESETS
from tables.models import RulesVersion, Upload
from tables.services import uploads

auditors = role_required(Role.AUDITOR)
_UPLOADS = Upload.objects.select_related("owner", "stored_as").defer("content", "report")


class UploadForm(forms.Form):
    file = forms.FileField(
        max_length=255,
        validators=[FileExtensionValidator(["csv", "tsv", "txt", "xlsx", "jsonl"])],
        help_text="A run-down sheet as CSV or .xlsx, or a round file. Up to 50 MB.",
    )
    rules = forms.ChoiceField(label="Dealt under", help_text="A round file's own rules come first.")

    def __init__(self, request: StaffRequest) -> None:
        super().__init__(request.POST or None, request.FILES or None, label_suffix="")
        versions = RulesVersion.objects.select_related("house_rules")
        self.published = {str(v.pk): v for v in versions.order_by("house_rules__name", "-number")}
        self.fields["rules"].choices = {  # type: ignore[attr-defined]
            "": "Choose the rules",
            "Published": {key: str(version) for key, version in self.published.items()},
            "Presets": {name: preset.title for name, preset in PRESETS.items()},
        }


@auditors
def upload_list(request: StaffRequest) -> HttpResponse:
    if (form := UploadForm(request)).is_valid():
        file, chosen = form.cleaned_data["file"], form.cleaned_data["rules"]
        version = form.published.get(chosen)
        title, rules = (str(version), version.rules) if version else PRESETS[chosen]
        return redirect(uploads.receive(request.user, file.name, file.read(), title, rules))
    recent = _UPLOADS.defer("outcome").order_by("-pk")[:50]
    return render(request, "tables/uploads.html", {"form": form, "uploads": recent})


@auditors
def upload(request: StaffRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(_UPLOADS, pk=pk)
    if request.method == "POST":
        uploads.store(request.user, found)
        return redirect(found)
    context = {"upload": found, "outcome": uploads.outcome_of(found)}
    return render(request, "tables/upload.html", context)


@auditors
def upload_report(request: StaffRequest, pk: int) -> HttpResponseBase:
    found = get_object_or_404(_UPLOADS.exclude(report=b""), pk=pk)
    name = f"{PurePath(found.file_name).stem}-audit.csv"
    activity.record(request.user, f"Downloaded the audit of {found}.")
    report = gzip.GzipFile(fileobj=BytesIO(found.report))
    return FileResponse(
        report, as_attachment=True, filename=name, content_type="text/csv; charset=utf-8"
    )
