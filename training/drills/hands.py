"""Skills in reading the cards."""

from tables.engine import events
from tables.engine.felt import Felt, Hand
from tables.engine.live import LiveRound
from tables.engine.prompts import Move
from tables.engine.reasons import wager_title, why
from tables.engine.settlement import settle
from training.drills import plots
from training.drills.miscalls import Miscall
from training.drills.questions import Ask, Exercise, Setting, Solution, exercise
from training.drills.stories import NO_PEEK, TENS, Story, deal_story

_MIXED_RANKS = ("A", "A", "2345", "2345", "6789", TENS)


def hand_totals(setting: Setting) -> Exercise:
    random = setting.random
    size = min(setting.level + random.choice((1, 2)), setting.rules.charlie_cards or 8)
    story = [Move.HIT] * (size - 2) + [Move.STAND]

    def suits(felt: Felt) -> bool:
        [hand] = felt.hands()
        return len(hand.cards) == size and not hand.is_natural

    live = deal_story(
        setting,
        lambda _: Story(random.choices(_MIXED_RANKS, k=size), story, dealer=[NO_PEEK]),
        suits,
    )
    hand = live.felt.hands()[0]
    ace_traps = []
    if any(card.points == 1 for card in hand.cards):
        ace_traps = [(hand.total + off, Miscall.ACE_COUNTED_WRONG.value) for off in (10, -10)]
    kind = "Bust" if hand.total > 21 else "Soft" if hand.soft else "Hard"
    because = {
        "Hard": "No ace is counted as 11, so the hand is hard.",
        "Soft": "An ace is counted as 11, so the hand is soft.",
        "Bust": "It is over 21 with every ace counted as 1.",
    }
    last_card = max(n for n, e in enumerate(live.events, 1) if isinstance(e, events.PlayerCard))
    return exercise(
        setting,
        "Call the player's hand.",
        (Ask("count", "Best total"), Solution(hand.total, [_add_up(hand)], [*ace_traps])),
        (Ask("choice", "The hand is", choices=tuple(because)), Solution(kind, [because[kind]])),
        events=live.events[:last_card],
    )


def dealer_play(setting: Setting) -> Exercise:
    random = setting.random
    size = setting.level + random.choice((1, 1, 2))
    soft_17 = random.random() < 0.4

    def as_it_stood(felt: Felt) -> Hand:
        hand = Hand()
        hand.redeal(felt.dealer.cards[:size])
        return hand

    def suits(felt: Felt) -> bool:
        hand = as_it_stood(felt)
        close = hand.soft and hand.total == 17 if soft_17 else 15 <= hand.total <= 18
        return close and len(hand.cards) == size

    def write(_: Setting) -> Story:
        ranks = ("A", "23", "A23", "456") if soft_17 else _MIXED_RANKS
        return Story([TENS, "789"], [Move.STAND], dealer=random.choices(ranks, k=size))

    live = deal_story(setting, write, suits)
    undrawn = max(0, len(live.felt.dealer.cards) - size)
    shown = LiveRound(setting.rules, live.events[: len(live.events) - undrawn])
    dealer, draws = shown.felt.dealer, shown.felt.dealer_must_draw
    if dealer.soft and dealer.total == 17:
        rule = f"That is a soft 17, and this table {'hits' if draws else 'stands on'} it."
        miscall = Miscall.SOFT_17_PLAYED_WRONG
    elif draws:
        rule, miscall = "The dealer draws to 16.", Miscall.STOOD_ON_A_DRAWING_HAND
    else:
        rule = f"The dealer stands on {'soft' if dealer.soft else 'hard'} {dealer.total}."
        miscall = Miscall.DREW_ON_A_STANDING_HAND
    right, wrong = ("Draw", "Stand") if draws else ("Stand", "Draw")
    return exercise(
        setting,
        "You are playing the dealer's hand. What now?",
        (
            Ask("choice", "The dealer must", choices=("Draw", "Stand")),
            Solution(right, [_add_up(dealer), rule], [(wrong, miscall.value)]),
        ),
        events=shown.events,
    )


def outcomes(setting: Setting) -> Exercise:
    live = deal_story(setting, _close_call)
    [settlement] = settle(live.felt)
    asked = []
    for wager in settlement.wagers:
        net = wager.net or 0
        call = "Wins" if net > 0 else "Loses" if net < 0 else "Pushes"
        ask = Ask("choice", wager_title(settlement, wager), choices=("Wins", "Loses", "Pushes"))
        asked.append((ask, Solution(call, [why(live.felt, wager)])))
    return exercise(setting, "Win, lose or push?", *asked, events=live.events)


def _close_call(setting: Setting) -> Story:
    drawn_21 = ["7", "4", TENS]
    stories = [
        Story([TENS, "789"], [Move.STAND], dealer=["789", TENS]),
        Story(["A", "678"], [Move.STAND], dealer=["789", TENS]),
    ]
    if setting.level > 1:
        stories += [
            Story(["A", "5", "789", "345"], [Move.HIT, Move.HIT], dealer=["456", "A", "2345"]),
            Story(["A", TENS], dealer=[TENS, "A" + NO_PEEK]),
            Story(drawn_21, [Move.HIT], dealer=drawn_21),
        ]
    if setting.level > 2:
        stories += [
            Story(drawn_21, [Move.HIT], dealer=[TENS, "A"]),
            plots.split_aces(setting)._replace(dealer=drawn_21),
            plots.charlie(setting),
        ]
    return setting.random.choice(stories)


def _add_up(hand: Hand) -> str:
    so_far, calls = Hand(), []
    for card in hand.cards:
        so_far.take(card)
        calls.append(f"soft {so_far.total}" if so_far.soft else str(so_far.total))
    return f"Card by card, {'-'.join(card.face for card in hand.cards)} is {', '.join(calls)}."
