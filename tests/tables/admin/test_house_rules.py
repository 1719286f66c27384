import pytest
from django.core.exceptions import PermissionDenied

from tables.admin.rules_form import form_values
from tables.engine.presets import PRESETS
from tables.engine.rules import Rules
from tables.models import HouseRules, RulesVersion, Table
from tables.services.house_rules import publish_rules
from tables.services.queries import rules_in_force

ADD = "/admin/tables/houserules/add/"


def as_submitted(response, **changes):
    """A form's fields as a browser would send them back."""
    form = response.context["adminform"].form
    values = {field.name: field.value() for field in form} | changes
    return {
        name: value for name, value in values.items() if value is not None and value is not False
    }


@pytest.fixture
def edit(signed_in, pit_boss, table):
    client, url = signed_in(pit_boss), f"/admin/tables/houserules/{table.house_rules_id}/change/"
    page = client.get(url)
    return lambda **changes: client.post(url, as_submitted(page, **changes))


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_publishes_as_it_is(signed_in, pit_boss, preset):
    client = signed_in(pit_boss)
    client.post(ADD, as_submitted(client.get(ADD, {"preset": preset})))
    version = RulesVersion.objects.get()
    assert (version.house_rules.name, version.rules) == PRESETS[preset]
    assert (version.number, version.author) == (1, pit_boss)


def test_publishing_adds_a_version_and_posts_it_at_each_table(edit, table):
    side_bet = {"21+3.min_bet": "1", "21+3.max_bet": "$25", "21+3.flush": 9}
    edit(blackjack_pays="12 to 10", max_bet="1.250,00", reason="Weekend", **side_bet)
    first, second = RulesVersion.objects.order_by("number")
    assert first.rules == Rules()
    assert form_values(second.rules) == form_values(Rules()) | {
        "blackjack_pays": "6:5",
        "max_bet": 125_000,
        "21+3.min_bet": 100,
        "21+3.max_bet": 2500,
        "21+3.flush": 9,
    }
    assert rules_in_force(table).rules == second.rules


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"early_surrender": True}, "early_surrender"),
        ({"resplit_aces": True, "max_hands": 2}, "resplit_aces"),
        ({"max_hands": 1}, "double_after_split"),
        ({"dealer_blackjack_takes": "all_bets"}, "dealer_blackjack_takes"),
        ({"min_bet": "600"}, "max_bet"),
        ({"min_bet": "5.25"}, "min_bet"),
        ({"min_bet": "five"}, "min_bet"),
        ({"blackjack_pays": "2:3"}, "blackjack_pays"),
        ({"blackjack_pays": "30:2"}, "blackjack_pays"),
        ({"decks": 9}, "decks"),
        ({"21+3.flush": 9}, "21+3.min_bet"),
        ({"decks": 2, "21+3.min_bet": 1, "21+3.max_bet": 5, "21+3.suited_trips": 9}, "21+3.suited_trips"),
        ({"21+3.min_bet": 1, "21+3.max_bet": 5, "21+3.flush": 9, "21+3.straight_flush": 4}, "21+3.straight_flush"),
        ({}, "__all__"),
    ],
)  # fmt: skip
def test_what_makes_no_sense_is_refused_at_its_field(edit, changes, field):
    assert list(edit(**changes).context["adminform"].form.errors) == [field]
    assert RulesVersion.objects.count() == 1


def test_an_edit_cannot_undo_one_that_it_never_saw(edit):
    edit(decks=8)
    assert "published version 2 while you were editing" in edit(seats=5).text
    assert RulesVersion.objects.count() == 2


def test_a_table_posts_the_rules_that_it_is_given(signed_in, pit_boss, table):
    client = signed_in(pit_boss)
    other = HouseRules(name="Other")
    publish_rules(pit_boss, other, Rules(decks=2), "")
    client.post("/admin/tables/table/add/", {"name": "BJ-02", "house_rules": other.pk})
    client.post(f"/admin/tables/table/{table.pk}/change/", {"house_rules": other.pk})
    assert [rules_in_force(each).rules.decks for each in Table.objects.all()] == [2, 2]

    again = client.post("/admin/tables/table/add/", {"name": "bj-02", "house_rules": other.pk})
    assert "already a table with that name" in again.text


def test_a_chip_set_is_typed_in_dollars(signed_in, pit_boss, table):
    client = signed_in(pit_boss)
    form = {"name": "Pai gow", "denominations-TOTAL_FORMS": 2, "denominations-INITIAL_FORMS": 0}
    for row, (value, colour) in enumerate([("$20", "yellow"), ("1", "blue")]):
        form |= {f"denominations-{row}-cents": value, f"denominations-{row}-colour": colour}
    client.post("/admin/tables/chipset/add/", form)
    table.chip_set = Table.chip_set.field.related_model.objects.get()
    assert table.chips() == [(100, "blue"), (2000, "yellow")]

    table.chip_set.denominations.filter(cents=100).delete()
    form = {"house_rules": table.house_rules_id, "chip_set": table.chip_set.pk}
    assert (
        "make the $5 minimum" in client.post(f"/admin/tables/table/{table.pk}/change/", form).text
    )


def test_only_a_pit_boss_publishes(staff, table):
    with pytest.raises(PermissionDenied):
        publish_rules(staff("auditor"), table.house_rules, Rules(decks=1), "")
