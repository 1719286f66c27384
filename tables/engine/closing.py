"""Judge a round once its record has ended: what should have happened, and didn't."""

from tables.engine.felt import Felt, ImpossibleRound
from tables.engine.findings import Code, Finding
from tables.engine.judging import missed_peek
from tables.engine.settlement import Settlement


def omissions(felt: Felt, settlements: list[Settlement]) -> list[Finding]:
    if not settlements and not felt.void:
        raise ImpossibleRound("the round has no bet")
    undecided = False
    for settlement in settlements:
        if not settlement.seat.bet and not felt.void:
            raise ImpossibleRound(f"seat {settlement.seat.number} has a side bet but no bet")
        if settlement.owed is None or settlement.seat.ruling:
            undecided = True

    unfinished = felt.turn is not None or not felt.dealt
    if unfinished and not felt.ended_by_natural:
        return [Finding(Code.INCOMPLETE_ROUND, "The record stops before the players finished.")]
    found = [missed_peek()] if felt.awaiting_peek else []
    if undecided and _stood_early(felt, settlements):
        found.append(Finding(Code.DEALER_STOOD_EARLY, _how_early(felt)))
    return found


def _stood_early(felt: Felt, settlements: list[Settlement]) -> bool:
    results = {wager.result for settlement in settlements for wager in settlement.wagers}
    # Stopping on a false call, or for want of a peek, is that mistake and not another.
    if "needs_dealer_total" in results:
        return not felt.peek or all(hand.ended for hand in felt.hands())
    return "needs_hole_card" in results and not felt.peek_due


def _how_early(felt: Felt) -> str:
    dealer = felt.dealer
    if len(dealer.cards) < 2:
        return "The dealer's second card is missing, and a wager depends on it."
    return f"The dealer stood on {'soft ' if dealer.soft else ''}{dealer.total}, and had to draw."
