"""Skills with chips and cash, and no cards."""

import math
from itertools import combinations, pairwise

from tables.audit.mistakes import Mistake
from tables.engine.chips import Chip, Chips, Stack
from tables.engine.money import dollars
from training.drills.questions import Ask, Exercise, Setting, Sheet, Solution
from training.drills.working import read_stacks

_BILLS = (10_000, 5_000, 2_000, 1_000, 500)
_MOST_BILLS = 30


def reading_stacks(setting: Setting) -> Exercise:
    cut = _some_stacks(setting, _in_play(setting))
    sheet = Sheet(
        "Read the chips.", [Ask("amount", "They come to")], list(setting.chips), stacks=cut
    )
    return Exercise(sheet, [_total(cut)])


def colour_ups(setting: Setting) -> Exercise:
    chips = sorted(setting.chips)
    big = setting.random.choice(colour_up_targets(chips)[: setting.level + 1])
    cut = _some_stacks(setting, [chip for chip in chips if chip < big][-3:])
    while sum(stack.cents for stack in cut) < big.cents:
        cut = _some_stacks(setting._replace(level=3), [chip for chip in chips if chip < big][-3:])
    total = sum(stack.cents for stack in cut)
    coloured_up, change = divmod(total, big.cents)
    asks = [Ask("amount", "They come to"), _how_many(big), Ask("amount", "Left over")]
    left = f"{dollars(total)} − {dollars(total - change)} = {dollars(change)}."
    key = [_total(cut), _count(Stack(big, coloured_up)), Solution(change, [left])]
    prompt = f"The player is leaving. Colour these up to {big.colour}."
    return Exercise(Sheet(prompt, asks, chips, stacks=cut), key)


def buy_ins(setting: Setting) -> Exercise:
    random = setting.random
    small, big = random.choice(changeable(setting.chips)[: setting.level + 1])
    unit = math.lcm(small.cents, _BILLS[-1])
    total = unit * (math.ceil(big.cents * 3 / unit) + random.randint(0, 6 * setting.level))
    in_small = total % big.cents + big.cents * random.randint(1, 2)
    bills = _bills(setting, total)
    counted = " + ".join(f"{bills.count(b)} × {dollars(b)}" for b in dict.fromkeys(bills))
    rest = f"{dollars(total)} − {dollars(in_small)} leaves {dollars(total - in_small)}."
    asks = [Ask("amount", "The cash comes to"), _how_many(small), _how_many(big)]
    key = [
        Solution(total, [f"{counted} = {dollars(total)}."]),
        _count(Stack(small, in_small // small.cents)),
        _count(Stack(big, (total - in_small) // big.cents), rest),
    ]
    wants = f"{dollars(in_small)} in {small.colour}, and the rest in {big.colour}"
    prompt = f"Change this cash. The player wants {wants}."
    return Exercise(Sheet(prompt, asks, list(setting.chips), bills=bills), key)


def colour_up_targets(chips: Chips) -> list[Chip]:
    """Whole-dollar chips that a stack of the next one down can reach."""
    pairs = pairwise(sorted(chips))
    return [big for small, big in pairs if big.cents % 100 == 0 and big.cents <= small.cents * 10]


def changeable(chips: Chips) -> list[tuple[Chip, Chip]]:
    """Pairs of chips to sell a buy-in in, smallest first: the larger breaks into the smaller."""
    return [
        (small, big)
        for small, big in combinations(sorted(chips), 2)
        if small.cents % 100 == 0
        and big.cents % small.cents == 0
        and big.cents <= min(small.cents * 10, 50_000)
    ]


def _in_play(setting: Setting) -> list[Chip]:
    return sorted(setting.chips)[: 2 * setting.level + 2]


def _some_stacks(setting: Setting, chips: list[Chip]) -> list[Stack]:
    random = setting.random
    colours = min(len(chips), setting.level + random.choice((0, 1)))
    chosen = sorted(random.sample(chips, colours), reverse=True)
    return [Stack(chip, random.randint(2, 5 + 5 * setting.level)) for chip in chosen]


def _bills(setting: Setting, total: int) -> list[int]:
    bills: list[int] = []
    while left := total - sum(bills):
        fitting = [bill for bill in _BILLS if bill <= left]
        roomy = len(bills) + left // _BILLS[0] < _MOST_BILLS // 3
        bills.append(setting.random.choice(fitting[: setting.level + 1]) if roomy else fitting[0])
    return sorted(bills, reverse=True)


def _how_many(chip: Chip) -> Ask:
    return Ask("count", f"How many {chip.colour} ({dollars(chip.cents)})")


def _total(cut: list[Stack]) -> Solution:
    total = sum(stack.cents for stack in cut)
    return Solution(
        total, [read_stacks(cut)], _off_by_a_chip(total, [stack.chip.cents for stack in cut])
    )


def _count(stack: Stack, *first: str) -> Solution:
    working = f"{stack.height} × {dollars(stack.chip.cents)} = {dollars(stack.cents)}."
    return Solution(stack.height, [*first, working], _off_by_a_chip(stack.height, [1]))


def _off_by_a_chip(right: int, steps: list[int]) -> list[tuple[int | str, str]]:
    slips = ((1, Mistake.CHIP_TOO_MANY), (-1, Mistake.CHIP_TOO_FEW))
    return [(right + sign * step, mistake.code) for step in steps for sign, mistake in slips]
