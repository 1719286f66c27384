"""The skill of saying whether a player may do what they ask. The engine's judge has the answer."""

from collections.abc import Iterator
from typing import NamedTuple

from tables.engine import events, moves
from tables.engine.felt import Felt, Hand
from tables.engine.live import LiveRound
from tables.engine.money import dollars
from tables.engine.prompts import Move
from tables.engine.wording import OPTIONS, describe
from training.drills import plots
from training.drills.miscalls import Miscall
from training.drills.questions import Ask, Exercise, Setting, Solution, exercise
from training.drills.stories import ATTEMPTS, NO_PEEK, TENS, Story, deal_story

_RULES_ON = {
    "double": ("double_on", "double_after_split", "double_for_less"),
    "split": ("split_on", "max_hands", "resplit_aces"),
    "surrender": ("surrender",),
    "hit": ("hit_split_aces",),
    "insure": ("insurance",),
    "take": ("even_money",),
}


class Request(NamedTuple):
    wants: str
    objection: str | None
    after: int = 0  # events


def allowed_moves(setting: Setting) -> Exercise:
    random = setting.random
    allowed = random.random() < 0.5  # chosen first, so that guessing one way gets half
    for _ in range(ATTEMPTS):
        live = deal_story(setting, _tempting)
        requests = list(_requests_in(setting, live))
        if fitting := [r for r in requests if (r.objection is None) == allowed]:
            break
    wants, objection, after = random.choice(fitting or requests)
    if objection:
        trap = "Allow", Miscall.FORBIDDEN_MOVE_ALLOWED.value
        solution = Solution("Refuse", [f"{objection[0].upper()}{objection[1:]}."], [trap])
    else:
        trap = "Refuse", Miscall.ALLOWED_MOVE_REFUSED.value
        solution = Solution("Allow", [_rules_on(setting, wants.split()[0])], [trap])
    ask = Ask("choice", "At this table, you", choices=("Allow", "Refuse"))
    prompt = f"The player asks to {wants}."
    return exercise(setting, prompt, (ask, solution), events=live.events[:after])


def _rules_on(setting: Setting, verb: str) -> str:
    settings = dict(describe(setting.rules))
    labels = [OPTIONS[key].label for key in _RULES_ON[verb]]
    lines = [f"{label}: {settings[label].lower()}." for label in labels]
    return "\n".join(["This table's rules allow it.", *lines])


def _tempting(setting: Setting) -> Story:
    stories = [
        Story(["2345", "456"], [Move.HIT]),
        Story(["A", "2345678"], [Move.STAND]),
        Story([TENS, TENS], [Move.STAND]),
        Story([TENS, "456"], [Move.STAND], dealer=["9" + TENS]),
    ]
    if setting.level > 1:
        stories += [
            plots.split_and_double(setting),
            plots.even_money(setting)._replace(offer=None),
            Story(["A", "A", "23456"], [Move.SPLIT]),
            Story([TENS, "789"], dealer=["A"]),
        ]
    if setting.level > 2:
        stories += [plots.resplit(setting), plots.resplit(setting), plots.double(setting)]
    story = setting.random.choice(stories)
    return story._replace(dealer=story.dealer or [NO_PEEK])


def _requests_in(setting: Setting, dealt: LiveRound) -> Iterator[Request]:
    """What the player might have asked, at each moment when a hand had just changed."""
    live = LiveRound(setting.rules)
    felt = live.felt
    for after, event in enumerate(dealt.events, 1):
        live.observe(event)
        if not felt.dealt or felt.peek or not isinstance(event, events.PlayerCard | events.Peek):
            continue
        found: list[Request] = []
        if felt.before_play and felt.dealer.total == 11:
            found += _under_an_ace(felt)
        elif not felt.awaiting_peek:
            number = getattr(event, "hand", 1)
            hand = felt.hands()[number - 1]
            if hand is felt.turn or (hand.ended and hand.total < 21):
                found += _in_play(setting, felt, hand, f" hand {number}" if hand.split else "")
        yield from (request._replace(after=after) for request in found)


def _under_an_ace(felt: Felt) -> Iterator[Request]:
    [seat] = felt.seats.values()
    if seat.hands[0].is_natural:
        yield Request("take even money", moves.against_even_money(felt, seat))
        return
    _, half = moves.half_in_chips(felt.rules, seat.bet)
    for cents in (half - 100, half, half + 500):
        if cents > 0:
            objection = moves.against_insurance(felt, seat, cents)
            yield Request(f"insure for {dollars(cents)}", objection)


def _in_play(setting: Setting, felt: Felt, hand: Hand, which: str) -> Iterator[Request]:
    bet = felt.seats[hand.seat].bet
    if hand.is_split_ace or hand.doubled:
        yield Request(f"hit{which}", moves.against_hit(felt, hand))
    if len(hand.cards) == 2 and hand.cards[0].points == hand.cards[1].points:
        yield Request(f"split{which}", moves.against_split(felt, hand))
    elif 14 <= hand.total <= 17 and not hand.soft:
        yield Request(f"surrender{which}", moves.against_surrender(felt, hand))
    elif hand.total <= 11 or hand.soft:
        yield Request(f"double{which}", moves.against_double(felt, hand))
        cents = bet + setting.random.choice((-200, -100, 500))
        if setting.level > 1 and cents > 0:
            objection = moves.against_double(felt, hand, cents)
            yield Request(f"double{which} for {dollars(cents)}", objection)
