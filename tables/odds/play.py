"""What each hand is worth against each up card, under the best play or under a given one.

The hole card is treated as drawn last, which changes no chance. A peek then needs no special
case: it only limits what a dealer blackjack takes.
"""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from tables.engine.moves import DOUBLING_TOTALS
from tables.engine.rules import PEEKS_UNDER, Rules
from tables.odds.dealer import TOTALS
from tables.odds.hands import ACE, BUST, CARDS, TEN, Counts, Hands, Values

_FORBIDDEN = -np.inf


class Choice(IntEnum):
    STAND = 0
    HIT = 1
    DOUBLE = 2
    SURRENDER = 3


class Stakes(NamedTuple):
    """What a hand ends up worth, if it stands (by hand and up card) or busts (by up card)."""

    standing: Values
    bust: Values
    bust_into_natural: Values


class Draws:
    """The chances of the next card, for each hand with its cards and the up card out of a shoe."""

    def __init__(self, hands: Hands, shoe: Counts) -> None:
        self.hands = hands
        self.left = (shoe - hands.cards).clip(min=0)
        self.unseen = (self.left.sum(axis=1, keepdims=True) - 1).clip(min=2)
        makes_natural = np.zeros_like(self.left)
        makes_natural[:, [ACE, TEN]] = self.left[:, [TEN, ACE]]
        self.natural: Values = makes_natural / self.unseen

        busts = hands.after == BUST
        busting = (self.left * busts).sum(axis=1, keepdims=True) - busts
        self.bust: Values = busting / self.unseen
        hole_card_busts = np.zeros_like(busts)
        hole_card_busts[:, [ACE, TEN]] = busts[:, [TEN, ACE]]
        self.bust_into_natural = self.natural * (busting - hole_card_busts) / (self.unseen - 1)

    def one_card(self, rows: slice, worth: Values, stakes: Stakes) -> Values:
        """The worth of taking a card, given the `worth` of each hand that it could make."""
        after = self.hands.after[rows]
        made = worth[after] * (after != BUST)[:, :, None]
        # One card of the up card's kind is out of the shoe.
        drawn = np.einsum("hc,hcu->hu", self.left[rows], made) - made[:, CARDS, CARDS]
        into_natural = self.bust_into_natural[rows]
        value: Values = (
            drawn / self.unseen[rows]
            + (self.bust[rows] - into_natural) * stakes.bust
            + into_natural * stakes.bust_into_natural
        )
        return value


def natural_takes(rules: Rules) -> list[str]:
    """The rule that applies to a dealer blackjack, for each up card."""
    peeks = PEEKS_UNDER[rules.hole_card]
    return ["original_bet" if up + 1 in peeks else rules.dealer_blackjack_takes for up in CARDS]


def stakes_for(rules: Rules, draws: Draws, dealer: Values, *, split: bool) -> tuple[Stakes, Stakes]:
    """For a single bet and for a double. After a split, the seat's one shared loss is left out."""
    hands, no_natural = draws.hands, 1 - draws.natural
    margin = np.sign(hands.total[:, None] - np.array(TOTALS))
    # Start from a dealer who always busts, and correct that for each total.
    showdown = no_natural + np.einsum("hut,ht->hu", dealer, margin - 1)
    if rules.charlie_cards:
        showdown = np.where(hands.size[:, None] >= rules.charlie_cards, no_natural, showdown)

    def for_stake(stake: int) -> Stakes:
        one_bet = 0 if split else 1
        live_and_bust = {
            "original_bet": (one_bet, one_bet),
            "busted_plus_one": (one_bet, stake),
            "one_bet_per_hand": (1, stake),
            "all_bets": (stake, stake),
        }
        live, bust = np.array([live_and_bust[takes] for takes in natural_takes(rules)], float).T
        return Stakes(stake * showdown - live * draws.natural, np.full(10, -float(stake)), -bust)

    return for_stake(1), for_stake(2)


def best_play(rules: Rules, draws: Draws, dealer: Values, *, split: bool) -> tuple[Values, Counts]:
    """Each hand's worth, and the `Choice` that gets it. Splitting it further isn't considered."""
    hands = draws.hands
    single, double = stakes_for(rules, draws, dealer, split=split)
    options = np.full((len(Choice), *single.standing.shape), _FORBIDDEN)
    options[Choice.STAND] = single.standing
    is_open = (hands.total < 21) & (hands.size < (rules.charlie_cards or np.inf))

    two_cards = hands.of_size(2)
    if rules.double_after_split or not split:
        allowed = np.isin(hands.total[two_cards], DOUBLING_TOTALS[rules.double_on])[:, None]
        doubled = draws.one_card(two_cards, double.standing, double)
        options[Choice.DOUBLE, two_cards] = np.where(allowed, doubled, _FORBIDDEN)
    if rules.surrender != "none" and not split:
        rows = slice(None) if rules.surrender == "any_cards" else two_cards
        options[Choice.SURRENDER, rows] = -0.5 - 0.5 * draws.natural[rows]
        if rules.early_surrender:
            options[Choice.SURRENDER, two_cards] = -0.5

    worth = np.zeros_like(single.standing)
    for size in range(hands.size[-1], 1, -1):
        rows = hands.of_size(size)
        options[Choice.HIT, rows] = draws.one_card(rows, worth, single)
        options[Choice.HIT :, rows][:, ~is_open[rows]] = _FORBIDDEN
        worth[rows] = options[:, rows].max(axis=0)
    return worth, options.argmax(axis=0)


def given_play(draws: Draws, choices: Counts, single: Stakes, double: Stakes) -> Values:
    """Each split hand's worth when it makes these choices. The first hand has one card."""
    hands = draws.hands
    worth = single.standing.copy()
    for size in range(hands.size[-1], 0, -1):
        rows = hands.of_size(size)
        hits = choices[rows] == Choice.HIT if size > 1 else True
        worth[rows] = np.where(hits, draws.one_card(rows, worth, single), worth[rows])
        if size == 2:
            doubled = draws.one_card(rows, double.standing, double)
            worth[rows] = np.where(choices[rows] == Choice.DOUBLE, doubled, worth[rows])
    return worth
