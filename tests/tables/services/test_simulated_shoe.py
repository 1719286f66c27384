import json
from hashlib import sha256
from random import Random

import pytest

from tables.engine import events
from tables.engine.cards import Card
from tables.engine.live import Refused
from tables.engine.presets import PRESETS
from tables.engine.prompts import Awaiting, what_next
from tables.engine.settlement import settle
from tables.models import Record, Round
from tables.pit import face_down
from tables.pit.console import moves_before_play, moves_in_turn
from tables.pit.entries import unpaid_seats
from tables.services import days, live
from tables.services.acts import Act
from tables.services.live import Turn, entry_for, press
from tables.services.queries import state_of


@pytest.fixture
def deal(open_table, dealer, monkeypatch):
    """Open a table with a seeded shoe. Gives the table, and a function that plays one round."""
    random = Random(4)
    for module in (days, live):
        monkeypatch.setattr(module, "SystemRandom", lambda: random)

    def open_(**rules):
        table = open_table(**rules)
        days.change_shoe(Act(table, dealer), simulated=True)

        def play(name, seats):
            bets = [events.Bet(seat, 2500) for seat in seats]
            state = press(table, dealer, Turn(name, 0), lambda shoe: shoe.bet(bets)).state
            while state.in_play:
                felt = entry_for(state, state.in_play, "").felt
                turn = Turn(name, state.in_play.version)
                state = press(table, dealer, turn, next_press(felt, random)).state

        return table, play

    return open_


def next_press(felt, random):
    awaiting = what_next(felt).awaiting
    early = list(moves_before_play(felt))
    if offers := (early if random.random() < 0.4 else []) or moves_in_turn(felt):
        return lambda shoe: shoe.move(*random.choice(offers), None)
    if awaiting is Awaiting.PEEK:
        return lambda shoe: shoe.peek(False)
    if awaiting is Awaiting.PAYMENT:
        seat = unpaid_seats(felt)[0]
        owed = next(each.owed for each in settle(felt) if each.seat.number == seat)
        return lambda shoe: shoe.pay(seat, owed)
    return lambda shoe: shoe.card(None)


def logged(kind):
    texts = Record.objects.order_by("position").values_list("text", flat=True)
    return [
        event for text in texts for event in json.loads(text)["events"] if event["type"] in kind
    ]


def check_the_shoes(table, pit_boss):
    """As an outsider would: each commitment is met, and the cards dealt are those committed to."""
    days.close_table(Act(table, pit_boss), {})
    promised = {shoe["id"]: shoe["commitment"] for shoe in logged(["shoe_started"])}
    orders = {}
    for shoe in logged(["shoe_disclosed"]):
        assert (
            sha256(" ".join([shoe["salt"], *shoe["cards"]]).encode()).hexdigest()
            == promised[shoe["id"]]
        )
        orders[shoe["id"]] = iter(shoe["cards"][1:])  # after the burn
    assert orders.keys() == promised.keys()
    for event in logged(
        ["shoe_started", "card", "dealer_card", "hole_card_dealt", "hole_card_turned"]
    ):
        match event["type"]:
            case "shoe_started":
                order = orders[event["id"]]
            case "hole_card_dealt":
                hole_card = next(order)
            case kind:
                assert event["card"] == (hole_card if kind == "hole_card_turned" else next(order))
    return list(promised)


@pytest.mark.parametrize("preset", PRESETS)
def test_whatever_the_console_offers_makes_a_clean_round(deal, pit_boss, preset):
    table, play = deal(**PRESETS[preset].rules.as_dict() | {"min_bet": 500})
    for number in range(8):
        play(f"R{number}", range(1, 4))
    assert list(Round.objects.values_list("findings", flat=True)) == [""] * 8
    check_the_shoes(table, pit_boss)


def test_a_shoe_that_runs_out_reshuffles_its_discards(deal, pit_boss, monkeypatch):
    table, play = deal(decks=1)
    monkeypatch.setattr(face_down, "behind_the_cut_card", lambda decks: 2)  # or it seldom does
    for number in range(8):
        play(f"R{number}", range(1, 8))
    assert any(name.endswith("+") for name in check_the_shoes(table, pit_boss))
    assert not Round.objects.exclude(findings="")


def test_its_cards_can_be_neither_keyed_nor_struck(deal, dealer):
    table, _ = deal()
    press(table, dealer, Turn("R1", 0), lambda shoe: shoe.bet([events.Bet(1, 500)]))
    with pytest.raises(Refused, match="come from the simulated shoe"):
        press(table, dealer, Turn("R1", 1), lambda shoe: shoe.card(Card("As")))
    with pytest.raises(Refused, match="simulated shoe"):
        live.report_move(table, dealer, Turn("R1", 1), [events.PlayerCard(1, Card("As"))])
    press(table, dealer, Turn("R1", 1), lambda shoe: shoe.card(None))
    with pytest.raises(Refused, match="can't be struck"):
        press(table, dealer, Turn("R1", 2), lambda shoe: shoe.entry.strike())
    assert state_of(table).face_down.drawn == 5
