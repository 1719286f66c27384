"""Deal a table's rounds, shoe after shoe and dealer after dealer."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import count
from random import Random
from typing import NamedTuple

from tables.audit.mistakes import slips
from tables.engine import events
from tables.engine.dealing import deal_round
from tables.engine.findings import Code
from tables.engine.live import LiveRound
from tables.engine.rules import Rules
from tables.engine.settlement import settle
from tables.engine.shoe import Shoe, ShoeEmpty
from tables.history.rounds import RecordedRound
from tables.simulator.blunders import BLUNDERS, Planted
from tables.simulator.players import Regulars

ROUNDS_PER_DEALER = 40
ROUNDS_PER_VISIT = 60
FAVOURS = 0.25  # of an accomplice's losses


class Dealer(NamedTuple):
    label: str
    mistake_rate: float = 0.0
    accomplice: str | None = None  # a player whose losing bets they sometimes leave


class SimulatedRound(NamedTuple):
    recorded: RecordedRound
    planted: Planted | None


def simulate_table(
    table: str,
    rules: Rules,
    dealers: Sequence[Dealer],
    random: Random,
    *,
    opens: datetime,
    players: int | None = None,
    rated: Sequence[str] = (),
) -> Iterator[SimulatedRound]:
    """Rounds without end, for a fixed number of `players` or for a crowd that comes and goes.

    Those who sit down are drawn from the `rated` players, if there are any.
    """
    regulars = Regulars(random)
    clock, seats, number = opens, [1], 0
    for shuffle in count(1):
        shoe = Shoe(rules.decks, random)
        while not shoe.needs_shuffle:
            if number % 12 == 0:
                taken = players or random.randint(1, rules.seats)
                seats = sorted(random.sample(range(1, rules.seats + 1), taken))
            if number % ROUNDS_PER_VISIT == 0:
                regulars.sit_down(rules.seats, rated)
            dealer = dealers[number // ROUNDS_PER_DEALER % len(dealers)]
            try:
                seen, planted = _deal(rules, seats, shoe, regulars, dealer, random)
            except ShoeEmpty:
                break
            number += 1
            clock += timedelta(seconds=random.randint(15, 30) + 10 * len(seats))
            recorded = RecordedRound(
                id=f"{opens:%m%d}-{number}",
                rules=rules,
                events=seen,
                rules_name=table,
                table=table,
                dealer=dealer.label,
                shoe=f"{opens:%m%d}-{shuffle}",
                at=clock,
            )
            yield SimulatedRound(recorded, planted)


def _deal(
    rules: Rules, seats: list[int], shoe: Shoe, regulars: Regulars, dealer: Dealer, random: Random
) -> tuple[list[events.Event], Planted | None]:
    live = deal_round(rules, regulars.bets(rules, seats), lambda _: shoe.draw(), regulars)
    planted = None
    slipping = random.random() < dealer.mistake_rate
    if slipping and random.random() < 0.6 and (blundered := random.choice(BLUNDERS)(live, shoe)):
        seen, planted = blundered
        live = LiveRound(rules, seen)

    settlements = settle(live.felt)
    errors = {}
    if slipping and not planted:
        unlucky = random.choice(settlements)
        likely = [error for _, error in slips(live.felt, unlucky)]
        errors[unlucky.seat.number] = error = random.choice([*likely, 500, -100])
        planted = Planted(Code.MISPAY, unlucky.seat.number, error)
    for settlement in settlements if dealer.accomplice and not planted else ():
        seat, owed = settlement.seat, settlement.owed or 0
        if seat.player == dealer.accomplice and owed < 0 and random.random() < FAVOURS:
            errors[seat.number], planted = -owed, Planted(Code.MISPAY, seat.number, -owed)
            break
    payments = [
        events.Paid(settlement.seat.number, settlement.owed + errors.get(settlement.seat.number, 0))
        for settlement in reversed(settlements)
        if settlement.owed is not None
    ]
    return [*live.events, *payments], planted
