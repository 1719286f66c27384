"""Starting points for a table's rules. They are typical of their names, not any one casino's."""

from typing import NamedTuple

from tables.engine.rules import Rules


class Preset(NamedTuple):
    title: str
    rules: Rules


PRESETS = {
    "vegas-strip": Preset(
        "Las Vegas Strip shoe",
        Rules(
            min_bet=2500,
            max_bet=500_000,
            resplit_aces=True,
            surrender="first_two_cards",
            double_for_less=True,
            even_money=True,
        ),
    ),
    "downtown-pitch": Preset(
        "Downtown pitch game",
        Rules(
            decks=2,
            seats=6,
            player_cards="face_down",
            min_bet=1000,
            max_bet=100_000,
            dealer_hits_soft_17=True,
            double_for_less=True,
            even_money=True,
        ),
    ),
    "single-deck-6-5": Preset(
        "6:5 single deck",
        Rules(
            decks=1,
            seats=6,
            player_cards="face_down",
            blackjack_pays="6:5",
            rounding="remainder_even_money",
            dealer_hits_soft_17=True,
            double_after_split=False,
        ),
    ),
    "atlantic-city": Preset(
        "Atlantic City",
        Rules(
            decks=8,
            min_bet=1500,
            max_bet=200_000,
            surrender="first_two_cards",
            double_for_less=True,
            even_money=True,
        ),
    ),
    "european": Preset(
        "European no-hole-card",
        Rules(hole_card="none", dealer_blackjack_takes="all_bets", double_on="9-11", max_hands=2),
    ),
    "australian": Preset(
        "Australian",
        Rules(
            decks=8,
            min_bet=1000,
            max_bet=100_000,
            hole_card="none",
            dealer_blackjack_takes="busted_plus_one",
            double_on="9-11",
            double_for_less=True,
            max_hands=3,
            even_money=True,
        ),
    ),
    "classic": Preset(
        "Classic single deck",
        Rules(decks=1, double_after_split=False, max_hands=2, surrender="first_two_cards"),
    ),
    "classic-face-up": Preset(
        "Classic face-up shoe",
        Rules(
            split_on="rank",
            max_hands=2,
            split_deal="both_at_once",
            hit_split_aces=True,
            insurance="exactly_half",
        ),
    ),
}
