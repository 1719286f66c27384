"""House rules. A rule added later must default to the behaviour from before it existed."""

import math
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Annotated, Any, Literal, get_args, get_origin

import msgspec
from msgspec import Meta, Struct

from tables.engine.money import MAX_CENTS

type Stake = Annotated[int, Meta(ge=1, le=MAX_CENTS)]

MAX_SEATS = 7
MAX_ODDS = 100_000
PEEKS_UNDER = {"peek": (1, 10), "peek_ace_only": (1,), "unchecked": (), "none": ()}  # in points
SIDE_BET_CATEGORIES = {
    "perfect_pairs": ("mixed", "colored", "perfect"),
    "21+3": ("flush", "straight", "three_of_a_kind", "straight_flush", "suited_trips"),
    "lucky_ladies": (
        "any_20",
        "suited_20",
        "matched_20",
        "queen_of_hearts_pair",
        "queen_of_hearts_pair_and_dealer_blackjack",
    ),
}


class BadRules(ValueError):
    pass


class SideBetTerms(Struct, frozen=True, forbid_unknown_fields=True):
    min_bet: Stake
    max_bet: Stake
    pays: Annotated[dict[str, Annotated[int, Meta(ge=1, le=MAX_ODDS)]], Meta(min_length=1)]


class Rules(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    decks: Annotated[int, Meta(ge=1, le=8)] = 6
    seats: Annotated[int, Meta(ge=1, le=MAX_SEATS)] = MAX_SEATS
    player_cards: Literal["face_up", "face_down"] = "face_up"
    min_bet: Stake = 500
    max_bet: Stake = 50_000
    smallest_chip: Stake = 50
    rounding: Literal["down", "up", "remainder_even_money"] = "down"
    blackjack_pays: str = "3:2"
    blackjack_tie: Literal["push", "player_wins"] = "push"
    dealer_hits_soft_17: bool = False
    hole_card: Literal["peek", "peek_ace_only", "unchecked", "none"] = "peek"
    dealer_blackjack_takes: Literal[
        "original_bet", "busted_plus_one", "one_bet_per_hand", "all_bets"
    ] = "original_bet"
    double_on: Literal["any", "9-11", "10-11"] = "any"
    double_after_split: bool = True
    double_for_less: bool = False
    split_on: Literal["value", "rank"] = "value"
    max_hands: Annotated[int, Meta(ge=1, le=8)] = 4
    resplit_aces: bool = False
    hit_split_aces: bool = False
    split_deal: Literal["one_at_a_time", "both_at_once"] = "one_at_a_time"
    surrender: Literal["none", "first_two_cards", "any_cards"] = "none"
    early_surrender: bool = False
    insurance: Literal["up_to_half", "exactly_half", "none"] = "up_to_half"
    even_money: bool = False
    charlie_cards: Annotated[int, Meta(ge=5, le=8)] | None = None
    side_bets: dict[str, SideBetTerms] = {}

    def __post_init__(self) -> None:
        msgspec.structs.force_setattr(self, "blackjack_pays", lowest_terms(self.blackjack_pays))
        if self.min_bet > self.max_bet:
            raise BadRules("min_bet is above max_bet")
        for name, terms in self.side_bets.items():
            _check_side_bet(name, terms)

    @property
    def blackjack_odds(self) -> tuple[int, int]:
        wins, _, stake = self.blackjack_pays.partition(":")
        return int(wins), int(stake)

    @property
    def offers_early_surrender(self) -> bool:
        return self.early_surrender and self.surrender != "none"

    def as_dict(self) -> dict[str, Any]:
        options: dict[str, Any] = msgspec.to_builtins(self)
        return options


OPTION_TYPES = {field.name: field.type for field in msgspec.structs.fields(Rules)}


def lowest_terms(odds: str) -> str:
    """
    >>> lowest_terms("12:10")
    '6:5'
    """
    terms = [term.strip() for term in odds.split(":")]
    if len(terms) != 2 or not all(t.isdecimal() and len(t) < 5 and int(t) for t in terms):
        raise BadRules(f"blackjack_pays can't be {odds!r}: write odds such as '3:2'")
    wins, stake = map(int, terms)
    divisor = math.gcd(wins, stake)
    return f"{wins // divisor}:{stake // divisor}"


def parse_rules(options: Mapping[str, Any]) -> Rules:
    """Rules from a decoded JSON object, or an error that names the key and value at fault."""
    known = {key: value for key, value in options.items() if key not in ("type", "name")}
    return Rules(**{key: _parse_option(key, value) for key, value in known.items()})


def _parse_option(key: str, value: object) -> Any:
    if key not in OPTION_TYPES:
        hint = "".join(
            f" (did you mean {near!r}?)" for near in get_close_matches(key, OPTION_TYPES, 1)
        )
        raise BadRules(f"unknown house rule {key!r:.80}{hint}")
    kind = OPTION_TYPES[key]
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        choices = f"use {', '.join(get_args(kind))}" if get_origin(kind) is Literal else error
        shown = msgspec.json.encode(value).decode()
        raise BadRules(f"{key} can't be {shown:.200}: {choices}") from None


def _check_side_bet(name: str, terms: SideBetTerms) -> None:
    if name not in SIDE_BET_CATEGORIES:
        raise BadRules(f"unknown side bet {name!r:.80}: use {', '.join(SIDE_BET_CATEGORIES)}")
    categories = SIDE_BET_CATEGORIES[name]
    for category in terms.pays:
        if category not in categories:
            raise BadRules(f"{name} has no category {category!r:.80}: use {', '.join(categories)}")
    if terms.min_bet > terms.max_bet:
        raise BadRules(f"the min_bet of {name} is above its max_bet")
