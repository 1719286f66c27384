"""Ask for a fill or a credit, and approve, void or print its slip."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from casino.staff.access import StaffRequest, role_required
from casino.staff.roles import Role
from tables.fields import ReasonField
from tables.models import Slip
from tables.services import slips
from tables.services.acts import Act
from tables.services.people import names_of
from tables.store.appending import Appended
from tables.views.pit.acting import ActForm, table_or_404
from tables.views.pit.day_forms import DealersForm
from tables.views.pit.trays import TrayForm


class RequestSlip(DealersForm, TrayForm):
    title = "Fill or credit"
    about = "It counts once a pit boss other than you approves it."
    verb = "Ask for approval"
    if_blank = "Enter the chips."

    kind = forms.ChoiceField(
        choices={"fill": "Fill: chips from the cage", "credit": "Credit: chips back to the cage"},
        widget=forms.RadioSelect,
    )

    def perform(self, act: Act, /, **cleaned: Any) -> Appended:
        appended = slips.request_slip(act, cleaned["kind"], cleaned["tray"])
        self.done = f"Slip {appended.state.table.slips} is waiting for approval."
        return appended


class SlipForm(ActForm):
    def prepare(self, **subject: Any) -> None:
        self.slip = get_object_or_404(Slip, pk=(self.table.stream_id, subject["number"]))
        self.about = f"{self.slip}."

    def back(self) -> str:
        return reverse("tables:slip", args=[self.table.name, self.slip.number])


class ApproveSlip(SlipForm):
    title = verb = "Approve the slip"
    done = "The slip is approved."

    def perform(self, act: Act, /, **cleaned: Any) -> Appended:
        return slips.approve_slip(act, self.slip.number)


class VoidSlip(SlipForm):
    title = verb = "Void the slip"
    done = "The slip is void, and keeps its number."

    reason = ReasonField()

    def perform(self, act: Act, /, **cleaned: Any) -> Appended:
        return slips.void_slip(act, self.slip.number, **cleaned)


@role_required(Role.PIT_BOSS, Role.AUDITOR)
def slip(request: StaffRequest, name: str, number: int) -> HttpResponse:
    table = table_or_404(name)
    found = get_object_or_404(Slip, pk=(table.stream_id, number))
    people = {"Asked for": found.requester, "Approved": found.approver, "Voided": found.voided_by}
    names = names_of(people.values())
    context = {
        "table": table,
        "slip": found,
        "chips": [(cents, n, cents * n) for cents, n in sorted(found.tray.items(), reverse=True)],
        "people": [(did, names.get(who, who)) for did, who in people.items() if who],
        "own": found.requester == request.user.log_id,
    }
    return render(request, "tables/pit/slip.html", context)
