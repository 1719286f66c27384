"""Compare what a seat was paid with what it was owed."""

from collections.abc import Mapping

from tables.audit.mistakes import name_mistake
from tables.engine.felt import Felt, Seat
from tables.engine.findings import Code, Finding
from tables.engine.money import dollars
from tables.engine.settlement import Settlement


def total_paid(seat: Seat) -> int | None:
    """None when no payment was observed."""
    if not seat.payments:
        return None
    total = 0
    for payment in seat.payments:
        total += payment.cents
    return total


def mispays(felt: Felt, settlement: Settlement) -> list[Finding]:
    seat, owed = settlement.seat, settlement.owed
    if owed is None:
        return []
    if len(seat.payments) == 1 and not seat.payments[0].wager and seat.payments[0].cents == owed:
        return []
    found = []
    for wager, error in errors(seat, owed, settlement.owed_by_wager()).items():
        mistake = name_mistake(felt, settlement, error, wager)
        message = f"Seat {seat.number}'s {mistake.phrase}: {over_or_short(error)}."
        found.append(Finding(Code.MISPAY, message, seat.number, cents=error, mistake=mistake.code))
    return found


def errors(seat: Seat, owed: int, owed_by_wager: Mapping[str, int]) -> dict[str | None, int]:
    """Paid minus owed, where they differ: for each wager if all payments name one, else for all."""
    if not seat.payments:
        return {}
    balance: dict[str | None, int] = {}
    # A ruling sets the seat's total, and leaves nothing to compare wager by wager.
    if seat.ruling is None and all(payment.wager for payment in seat.payments):
        for payment in seat.payments:
            start = -owed_by_wager.get(payment.wager or "", 0)
            balance[payment.wager] = balance.get(payment.wager, start) + payment.cents
    else:
        balance[None] = (total_paid(seat) or 0) - owed
    return {wager: error for wager, error in balance.items() if error}


def paid_over(settlement: Settlement) -> int:
    """Over the wagers whose payment was observed."""
    if settlement.owed is None:
        return 0
    return sum(errors(settlement.seat, settlement.owed, settlement.owed_by_wager()).values())


def over_or_short(error: int) -> str:
    return f"{dollars(abs(error))} {'over' if error > 0 else 'short'}"
