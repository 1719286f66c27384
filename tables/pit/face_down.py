"""What a table knows and nobody may see yet: a simulated shoe's order, and the hole card."""

from collections import Counter
from hashlib import sha256
from random import Random

from msgspec import Struct

from tables.engine.cards import DECK, Card
from tables.engine.live import Refused
from tables.engine.shoe import behind_the_cut_card
from tables.history.day_events import ShoeDisclosed, ShoeStarted

BURNED = 1


def commitment(shuffle: ShoeDisclosed) -> str:
    """
    >>> shuffle = ShoeDisclosed("S1", "pepper", [Card("As"), Card("Td")])
    >>> commitment(shuffle) == sha256(b"pepper As Td").hexdigest()
    True
    """
    return sha256(" ".join([shuffle.salt, *shuffle.cards]).encode()).hexdigest()


class FaceDown(Struct, omit_defaults=True):
    hole_card: Card | None = None
    shuffles: list[ShoeDisclosed] = []  # not yet disclosed; cards come from the last
    drawn: int = 0

    def shuffle(self, name: str, cards: list[Card], random: Random) -> ShoeStarted:
        random.shuffle(cards)
        self.shuffles.append(ShoeDisclosed(name, random.randbytes(16).hex(), cards))
        self.drawn = BURNED
        return ShoeStarted(name, commitment(self.shuffles[-1]))

    def disclose(self) -> list[ShoeDisclosed]:
        disclosed, self.shuffles, self.drawn = self.shuffles, [], 0
        return disclosed

    @property
    def cards_left(self) -> int:
        return len(self.shuffles[-1].cards) - self.drawn

    def is_spent(self, decks: int) -> bool:
        """Has the cut card come out, or is this no longer the shoe that the rules call for?"""
        whole = [len(shuffle.cards) for shuffle in self.shuffles] == [decks * len(DECK)]
        return not whole or self.cards_left <= behind_the_cut_card(decks)

    def draw(self) -> Card:
        self.drawn += 1
        return self.shuffles[-1].cards[self.drawn - 1]

    def shuffle_discards(self, on_the_felt: list[Card], random: Random) -> ShoeStarted:
        """The empty shoe stays secret for now, since its order holds the hole card."""
        in_play = [*on_the_felt, *filter(None, [self.hole_card])]
        discards = list((Counter(self.shuffles[0].cards) - Counter(in_play)).elements())
        if len(discards) <= BURNED:
            raise Refused("Every card is on the felt. A supervisor must void the round.")
        return self.shuffle(f"{self.shuffles[-1].id}+", discards, random)
