"""Hard cases on purpose: stack a real shoe so that a seat lives out a story, and deal it.

A story is only a wish. The engine deals the round, so a move that the table forbids isn't made.
"""

import math
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from tables.engine import events
from tables.engine.cards import Card
from tables.engine.dealing import deal_round
from tables.engine.felt import DEALER, Felt, Hand
from tables.engine.live import LiveRound
from tables.engine.prompts import Move, Prompt
from tables.engine.shoe import Shoe, ShoeEmpty
from tables.simulator.players import by_the_book, first_allowed
from training.drills.questions import Setting

TENS = "TJQK"
NO_PEEK = "23456789"
ATTEMPTS = 300


class Story(NamedTuple):
    """Cards are wished for by the ranks that will do, and perhaps a suit: "TJQK", "Qh"."""

    cards: Sequence[str] = ()
    moves: Sequence[Move] = ()  # then by the book
    offer: Move | None = None
    for_less: bool = False
    side_bet: str | None = None
    dealer: Sequence[str] = ()


type Stories = Mapping[int, Story]


def deal_stories(
    setting: Setting, write: Callable[[], Stories], suits: Callable[[Felt], object] = bool
) -> LiveRound:
    """Deal until a round `suits`. If none does, the last will do: it is still a true round."""
    attempts = 0
    while True:
        with suppress(ShoeEmpty):
            live = _Table(setting, write()).deal()
            attempts += 1
            if suits(live.felt) or attempts >= ATTEMPTS:
                return live


def deal_story(
    setting: Setting, write: Callable[[Setting], Story], suits: Callable[[Felt], object] = bool
) -> LiveRound:
    seat = setting.random.randint(1, setting.rules.seats)
    return deal_stories(setting, lambda: {seat: write(setting)}, suits)


def pick_bet(setting: Setting, least: int, most: int) -> int:
    """Round bets first, then odd dollars, then tall mixed stacks with a half dollar on top."""
    rules, random = setting.rules, setting.random
    unit, ceiling = {
        1: (500, max(10_000, least * 8)),
        2: (100, max(15_000, least * 10)),
        3: (random.choice((50, 100)), max(random.choice((3_000, 100_000)), least * 4)),
    }[setting.level]
    unit = math.lcm(unit, rules.smallest_chip)
    bets = range(-(-least // unit) * unit, min(most, ceiling) + 1, unit)
    return random.choice(bets) if bets else least


class _Table:
    def __init__(self, setting: Setting, stories: Stories) -> None:
        self.setting, self.stories = setting, stories
        self.shoe = Shoe(setting.rules.decks, setting.random)
        self.cards = {seat: deque(story.cards) for seat, story in stories.items()}
        self.cards[DEALER] = deque(next((s.dealer for s in stories.values() if s.dealer), ()))
        self.moves = {seat: deque(story.moves) for seat, story in stories.items()}

    def deal(self) -> LiveRound:
        return deal_round(self.setting.rules, self._bets(), self._draw, self)

    def before_play(self, felt: Felt, hand: Hand) -> events.Event | None:
        offer = self.stories[hand.seat].offer
        return self._sized(felt, first_allowed(felt, hand, [offer] if offer else []))

    def in_turn(self, felt: Felt, hand: Hand) -> events.Event:
        wished = self.moves[hand.seat]
        wishes = [wished.popleft()] if wished else []
        wishes += by_the_book(hand, felt.dealer.cards[0].points)
        move = self._sized(felt, first_allowed(felt, hand, wishes))
        return move or events.Stand(hand.seat, felt.seats[hand.seat].number_of(hand))

    def _bets(self) -> Iterator[events.Event]:
        setting, rules = self.setting, self.setting.rules
        for seat, story in sorted(self.stories.items()):
            yield events.Bet(seat, pick_bet(setting, rules.min_bet, rules.max_bet))
            if story.side_bet:
                terms = rules.side_bets[story.side_bet]
                modest = min(terms.max_bet, terms.min_bet + 1000 * setting.level)
                yield events.SideBet(seat, story.side_bet, pick_bet(setting, terms.min_bet, modest))

    def _draw(self, prompt: Prompt) -> Card:
        if wishes := self.cards[prompt.seat]:
            wish = wishes.popleft()
            for card in self.shoe.cards:
                if card.rank in wish and (wish == wish.upper() or card.suit in wish):
                    self.shoe.cards.remove(card)
                    return card
        return self.shoe.draw()

    def _sized(self, felt: Felt, move: events.Event | None) -> events.Event | None:
        """Double or insure for less, if the story wants that and the table allows it."""
        rules = felt.rules
        if isinstance(move, events.Double) and rules.double_for_less:
            full = felt.seats[move.seat].bet
        elif isinstance(move, events.Insure) and rules.insurance == "up_to_half":
            full = move.cents
        else:
            return move
        unit = math.lcm(100, rules.smallest_chip)
        if self.stories[move.seat].for_less and full > unit:
            return replace(move, cents=self.setting.random.randrange(unit, full, unit))
        return move
