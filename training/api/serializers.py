from typing import Any

from rest_framework import serializers

from tables.engine.money import MAX_CENTS
from tables.engine.rules import MAX_SEATS
from tables.models import Table
from training.drills.questions import Ask, Value
from training.drills.skills import SKILLS
from training.models import Drill


class DrillRequest(serializers.Serializer[Any]):
    table = serializers.CharField(max_length=40)
    skill = serializers.ChoiceField(
        list(SKILLS),
        required=False,
        error_messages={"invalid_choice": f"Use one of {', '.join(SKILLS)}."},
    )
    mode = serializers.ChoiceField(["mixed", "sprint", "mistakes"], required=False)

    def validate_table(self, name: str) -> Table:
        if table := Table.objects.filter(name__iexact=name, in_use=True).first():
            return table
        raise serializers.ValidationError(f"No table called {name} is in use.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("skill" in attrs) == ("mode" in attrs):
            raise serializers.ValidationError("Give either a skill or a mode.")
        return attrs | {"mode": Drill.Mode(attrs.get("mode", "skill"))}


class SeatAnswer(serializers.Serializer[Any]):
    seat = serializers.IntegerField()
    cents = serializers.IntegerField(min_value=-MAX_CENTS, max_value=MAX_CENTS)


class AnswerRequest(serializers.Serializer[Any]):
    """Needs the question's `asks` as context, and validates to `given`: a value for each."""

    seats = serializers.ListField(child=SeatAnswer(), required=False, max_length=MAX_SEATS)
    answers = serializers.ListField(required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, list[Value]]:
        asks: list[Ask] = self.context["asks"]
        if len(attrs) != 1:
            raise serializers.ValidationError("Give either seats or answers.")
        if "seats" in attrs:
            return {"given": _by_seat(asks, attrs["seats"])}
        if len(attrs["answers"]) != len(asks):
            raise serializers.ValidationError({"answers": f"Give {len(asks)}: one for each ask."})
        return {"given": list(map(_value, asks, attrs["answers"], strict=True))}


def _by_seat(asks: list[Ask], seats: list[dict[str, int]]) -> list[Value]:
    wanted = [ask.seat for ask in asks if ask.seat]
    if len(wanted) != len(asks):
        raise serializers.ValidationError("This question asks for more than payouts: give answers.")
    if sorted(each["seat"] for each in seats) != sorted(wanted):
        numbers = ", ".join(map(str, sorted(wanted)))
        raise serializers.ValidationError({"seats": f"Give each of these seats once: {numbers}."})
    cents = {each["seat"]: each["cents"] for each in seats}
    return [cents[seat] for seat in wanted]


def _value(ask: Ask, given: object) -> Value:
    least = -MAX_CENTS if ask.kind == "payout" else 0
    if ask.kind == "choice":
        if isinstance(given, str) and given.capitalize() in ask.choices:
            return given.capitalize()
    elif type(given) is int and least <= given <= MAX_CENTS:
        return given
    expected = " or ".join(ask.choices) or f"a whole number from {least} to {MAX_CENTS}"
    raise serializers.ValidationError({"answers": f"“{ask.label}” takes {expected}."})
