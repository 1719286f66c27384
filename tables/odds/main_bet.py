"""The edge on the main bet: every first deal, weighted by its chance, with the best play."""

import numpy as np

from tables.engine.rules import Rules
from tables.odds.dealer import dealer_chances
from tables.odds.hands import ACE, CARDS, TEN, Counts, all_hands
from tables.odds.play import Draws, best_play
from tables.odds.splits import Split


def full_shoe(decks: int) -> Counts:
    return np.where(CARDS == TEN, 16, 4) * decks


def main_bet_edge(rules: Rules, shoe: Counts) -> float:
    """What the house keeps of each opening bet, as a fraction."""
    hands = all_hands()
    draws = Draws(hands, shoe)
    dealer = dealer_chances(draws.left, hits_soft_17=rules.dealer_hits_soft_17)
    worth, _ = best_play(rules, draws, dealer, split=False)
    first_deals = hands.after[hands.after[0]]  # by first card and second card

    if rules.max_hands > 1:
        _, choices = best_play(rules, draws, dealer, split=True)
        for card in CARDS[shoe > 1].tolist():
            pair = first_deals[card, card]
            worth[pair] = np.maximum(worth[pair], Split(rules, shoe, card, dealer, choices).worth())

    natural, (wins, stake) = first_deals[ACE, TEN], rules.blackjack_odds
    tied = draws.natural[natural] * (rules.blackjack_tie == "push")
    worth[natural] = (1 - tied) * wins / stake
    if rules.even_money:  # a poor bargain at 3 to 2, but a good one at 6 to 5
        worth[natural, ACE] = max(worth[natural, ACE], 1)

    size = shoe.sum()
    ways = shoe[:, None, None] * (shoe - np.eye(10))[:, :, None] * draws.left[first_deals]
    return -float((ways * worth[first_deals]).sum() / (size * (size - 1) * (size - 2)))
