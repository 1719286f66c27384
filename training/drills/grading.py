"""Mark an answer against its key, and name what went wrong."""

from collections.abc import Sequence

from msgspec import Struct

from tables.audit.mistakes import Mistake, name_mistake
from tables.audit.replay import replay
from tables.engine.money import dollars
from tables.engine.rules import Rules
from training.drills.miscalls import Miscall
from training.drills.questions import Ask, Exercise, Solution, Value

_OTHERWISE = {
    "amount": Mistake.WRONG_AMOUNT.code,
    "count": Miscall.MISCOUNTED.value,
    "choice": Miscall.WRONG_CALL.value,
}


class Mark(Struct, frozen=True):
    given: Value
    right: Value
    mistake: str | None


def grade(rules: Rules, exercise: Exercise, given: Sequence[Value]) -> list[Mark]:
    sheet, key = exercise
    return [
        Mark(value, solution.value, _mistake(rules, exercise, ask, solution, value))
        for ask, solution, value in zip(sheet.asks, key, given, strict=True)
    ]


def _mistake(
    rules: Rules, exercise: Exercise, ask: Ask, solution: Solution, given: Value
) -> str | None:
    if given == solution.value:
        return None
    if ask.kind != "payout":
        return next((code for trap, code in solution.traps if trap == given), _OTHERWISE[ask.kind])
    audit = replay(rules, exercise.sheet.events)
    settlement = next(each for each in audit.settlements if each.seat.number == ask.seat)
    error = int(given) - int(solution.value)
    return name_mistake(audit.felt, settlement, error, chips=exercise.sheet.chips).code


def spell(ask: Ask, value: Value) -> str:
    """An answer as a dealer would say it."""
    if isinstance(value, str) or ask.kind == "count":
        return str(value)
    if ask.kind == "amount":
        return dollars(value)
    return f"{'Pay' if value > 0 else 'Take'} {dollars(abs(value))}" if value else "Push"


def cost(ask: Ask, mark: Mark) -> str:
    """What the mistake would have cost at a real table, where it is one of money."""
    if mark.mistake is None or ask.kind not in ("payout", "amount"):
        return ""
    error = int(mark.given) - int(mark.right)
    if ask.kind == "amount":
        return f"That is {dollars(abs(error))} too {'much' if error > 0 else 'little'}."
    return f"That would have cost the {'house' if error > 0 else 'player'} {dollars(abs(error))}."
