"""The stories that the payout skills tell. Each gets harder with the level."""

from tables.engine.cards import RANKS, SUITS
from tables.engine.prompts import Move
from training.drills.questions import Setting
from training.drills.stories import NO_PEEK, TENS, Story

_ELEVENS_AND_TENS = (("5", "6"), ("4", "7"), ("8", "3"), ("9", "2"), ("6", "4"), ("7", "3"))


def ordinary(setting: Setting) -> Story:
    return Story()


def natural(setting: Setting) -> Story:
    random = setting.random
    tie = setting.level == 3 and random.random() < 0.15
    return Story(random.sample(["A", TENS], 2), dealer=[TENS, "A"] if tie else [NO_PEEK])


def double(setting: Setting) -> Story:
    random = setting.random
    for_less = setting.level > 1 and random.random() < 0.6
    return Story(random.choice(_ELEVENS_AND_TENS), [Move.DOUBLE], for_less=for_less)


def split(setting: Setting) -> Story:
    plots = [plain_split, split_aces, split_and_double, resplit][: setting.level + 1]
    return setting.random.choice(plots)(setting)


def plain_split(setting: Setting) -> Story:
    return Story([setting.random.choice("2367899")] * 2, [Move.SPLIT])


def split_aces(setting: Setting) -> Story:
    return Story(["A", "A", TENS], [Move.SPLIT])


def split_and_double(setting: Setting) -> Story:
    pair, completes = setting.random.choice((("8", "23"), ("7", "34"), ("6", "45"), ("3", "78")))
    return Story([pair, pair, completes], [Move.SPLIT, Move.DOUBLE], for_less=setting.level == 3)


def resplit(setting: Setting) -> Story:
    pair = setting.random.choice("788A")
    return Story([pair] * setting.random.choice((3, 4)), [Move.SPLIT] * 3)


def surrender(setting: Setting) -> Story:
    rules, random = setting.rules, setting.random
    into_natural = setting.level > 1 and random.random() < 0.3
    dealer = [TENS, "A"] if into_natural else ["9" + TENS, NO_PEEK]
    if rules.surrender == "any_cards" and setting.level > 1 and random.random() < 0.5:
        return Story(["45", "34", "67"], [Move.HIT, Move.SURRENDER], dealer=dealer)
    return Story([TENS, "56"], [Move.SURRENDER], offer=Move.SURRENDER, dealer=dealer)


def insured(setting: Setting) -> Story:
    random = setting.random
    cards = ["A", TENS] if setting.level == 3 and random.random() < 0.25 else [TENS, "789"]
    hole_card = TENS if random.random() < 0.6 else NO_PEEK
    for_less = setting.level > 1 and random.random() < 0.5
    return Story(cards, offer=Move.INSURE, for_less=for_less, dealer=["A", hole_card])


def even_money(setting: Setting) -> Story:
    return Story(["A", TENS], offer=Move.EVEN_MONEY, dealer=["A"])


def late_dealer_natural(setting: Setting) -> Story:
    under_ace = setting.rules.hole_card != "peek_ace_only" and setting.random.random() < 0.4
    plots = [double, plain_split, split_and_double, resplit][: setting.level + 1]
    story = setting.random.choice(plots)(setting)
    return story._replace(dealer=["A", TENS] if under_ace else [TENS, "A"])


def charlie(setting: Setting) -> Story:
    cards = setting.rules.charlie_cards or 5
    return Story(["A23"] * cards, [Move.HIT] * (cards - 2))


def side_bet(setting: Setting) -> Story:
    random = setting.random
    name, terms = random.choice(list(setting.rules.side_bets.items()))
    if random.random() < 0.15:
        return Story(side_bet=name)
    rank, ten = random.choice(RANKS), random.choice("TJK")
    suit, low = random.choice(SUITS), random.randrange(len(RANKS) - 1)
    run = random.sample((RANKS + "A")[low : low + 3], 3)
    first, second, *dealer = {
        "mixed": [rank + "cs", rank + "dh"],
        "colored": [rank + "h", rank + "d"],
        "perfect": [rank + suit] * 2,
        "flush": [RANKS + suit] * 3,
        "straight": run,
        "three_of_a_kind": [rank] * 3,
        "straight_flush": [each + suit for each in run],
        "suited_trips": [rank + suit] * 3,
        "any_20": random.choice(([TENS, TENS], ["A", "9"])),
        "suited_20": [TENS + suit] * 2,
        "matched_20": [ten + suit] * 2,
        "queen_of_hearts_pair": ["Qh", "Qh"],
        "queen_of_hearts_pair_and_dealer_blackjack": ["Qh", "Qh", TENS, "A"],
    }[random.choice(list(terms.pays))]
    return Story([first, second], side_bet=name, dealer=dealer)
