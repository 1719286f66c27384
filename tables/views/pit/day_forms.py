"""The forms of a table's day, from its opener to its drop."""

from typing import Any, ClassVar

from django import forms
from django.shortcuts import get_object_or_404
from django.urls import reverse

from casino.staff.models import User
from casino.staff.roles import Role
from tables.engine.money import dollars
from tables.fields import DollarsField, NameField, ReasonField
from tables.models import DayEntry, TableDay
from tables.services import days
from tables.services.acts import Act
from tables.store.appending import Appended
from tables.views.pit.acting import ActForm
from tables.views.pit.trays import TrayForm


class DealerField(forms.ModelChoiceField[User]):
    def __init__(self, empty_label: str) -> None:
        dealers = User.objects.filter(is_dealer=True, is_active=True)
        super().__init__(dealers, empty_label=empty_label, required=False)


class DealersForm(ActForm):
    """The table's dealer may do this too, from the console."""

    roles: ClassVar[tuple[Role, ...]] = (Role.PIT_BOSS, Role.DEALER)

    def back(self) -> str:
        from_console = "console" in self.query or not self.user.holds(Role.PIT_BOSS)
        return reverse("tables:console", args=[self.table.name]) if from_console else super().back()


class OpenTable(TrayForm):
    title = verb = "Open the table"
    about = "Count the tray. It is checked against the last closer."
    done = "The table is open."

    dealer = DealerField("Nobody yet")
    reason = ReasonField(required=False, help_text="Needed only if the count differs.")

    def perform(self, act: Act, /, **cleaned: Any) -> Appended:
        return days.open_table(act, **cleaned)


class CloseTable(TrayForm):
    title = verb = "Close the table"
    about = "Count the tray. The drop can be entered later."
    done = "The table is closed."

    def perform(self, act: Act, /, **cleaned: Any) -> Appended:
        return days.close_table(act, **cleaned)

    def back(self) -> str:
        closed = self.is_bound and not self.errors and days.last_day(self.table.stream)
        return day_url(self.table.name, closed.position) if closed else super().back()


class ChangeDealer(ActForm):
    title = verb = "Change the dealer"

    dealer = DealerField("Nobody")

    def perform(self, act: Act, /, **cleaned: Any) -> Appended:
        return days.change_dealer(act, **cleaned)


class TapIn(DealersForm):
    roles = (Role.DEALER,)
    title = verb = "Take the table"

    leave = forms.BooleanField(widget=forms.HiddenInput, required=False)

    def perform(self, act: Act, /, **cleaned: Any) -> Appended:
        return days.change_dealer(act, None if cleaned["leave"] else self.user)


class ChangeShoe(DealersForm):
    title = verb = "Start a new shoe"

    cards = forms.ChoiceField(
        choices={"real": "Real cards, keyed as they come", "simulated": "A simulated shoe"},
        widget=forms.RadioSelect,
    )

    def perform(self, act: Act, /, **cleaned: Any) -> Appended:
        return days.change_shoe(act, simulated=cleaned["cards"] == "simulated")


class BuyIn(DealersForm):
    title = "Cash buy-in"
    done = "The buy-in is recorded."

    cents = DollarsField(label="Cash")
    player = NameField(label="Player id", required=False, help_text="A card number, not a name.")

    def perform(self, act: Act, /, **cleaned: Any) -> Appended:
        return days.buy_in(act, **cleaned)


class DayForm(ActForm):
    def prepare(self, **subject: Any) -> None:
        super().prepare(**subject)
        self.day = get_object_or_404(TableDay, pk=(self.table.stream_id, subject["day"]))

    def back(self) -> str:
        return day_url(self.table.name, self.day.position)


class CountDrop(DayForm):
    title = "Enter the drop"
    about = "The cash counted from this day's drop box."
    done = "The drop is recorded."

    cents = DollarsField(label="Drop", least=0)
    reason = ReasonField(required=False, help_text="Needed only to change a drop.")

    def perform(self, act: Act, /, **cleaned: Any) -> Appended:
        return days.count_drop(act, self.day.position, **cleaned)


class Recount(DayForm, TrayForm):
    title = "Correct a count"
    about = "The first count stays in the log."
    done = "The count is corrected."

    count = forms.ChoiceField(
        choices={"opener": "The opener", "closer": "The closer"}, widget=forms.RadioSelect
    )
    reason = ReasonField()

    def perform(self, act: Act, /, **cleaned: Any) -> Appended:
        return days.recount(act, self.day.position, **cleaned)


class VoidBuyIn(DayForm):
    title = verb = "Void a buy-in"
    done = "The buy-in is void."

    reason = ReasonField()

    def prepare(self, **subject: Any) -> None:
        super().prepare(**subject)
        self.entry = get_object_or_404(DayEntry, pk=(self.table.stream_id, subject["position"]))
        self.about = f"{dollars(self.entry.buy_in)}, at {self.entry}."

    def perform(self, act: Act, /, **cleaned: Any) -> Appended:
        return days.void_buy_in(act, self.entry.position, **cleaned)


def day_url(table: str, position: int) -> str:
    return reverse("tables:day", args=[table, position])
