"""What a pit boss does to a round: enter it from video, correct it, or answer a request."""

from typing import Any

from django import forms
from django.http import Http404
from django.shortcuts import get_object_or_404

from tables.audit.mispays import total_paid
from tables.audit.narration import say_request
from tables.engine.money import dollars
from tables.engine.settlement import Settlement, settle
from tables.fields import CALLS, DollarsField, MomentField, NameField, NetField, ReasonField
from tables.history.run_down import seats_seen
from tables.models import Request, Round
from tables.services import corrections
from tables.services.acts import Act
from tables.services.queries import round_called, rules_in_force, state_of
from tables.services.rounds import enter_from_video
from tables.store.appending import Appended
from tables.views.pit.acting import ActForm
from tables.views.pit.day_forms import DealerField
from tables.views.pit.run_down_form import RunDownForm, spell


class EnterFromVideo(RunDownForm):
    title = "Enter a round from video"
    about = "It is judged under the rules that were posted at the time."
    verb = "Record the round"
    field_order = ["name", "at", "dealer"]

    name = NameField(label="Round id", help_text="Any that this table hasn't used.")
    at = MomentField(label="Dealt at", help_text="By the casino's clock.")
    dealer = DealerField("Whoever had the table")

    def prepare(self, **subject: Any) -> None:
        self.initial = {"name": f"V{state_of(self.table).position + 1}"}
        self.lay_out(rules_in_force(self.table).rules, paid=True)

    def perform(self, act: Act, /, **cleaned: Any) -> Appended:
        return enter_from_video(self.table, self.user, **cleaned)

    def back(self) -> str:
        row = self.is_valid() and round_called(self.table, self.cleaned_data["name"])
        return row.get_absolute_url() if row else super().back()


class CorrectionForm(ActForm):
    done = "The correction is recorded. The original stays in the log."
    field_order = ["seat", "call", "cents"]

    reason = ReasonField()
    version = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def prepare(self, **subject: Any) -> None:
        state = state_of(self.table)
        if not (logged := state.round_at(subject["position"])):
            raise Http404
        self.position = logged.position
        self.title = f"{self.verb}: round {logged.started.id}"
        self.felt = state.so_far(logged).felt
        self.fields["version"].initial = self._corrections = len(logged.corrections)
        if "seat" in self.fields:
            seats = [(each.seat.number, _standing(each)) for each in settle(self.felt)]
            self.fields["seat"] = forms.TypedChoiceField(choices=seats, coerce=int)

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.pop("version", None) not in (None, self._corrections):
            raise forms.ValidationError(
                "The round has just been corrected. Cancel, and look again."
            )

    def back(self) -> str:
        row = Round.objects.filter(pk=(self.table.stream_id, self.position)).first()
        return row.get_absolute_url() if row else super().back()


class VoidRound(CorrectionForm):
    verb = "Void"
    about = "Every seat is then owed nothing. Chips that were paid or taken need an adjustment."

    def perform(self, act: Act, /, **cleaned: Any) -> Appended:
        return corrections.void_round(act, self.position, **cleaned)


class RuleOnSeat(CorrectionForm):
    verb = "Rule on a seat"
    about = "Set what the seat is owed, whatever its cards say."

    seat = forms.Field()
    cents = NetField(label="Owed", help_text="The player's net: 25, 0, or -25 for a loss.")

    def perform(self, act: Act, /, **cleaned: Any) -> Appended:
        return corrections.rule_on_seat(act, self.position, **cleaned)


class AdjustPayout(CorrectionForm):
    verb = "Adjust a payout"
    about = "Record chips that crossed the table after the take and pay."

    seat = forms.Field()
    call = forms.ChoiceField(
        label="The chips were",
        choices={"pay": "Paid to the player", "take": "Taken from the player"},
        widget=forms.RadioSelect,
    )
    cents = DollarsField(label="Amount")

    def perform(self, act: Act, /, **cleaned: Any) -> Appended:
        cleaned["cents"] *= CALLS[cleaned.pop("call")]
        return corrections.adjust_payout(act, self.position, **cleaned)


class RestateRound(CorrectionForm, RunDownForm):
    verb = "Restate"
    about = "Give the bets and cards as they really were. The payments stay as they were made."

    def prepare(self, **subject: Any) -> None:
        super().prepare(**subject)
        self.initial = {"dealer_cards": spell(self.felt.dealer.cards)}
        self.lay_out(self.felt.rules, seats_seen(self.felt), paid=False)

    def perform(self, act: Act, /, **cleaned: Any) -> Appended:
        return corrections.restate_round(act, self.position, **cleaned)


class AnswerRequest(ActForm):
    title = "Answer a request"
    done = "The answer is recorded."

    answer = forms.ChoiceField(
        choices={"approve": "Approve", "decline": "Decline"}, widget=forms.RadioSelect
    )
    reason = ReasonField()

    def prepare(self, **subject: Any) -> None:
        self.asked = get_object_or_404(Request, pk=(self.table.stream_id, subject["number"]))
        words = say_request(corrections.asked_in(self.asked))
        self.about = f"Round {self.asked.round_name}. {words}"

    def perform(self, act: Act, /, **cleaned: Any) -> Appended:
        approve = cleaned["answer"] == "approve"
        answer = corrections.approve_request if approve else corrections.decline_request
        return answer(act, self.asked.number, cleaned["reason"])


def _standing(settlement: Settlement) -> str:
    amounts = {"owed": settlement.owed, "paid": total_paid(settlement.seat)}
    known = [f"{name} {dollars(cents)}" for name, cents in amounts.items() if cents is not None]
    return ", ".join([f"Seat {settlement.seat.number}", *known])
