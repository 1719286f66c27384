"""Hypothesis strategies for any rules and any events."""

from random import Random

from hypothesis import strategies as st

from tables.engine import events
from tables.engine.cards import Card
from tables.engine.rules import SIDE_BET_CATEGORIES, Rules, SideBetTerms
from tables.engine.wording import OPTIONS

randoms = st.integers(0, 2**32).map(Random)


def _terms(name):
    categories = st.sampled_from(SIDE_BET_CATEGORIES[name])
    pays = st.dictionaries(categories, st.integers(1, 200), min_size=1)
    return st.builds(SideBetTerms, st.just(100), st.just(5000), pays)


rules = st.builds(
    Rules,
    decks=st.integers(1, 8),
    seats=st.integers(1, 7),
    min_bet=st.sampled_from([100, 500, 2500]),
    max_bet=st.sampled_from([2500, 50_000, 500_000]),
    smallest_chip=st.sampled_from([1, 25, 50, 100]),
    blackjack_pays=st.sampled_from(["3:2", "6:5", "7:5", "2:1", "1:1"]),
    max_hands=st.integers(1, 8),
    charlie_cards=st.none() | st.integers(5, 8),
    side_bets=st.fixed_dictionaries({}, optional={n: _terms(n) for n in SIDE_BET_CATEGORIES}),
    **{key: st.sampled_from(list(o.choices)) for key, o in OPTIONS.items() if o.choices},
    **{key: st.booleans() for key in OPTIONS if isinstance(getattr(Rules(), key), bool)},
)

_seat, _hand = st.integers(1, 2), st.sampled_from([1, 1, 1, 2])
_card, _cents = st.sampled_from(Card), st.sampled_from([1, 250, 500, 1000])
any_event = st.one_of(
    st.builds(events.Bet, st.integers(1, 3), _cents),
    st.builds(events.SideBet, _seat, st.sampled_from([*SIDE_BET_CATEGORIES, "other"]), _cents),
    st.builds(events.PlayerCard, _seat, _card, _hand),
    st.builds(events.PlayerCard, _seat, st.just(Card("A")), _hand),
    st.builds(events.DealerCard, _card),
    st.builds(events.Insure, _seat, _cents),
    st.builds(events.EvenMoney, _seat),
    st.builds(events.Peek, st.booleans()),
    st.builds(events.Stand, _seat, _hand),
    st.builds(events.Split, _seat, _hand),
    st.builds(events.Double, _seat, _hand, st.none() | _cents),
    st.builds(events.Surrender, _seat),
    st.builds(events.Burn, st.none() | _card),
    st.builds(events.Paid, _seat, _cents, st.sampled_from([None, "main", "insurance"])),
    st.builds(events.Ruling, _seat, _cents, st.just("S1"), st.just("why")),
    st.builds(events.Void, st.just("why")),
)
