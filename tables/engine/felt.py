"""Where the cards and chips lie."""

from msgspec import Struct, field

from tables.engine.cards import Card
from tables.engine.events import Paid, Ruling
from tables.engine.rules import Rules

DEALER = 0
"""The seat number on the dealer's own hand."""


class ImpossibleRound(ValueError):
    """The event can't have happened, as opposed to having happened against the rules."""


class Hand(Struct, gc=False):
    seat: int = DEALER
    stake: int = 0
    cards: list[Card] = []
    total: int = 0
    soft: bool = False
    split: bool = False
    doubled: bool = False
    surrendered: bool = False
    even_money: bool = False
    # A hand that play passed by is neither waiting nor ended: it stands, unless it acts later.
    waiting: bool = True
    ended: bool = False

    def take(self, card: Card) -> None:
        self.cards.append(card)
        total = self.total + card.points
        if card.points == 1 and total <= 11:
            total += 10
            self.soft = True
        elif total > 21 and self.soft:
            total -= 10
            self.soft = False
        self.total = total

    def redeal(self, cards: list[Card]) -> None:
        self.cards, self.total, self.soft = [], 0, False
        for card in cards:
            self.take(card)

    def end(self) -> None:
        self.waiting, self.ended = False, True

    @property
    def is_natural(self) -> bool:
        return self.total == 21 and len(self.cards) == 2 and not (self.split or self.doubled)

    @property
    def is_owed_a_card(self) -> bool:
        return not self.ended and (len(self.cards) < 2 or self.doubled)

    @property
    def is_split_ace(self) -> bool:
        return self.split and self.cards[0].points == 1


class Seat(Struct, gc=False):
    number: int
    bet: int = 0
    player: str | int | None = None
    hands: list[Hand] = []
    side_bets: dict[str, int] = {}
    insurance: int = 0
    split_pair: list[Card] | None = None
    payments: list[Paid] = []
    ruling: Ruling | None = None

    @property
    def first_cards(self) -> list[Card]:
        """The cards of the first deal, wherever a split has since put them."""
        return self.split_pair or self.hands[0].cards[:2]

    @property
    def current_hand(self) -> Hand:
        """The hand meant by an event that names only the seat."""
        return next((hand for hand in self.hands if not hand.ended), self.hands[-1])

    def number_of(self, hand: Hand) -> int:
        # By identity: two split hands can hold equal cards.
        return next(number for number, held in enumerate(self.hands, 1) if held is hand)


class Felt(Struct, gc=False):
    rules: Rules
    seats: dict[int, Seat] = {}  # in playing order
    dealer: Hand = field(default_factory=Hand)
    seen: list[Card] = []  # every card out of the shoe, counted in a hand or not
    undealt: int = 1  # cards that the first deal still owes, starting with the up card
    opened: bool = False  # the first card has been dealt
    playing: bool = False  # a player has acted, so it is too late for insurance
    turn: Hand | None = None
    peek_due: bool = False
    awaiting_peek: bool = False
    peek: bool | None = None
    void: bool = False

    def seat(self, number: int) -> Seat:
        seat = self.seats.get(number)
        if seat is None or not seat.bet:
            raise ImpossibleRound(f"seat {number} has no bet")
        return seat

    def hand(self, seat: int, number: int) -> Hand:
        try:
            return self.seats[seat].hands[number - 1]
        except LookupError:
            self.seat(seat)
            raise ImpossibleRound(f"seat {seat} has no hand {number}") from None

    def hands(self) -> list[Hand]:
        return [hand for seat in self.seats.values() for hand in seat.hands]

    @property
    def dealt(self) -> bool:
        return self.playing or not self.undealt

    @property
    def before_play(self) -> bool:
        """Is it still the moment for insurance, even money and early surrender?"""
        return not self.playing and self.peek is None

    @property
    def players_done(self) -> bool:
        return self.dealt and not (self.turn or self.awaiting_peek)

    @property
    def showdown(self) -> bool:
        """Is every card face up?"""
        return self.players_done and len(self.dealer.cards) > 1

    @property
    def dealer_must_draw(self) -> bool:
        dealer = self.dealer
        return dealer.total < 17 or (
            dealer.total == 17 and dealer.soft and self.rules.dealer_hits_soft_17
        )

    @property
    def dealer_natural(self) -> bool | None:
        """None while neither the cards nor a peek have said."""
        dealer = self.dealer
        if len(dealer.cards) > 1:
            return dealer.total == 21 and len(dealer.cards) == 2
        return False if 0 < dealer.total < 10 else self.peek

    @property
    def natural_takes(self) -> str:
        """The rule for what a dealer blackjack takes in this round."""
        return "original_bet" if self.peek_due else self.rules.dealer_blackjack_takes

    @property
    def ended_by_natural(self) -> bool:
        """A blackjack that was called, or should have been, leaves the players nothing to do."""
        return bool(self.dealer_natural and (self.peek_due or self.peek))
