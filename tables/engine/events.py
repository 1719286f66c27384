"""What can be seen at a table during a round. Busts and turns are derived, so they aren't here."""

from typing import Annotated

from msgspec import Meta, Struct

from tables.engine.cards import Card
from tables.engine.money import MAX_CENTS
from tables.engine.rules import MAX_SEATS, Stake

MAX_EVENTS = 2000
"""Per round. Seven seats of eight long hands come to about half of it."""
CONTROL_CHARACTERS = r"\x00-\x1f\x7f-\x9f"

type SeatNumber = Annotated[int, Meta(ge=1, le=MAX_SEATS)]
type HandNumber = Annotated[int, Meta(ge=1, le=MAX_EVENTS)]
type Net = Annotated[int, Meta(ge=-MAX_CENTS, le=MAX_CENTS)]
type Name = Annotated[str, Meta(max_length=200, pattern=rf"\A[^{CONTROL_CHARACTERS}]*\Z")]
type Label = Name | Annotated[int, Meta(ge=0, le=2**63 - 1)]
type Reason = Annotated[str, Meta(max_length=2000)]


class Observation(Struct, frozen=True, gc=False, omit_defaults=True, tag_field="type"):
    pass


class Bet(Observation, frozen=True, tag="bet"):
    seat: SeatNumber
    cents: Stake
    player: Label | None = None


class SideBet(Observation, frozen=True, tag="side_bet"):
    seat: SeatNumber
    name: Name
    cents: Stake


class PlayerCard(Observation, frozen=True, tag="card"):
    seat: SeatNumber
    card: Card
    hand: HandNumber = 1


class DealerCard(Observation, frozen=True, tag="dealer_card"):
    card: Card


class Insure(Observation, frozen=True, tag="insure"):
    seat: SeatNumber
    cents: Stake


class EvenMoney(Observation, frozen=True, tag="even_money"):
    seat: SeatNumber


class Peek(Observation, frozen=True, tag="peek"):
    blackjack: bool


class Stand(Observation, frozen=True, tag="stand"):
    seat: SeatNumber
    hand: HandNumber = 1


class Split(Observation, frozen=True, tag="split"):
    seat: SeatNumber
    hand: HandNumber = 1


class Double(Observation, frozen=True, tag="double"):
    seat: SeatNumber
    hand: HandNumber = 1
    cents: Stake | None = None


class Surrender(Observation, frozen=True, tag="surrender"):
    seat: SeatNumber


class Burn(Observation, frozen=True, tag="burn"):
    card: Card | None = None


class Paid(Observation, frozen=True, tag="paid"):
    seat: SeatNumber
    cents: Net
    wager: Name | None = None


class Ruling(Observation, frozen=True, tag="ruling"):
    seat: SeatNumber
    cents: Net
    by: Label
    reason: Reason


class Void(Observation, frozen=True, tag="void"):
    reason: Reason


type Event = (
    Bet
    | SideBet
    | PlayerCard
    | DealerCard
    | Insure
    | EvenMoney
    | Peek
    | Stand
    | Split
    | Double
    | Surrender
    | Burn
    | Paid
    | Ruling
    | Void
)
