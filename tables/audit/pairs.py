"""Is a dealer overpaying one player by more than chance? Two exact tests, and both must say so."""

from math import exp, lgamma, log
from typing import NamedTuple

FALSE_ALARMS = 0.01
"""The most often that an honest floor gets any pair accused."""
ONE_SIDED = 0.15
"""Loose, since it only has to excuse a pair whose mistakes go both ways."""


class Payouts(NamedTuple):
    observed: int
    over: int
    under: int = 0


class Leaning(NamedTuple):
    chance: float  # that any of the pairs would look this bad by luck
    accused: bool


def leaning(pair: Payouts, dealer: Payouts, pairs: int) -> Leaning:
    """
    >>> leaning(Payouts(60, 7), Payouts(5000, 20), pairs=1000).accused
    True
    >>> leaning(Payouts(60, 7, 6), Payouts(5000, 20), pairs=1000).accused  # awkward bets
    False
    """
    chance = min(pairs * _so_many_overpayments(pair, dealer), 1)  # Bonferroni's correction
    return Leaning(chance, chance <= FALSE_ALARMS and _so_one_sided(pair) <= ONE_SIDED)


def _so_many_overpayments(pair: Payouts, dealer: Payouts) -> float:
    """If the dealer's overpayments had fallen on their seats at random: Fisher's exact test."""
    seats, theirs = dealer.observed, pair.observed
    over = min(dealer.over, seats)  # a seat paid wager by wager can hold two
    fewest = max(min(pair.over, theirs), theirs - (seats - over))
    return sum(
        exp(
            _log_choose(over, k)
            + _log_choose(seats - over, theirs - k)
            - _log_choose(seats, theirs)
        )
        for k in range(fewest, min(over, theirs) + 1)
    )


def _so_one_sided(pair: Payouts) -> float:
    """If each of the pair's mistakes were as likely to go either way: the sign test."""
    mistakes = pair.over + pair.under
    return sum(exp(_log_choose(mistakes, k) - mistakes * log(2)) for k in range(pair.under + 1))


def _log_choose(n: int, k: int) -> float:
    return lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)
