"""The auditor's reports: mispays, corrections, exposure, and dealer-and-player pairs."""

from typing import Any

from django import forms
from django.http import HttpResponseBase

from casino.staff.access import StaffRequest, role_required
from casino.staff.roles import Role
from tables.engine.live import Refused
from tables.fields import MomentField, NameField
from tables.searching import Filters, ImportField, TableField
from tables.services.exposure import exposure
from tables.services.patterns import Scope, amendments_by, mispays_by, suspect_pairs
from tables.services.search import Search
from tables.views.reports.layout import COUNT, PERCENT, RATE, TEXT, Column, Kind, Report
from tables.views.reports.period import PeriodForm

overseers = role_required(Role.AUDITOR, Role.PIT_BOSS)

_YES_OR_NO = {True: "Yes", False: "No"}.__getitem__
_COVERAGE = (Column("Seats", "seats", COUNT), Column("Payment observed", "coverage", PERCENT))
_MISPAYS = (
    Column("Overpaid", "overpaid", charted=True),
    Column("Underpaid", "underpaid", charted=True),
    Column("Times over", "over", COUNT),
    Column("Times under", "under", COUNT),
    Column("In 1,000 observed", "per_thousand", RATE),
    Column("Put right", "recovered"),
    *_COVERAGE,
)
_AMENDMENTS = (
    Column("Corrections", "corrections", COUNT, charted=True),
    Column("Voids among them", "void", COUNT, charted=True),
    Column("Rulings", "ruling", COUNT),
    Column("Adjustments", "adjustment", COUNT),
    Column("Restatements", "restatement", COUNT),
)
_OF_A_ROUND = (
    Column("Time", "time", TEXT),
    Column("Dealer", "dealer", TEXT),
    Column("Players", "player_list", TEXT),
)
_EXPOSED = (
    Column("Bets", "bets", charted=True),
    Column("Owed", "owed", charted=True),
    Column("Paid", "paid"),
    Column("Paid over", "overpaid"),
    *_COVERAGE,
)
_PAIRS = (
    Column("Dealer and player", "name", TEXT),
    Column("Beyond chance", "accused", Kind(_YES_OR_NO, _YES_OR_NO)),
    Column("Overpayments", "over", COUNT, charted=True),
    Column("Expected", "expected", RATE, charted=True),
    Column("Underpayments", "under", COUNT),
    Column("Net to the player", "net"),
    Column("Payments observed", "observed", COUNT),
    Column("Chance", "chance", Kind("{:.2g}".format, "{:.2g}".format)),
)


class ScopeForm(PeriodForm):
    source = ImportField("None", label="Or a whole import")

    def scope(self) -> Scope:
        return Scope(*(self.cleaned_data.get(name) for name in Scope._fields))  # type: ignore[arg-type]


class MispaysForm(ScopeForm):
    by = forms.ChoiceField(
        choices={"dealer": "Dealer", "table": "Table", "mistake": "Mistake"}, initial="dealer"
    )


class CorrectionsForm(ScopeForm):
    source = None  # type: ignore[assignment]
    by = forms.ChoiceField(
        choices={"dealer": "Dealer", "approver": "Approver", "both": "Dealer and approver"},
        initial="dealer",
    )


class ExposureForm(Filters):
    table = TableField()
    shoe = NameField()
    since = MomentField(label="From")
    before = MomentField()
    source = ImportField("None: the floor", label="Import")
    by = forms.ChoiceField(choices={"player": "Player", "round": "Round"})

    def clean(self) -> None:
        given = self.cleaned_data
        if not (self.errors or given["shoe"] or (given["since"] and given["before"])):
            raise forms.ValidationError("Give a shoe, or both ends of a stretch of time.")


def _named(form: Any) -> Column:
    return Column(dict(form.fields["by"].choices)[form.cleaned_data["by"]], "name", TEXT)


@overseers
def mispays(request: StaffRequest) -> HttpResponseBase:
    note = (
        "A mispay counts even once it is put right, unless it was dismissed or restated away. "
        "One can be found only where the payment was observed."
    )
    form, report = MispaysForm(request.GET), Report("Mispays", (), note=note)
    if form.is_valid():
        report.columns = (_named(form), *_MISPAYS)
        report.rows, report.total = mispays_by(form.cleaned_data["by"], form.scope())
    return report.respond(request, form)


@overseers
def corrections(request: StaffRequest) -> HttpResponseBase:
    form, report = CorrectionsForm(request.GET), Report("Corrections", ())
    if form.is_valid():
        by = form.cleaned_data["by"]
        strikes = [Column("Strikes", "strike", COUNT)] if by == "dealer" else []
        report.columns = (_named(form), *_AMENDMENTS, *strikes)
        report.rows, report.total = amendments_by(by, form.scope())
        report.note = "By the gaming day on which each was made. A strike needs no approver."
    return report.respond(request, form)


@overseers
def exposed(request: StaffRequest) -> HttpResponseBase:
    asked = request.GET.keys() & ExposureForm.base_fields
    form, report = ExposureForm(request.GET if asked else None), Report("Exposure", ())
    report.note = "Owed and paid are the players' net. Paid leaves out what wasn't observed."
    if form.is_valid():
        given = dict(form.cleaned_data)
        by, tables = given.pop("by") or "player", given.pop("table")
        about = _OF_A_ROUND if by == "round" else ()
        report.columns = (Column(by.title(), "name", TEXT), *about, *_EXPOSED)
        try:
            report.rows, report.total = exposure(Search(tables=tables, **given), by)
        except Refused as refusal:
            form.add_error(None, str(refusal))
    return report.respond(request, form)


@overseers
def pairs(request: StaffRequest) -> HttpResponseBase:
    form, report = ScopeForm(request.GET), Report("Pairs", _PAIRS)
    if form.is_valid():
        report.rows, tested = suspect_pairs(form.scope())
        report.note = (
            f"{tested:,} pairs were tested, and those with two overpayments or more are listed. "
            "Chance is that of any of them being overpaid so often by luck. Beyond chance means "
            "0.01 or less, with mistakes that mostly go one way. It is a reason to watch the "
            "video, and proves nothing."
        )
    return report.respond(request, form)
