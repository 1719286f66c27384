"""Mistakes that aren't payouts. Those are named by `tables.audit.mistakes`."""

from enum import StrEnum, auto

from tables.audit.mistakes import Mistake


class Miscall(StrEnum):
    ACE_COUNTED_WRONG = auto()
    SOFT_17_PLAYED_WRONG = auto()
    DREW_ON_A_STANDING_HAND = auto()
    STOOD_ON_A_DRAWING_HAND = auto()
    FORBIDDEN_MOVE_ALLOWED = auto()
    ALLOWED_MOVE_REFUSED = auto()
    INSURANCE_OVER_HALF = auto()
    MISCOUNTED = auto()
    WRONG_CALL = auto()


_LABELS = {mistake.code: mistake.label for mistake in Mistake} | {
    miscall.value: miscall.replace("_", " ").capitalize() for miscall in Miscall
}


def mistake_label(code: str) -> str:
    return _LABELS.get(code, code)
