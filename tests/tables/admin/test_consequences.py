from datetime import UTC, datetime, timedelta

import pytest

from tables.admin.rules_form import form_values
from tables.engine.money import dollars
from tables.engine.rules import Rules, SideBetTerms
from tables.models import RulesVersion
from tables.services.consequences import consequences
from tables.services.house_rules import publish_rules
from tables.services.rounds import record_rounds
from tests.notation import NATURAL, recorded

SIX_FIVE = Rules(blackjack_pays="6:5", rounding="remainder_even_money", surrender="first_two_cards")
GENEROUS = {"perfect_pairs": SideBetTerms(100, 500, {"mixed": 20})}


@pytest.fixture
def preview(signed_in, pit_boss, table):
    def get(rules, **changes):
        values = form_values(rules) | changes | {"house_rules": table.house_rules_id}
        typed = {
            k: dollars(v) if k.endswith(("_bet", "_chip")) else v for k, v in values.items() if v
        }
        return signed_in(pit_boss).get("/admin/tables/houserules/preview/", typed).text

    return get


def test_an_hours_worth_goes_by_the_tables_play_and_leaves_out_its_breaks(table, add_table):
    opens = datetime(2026, 11, 2, tzinfo=UTC)
    times = [opens + timedelta(minutes=n, hours=5 * (n >= 15)) for n in range(30)]
    record_rounds(table, "system:test", [recorded(str(at), NATURAL, at=at) for at in times])
    [worth] = consequences(table.house_rules, Rules(blackjack_pays="6:5")).tables
    # Sixty $10 bets an hour, at 0.4029% and then 1.7626%.
    assert worth == ("BJ-01", 60_000, True, 242, 1058)

    [guessed] = consequences(add_table("BJ-02").house_rules, Rules(min_bet=1000)).tables
    assert guessed == ("BJ-02", 400_000, False, 806, 1612)


def test_the_preview_shows_the_change_and_stores_nothing(preview):
    page = preview(Rules(dealer_hits_soft_17=True))
    for shown in ("0.40%", "0.62%", "BJ-01", "Dealer hits soft 17:</strong> No → Yes"):
        assert shown in page
    assert "favours the player" not in page
    assert RulesVersion.objects.count() == 1


def test_the_preview_warns_and_objects(preview):
    page = preview(Rules(blackjack_pays="2:1", side_bets=GENEROUS))
    assert "This game favours the player" in page
    assert "Perfect Pairs favours the player, by 55.31%" in page
    assert "This table has no surrender" in preview(Rules(), early_surrender=True)


def test_versions_are_compared_with_who_and_why(signed_in, pit_boss, table):
    version = publish_rules(pit_boss, table.house_rules, Rules(side_bets=GENEROUS), "Promotion")
    page = signed_in(pit_boss).get(f"/rules/{version.pk}/compare/")
    assert page.context["rows"][0] == (
        "Perfect Pairs",
        "Not offered",
        "$1 to $5: mixed pair pays 20 to 1",
    )
    assert page.text.count('class="changed"') == 1
    for shown in ("Opening rules", "Promotion", "by pit_boss", "−55.31%"):
        assert shown in page.text


def test_the_sign_and_the_card_print_from_their_own_version(signed_in, pit_boss, table, trainee):
    version = publish_rules(pit_boss, table.house_rules, SIX_FIVE, "")
    publish_rules(pit_boss, table.house_rules, Rules(), "")
    client = signed_in(trainee)
    sign = client.get(f"/rules/{version.pk}/sign/").text
    for line in (
        "Blackjack pays 6 to 5",
        "$5 minimum",
        "Surrender on two cards",
        "a whole $5",
        "A later version",
    ):
        assert line in sign
    rows = client.get(f"/rules/{version.pk}/payouts/").context["rows"]
    assert (900, 1000, 450, 450) in rows
    assert {2500, 10_000, 25_000} < {row.bet for row in rows}
    assert rows[-1] == (50_000, 60_000, 25_000, 25_000)
