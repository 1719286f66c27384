"""A sum worked as dealer schools teach it: colour by colour."""

from collections.abc import Iterator
from fractions import Fraction

from tables.engine.chips import Chips, Stack, stacks
from tables.engine.felt import Felt
from tables.engine.money import dollars
from tables.engine.reasons import wager_title, why
from tables.engine.settlement import Settlement, Wager


def work_seat(felt: Felt, settlement: Settlement, chips: Chips) -> list[str]:
    """A paragraph for each wager, and the net if there are several."""
    lines = [
        f"{wager_title(settlement, wager)}: {work_wager(felt, wager, chips)}"
        for wager in settlement.wagers
    ]
    if len(settlement.wagers) > 1:
        first, *rest = (wager.net or 0 for wager in settlement.wagers)
        terms = "".join(f" {'−' if net < 0 else '+'} {dollars(abs(net))}" for net in rest)
        lines.append(f"For the seat: {dollars(first)}{terms} = {dollars(settlement.owed or 0)}.")
    return lines


def work_wager(felt: Felt, wager: Wager, chips: Chips) -> str:
    return "\n".join((why(felt, wager), *_steps(felt, wager, chips)))


def _steps(felt: Felt, wager: Wager, chips: Chips) -> list[str]:
    rules, stake, net = felt.rules, wager.stake, wager.net or 0
    if wager.result == "surrender":
        lines = _by_colour(_on_the_layout(felt, wager, chips), "halves to", Fraction(1, 2))
        return [*lines, f"Give back {dollars(stake + net)}, and take {dollars(-net)}."]
    if net == 0:
        return []
    if net < 0 or (net == stake and wager.result != "natural"):
        cut = _on_the_layout(felt, wager, chips)
        return [f"On the layout: {read_stacks(cut)}"] if len(cut) > 1 else []
    odds = Fraction(*rules.blackjack_odds) if wager.result == "natural" else Fraction(net, stake)
    if wager.result == "natural" and rules.rounding == "remainder_even_money":
        return [*_by_units(stacks(stake, chips), odds), f"Pay {dollars(net)}."]
    lines = _by_colour(_on_the_layout(felt, wager, chips), "wins", odds)
    if stake * odds != net:
        return [*lines, f"That makes {_exactly(stake * odds)}, which rounds to {dollars(net)}."]
    return [*lines, f"Together, {dollars(net)}."] if len(lines) > 1 else lines


def _by_colour(cut: list[Stack], verb: str, odds: Fraction) -> list[str]:
    return [f"{_name_stack(stack)} {verb} {_exactly(stack.cents * odds)}." for stack in cut]


def read_stacks(cut: list[Stack]) -> str:
    total = dollars(sum(stack.cents for stack in cut))
    if len(cut) == 1:
        return f"{cut[0].height} × {dollars(cut[0].chip.cents)} = {total}."
    return f"{' + '.join(map(_name_stack, cut))} = {total}."


def _name_stack(stack: Stack) -> str:
    return f"{stack.height} {stack.chip.colour} ({dollars(stack.cents)})"


def _on_the_layout(felt: Felt, wager: Wager, chips: Chips) -> list[Stack]:
    """A double stands beside its bet, so each is paid as its own stack."""
    bet = felt.seats[wager.hand.seat].bet if wager.hand else wager.stake
    return stacks(bet, chips) + stacks(wager.stake - bet, chips)


def _by_units(cut: list[Stack], odds: Fraction) -> Iterator[str]:
    unit = odds.denominator * 100
    whole = [stack for stack in cut if stack.cents % unit == 0]
    yield from _by_colour(whole, "wins", odds)
    rest = sum(stack.cents for stack in cut if stack not in whole)
    if in_units := rest - rest % unit:
        yield f"{dollars(in_units)} of the rest wins {_exactly(in_units * odds)}."
    if odd := rest % unit:
        yield f"The odd {dollars(odd)} is under {dollars(unit)}, so it wins even money."


def _exactly(cents: Fraction) -> str:
    return dollars(int(cents)) if cents.is_integer() else f"about {dollars(round(cents))}"
