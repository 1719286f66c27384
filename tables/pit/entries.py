"""The next record of a round in play, whether a dealer enters it or a device reports it."""

from collections.abc import Sequence

from msgspec.structs import replace

from tables.audit.drift import closing
from tables.audit.logged import LoggedRound, RoundEntry
from tables.audit.replay import replay
from tables.engine.applying import APPLY
from tables.engine.cards import Card
from tables.engine.events import (
    MAX_EVENTS,
    DealerCard,
    Event,
    Paid,
    Peek,
    PlayerCard,
    Ruling,
    Void,
)
from tables.engine.felt import Felt
from tables.engine.live import LiveRound, Refused
from tables.engine.prompts import Awaiting, what_next
from tables.engine.rules import Rules
from tables.engine.turns import is_hole_card
from tables.history.log_events import (
    HoleCardDealt,
    HoleCardTurned,
    LogEvent,
    Logged,
    Requested,
    RoundClosed,
    Struck,
)
from tables.pit.face_down import FaceDown

MAX_REQUESTS = 10

_CARDS = (PlayerCard, DealerCard)
_REPORTED = {*APPLY, Requested, HoleCardDealt}


class NextEntry:
    """Each method adds to `events`, or raises, in which case the entry is to be thrown away."""

    def __init__(
        self, rules: Rules, logged: LoggedRound | None, face_down: FaceDown, actor: str
    ) -> None:
        self.events: list[LogEvent] = []
        self.face_down = face_down
        self._logged = logged
        self._actor = actor
        self._live = LiveRound(rules)
        self._hole_card_at = 0
        self._settled_by_others: set[int] = set()
        for entry in logged.standing if logged else ():
            if entry.actor != actor:
                self._settled_by_others |= {e.seat for e in entry.events if isinstance(e, Paid)}
            if entry.hole_card is not None:
                self._hole_card_at = len(self._live.events) + entry.hole_card
            for event in entry.events:
                self._live.observe(event)

    @property
    def felt(self) -> Felt:
        """Without the hole card, until that is turned."""
        return self._live.felt

    @property
    def can_turn_hole_card(self) -> bool:
        return bool(self.face_down.hole_card) and self.felt.players_done

    @property
    def is_strike(self) -> bool:
        return any(isinstance(event, Struck) for event in self.events)

    def play(self, event: Event) -> None:
        """A dealer's entry, which the rules must allow."""
        felt = self.felt
        if isinstance(event, Ruling | Void):
            return self._ask(event)
        if isinstance(event, Paid):
            self._check_payment(event)
        elif any(seat.payments for seat in felt.seats.values()):
            raise Refused("The take and pay has begun, so the play is over.")
        elif isinstance(event, DealerCard) and self.face_down.hole_card:
            # Judging the card would tell the dealer's total.
            if not self.can_turn_hole_card:
                raise Refused("The players haven't finished.")
            self.turn_hole_card()
        elif (
            isinstance(event, DealerCard) and felt.rules.hole_card != "none" and is_hole_card(felt)
        ):
            return self.hold(event.card)
        self._live.play(event)
        return self.events.append(event)

    def report(self, event: Event) -> None:
        """What a device saw, right or wrong."""
        felt = self.felt
        if isinstance(event, Ruling | Void):
            return self._ask(event)
        if isinstance(event, Paid) and event.seat in self._settled_by_others:
            raise Refused(f"The dealer settled seat {event.seat}. Only a supervisor can adjust it.")
        # A device may read the hole card in the deal, at the peek, or later still.
        second = len(felt.dealer.cards) == 1 and not self.face_down.hole_card
        if (
            isinstance(event, DealerCard)
            and second
            and (is_hole_card(felt) or not felt.players_done)
        ):
            return self.hold(event.card)
        if isinstance(event, DealerCard) or (isinstance(event, Paid) and self.can_turn_hole_card):
            self.turn_hole_card()
        return self.observe(event)

    def turn_hole_card_if_spent(self) -> None:
        """Once nobody can act on it, nor insure against it."""
        if self.felt.players_done and not (self.felt.before_play and self.felt.dealer.total == 11):
            self.turn_hole_card()

    def _ask(self, event: Ruling | Void) -> None:
        if isinstance(event, Ruling):
            self.felt.seat(event.seat)
        self.events.append(as_logged(event, self._actor))

    def _check_payment(self, payment: Paid) -> None:
        if self.can_turn_hole_card:
            self.turn_hole_card()
        if what_next(self.felt).awaiting is not Awaiting.PAYMENT:
            raise Refused("Finish the round before you take and pay.")
        # A second payment, or one for part of a seat, could hide a mistake.
        if self.felt.seat(payment.seat).payments:
            raise Refused(f"Seat {payment.seat} is settled. Only a supervisor can adjust it.")
        if payment.wager is not None:
            raise Refused("A dealer gives one net amount for a seat, and names no wager.")

    def observe(self, event: Event) -> None:
        self._live.observe(event)
        self.events.append(event)

    def hold(self, card: Card) -> None:
        self.face_down.hole_card, self._hole_card_at = card, len(self._live.events)
        self.events.append(HoleCardDealt())

    def turn_hole_card(self) -> None:
        if card := self.face_down.hole_card:
            self.face_down.hole_card = None
            seen = self._live.events
            seen.insert(self._hole_card_at, DealerCard(card))
            self._live = LiveRound(self.felt.rules, seen)
            self.events.append(HoleCardTurned(card))

    def strike(self) -> None:
        """Take back the latest entry."""
        entry = self._logged and last_entry(self._logged)
        if not self._logged or not entry:
            raise Refused("There is no entry to strike.")
        if reason := against_striking(self._logged, entry, self._actor):
            raise Refused(reason)
        if entry.hole_card is not None:
            self.face_down.hole_card = None
        self.events.append(Struck(entry.position))

    def close(self) -> None:
        self.turn_hole_card()
        self.events.append(closing(replay(self.felt.rules, self._live.events)))

    def check_size(self) -> None:
        version = self._logged.version if self._logged else 0
        check_requests(self.events, self._logged.requests if self._logged else 0)
        if max(len(self._live.events), len(self.events), version) > MAX_EVENTS:
            raise Refused(f"A round holds {MAX_EVENTS:,} events at most. Close it, or void it.")


def unpaid_seats(felt: Felt) -> list[int]:
    """In the order of the take and pay: from the dealer's right to left."""
    return [seat.number for seat in reversed(felt.seats.values()) if seat.bet and not seat.payments]


def is_finished(felt: Felt) -> bool:
    return what_next(felt).awaiting is Awaiting.PAYMENT and not unpaid_seats(felt)


def last_entry(logged: LoggedRound) -> RoundEntry | None:
    entries = reversed(logged.standing)
    return next((entry for entry in entries if entry.events or entry.hole_card is not None), None)


def against_striking(logged: LoggedRound, entry: RoundEntry, actor: str) -> str | None:
    kinds = set(map(type, entry.events))
    if Paid in kinds:
        return "A payout can't be struck. A supervisor can adjust it."
    if entry.actor != actor:
        return "Only whoever made an entry can strike it."
    if any(each.showed_hole_card for each in logged.entries if each.position >= entry.position):
        return "The hole card has been shown since, so that can't be struck."
    if logged.started.source == "simulated" and kinds & {*_CARDS, Peek}:
        return "A card from the simulated shoe can't be struck."
    return None


def check_requests(events: Sequence[LogEvent], earlier: int = 0) -> None:
    if earlier + sum(type(event) is Requested for event in events) > MAX_REQUESTS:
        raise Refused(f"A round may ask for {MAX_REQUESTS} rulings and voids at most.")


def was_withdrawn(logged: LoggedRound) -> bool:
    """Were its bets struck before any card? Once one has shown, only a void undoes a round."""
    entries = logged.entries
    return bool(entries[0].struck) and all(
        (entry.struck or not entry.events) and not set(map(type, entry.events)) & {*_CARDS}
        for entry in entries
    )


def as_logged(event: Event, actor: str) -> LogEvent:
    """Only a supervisor rules or voids. From anyone else, it is a request."""
    if isinstance(event, Ruling):
        return Requested(replace(event, by=actor))
    return Requested(event) if isinstance(event, Void) else event


def holds_just(record: Logged, reported: Sequence[Event], *, closes: bool) -> bool:
    """Is this the record that such a report makes?

    Any card matches a secret one: a refusal would tell a guesser which card it isn't.
    """
    logged = [event for event in record.events if type(event) in _REPORTED]
    closed = any(isinstance(event, RoundClosed) for event in record.events)
    turned = [event.card for event in record.events if isinstance(event, HoleCardTurned)]
    return (closed, len(logged)) == (closes, len(reported)) and all(
        isinstance(event, DealerCard) and turned in ([], [event.card])
        if isinstance(stored, HoleCardDealt)
        else stored == as_logged(event, record.actor)
        for stored, event in zip(logged, reported, strict=True)
    )
