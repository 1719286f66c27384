"""Options that are legal in a file, but that no pit boss can have meant together."""

from collections.abc import Iterator

from tables.engine.money import dollars
from tables.engine.rules import SIDE_BET_CATEGORIES, Rules
from tables.engine.side_bets import category_title

_DECKS_NEEDED = {
    "perfect": 2,
    "suited_trips": 3,
    "matched_20": 2,
    "queen_of_hearts_pair": 2,
    "queen_of_hearts_pair_and_dealer_blackjack": 2,
}
# The commoner categories that each one also makes.
_INCLUDES = {
    "colored": ("mixed",),
    "perfect": ("mixed", "colored"),
    "straight_flush": ("flush", "straight"),
    "suited_trips": ("flush", "three_of_a_kind"),
    "suited_20": ("any_20",),
    "matched_20": ("any_20", "suited_20"),
    "queen_of_hearts_pair": ("any_20", "suited_20", "matched_20"),
    "queen_of_hearts_pair_and_dealer_blackjack": SIDE_BET_CATEGORIES["lucky_ladies"][:-1],
}


def contradictions(rules: Rules) -> Iterator[tuple[str, str]]:
    """Each option at fault, with what to do about it. A side bet's is named `bet.category`."""
    wins, stake = rules.blackjack_odds
    if wins < stake:
        yield "blackjack_pays", f"That pays less than an ordinary win. Did you mean {stake}:{wins}?"
    if wins > 3 * stake:
        yield "blackjack_pays", f"That is {wins} to {stake}. Check it: the most allowed is 3 to 1."
    if rules.min_bet % rules.smallest_chip:
        chip = dollars(rules.smallest_chip)
        yield "min_bet", f"The tray can't pay this bet when its smallest chip is {chip}."
    if rules.early_surrender and rules.surrender == "none":
        yield "early_surrender", "This table has no surrender. Offer one, or untick this."
    if rules.hole_card == "peek" and rules.dealer_blackjack_takes != "original_bet":
        why = "A dealer who peeks finds the blackjack before any split or double."
        yield "dealer_blackjack_takes", f"{why} Choose the opening bet only."
    if rules.resplit_aces and rules.max_hands < 3:
        yield "resplit_aces", "A resplit needs at least three hands. Allow more, or untick this."
    if rules.max_hands == 1:
        for option in ("double_after_split", "hit_split_aces"):
            if getattr(rules, option):
                yield option, "This table allows no splits. Allow more hands, or untick this."
    for name, terms in rules.side_bets.items():
        for category in terms.pays:
            if advice := _against_category(category, terms.pays, rules.decks):
                yield f"{name}.{category}", advice


def _against_category(category: str, pays: dict[str, int], decks: int) -> str | None:
    if decks < (needed := _DECKS_NEEDED.get(category, 1)):
        return f"This needs at least {needed} decks. Leave it empty."
    for commoner in _INCLUDES.get(category, ()):
        if pays.get(commoner, 0) > pays[category]:
            also = f"“{category_title(commoner)}”, which pays {pays[commoner]} to 1"
            return f"These cards also make {also}. This can't pay less."
    return None
