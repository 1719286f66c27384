"""The tables' takings, and rated players."""

from django import forms
from django.http import HttpResponseBase

from casino.staff.access import StaffRequest, role_required
from casino.staff.roles import Role
from tables.fields import NameField
from tables.models import Table
from tables.services.ratings import ratings
from tables.services.takings import takings_report
from tables.views.reports.layout import COUNT, PERCENT, TEXT, Column, Report, rows_wanted
from tables.views.reports.period import PeriodForm

GROUPINGS = {"table": "Table", "dealer": "Dealer", "shift": "Shift", "day": "Gaming day"}
_TAKINGS = (
    Column("Counted win", "counted_win", charted=True),
    Column("Drop", "drop"),
    Column("Hold", "hold", PERCENT),
    Column("Logged win", "logged_win", charted=True),
    Column("Variance", "variance"),
    Column("Fills", "fills"),
    Column("Credits", "credits"),
    Column("Buy-ins", "buy_ins"),
    Column("Bets", "bets"),
    Column("Rounds", "rounds", COUNT),
    Column("An hour", "rounds_an_hour", COUNT),
    Column("Days", "days", COUNT),
    Column("Uncounted", "uncounted", COUNT),
)
_LOGGED = {"logged_win", "buy_ins", "bets", "rounds", "rounds_an_hour"}
_RATED = (
    Column("Player", "player", TEXT),
    Column("Average bet", "average_bet"),
    Column("Rounds", "rounds", COUNT),
    Column("Minutes", "minutes", COUNT),
    Column("Actual win", "win", charted=True),
    Column("Theoretical win", "theoretical", charted=True),
)


class TakingsForm(PeriodForm):
    by = forms.ChoiceField(choices=GROUPINGS, initial="table")
    table = forms.ModelChoiceField(
        Table.objects, to_field_name="name", empty_label="All", required=False
    )


class PlayersForm(PeriodForm):
    player = NameField(label="Player id", required=False)


@role_required(Role.PIT_BOSS, Role.AUDITOR)
def takings(request: StaffRequest) -> HttpResponseBase:
    form, report = TakingsForm(request.GET), Report("Takings", ())
    if form.is_valid():
        by = form.cleaned_data["by"]
        report.rows, report.total = takings_report(**form.cleaned_data)
        named = Column(GROUPINGS[by], "name", TEXT)
        if by == "dealer":
            report.columns = (named, *(column for column in _TAKINGS if column.name in _LOGGED))
            report.note = (
                "Trays aren't counted when dealers change, so a dealer has no counted win."
            )
        else:
            report.columns = (named, *_TAKINGS)
            report.note = (
                "A table's day belongs to the shift and gaming day that it opened in, and is "
                "uncounted until it has a closer and a drop. Variance is counted less logged win, "
                "over the days that have both."
            )
    return report.respond(request, form)


@role_required(Role.PIT_BOSS, Role.AUDITOR)
def players(request: StaffRequest) -> HttpResponseBase:
    form = PlayersForm(request.GET)
    rows = ratings(**form.cleaned_data, most=rows_wanted(request)) if form.is_valid() else ()
    note = "Both wins are the house's. Theoretical win is each bet times its posted edge."
    return Report("Rated players", _RATED, rows, note=note).respond(request, form)
