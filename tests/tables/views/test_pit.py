from datetime import timedelta

import pytest
from django.utils import timezone

from tables.models import Record, Round, TableDay
from tables.services import days
from tables.services.acts import Act
from tables.services.live import Turn, report_move
from tables.services.postings import change_limits
from tables.services.queries import state_of, stored_round
from tables.services.rounds import WholeRound, post_round
from tests.notation import NATURAL, events

pytestmark = pytest.mark.usefixtures("rebuilds_the_same")


@pytest.fixture
def boss(signed_in, pit_boss):
    return signed_in(pit_boss)


def faults(response):
    return " ".join(fault for each in response.context["form"].errors.values() for fault in each)


def test_a_double_click_is_one_act_and_a_changed_form_is_another(boss, open_table):
    open_table()
    before = Record.objects.count()
    for cents in ("100", "$100.00", "200"):
        boss.post("/floor/BJ-01/buy-in/", {"key": "one page", "cents": cents})
    assert Record.objects.count() == before + 2


@pytest.mark.parametrize(
    ("typed", "result"),
    [
        ({"chips2500": "1,200", "coins": "3,50"}, 3_000_350),
        ({"chips2500": "$500"}, 50_000),
        ({"chips100": "0"}, 0),
        ({}, "Enter the count"),
        ({"chips2500": "$510"}, "whole chips"),
        ({"chips2500": "-1"}, "whole chips"),
        ({"chips2500": "2.5"}, "whole chips"),
    ],
)
def test_a_tray_as_people_count_it(boss, table, typed, result):
    response = boss.post("/floor/BJ-01/open/", typed)
    if isinstance(result, str):
        assert result in faults(response)
        assert not TableDay.objects.exists()
    else:
        assert TableDay.objects.get().opener == result


def test_a_round_from_video_needs_no_suits_and_is_judged_by_the_limits_of_its_time(
    boss, open_table, pit_boss, dealer
):
    table = open_table()
    at = timezone.now()
    change_limits(Act(table, pit_boss), (10_000, 50_000), None)
    typed = {"name": "V1", "at": at.isoformat(), "dealer_cards": "6 10 7"}
    typed |= {"bet_2": "10", "cards_2": "8,3,9 Double / 8 t", "paid_2": "20"}
    assert boss.post("/floor/BJ-01/video/", typed).url == Round.objects.get().get_absolute_url()
    assert Round.objects.values_list("owed", "findings", "dealer").get() == (
        3000,
        "mispay",
        dealer.log_id,
    )

    assert "already recorded" in faults(boss.post("/floor/BJ-01/video/", typed))
    for change, cause in [
        ({"cards_2": "8 1"}, "“1” isn't a card"),
        ({"bet_3": "5"}, "seat 3's cards"),
        ({"cards_2": "8"}, "fewer than two"),
    ]:
        assert cause in faults(boss.post("/floor/BJ-01/video/", typed | {"name": "V2"} | change))


def test_a_restatement_starts_from_the_round_as_it_stands(boss, open_table, dealer):
    table = open_table(double_for_less=True)
    text = "bet1:1000,P7 c1:8s D:6 c1:8d split1 c1:3 double1:500 c1:9 c1.2:T stand1.2 D:T D:7 paid1:2500"
    position = post_round(table, dealer, WholeRound("R1", events(text))).state.position
    form = boss.get(url := f"/floor/BJ-01/restate/{position}/").context["form"]
    typed = {field.name: field.value() or "" for field in form}
    assert typed["cards_1"] == "8s 3 9 double $5 / 8d 10"
    assert "as it stands" in faults(boss.post(url, typed | {"reason": "The same"}))
    boss.post(url, typed | {"reason": "Misread", "dealer_cards": "6 K 7"})
    assert stored_round(Round.objects.get()).logged.events == events(text.replace("D:T", "D:K"))


def test_the_sign_and_the_history_show_what_was_posted_when(boss, table, pit_boss):
    soon = timezone.now() + timedelta(minutes=30)
    change_limits(Act(table, pit_boss), (2500, 100_000), soon)
    sign = boss.get("/floor/BJ-01/sign/").text
    assert "$5 minimum" in sign
    assert f"From {soon:%H:%M}" in sign

    def posted(at):
        held = boss.get("/floor/BJ-01/limits/", {"at": at.isoformat()}).context["held"]
        return held and held.min_bet

    assert [posted(soon + timedelta(minutes=n)) for n in (-60, -1, 0)] == [None, 500, 2500]


def test_a_stale_press_is_left_out(signed_in, open_table, dealer):
    table = open_table()
    days.change_shoe(Act(table, dealer), simulated=False)
    console, url = signed_in(dealer), "/deal/BJ-01/"
    console.post(url, {"press": "bets", "round": "C1", "version": 0, "bet_1": "10"})
    card = {"press": "card", "round": "C1", "version": 1, "rank": "K"}
    assert "had moved on" not in console.post(url, card).text
    assert "had moved on" in console.post(url, card).text
    assert state_of(table).in_play.version == 2


def test_a_mispay_is_flagged_before_the_next_seat_is_paid(signed_in, open_table, dealer):
    table = open_table()
    report_move(
        table, dealer, Turn("R1", 0), events("bet1:1000 bet2:1000 c1:A c2:A D:9 c1:K c2:K D:7")
    )
    pay = {"press": "pay", "round": "R1", "version": 1, "seat": 2, "call": "pay", "cents": "10"}
    page = signed_in(dealer).post("/deal/BJ-01/", pay)
    assert [(f.seat, f.cents) for f in page.context["findings"]] == [(2, -500)]
    assert page.context["active_seat"] == 1


def test_reports_come_as_csv_with_text_kept_as_text(boss, open_table, dealer):
    post_round(open_table(), dealer, WholeRound("R1", events(NATURAL.replace("1000", "1000,=1+1"))))
    rows = boss.get("/reports/players/", {"format": "csv"}).getvalue().decode("utf-8-sig").split()
    assert rows[-1] == "'=1+1,10.00,1,1,-15.00,0.04"
    takings = boss.get("/reports/", {"format": "csv", "by": "dealer"}).getvalue().decode()
    assert "dealer,-15.00,0.00,10.00,1,60" in takings
    assert "366 days" in faults(boss.get("/reports/", {"first": "2001-01-01"}))


@pytest.mark.parametrize(
    ("text", "strikes", "button"),
    [("bet1:1000|c1:K", 2, "Place the bets"), (f"{NATURAL} paid1:1500", 0, "Close the round")],
)
def test_the_console_has_a_way_on_from_odd_places(
    signed_in, open_table, dealer, text, strikes, button
):
    table, console = open_table(), signed_in(dealer)
    entries = [{"events": events(part)} for part in text.split("|")] + [{"strike": True}] * strikes
    for version, entry in enumerate(entries):
        report_move(table, dealer, Turn("R1", version), **entry)
    assert button in console.get("/deal/BJ-01/").text
    press = {"press": "bets" if strikes else "close", "bet_1": "20"}
    page = console.post("/deal/BJ-01/", {"round": "R1", "version": len(entries), **press})
    assert ("Seat 1’s card" if strikes else "Taken and paid correctly") in page.text
