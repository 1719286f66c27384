"""The state of the seals, and the downloads that let an outsider check them."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import FileResponse, Http404, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from casino.staff.access import StaffRequest, role_required
from casino.staff.roles import Role
from tables.ledger.checkpoints import BadCheckpoint, as_pem
from tables.models import Table, Verification
from tables.services.exporting import Export
from tables.services.seals import standing
from tables.services.verifying import result_of, start_verification
from tables.store import checkpoints
from tables.views.downloads import attached

auditors = role_required(Role.AUDITOR)


class ExportForm(forms.Form):
    table = forms.ModelChoiceField(
        Table.objects, to_field_name="name", empty_label="The whole log", required=False
    )


@auditors
def seals(request: StaffRequest) -> HttpResponse:
    context: dict[str, Any] = {"form": ExportForm(label_suffix="")}
    try:
        context["standing"] = standing()
    except BadCheckpoint as error:
        context["untrusted"] = error
    for run in Verification.objects.filter(rebuilds=False).order_by("-pk")[:2]:
        verdict, waiting = result_of(run)
        # While one runs, the one before it is still the last result.
        context.setdefault(
            "running" if waiting else "result", (run, verdict, len(waiting) + verdict.streams)
        )
    return render(request, "tables/seals.html", context)


@auditors
@require_POST
def verify_now(request: StaffRequest) -> HttpResponse:
    start_verification()
    return redirect("tables:seals")


@auditors
def export(request: StaffRequest) -> HttpResponseBase:
    if not (form := ExportForm(request.GET)).is_valid():
        raise Http404
    table = form.cleaned_data["table"]
    try:
        lines = Export(table, request.user)
    except BadCheckpoint:
        messages.error(request, "Nothing can be exported until the checkpoint is put right.")
        return redirect("tables:seals")
    name = f"{table or 'pitbook'}-{timezone.localtime():%Y%m%d-%H%M}.jsonl"
    return StreamingHttpResponse(iter(lines), "application/jsonl", headers=attached(name))


@auditors
def public_key(request: StaffRequest) -> HttpResponse:
    pem = as_pem(checkpoints.signing_key().public_key())
    return HttpResponse(pem, "application/x-pem-file", headers=attached("pitbook-key.pem"))


@auditors
def checkpoint(request: StaffRequest) -> HttpResponseBase:
    if not (path := checkpoints.latest_path()).exists():
        raise Http404
    name = f"checkpoint-{timezone.localtime():%Y%m%d-%H%M}.json"
    return FileResponse(path.open("rb"), as_attachment=True, filename=name)
