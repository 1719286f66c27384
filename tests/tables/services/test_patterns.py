from datetime import date, timedelta
from io import StringIO
from itertools import islice
from random import Random

import pytest
from django.core.exceptions import PermissionDenied
from django.core.management import call_command
from django.utils import timezone

from tables.audit.pairs import Payouts, leaning
from tables.engine.live import Refused
from tables.engine.rules import Rules
from tables.history.run_down import HandSeen, RunDown, SeatSeen, parse_cards
from tables.models import Alias, Import, Review, RoundFinding
from tables.services import corrections
from tables.services.acts import Act
from tables.services.exposure import exposure
from tables.services.floor import floor
from tables.services.live import Turn, report_move
from tables.services.patterns import (
    Scope,
    amendments_by,
    dealers_mispays,
    mispays_by,
    suspect_pairs,
)
from tables.services.reviews import review
from tables.services.rounds import WholeRound, post_round, record_rounds
from tables.services.search import Search
from tables.simulator.floor import Dealer, simulate_table
from tests.notation import NATURAL, RULES_LINE, events, round_line

LATELY = Scope(date.today() - timedelta(days=3), date.today() + timedelta(days=1))  # noqa: DTZ011


@pytest.fixture
def table(open_table):
    return open_table()


@pytest.fixture
def auditor(staff):
    return staff("auditor")


@pytest.fixture
def pay(table, dealer):
    """A $10 natural for P7, which is owed $15. Returns the round's position."""
    names = iter(range(100))

    def post(cents):
        text = NATURAL.replace("1000", "1000,P7") + (f" paid1:{cents}" if cents else "")
        return post_round(
            table, dealer, WholeRound(f"R{next(names)}", events(text), "S1")
        ).state.position

    return post


def test_a_verdict_is_kept_through_a_correction_and_clears_the_alert(
    table, pay, auditor, supervisor
):
    position = pay(1000)
    for _ in range(2):
        review(auditor, RoundFinding.objects.get(), "confirmed", "Seen on video")
    assert floor()[0].mispays == 0
    corrections.adjust_payout(Act(table, supervisor), position, 1, 500, "Paid up")
    assert RoundFinding.objects.values_list("status", "cleared").get() == ("confirmed", True)
    review(supervisor, RoundFinding.objects.get(), "recovered", "Paid up")
    assert [each.status for each in Review.objects.order_by("position")] == [
        "confirmed",
        "recovered",
    ]
    with pytest.raises(Refused, match="Give a reason"):
        review(auditor, RoundFinding.objects.get(), "dismissed", "")


def test_nobody_reviews_their_own_round_even_under_an_imported_name(pay, dealer, tmp_path):
    pay(1000)
    (path := tmp_path / "r.jsonl").write_text(
        f"{RULES_LINE}\n{round_line('R1', f'{NATURAL} paid1:1', dealer='D9')}"
    )
    call_command("import_rounds", path, stdout=StringIO())
    Alias.objects.update(member_of_staff=dealer)
    dealer.is_pit_boss = True
    assert RoundFinding.objects.count() == 2
    for finding in RoundFinding.objects.all():
        with pytest.raises(PermissionDenied, match="You dealt this round"):
            review(dealer, finding, "dismissed", "Fine")
    # The import stays out of the floor's totals, and has its own.
    totals = [
        mispays_by("dealer", scope)[1].underpaid
        for scope in (LATELY, LATELY._replace(source=Import.objects.get()))
    ]
    assert totals == [500, 1499]


def test_mispays_count_once_and_give_their_coverage(table, pay, auditor, supervisor):
    partly, dismissed, voided, _, _ = (pay(cents) for cents in (1000, 2500, 1500, 2000, None))
    corrections.adjust_payout(Act(table, supervisor), partly, 1, 200, "Some of it")
    corrections.void_round(Act(table, supervisor), voided, "Misdeal")
    review(auditor, RoundFinding.objects.get(position=dismissed), "dismissed", "Misread")

    [row], total = mispays_by("dealer", LATELY)
    assert (row.name, row.over, row.overpaid, row.under, row.underpaid) == (
        "dealer",
        1,
        500,
        1,
        500,
    )
    assert (total.coverage, total.per_thousand, total.recovered) == (80, 500, 0)
    assert {row.name for row in mispays_by("mistake", LATELY)[0]} == {
        "Blackjack paid 1 to 1",
        "Wrong odds",
    }


def test_corrections_by_dealer_and_approver(table, pay, dealer, supervisor, pit_boss):
    corrections.void_round(Act(table, supervisor), pay(1500), "Misdeal")
    corrections.adjust_payout(Act(table, pit_boss), pay(1000), 1, 500, "Short")
    report_move(table, dealer, Turn("M", 0), events("bet1:500"))
    report_move(table, dealer, Turn("M", 1), strike=True)
    assert amendments_by("dealer", LATELY)[0] == [("dealer", 1, 0, 1, 0, 1)]
    assert [row[:4] for row in amendments_by("both", LATELY)[0]] == [
        ("dealer, approved by pit_boss", 0, 0, 1),
        ("dealer, approved by supervisor", 1, 0, 0),
    ]


def test_what_a_shoe_touched(table, pay, dealer):
    pay(1000), pay(None)
    post_round(table, dealer, WholeRound("other", events(NATURAL), "S2"))
    [player], total = exposure(Search(shoe="S1"), "player")
    assert (player.name, player.bets, player.owed, player.paid, player.overpaid) == (
        "P7",
        2000,
        3000,
        1000,
        -500,
    )
    assert total.coverage == 50
    assert [row.name for row in exposure(Search(shoe="S1"), "round")[0]] == ["R0", "R1"]


def test_a_planted_pair_is_found_and_nobody_else(table, staff):
    rates = {"clumsy": 0.08, "steady": 0.01, "crooked": 0.01}
    dealers = [
        Dealer(staff(name, "dealer").log_id, rate, "P3" if name == "crooked" else None)
        for name, rate in rates.items()
    ]
    opens, players = timezone.now() - timedelta(days=2), [f"P{n}" for n in range(20)]
    dealt = simulate_table("BJ-01", Rules(), dealers, Random(1), opens=opens, rated=players)
    record_rounds(table, "system:test", (seen for seen, _ in islice(dealt, 2000)))
    pairs, tested = suspect_pairs(LATELY)
    assert [pair.name for pair in pairs if pair.accused] == ["crooked and P3"]
    assert tested > 50
    assert len(pairs) > 1  # the clumsy dealer is listed too


def test_the_chance_is_exact_and_grows_with_the_number_of_pairs():
    # Both of a dealer's overpayments in 10 seats fall on one player's 3: (3/10)(2/9).
    chances = [leaning(Payouts(3, 2), Payouts(10, 2), pairs).chance for pairs in (1, 5, 50)]
    assert chances == pytest.approx([1 / 15, 1 / 3, 1])


def test_a_restatement_blames_the_dealer_only_for_their_own_payment(table, dealer, supervisor):
    misread = events("bet1:2000 c1:A D:9 c1:K D:7 paid1:1500")
    position = post_round(table, dealer, WholeRound("R1", misread)).state.position
    corrections.adjust_payout(Act(table, supervisor), position, 1, 1500, "Short")
    seen = RunDown(parse_cards("9 7"), [SeatSeen(1, 1000, [HandSeen(parse_cards("A K"))])])
    corrections.restate_round(Act(table, supervisor), position, seen, "It was $10")
    assert (RoundFinding.objects.count(), dealers_mispays().count()) == (2, 0)
    with pytest.raises(Refused, match="You corrected this round"):
        review(supervisor, RoundFinding.objects.get(cleared=False), "dismissed", "Fine")


def test_one_slip_at_a_players_three_seats_is_one_mistake(table, dealer):
    deal = "bet1:500,P1 bet2:500,P1 bet3:500,P1 c1:T c2:T c3:T D:9 c1:8 c2:8 c3:8 stand1 stand2 stand3 D:T"
    post_round(table, dealer, WholeRound("R1", events(f"{deal} paid1:500 paid2:500 paid3:500")))
    assert suspect_pairs(LATELY) == ([], 1)
