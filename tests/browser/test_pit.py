"""A table's whole day, through the pages alone."""

import re

import pytest
from playwright.sync_api import expect

from tables.engine.presets import PRESETS
from tables.models import Round
from tables.services.queries import state_of
from tables.services.rounds import WholeRound, post_round
from tests.notation import NATURAL, events

CALLS = {"h": "Hit", "s": "Stand", "d": "Double", "p": "Split", "n": "No blackjack", "x": "Strike"}


class Console:
    """By keyboard at a desk, with no pause between keys, and by touch on a phone."""

    def __init__(self, page, screen):
        self.page, self.by_touch = page, screen == "phone"

    def tap(self, name):
        with self.page.expect_response(lambda response: response.request.method == "POST"):
            form = self.page.locator("input[name=version]").first.element_handle()
            self.page.get_by_role("button", name=re.compile(f"^{name}")).first.click()
        self.page.wait_for_function("old => !old.isConnected", arg=form)

    def bet(self, *bets):
        for seat, bet in enumerate(bets, 1):
            self.page.get_by_label(f"Seat {seat} Bet").fill(bet)
        self.tap("Place the bets")

    def keys(self, keys, then):
        for key in keys:
            if self.by_touch:
                self.tap(CALLS.get(key, "10" if key == "0" else f"{key.upper()}$"))
            else:
                self.page.keyboard.press(key)
        expect(self.page.locator(".answer h2")).to_have_text(then)

    def settle(self, call, amount=""):
        if self.by_touch:
            self.page.locator("[name=cents]").fill(amount)
        else:
            self.page.keyboard.type(amount)
        self.tap(call)


def count(page, verb, chips):
    for label, typed in chips.items():
        page.get_by_label(label, exact=True).fill(typed)
    page.get_by_role("button", name=verb).click()


@pytest.mark.parametrize(("preset", "peek"), [("vegas-strip", "n"), ("european", "")])
def test_a_day_reconciles_to_the_cent(
    visit, screen, check_page, add_table, pit_boss, dealer, preset, peek
):
    add_table("BJ-07", PRESETS[preset].rules)
    boss = visit(pit_boss, "/floor/")
    boss.get_by_role("link", name="BJ-07").click()
    boss.get_by_role("link", name="Open the table").click()
    boss.get_by_label("$100 chips").fill("300")
    expect(boss.locator("output")).to_have_text("$30,000")
    check_page(boss)
    count(boss, "Open the table", {"$25 chips": "$4,000", "$5 chips": "200"})

    page = visit(dealer)
    page.get_by_role("link", name="BJ-07").click()
    page.get_by_role("button", name="Take the table").click()
    page.get_by_role("button", name="New real shoe").click()
    console = Console(page, screen)
    expect(page.get_by_label("Seat 1 Bet")).to_be_visible()
    check_page(page)

    # 8-8 and 6-5 against an ace. Seat 2 insures.
    console.bet("25", "$50.00")
    console.keys("89x6a85", "Peek for blackjack" if peek else "Seat 1 to play")
    check_page(page)
    console.tap("Insure seat 2")
    console.keys(f"{peek}p0s", "Seat 1, hand 2’s card")
    console.keys("9s", "Seat 2 to play")
    expect(page.get_by_role("button", name="Split")).to_have_count(0)
    console.keys("dk6", "Take or pay seat 2")
    expect(page.locator("[name=cents]")).to_have_value("")
    check_page(page)
    console.settle("Pay", "75")
    console.settle("Pay", "25")
    expect(page.locator(".answer")).to_contain_text("Taken and paid correctly")

    # A natural, paid even money.
    console.bet("75", "")
    console.keys("a9k7", "Take or pay seat 1")
    console.settle("Pay", "75")
    expect(page.locator(".answer")).to_contain_text("paid 1 to 1: $37.50 short")

    page.get_by_role("link", name="Buy-in").click()
    count(page, "Record", {"Cash": "1,000"})
    page.get_by_role("link", name="Fill or credit").click()
    page.get_by_label("Fill: chips").check()
    count(page, "Ask for approval", {"$25 chips": "80"})

    boss.goto("/floor/")
    expect(boss.locator(".glance")).to_contain_text(
        re.compile(r"−\$175.*1 mispay.*1 to approve", re.DOTALL)
    )
    check_page(boss)
    boss.locator(".glance").click()
    check_page(boss)
    boss.get_by_role("link", name="Fill slip 1").click()
    check_page(boss)
    boss.get_by_role("button", name="Approve").click()
    boss.get_by_role("link", name="BJ-07").click()
    boss.get_by_role("link", name="Mispay at").click()
    boss.get_by_role("link", name="Adjust a payout").click()
    boss.get_by_label("Paid to the player").check()
    count(boss, "Adjust a payout", {"Amount": "37,50", "Reason": "Paid short"})
    expect(boss.locator("#amendments")).to_contain_text("Seat 1 was paid $112.50")
    check_page(boss)

    # 35,000 and a fill of 2,000, less 1,000 bought and 212.50 won.
    boss.goto("/floor/BJ-07/close/")
    closer = {"$100 chips": "290", "$25 chips": "231", "$5 chips": "202", "$2.50 chips": "1"}
    count(boss, "Close the table", closer)
    boss.get_by_role("link", name="Enter the drop").click()
    count(boss, "Record", {"Drop": "1000"})
    expect(boss.locator("#counted tfoot td")).to_have_text(["−$212.50", "−21.25%"])
    expect(boss.locator("#logged tfoot td")).to_have_text(["−$212.50", "$0"])
    check_page(boss)
    boss.goto("/reports/")
    expect(boss.get_by_role("img", name="BJ-07: Counted win −$212.50")).to_be_visible()
    check_page(boss)


def test_a_pitch_game_from_the_simulated_shoe_shows_backs(
    visit, screen, check_page, open_table, dealer
):
    table = open_table(player_cards="face_down", hole_card="unchecked", decks=2)
    page = visit(dealer, "/deal/BJ-01/")
    page.get_by_role("button", name="New simulated shoe").click()
    console = Console(page, screen)
    console.bet(*["10"] * 7)
    console.tap("Deal")
    assert state_of(table).face_down.hole_card
    expect(page.locator(".dealer .card.back")).to_have_count(1)
    expect(page.locator(".seat.active .card.back")).to_have_count(2)
    check_page(page)
    page.get_by_role("link", name="Player’s view").click()
    expect(page.locator(".seat.active .card.back")).to_have_count(0)
    expect(page.locator(".dealer .card.back")).to_have_count(1)

    while page.get_by_role("button", name="Stand").count():
        console.tap("Stand")
    console.tap("Turn the hole card")
    expect(page.locator(".card.back")).to_have_count(0)
    page.keyboard.press("Enter")  # which must not choose a call
    for _ in range(7):
        console.settle("Push")
    assert Round.objects.values_list("seats", "paid").get() == (7, 0)


@pytest.mark.parametrize("screen", ["desk"])
def test_the_floor_keeps_itself_current(visit, open_table, pit_boss, dealer):
    table = open_table()
    page = visit(pit_boss, "/floor/")
    post_round(table, dealer, WholeRound("R1", events(f"{NATURAL} paid1:1000")))
    expect(page.locator(".glance")).to_contain_text("1 mispay", timeout=15_000)


@pytest.mark.parametrize("screen", ["desk"])
def test_the_api_reference_is_served_from_here(visit, pit_boss):
    page = visit(pit_boss, "/api/docs/")
    page.get_by_text("/moves/").click()
    expect(page.get_by_text("Another at a version that has passed is 409.")).to_be_visible()
