"""A run-down lists each hand's cards, in no order. This deals them out as a round's events."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from tables.engine import events
from tables.engine.cards import Card
from tables.engine.felt import Felt, Hand, ImpossibleRound
from tables.engine.live import LiveRound
from tables.engine.money import parse_dollars
from tables.engine.rules import Rules

MAX_CARDS = 30
_CARD = re.compile(r"(?:10|\w)[cdhs♣♦♥♠]?\ufe0f?", re.IGNORECASE)
_SEPARATORS = re.compile(r"[\s,;+-]+")


class Play(NamedTuple):
    move: Literal["", "double", "surrender", "even money"] = ""
    cents: int | None = None  # of a double for less


class HandSeen(NamedTuple):
    cards: list[Card]
    play: Play = Play()


class SeatSeen(NamedTuple):
    number: int
    bet: int
    hands: list[HandSeen]
    insurance: int | None = None
    paid: int | None = None
    player: str | None = None
    side_bets: Sequence[tuple[str, int]] = ()
    second_card: int = 2  # the split hand that it leads, which matters to a side bet

    @property
    def first_cards(self) -> list[Card]:
        if len(self.hands) == 1:
            return self.hands[0].cards[:2]
        return [self.hands[0].cards[0], self.hands[self.second_card - 1].cards[0]]


class RunDown(NamedTuple):
    dealer: list[Card]  # the up card first
    seats: list[SeatSeen]


def parse_cards(text: str) -> list[Card]:
    """
    >>> [" ".join(parse_cards(text)) for text in ("a, 10♦", "K-5-6", "AsKd", "T64")]
    ['A Td', 'K 5 6', 'As Kd', 'T 6 4']
    """
    cards = []
    for word in filter(None, _SEPARATORS.split(text[: MAX_CARDS * 10])):
        spellings = _CARD.findall(word)
        try:
            cards += [Card(each) for each in (spellings if "".join(spellings) == word else [word])]
        except ValueError:
            cause = "Write a rank (A 2-10 J Q K), with or without a suit (c d h s)."
            raise ValueError(f"“{word:.20}” isn't a card. {cause}") from None
    if len(cards) > MAX_CARDS or len(text) > MAX_CARDS * 10:
        raise ValueError(f"A hand holds {MAX_CARDS} cards at most.")
    return cards


def parse_play(text: str) -> Play:
    """
    >>> parse_play("Double $15"), parse_play("EVEN-MONEY").move
    (Play(move='double', cents=1500), 'even money')
    """
    words = " ".join(text.lower().split())
    if words in ("", "double", "surrender"):
        return Play(words)  # type: ignore[arg-type]
    if re.fullmatch(r"even[ _-]?money", words):
        return Play("even money")
    less = re.fullmatch(r"double(?: for)? ?([$\d].*)", words)
    if less and (cents := parse_dollars(less[1])) > 0:
        return Play("double", cents)
    raise ValueError(
        f"“{text:.30}” isn't a play. Write double, double 15, surrender or even money."
    )


def deal_out(rules: Rules, seen: RunDown) -> list[events.Event]:
    """The events in the order of the book, so that only the play itself is judged."""
    dealer, seats = seen.dealer, sorted(seen.seats, key=lambda seat: seat.number)
    for seat in seats:
        _check(seat)
    if not dealer:
        raise ImpossibleRound("the dealer has no up card")
    live = LiveRound(rules)
    for event in _events(live.felt, dealer, seats):
        live.observe(event)
    return live.events


def _check(seat: SeatSeen) -> None:
    if not seat.hands or any(len(hand.cards) < 2 for hand in seat.hands):
        raise ImpossibleRound(f"seat {seat.number} has a hand of fewer than two cards")
    if any(hand.play.move == "double" and len(hand.cards) < 3 for hand in seat.hands):
        raise ImpossibleRound(f"seat {seat.number} doubled, and has no card for it")
    if seat.second_card > max(len(seat.hands), 2):
        raise ImpossibleRound(f"seat {seat.number} has no hand {seat.second_card}")


def _events(felt: Felt, dealer: list[Card], seats: list[SeatSeen]) -> Iterator[events.Event]:
    """`felt` must take each event before the next is asked for."""
    for seat in seats:
        yield events.Bet(seat.number, seat.bet, seat.player)
        yield from (events.SideBet(seat.number, *bet) for bet in seat.side_bets)
    yield from (events.PlayerCard(seat.number, seat.first_cards[0]) for seat in seats)
    yield events.DealerCard(dealer[0])
    yield from (events.PlayerCard(seat.number, seat.first_cards[1]) for seat in seats)

    to_play = []
    for seat in seats:
        if seat.insurance:
            yield events.Insure(seat.number, seat.insurance)
        cards, play = seat.hands[0]
        as_dealt = len(seat.hands) == 1 and len(cards) == 2
        if as_dealt and play.move == "even money":
            yield events.EvenMoney(seat.number)
        elif as_dealt and play.move == "surrender" and felt.rules.offers_early_surrender:
            yield events.Surrender(seat.number)
        else:
            to_play.append((seat, not as_dealt or bool(play.move)))

    natural = len(dealer) > 1 and dealer[0].completes_natural(dealer[1])
    played_on = any(acted for _, acted in to_play)
    if felt.peek_due and not (natural and played_on):
        yield events.Peek(natural)
    if not felt.peek:
        for seat, _ in to_play:
            yield from _seat_plays(felt, seat)
    yield from map(events.DealerCard, dealer[1:])
    paid = [(seat.number, seat.paid) for seat in reversed(seats)]
    yield from (events.Paid(number, cents) for number, cents in paid if cents is not None)


def _seat_plays(felt: Felt, seat: SeatSeen) -> Iterator[events.Event]:
    number = seat.number
    # For each hand on the felt, the hands that it will be split into.
    futures = [seat.hands[: seat.second_card - 1], seat.hands[seat.second_card - 1 :]]

    def serve(place: int) -> Iterator[events.Event]:
        both = felt.rules.split_deal == "both_at_once"
        for other, future in enumerate(futures, 1):
            if (both or other == place) and future and len(felt.hand(number, other).cards) < 2:
                card = future[-1].cards[0] if future[1:] else future[0].cards[1]
                yield events.PlayerCard(number, card, other)

    if seat.hands[1:]:
        yield events.Split(number)
    for place, (cards, play) in enumerate(seat.hands, 1):
        yield from serve(place)
        while futures[place - 1][1:]:
            yield events.Split(number, place)
            futures.insert(place, [futures[place - 1].pop()])
            yield from serve(place)
        for count, card in enumerate(cards[2:], 3):
            if play.move == "double" and count == len(cards):
                yield events.Double(number, place, play.cents)
            yield events.PlayerCard(number, card, place)
        if play.move == "surrender":
            yield events.Surrender(number)
        elif play.move == "even money":
            yield events.EvenMoney(number)
        elif felt.hand(number, place).waiting:
            yield events.Stand(number, place)


def seats_seen(felt: Felt) -> list[SeatSeen]:
    """The run-down of a felt, without its payments."""
    return [
        SeatSeen(
            seat.number,
            seat.bet,
            [HandSeen(hand.cards, _play_of(hand, seat.bet)) for hand in seat.hands],
            seat.insurance or None,
            player=None if seat.player is None else str(seat.player),
            side_bets=list(seat.side_bets.items()),
            second_card=next(
                (
                    n
                    for n, hand in enumerate(seat.hands[1:], 2)
                    if hand.cards[0] is seat.first_cards[1]
                ),
                2,
            ),
        )
        for seat in felt.seats.values()
    ]


def _play_of(hand: Hand, bet: int) -> Play:
    if hand.doubled:
        return Play("double", None if hand.stake == 2 * bet else hand.stake - bet)
    return Play("surrender" if hand.surrendered else "even money" if hand.even_money else "")
