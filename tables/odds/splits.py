"""What splitting a pair is worth, resplits included.

Every split hand is played as the same cards would be if they stood alone. With the play fixed, the
order of the cards doesn't matter, so a hand's worth depends only on how many of the other hands'
second cards paired and how many didn't. "Didn't pair" is "any card" less "paired", which leaves
just one thing to compute: a single hand's worth with more of the pair's cards out of the shoe.
"""

import math
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from tables.engine.rules import Rules
from tables.odds.dealer import dealer_chances
from tables.odds.hands import ACE, CARDS, Counts, Values, all_hands
from tables.odds.play import Choice, Draws, Stakes, given_play, natural_takes, stakes_for

EXACT_UP_TO = 4
"""Longer split hands are so rare that they keep the dealer's chances from before the split."""
_NEGLIGIBLE = 1e-4  # past this chance, one more card out of the shoe isn't worth working out


class _Deal(NamedTuple):
    """One way that the split hands' second cards can fall."""

    paired: int
    unpaired: int
    unwatched: int  # hands dealt to once no more resplits were allowed


class Split:
    def __init__(
        self, rules: Rules, shoe: Counts, card: int, dealer: Values, choices: Counts
    ) -> None:
        """`dealer` and `choices` are for all hands, with the whole shoe."""
        holds_card = all_hands().cards[:, card] > 0
        self.rules, self.shoe, self.card = rules, shoe, card
        self.hands = all_hands().only(holds_card)
        self.dealer, self.choices = dealer[holds_card], choices[holds_card]
        stands = (self.choices == Choice.STAND).any(axis=1)
        self.exact = stands & (self.hands.size <= EXACT_UP_TO)
        self.exact |= self.hands.size <= 3  # a double stands on anything
        if card == ACE and not rules.hit_split_aces:
            self.choices = np.full_like(self.choices, Choice.STAND)
            self.exact = self.hands.size == 2
        self.most_hands = 2 if card == ACE and not rules.resplit_aces else rules.max_hands
        self.after_pairing = cache(self._after_pairing)

    def worth(self) -> Values:
        """By up card."""
        draws = self._draws(paired=0)
        worth, all_bust = np.zeros(len(CARDS)), np.zeros(len(CARDS))
        bust = self._chance_of_a_bust(draws)
        for (paired, unpaired, unwatched), orders in Counter(_deals(2, self.most_hands)).items():
            for turned in range(unpaired + 1):
                times, out = orders * (-1) ** turned, paired + turned
                chance, any_hand, without_pair = self.after_pairing(out)
                ways = times * math.comb(unpaired, turned)
                worth += unwatched * ways * chance * any_hand
                all_bust += ways * chance * bust ** (unpaired + unwatched)
                if turned < unpaired:  # an unpaired hand is itself one of the conditions
                    worth += (
                        unpaired * times * math.comb(unpaired - 1, turned) * chance * without_pair
                    )

        takes = np.array(natural_takes(self.rules))
        shared_loss = (takes == "original_bet") + (takes == "busted_plus_one") * (1 - all_bust)
        total: Values = worth - shared_loss * draws.natural[0]
        return total

    def _after_pairing(self, paired: int) -> tuple[Values, Values, Values]:
        """The chance of so many pairing cards, a hand's worth after them, and the part of that
        worth in which the hand doesn't pair as well."""
        copies = self.shoe[self.card] - 2 - (self.card == CARDS)
        unseen = self.shoe.sum() - 3
        chance = np.ones(len(CARDS))
        for drawn in range(paired):
            chance *= (copies - drawn).clip(min=0) / (unseen - drawn)
        if paired and chance.max() < _NEGLIGIBLE:
            return chance, *self.after_pairing(paired - 1)[1:]
        draws = self._draws(paired)
        dealer = self.dealer.copy()
        hits_soft_17 = self.rules.dealer_hits_soft_17
        dealer[self.exact] = dealer_chances(draws.left[self.exact], hits_soft_17=hits_soft_17)
        worth = given_play(draws, self.choices, *stakes_for(self.rules, draws, dealer, split=True))
        pair = self.hands.after[0, self.card]
        return chance, worth[0], worth[0] - worth[pair] * (copies - paired) / (unseen - paired)

    def _draws(self, paired: int) -> Draws:
        return Draws(self.hands, self.shoe - (1 + paired) * (self.card == CARDS))

    def _chance_of_a_bust(self, draws: Draws) -> Values:
        """Only `busted_plus_one` needs it, where the hands are taken to bust independently."""
        if "busted_plus_one" not in natural_takes(self.rules):
            return np.zeros(len(CARDS))
        busting = Stakes(np.zeros_like(draws.natural), np.ones(len(CARDS)), np.ones(len(CARDS)))
        chance: Values = given_play(draws, self.choices, busting, busting)[0]
        return chance


def _deals(hands: int, most: int, paired: int = 0, unpaired: int = 0) -> Iterator[_Deal]:
    if hands == most or unpaired == hands:
        yield _Deal(paired, unpaired, hands - unpaired)
    else:
        yield from _deals(hands + 1, most, paired + 1, unpaired)
        yield from _deals(hands, most, paired, unpaired + 1)
