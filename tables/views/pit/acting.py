"""A form that does one thing at a table, and the page around it."""

from collections.abc import Callable
from hashlib import sha256
from typing import Any, ClassVar
from uuid import uuid7

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render

from casino.staff.access import StaffRequest, role_required
from casino.staff.roles import Role
from tables.engine.felt import ImpossibleRound
from tables.engine.live import Refused
from tables.models import Table
from tables.services.acts import Act
from tables.services.queries import table_called
from tables.store.appending import Appended, Stale

REFUSALS = (Refused, Stale, ImpossibleRound)


def table_or_404(name: str) -> Table:
    if table := table_called(name):
        return table
    raise Http404


def sentence(refusal: Exception) -> str:
    words = str(refusal)
    return words[0].upper() + words[1:].removesuffix(".") + "."


class ActForm(forms.Form):
    roles: ClassVar[tuple[Role, ...]] = (Role.PIT_BOSS,)
    page = "tables/pit/act.html"
    title: str
    about = ""
    verb = "Record"
    done = ""

    key = forms.CharField(widget=forms.HiddenInput, initial=uuid7, required=False)

    def __init__(self, request: StaffRequest, table: Table, **subject: Any) -> None:
        super().__init__(request.POST if request.method == "POST" else None, label_suffix="")
        self.user, self.query, self.table = request.user, request.GET, table
        self.prepare(**subject)

    def prepare(self, **subject: Any) -> None:
        """Look up what the address names, and fit the fields to it."""

    def perform(self, act: Act, /, **cleaned: Any) -> Appended:
        raise NotImplementedError

    def back(self) -> str:
        return self.table.get_absolute_url()

    def submit(self) -> Appended | None:
        if not self.is_valid():
            return None
        key = self.cleaned_data.pop("key") or uuid7()
        # A double click is one act. Going back and changing the form makes another.
        same = sha256(repr((key, type(self), self.cleaned_data)).encode()).hexdigest()[:32]
        try:
            return self.perform(Act(self.table, self.user, same), **self.cleaned_data)
        except (*REFUSALS, PermissionDenied) as refusal:
            self.add_error(None, sentence(refusal))
            return None

    @classmethod
    def as_view(cls) -> Callable[..., HttpResponseBase]:
        @role_required(*cls.roles)
        def view(request: StaffRequest, /, name: str, **subject: Any) -> HttpResponse:
            form = cls(request, table_or_404(name), **subject)
            if not (appended := form.submit()):
                return render(request, form.page, {"form": form, "table": form.table})
            if not appended.new:
                messages.info(request, "That was recorded already, so nothing was added.")
            elif form.done:
                messages.success(request, form.done)
            return redirect(form.back())

        return view
