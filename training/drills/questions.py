"""A question in two halves: the sheet that a trainee sees, and the key that they mustn't."""

from random import Random
from typing import Literal, NamedTuple

from msgspec import Struct

from tables.engine.chips import Chip, Chips, Stack
from tables.engine.events import Event
from tables.engine.rules import Rules

LEVELS = (1, 2, 3)

type Value = int | str
"""Cents for a payout (the seat's net) or an amount, a number for a count, text for a choice."""


class Setting(NamedTuple):
    """What a question is made from."""

    rules: Rules
    chips: Chips
    level: int
    random: Random


class Ask(Struct, frozen=True, omit_defaults=True):
    kind: Literal["payout", "amount", "count", "choice"]
    label: str
    seat: int | None = None
    choices: tuple[str, ...] = ()


class Sheet(Struct, omit_defaults=True):
    prompt: str
    asks: list[Ask]
    chips: list[Chip]
    events: list[Event] = []
    stacks: list[Stack] = []
    bills: list[int] = []
    rules: Rules | None = None  # of a real round, which may not be any published version's


class Solution(Struct, omit_defaults=True):
    """The key to one ask. A payout needs no traps: the audit's own code names its mistakes."""

    value: Value
    working: list[str]
    traps: list[tuple[Value, str]] = []  # a wrong value, and the code of the mistake behind it


class Exercise(NamedTuple):
    sheet: Sheet
    key: list[Solution]


def exercise(
    setting: Setting, prompt: str, *asked: tuple[Ask, Solution], events: list[Event] | None = None
) -> Exercise:
    sheet = Sheet(prompt, [ask for ask, _ in asked], list(setting.chips), events or [])
    return Exercise(sheet, [solution for _, solution in asked])
