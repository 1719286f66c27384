"""What the engine objects to."""

from enum import StrEnum, auto

from msgspec import Struct


class Code(StrEnum):
    MISPAY = auto()
    BET_OUTSIDE_LIMITS = auto()
    ILLEGAL_DOUBLE = auto()
    ILLEGAL_SPLIT = auto()
    ILLEGAL_SURRENDER = auto()
    ILLEGAL_INSURANCE = auto()
    ILLEGAL_HIT = auto()
    DEALER_STOOD_EARLY = auto()
    DEALER_OVERDREW = auto()
    MISSED_PEEK = auto()
    OUT_OF_TURN = auto()
    IMPOSSIBLE_CARD = auto()
    INCOMPLETE_ROUND = auto()
    ENGINE_DRIFT = auto()

    @property
    def label(self) -> str:
        return self.replace("_", " ").capitalize()


class Finding(Struct, omit_defaults=True, gc=False):
    code: Code
    message: str
    seat: int | None = None
    hand: int | None = None
    cents: int | None = None
    mistake: str | None = None
    event: int | None = None  # counted from 1; absent when something is missing, not wrong


class AheadOfPeek(Finding):
    """A move that was wrong only for coming first. If no peek follows, that was the mistake."""


class AfterCall(Finding):
    """A move after the dealer called blackjack. If the call proves false, that was the mistake."""
