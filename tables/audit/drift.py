"""A closed round keeps the settlement made at the time, whatever a later engine says."""

from tables.audit.mispays import errors, over_or_short
from tables.audit.replay import Replay
from tables.engine import REVISION
from tables.engine.felt import ImpossibleRound
from tables.engine.findings import Code, Finding
from tables.engine.money import dollars
from tables.engine.settlement import Settlement
from tables.history.log_events import Owed, RoundClosed


def closing(result: Replay) -> RoundClosed:
    return RoundClosed(REVISION, [_owed(settlement) for settlement in result.settlements])


def hold_to(closed: RoundClosed, result: Replay) -> Replay:
    if len(result.settlements) != len(closed.owed):
        raise ImpossibleRound("its settlement is for other seats")
    for settlement, stored in zip(result.settlements, closed.owed, strict=True):
        if _owed(settlement) != stored:
            _restore(stored, closed.engine, settlement, result)
    return result


def _restore(stored: Owed, revision: int, settlement: Settlement, result: Replay) -> None:
    seat = stored.seat
    then, now = ("undecided" if c is None else dollars(c) for c in (stored.cents, settlement.owed))
    message = (
        f"Engine revision {revision} settled seat {seat} at {then}, and revision "
        f"{REVISION} settles it at {now}. The first stands."
    )
    kept = [f for f in result.findings if (f.code, f.seat) != (Code.MISPAY, seat)]
    result.findings = [*kept, Finding(Code.ENGINE_DRIFT, message, seat)]
    settlement.owed = stored.cents
    if stored.cents is not None:
        by_wager = stored.wagers or {"main": stored.cents}
        for error in errors(settlement.seat, stored.cents, by_wager).values():
            message = f"Seat {seat}'s payout was wrong: {over_or_short(error)}."
            result.findings.append(Finding(Code.MISPAY, message, seat, cents=error))


def _owed(settlement: Settlement) -> Owed:
    seat = settlement.seat
    itemised = settlement.owed is not None and (seat.insurance or seat.side_bets)
    return Owed(seat.number, settlement.owed, settlement.owed_by_wager() if itemised else None)
