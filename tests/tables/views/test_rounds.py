from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.engine.rules import Rules
from tables.models import Record, Round
from tables.services.rounds import record_rounds
from tests.database import lift_guards
from tests.notation import NATURAL, recorded


@pytest.fixture
def auditor(signed_in, staff):
    return signed_in(staff("auditor"))


def test_paging_shows_each_round_once_even_when_times_tie(auditor, add_table):
    at = datetime(2026, 11, 2, tzinfo=UTC)
    for name in ("A", "B"):
        rounds = [recorded(f"{name}{n}", NATURAL, at=at) for n in range(60)]
        record_rounds(add_table(name), "system:test", rounds)
    seen, older = [], ""
    while older is not None:
        page = auditor.get("/rounds/", {"older_than": older}).context
        seen += [row.name for row, *_ in page["rounds"]]
        older = page["older"]
    assert seen == [f"{name}{n}" for name in "BA" for n in reversed(range(60))]


def test_face_down_cards_are_backs_until_the_showdown(auditor, add_table):
    table = add_table("BJ-03", Rules(player_cards="face_down"))
    text = "bet1:1000 c1:5s D:9h c1:4d D:8c c1:Ks stand1 paid1:1000"
    record_rounds(table, "system:test", [recorded("R1", text)])

    def cards(step):
        felt = auditor.get(Round.objects.get().get_absolute_url(), {"step": step}).context["felt"]
        return felt.seats[0].hands[0].cards, felt.dealer.cards

    assert cards(6) == ([None, None, "Ks"], ["9h", None])
    assert cards(7) == (["5s", "4d", "Ks"], ["9h", "8c"])


def test_a_files_text_stays_text(auditor, table):
    record_rounds(table, "system:test", [recorded("<b>", f"side_bet1:<script>,500 {NATURAL}")])
    page = auditor.get(Round.objects.get().get_absolute_url()).text
    assert "Round &lt;b&gt;" in page
    assert "&lt;script&gt;" in page.lower()
    assert "<script>" not in page.lower()


def test_an_altered_round_is_not_shown_as_true(auditor, table):
    record_rounds(table, "system:test", [recorded("R1", NATURAL)])
    lift_guards()
    record = Record.objects.filter(position=2)
    record.update(text=record.get().text.replace("1000", "9000"))
    response = auditor.get(Round.objects.get().get_absolute_url())
    assert response.status_code == 409
    assert "altered at record 2" in response.text


@pytest.mark.parametrize(
    "path",
    [
        *("/rounds/", "/rounds/?player=P1&seat=1", "/findings/", "/floor/", "/seals/", "/reports/"),
        *(f"/reports/{name}/" for name in ("players", "mispays", "corrections", "pairs")),
    ],
)
def test_a_page_takes_no_more_queries_with_more_on_it(auditor, add_table, staff, path):
    def queries_after_adding(names):
        for name in names:
            dealer, mispaid = (
                staff(f"dealer-{name}", "dealer"),
                f"{NATURAL} paid1:2000".replace("1000", "1000,P1"),
            )
            record_rounds(
                add_table(name),
                "system:test",
                [recorded(f"R{n}", mispaid, dealer=dealer.log_id) for n in range(3)],
            )
        with CaptureQueriesContext(connection) as queries:
            assert auditor.get(path).status_code == 200
        return len(queries)

    assert queries_after_adding("A") == queries_after_adding("BCDEF")
