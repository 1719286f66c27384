"""What happens at a table between its rounds: counts, dealers, shoes, buy-ins and slips."""

from typing import Literal, get_args

from tables.engine.cards import Card
from tables.engine.events import Observation

type Tray = dict[int, int]
"""How many of each value in cents. Loose coins count as so many of one cent."""

type SlipKind = Literal["fill", "credit"]
type Count = Literal["opener", "closer"]


def tray_total(tray: Tray) -> int:
    """
    >>> tray_total({2500: 20, 500: 3, 1: 50})
    51550
    """
    return sum(cents * count for cents, count in tray.items())


class TableOpened(Observation, frozen=True, tag="table_opened"):
    tray: Tray
    dealer: str | None = None
    last_closer: Tray | None = None  # present only if the count differs from it
    reason: str = ""


class TableClosed(Observation, frozen=True, tag="table_closed"):
    tray: Tray


class Recounted(Observation, frozen=True, tag="recounted"):
    day: int  # the position of the record that opened it
    count: Count
    tray: Tray
    reason: str


class DropCounted(Observation, frozen=True, tag="drop_counted"):
    day: int
    cents: int
    reason: str = ""


class DealerChanged(Observation, frozen=True, tag="dealer_changed"):
    dealer: str | None


class BoughtIn(Observation, frozen=True, tag="bought_in"):
    cents: int
    player: str | None = None


class BuyInVoided(Observation, frozen=True, tag="buy_in_voided"):
    buy_in: int  # its position
    reason: str


class SlipRequested(Observation, frozen=True, tag="slip_requested"):
    number: int
    kind: SlipKind
    chips: Tray


class SlipApproved(Observation, frozen=True, tag="slip_approved"):
    number: int


class SlipVoided(Observation, frozen=True, tag="slip_voided"):
    number: int
    reason: str


class ShoeStarted(Observation, frozen=True, tag="shoe_started"):
    id: str
    commitment: str | None = None  # only a simulated shoe has one


class ShoeDisclosed(Observation, frozen=True, tag="shoe_disclosed"):
    id: str
    salt: str
    cards: list[Card]


type DayEvent = (
    TableOpened
    | TableClosed
    | Recounted
    | DropCounted
    | DealerChanged
    | BoughtIn
    | BuyInVoided
    | SlipRequested
    | SlipApproved
    | SlipVoided
    | ShoeStarted
    | ShoeDisclosed
)
DAY_EVENTS = frozenset(get_args(DayEvent.__value__))
