"""Skills that end in taking and paying."""

from collections.abc import Callable

from tables.audit.mistakes import Mistake, slips
from tables.engine import events
from tables.engine.felt import Felt
from tables.engine.live import LiveRound
from tables.engine.money import dollars
from tables.engine.moves import half_in_chips
from tables.engine.settlement import settle
from training.drills import plots
from training.drills.miscalls import Miscall
from training.drills.questions import Ask, Exercise, Setting, Solution, exercise
from training.drills.stories import NO_PEEK, Stories, Story, deal_stories, deal_story
from training.drills.working import work_seat, work_wager

_ONE_SEAT = "Take, pay or push. Give the seat's net, with its stakes left out."


def naturals(setting: Setting) -> Exercise:
    return _settle_up(setting, deal_story(setting, plots.natural))


def doubles(setting: Setting) -> Exercise:
    after_split = setting.level == 3 and setting.random.random() < 0.3
    plot = plots.split_and_double if after_split else plots.double
    return _played_out(setting, plot, lambda felt: any(hand.doubled for hand in felt.hands()))


def splits(setting: Setting) -> Exercise:
    return _played_out(setting, plots.split, lambda felt: len(felt.hands()) > 1)


def surrenders(setting: Setting) -> Exercise:
    live = deal_story(setting, plots.surrender, lambda felt: felt.hands()[0].surrendered)
    return _settle_up(setting, live)


def late_dealer_naturals(setting: Setting) -> Exercise:
    live = deal_story(setting, plots.late_dealer_natural, lambda felt: felt.dealer_natural)
    return _settle_up(setting, live)


def side_bets(setting: Setting) -> Exercise:
    return _settle_up(setting, deal_story(setting, plots.side_bet))


def insurance(setting: Setting) -> Exercise:
    rules, random = setting.rules, setting.random
    if rules.even_money and (rules.insurance == "none" or random.random() < 0.2):
        return _settle_up(setting, deal_story(setting, plots.even_money))
    live = deal_story(setting, plots.insured)
    if random.random() < 0.35:
        return _insurance_limit(setting, live)
    [settlement] = settle(live.felt)
    wager = settlement.wagers[-1]
    if wager.result != "insurance_wins":
        return _settle_up(setting, live)
    wins = wager.net or 0
    working = [work_wager(live.felt, wager, setting.chips)]
    traps = [(wins + off, m.code) for m, off in slips(live.felt, settlement, "insurance")]
    return exercise(
        setting,
        "Pay the insurance, then give the seat's net for the round.",
        (Ask("amount", "The insurance wins"), Solution(wins, working, [*traps])),
        *_payouts(setting, live.felt),
        events=live.events,
    )


def whole_table(setting: Setting) -> Exercise:
    rules, random = setting.rules, setting.random
    choices = [plots.ordinary, plots.ordinary, plots.natural, plots.double, plots.split]
    choices += [plots.surrender] * (rules.surrender != "none")
    choices += [plots.side_bet] * bool(rules.side_bets)
    choices += [plots.charlie] * bool(rules.charlie_cards)
    fewest, most = {1: (2, 3), 2: (3, 5), 3: (5, 7)}[setting.level]

    each = setting._replace(level=min(setting.level, 2))  # seven seats leave no room for resplits

    def write() -> Stories:
        taken = min(random.randint(fewest, most), rules.seats)
        seats = random.sample(range(1, rules.seats + 1), taken)
        # The seats share one dealer, who would have blackjack far too often if each had its wish.
        stories = {seat: random.choice(choices)(each)._replace(dealer=()) for seat in seats}
        if setting.level > 1 and random.random() < 0.25:
            stories[seats[0]] = random.choice((plots.insured, plots.even_money))(setting)
        return stories

    prompt = "Take and pay from your right to your left. Give each seat's net."
    return _settle_up(setting, deal_stories(setting, write), prompt)


def _played_out(
    setting: Setting, plot: Callable[[Setting], Story], suits: Callable[[Felt], bool]
) -> Exercise:
    live = deal_story(setting, lambda setting: plot(setting)._replace(dealer=[NO_PEEK]), suits)
    return _settle_up(setting, live)


def _settle_up(setting: Setting, live: LiveRound, prompt: str = _ONE_SEAT) -> Exercise:
    return exercise(setting, prompt, *_payouts(setting, live.felt), events=live.events)


def _payouts(setting: Setting, felt: Felt) -> list[tuple[Ask, Solution]]:
    asked = []
    for settlement in reversed(settle(felt)):
        assert settlement.owed is not None, "a round dealt by the book leaves nothing undecided"
        seat = settlement.seat.number
        solution = Solution(settlement.owed, work_seat(felt, settlement, setting.chips))
        asked.append((Ask("payout", f"Seat {seat}", seat), solution))
    return asked


def _insurance_limit(setting: Setting, live: LiveRound) -> Exercise:
    [seat] = live.felt.seats.values()
    below, above = half_in_chips(setting.rules, seat.bet)
    working = [f"Insurance is at most half of the {dollars(seat.bet)} bet: {dollars(above)}."]
    if below != above:
        working.append("Chips can't make exactly half, so it may go to the chip above.")
    traps = [(seat.bet, Miscall.INSURANCE_OVER_HALF.value), (below, Mistake.WRONG_ROUNDING.code)]
    offered = next(n for n, event in enumerate(live.events) if isinstance(event, events.Insure))
    return exercise(
        setting,
        "You show an ace, and the player asks for all the insurance allowed.",
        (Ask("amount", "The most insurance"), Solution(above, working, [*traps])),
        events=live.events[:offered],
    )
