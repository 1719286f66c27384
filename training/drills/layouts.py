"""A round that was mispaid on the floor, as a question."""

from collections.abc import Sequence

from msgspec.structs import replace

from tables.audit.replay import replay
from tables.engine.chips import Chips
from tables.engine.events import Bet, Event, Paid, Ruling, Void
from tables.engine.felt import Felt
from tables.engine.rules import Rules
from tables.engine.settlement import Settlement
from training.drills.questions import Ask, Exercise, Sheet, Solution
from training.drills.working import work_seat


def from_the_floor(
    rules: Rules, seen: Sequence[Event], seat: int, chips: Chips
) -> tuple[Exercise, str] | None:
    """The question, and the skill that it takes. None if the cards alone don't settle the seat."""
    events: list[Event] = [
        replace(event, player=None) if isinstance(event, Bet) else event
        for event in seen
        if not isinstance(event, Paid | Ruling | Void)
    ]
    if any(isinstance(event, Void) for event in seen):
        return None
    audit = replay(rules, events)
    settlement = next((each for each in audit.settlements if each.seat.number == seat), None)
    if settlement is None or settlement.owed is None:
        return None
    prompt = f"You dealt this round, and mispaid it. Take, pay or push seat {seat}."
    sheet = Sheet(prompt, [Ask("payout", f"Seat {seat}", seat)], list(chips), events, rules=rules)
    solution = Solution(settlement.owed, work_seat(audit.felt, settlement, chips))
    return Exercise(sheet, [solution]), _skill_for(audit.felt, settlement)


def _skill_for(felt: Felt, settlement: Settlement) -> str:
    """The hardest thing about the seat."""
    seat, hands = settlement.seat, settlement.seat.hands
    traits = {
        "insurance": seat.insurance or hands[0].even_money,
        "naturals": hands[0].is_natural,
        "dealer_naturals": felt.dealer_natural and not felt.peek_due,
        "splits": len(hands) > 1,
        "doubles": hands[0].doubled,
        "surrender": hands[0].surrendered,
        "side_bets": seat.side_bets,
    }
    return next((skill for skill, present in traits.items() if present), "whole_table")
