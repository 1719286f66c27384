import copy
from contextlib import suppress
from datetime import UTC, datetime
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tables.audit.files import audit_rounds
from tables.audit.narration import narrate
from tables.audit.replay import replay
from tables.audit.reports import explained_seat
from tables.engine import events
from tables.engine.chips import STANDARD_CHIPS
from tables.engine.dealing import deal_round
from tables.engine.felt import ImpossibleRound
from tables.engine.live import LiveRound, Refused
from tables.engine.prompts import Move, event_for, is_allowed
from tables.engine.shoe import Shoe, ShoeEmpty
from tables.simulator.floor import Dealer, simulate_table
from tables.simulator.players import Regulars
from tables.views.felt import draw_felt
from tests import notation, strategies


def allowed_moves(felt, hand):
    return [move for move in Move if is_allowed(felt, move, hand)]


class Whimsical:
    """Makes any move that the table offers, and splits whenever it can."""

    def __init__(self, random):
        self.random = random

    def before_play(self, felt, hand):
        early = [Move.SURRENDER] * felt.rules.offers_early_surrender
        offers = [
            m for m in allowed_moves(felt, hand) if m in (Move.INSURE, Move.EVEN_MONEY, *early)
        ]
        move = self.random.choice([None, None, *offers])
        return move and event_for(felt, move, hand)

    def in_turn(self, felt, hand):
        moves = allowed_moves(felt, hand)
        return event_for(
            felt, Move.SPLIT if Move.SPLIT in moves else self.random.choice(moves), hand
        )


def deal(rules, random):
    while True:
        shoe = Shoe(rules.decks, random)
        # Aces and eights first, now and then, or resplits would hardly come up.
        shoe.cards.sort(key=lambda card: card.rank in "A8" and random.random() < 0.4)
        seats = sorted(random.sample(range(1, rules.seats + 1), random.randint(1, rules.seats)))
        with suppress(ShoeEmpty):
            bets = Regulars(random).bets(rules, seats)
            return deal_round(rules, bets, lambda _, shoe=shoe: shoe.draw(), Whimsical(random))


@given(strategies.rules, strategies.randoms)
def test_a_live_round_audits_clean_and_replays_to_the_same_felt(rules, random):
    for _ in range(10):
        live = deal(rules, random)
        audit = replay(rules, live.events)
        assert audit.findings == []
        assert audit.felt == live.felt
        assert None not in [settlement.owed for settlement in audit.settlements]


@given(strategies.rules, strategies.randoms, st.lists(strategies.any_event, max_size=25))
def test_no_order_of_events_crashes_the_engine(rules, random, extras):
    seen = [events.Bet(1, 1000), *extras] if random.random() < 0.3 else deal(rules, random).events
    for _ in range(random.randint(0, 4)):
        seen.insert(random.randrange(len(seen)), seen.pop(random.randrange(len(seen))))
    for extra in extras[:6]:
        seen.insert(random.randint(1, len(seen)), extra)

    live = LiveRound(rules)
    for event in seen:
        before = copy.deepcopy(live.felt)
        try:
            live.play(event)
        except Refused:
            assert live.felt == before
            with suppress(ImpossibleRound):
                live.observe(event)
        except ImpossibleRound:
            assert live.felt == before
        draw_felt(live.felt, STANDARD_CHIPS)

    with suppress(ImpossibleRound):  # a side bet with no bet, or no bet at all
        audit = replay(rules, live.events)
        assert audit.felt == live.felt
        assert len(narrate(rules, live.events)) == len(live.events)
        assert all(w.why for s in audit.settlements for w in explained_seat(audit, s).wagers)


@given(strategies.rules, strategies.randoms)
def test_exactly_the_planted_mistakes_are_found(rules, random):
    opens = datetime(2026, 11, 2, tzinfo=UTC)
    table = simulate_table("T", rules, [Dealer("D", mistake_rate=0.7)], random, opens=opens)
    dealt = list(islice(table, 40))
    audits = audit_rounds(simulated.recorded for simulated in dealt)
    findings = [[(f.code, f.seat, f.cents) for f in audit.findings] for _, audit in audits]
    assert findings == [[each.planted] if each.planted else [] for each in dealt]
    assert any(findings)


def test_the_live_table_refuses_with_the_audits_reason():
    rules = notation.parse_rules({"double_on": "10-11"})
    live = LiveRound(rules, notation.events("bet1:1000 c1:5 D:6 c1:4"))
    assert allowed_moves(live.felt, live.felt.turn) == [Move.HIT, Move.STAND]
    with pytest.raises(Refused, match="this table doubles on 10 to 11, not 9"):
        live.play(events.Double(1))
