"""How well a trainee knows a skill, and so what to ask next."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple, Self

from training.drills.questions import LEVELS
from training.drills.skills import SKILLS

MEMORY = 10
"""Accuracy and pace are moving averages, over about this many answers."""
RUNGS_A_LEVEL = 3
_PATIENCE = 5


class Standing(NamedTuple):
    answered: int = 0
    accuracy: float = 0.0
    millis: float = 0.0
    rung: int = 0

    @property
    def level(self) -> int:
        return LEVELS[self.rung // RUNGS_A_LEVEL]

    def after(self, *, correct: bool, millis: int) -> Self:
        """One rung up for a right answer, and two down for a wrong one."""
        weight = 1 / min(self.answered + 1, MEMORY)
        top = len(LEVELS) * RUNGS_A_LEVEL - 1
        return self._replace(
            answered=self.answered + 1,
            accuracy=self.accuracy + (correct - self.accuracy) * weight,
            millis=self.millis + (millis - self.millis) * weight,
            rung=min(self.rung + 1, top) if correct else max(self.rung - 2, 0),
        )


def counted_millis(skill: str, millis: int) -> int:
    """A question left open over lunch shouldn't make its trainee look slow for a week."""
    return min(millis, SKILLS[skill].seconds * 1000 * _PATIENCE)


def need(skill: str, standing: Standing) -> float:
    """Never zero, so that a mastered skill still comes round."""
    unproven = 1 - min(standing.answered / MEMORY, 1)  # one right answer shows little
    inaccuracy = 1 - standing.accuracy if standing.answered else 0
    slowness = standing.millis / (SKILLS[skill].seconds * 1000) - 1
    return 0.25 + 1.5 * unproven + 4 * inaccuracy + min(max(slowness, 0), 1.5)


def weakest(skills: Sequence[str], standings: Mapping[str, Standing], random: Random) -> str:
    weights = [need(skill, standings.get(skill, Standing())) ** 2 for skill in skills]
    return random.choices(skills, weights)[0]
