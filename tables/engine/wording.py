"""House rules in a pit boss's words: for the rule editor, and wherever rules are shown."""

from collections.abc import Iterator
from typing import NamedTuple

from tables.engine.money import dollars
from tables.engine.rules import Rules, SideBetTerms
from tables.engine.side_bets import category_title, side_bet_title


class Option(NamedTuple):
    label: str
    help: str = ""
    choices: dict[str, str] | None = None


AMOUNTS = ("min_bet", "max_bet", "smallest_chip")
NATURAL_TAKES = {
    "original_bet": "only the opening bet",
    "busted_plus_one": "busted bets and one more bet",
    "one_bet_per_hand": "busted bets and one bet from each live hand",
    "all_bets": "every bet, splits and doubles too",
}
_TRADE_NAMES = dict(zip(NATURAL_TAKES, ("OBO", "BB+1", "OBBO", "ENHC"), strict=True))

GROUPS = {
    "The table": {
        "decks": Option("Decks"),
        "seats": Option("Seats", "Seat 1, on the dealer's left, plays first."),
        "player_cards": Option(
            "Players' cards",
            "Face-down cards are turned on a bust, a double, a split, a blackjack or the showdown.",
            {"face_up": "Face up", "face_down": "Face down (pitch game)"},
        ),
        "min_bet": Option("Minimum bet", "For the opening bet."),
        "max_bet": Option("Maximum bet", "Splits and doubles may take a seat past it."),
    },
    "Paying a blackjack": {
        "blackjack_pays": Option("Blackjack pays", "Any odds, such as 3:2 or 6:5."),
        "blackjack_tie": Option(
            "Blackjack against blackjack",
            choices={"push": "Push", "player_wins": "The player wins, at full odds"},
        ),
        "smallest_chip": Option("Smallest chip", "The least that the tray can pay."),
        "rounding": Option(
            "Odd amounts",
            "For a blackjack or a surrender that chips can't pay exactly. With even money on the "
            "remainder, $9 at 6:5 wins $10, and a surrender's refund goes down.",
            {
                "down": "Round down to the smallest chip",
                "up": "Round up to the smallest chip",
                "remainder_even_money": "Even money on the remainder",
            },
        ),
    },
    "The dealer's hand": {
        "dealer_hits_soft_17": Option("Dealer hits soft 17", "Otherwise, stands on every 17."),
        "hole_card": Option(
            "Hole card",
            "A peek that finds a blackjack ends the round before anyone plays.",
            {
                "peek": "Peek under an ace or a ten",
                "peek_ace_only": "Peek under an ace only",
                "unchecked": "Dealt, but no peek",
                "none": "None: drawn after the players act",
            },
        ),
        "dealer_blackjack_takes": Option(
            "A late dealer blackjack takes",
            "When there was no peek, and players have already split or doubled.",
            {
                key: f"{words.capitalize()} ({_TRADE_NAMES[key]})"
                for key, words in NATURAL_TAKES.items()
            },
        ),
    },
    "Doubling": {
        "double_on": Option(
            "Double on",
            "A hand's first two cards, by its best total: ace-8 is 19.",
            {"any": "Any two cards", "9-11": "9, 10 or 11", "10-11": "10 or 11"},
        ),
        "double_after_split": Option("Double after a split"),
        "double_for_less": Option("Double for less", "Any amount up to the bet."),
    },
    "Splitting": {
        "split_on": Option(
            "Split",
            choices={"value": "Equal values (king-10 splits)", "rank": "Identical ranks only"},
        ),
        "max_hands": Option("Most hands a seat", "2 allows one split. 1 allows none."),
        "resplit_aces": Option("Resplit aces"),
        "hit_split_aces": Option(
            "Play split aces like any hand", "Otherwise each gets one card, and can't double."
        ),
        "split_deal": Option(
            "Dealing to split hands",
            choices={
                "one_at_a_time": "Play the first out, then deal to the second",
                "both_at_once": "Deal to both at once",
            },
        ),
    },
    "Surrender and insurance": {
        "surrender": Option(
            "Surrender",
            "The player gives up half the bet. Never after a split or a double.",
            {
                "none": "Not offered",
                "first_two_cards": "On the first two cards",
                "any_cards": "On any number of cards",
            },
        ),
        "early_surrender": Option(
            "Surrender before the peek",
            "Early surrender: on two cards, it holds even against a dealer blackjack.",
        ),
        "insurance": Option(
            "Insurance",
            "Offered under an ace. Pays 2 to 1.",
            {
                "up_to_half": "Up to half the bet",
                "exactly_half": "Exactly half the bet",
                "none": "Not offered",
            },
        ),
        "even_money": Option("Even money", "A blackjack under an ace may take 1 to 1 at once."),
    },
    "Bonus": {
        "charlie_cards": Option(
            "Charlie",
            "A hand of this many cards that hasn't bust beats all but a dealer blackjack. "
            "Leave empty for none.",
        ),
    },
}
OPTIONS = {key: option for group in GROUPS.values() for key, option in group.items()}


def describe(rules: Rules) -> Iterator[tuple[str, str]]:
    """Every option's label and setting."""
    for key, option in OPTIONS.items():
        value = getattr(rules, key)
        if option.choices:
            yield option.label, option.choices[value]
        elif value is None or isinstance(value, bool):
            yield option.label, "Yes" if value else "No"
        else:
            yield option.label, dollars(value) if key in AMOUNTS else str(value)
    for name, terms in rules.side_bets.items():
        pays = "; ".join(f"{category} pays {odds} to 1" for category, odds in pay_table(terms))
        yield side_bet_title(name), f"{dollars(terms.min_bet)} to {dollars(terms.max_bet)}: {pays}"


def pay_table(terms: SideBetTerms) -> list[tuple[str, int]]:
    """Best first, and so in the same order however the rules were stored."""
    pays = [(category_title(category), odds) for category, odds in terms.pays.items()]
    return sorted(pays, key=lambda pay: (-pay[1], pay[0]))


def compare(before: Rules, after: Rules) -> list[tuple[str, str, str]]:
    """Every option's label, and its setting on each side."""
    old, new = dict(describe(before)), dict(describe(after))
    return [
        (label, old.get(label, "Not offered"), new.get(label, "Not offered")) for label in old | new
    ]


def felt_print(rules: Rules) -> list[str]:
    """The lines printed on the layout."""
    lines = [
        f"Blackjack pays {rules.blackjack_pays.replace(':', ' to ')}",
        "Dealer hits soft 17" if rules.dealer_hits_soft_17 else "Dealer stands on all 17s",
    ]
    return lines if rules.insurance == "none" else [*lines, "Insurance pays 2 to 1"]
