from datetime import UTC, datetime

import pytest

from tables.services.rounds import record_rounds
from tests.notation import NATURAL, recorded

TWO_SEATS = "bet1:2500,P1 bet3:1000,P2 c1:T c3:A D:A c1:9 c3:K insure3:500 peek:no stand1 D:9"


@pytest.fixture
def auditor(api, staff, add_table, dealer, settings):
    settings.TIME_ZONE = "America/Los_Angeles"

    def at(day, hour, minute):
        return datetime(2026, 11, day, hour, minute, tzinfo=UTC)

    twelve = [
        recorded("early", NATURAL, at=at(3, 5, 0), shoe="S1"),
        recorded(
            "disputed",
            f"{TWO_SEATS} paid3:1000,main paid3:-500,insurance",
            at=at(3, 5, 44),
            dealer=dealer.log_id,
        ),
        recorded("small hours", f"{NATURAL} paid1:1500", at=at(3, 9, 0), shoe="S1"),
    ]
    record_rounds(add_table("BJ-12"), "system:test", twelve)
    record_rounds(
        add_table("BJ-112"), "system:test", [recorded("elsewhere", TWO_SEATS, at=at(3, 5, 40))]
    )
    return api(staff("auditor"))


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ({"table": "table 12", "day": "2026-11-02", "about": "21:40", "seat": 3}, ["disputed"]),
        ({"table": "bj-12", "day": "2026-11-02"}, ["small hours", "disputed", "early"]),
        ({"day": "2026-11-02", "about": "1:05"}, ["small hours"]),
        ({"day": "2026-11-03"}, []),
        ({"since": "2026-11-02T21:30", "before": "2026-11-02T21:42"}, ["elsewhere"]),
        ({"dealer": "DEALER"}, ["disputed"]),
        ({"player": "P2"}, ["disputed", "elsewhere"]),
        ({"player": "P2", "seat": 1}, []),
        ({"player": "P2", "finding": "mispay"}, ["disputed"]),
        ({"player": "P1", "finding": "mispay"}, []),
        ({"seat": 1, "finding": "any"}, []),
        ({"shoe": "S1"}, ["small hours", "early"]),
        ({"amount": 1500}, ["small hours", "early"]),
        ({"amount": 500}, ["disputed"]),
        ({"amount": -2500, "table": "112"}, ["elsewhere"]),
        ({"finding": "any"}, ["disputed"]),
        ({"name": "early"}, ["early"]),
    ],
)
def test_search(auditor, query, names):
    assert [row["round"] for row in auditor.get("/api/rounds/", query).json()["results"]] == names


@pytest.mark.parametrize("query", [{}, {"amount": 1000}])
def test_paging_misses_nothing(auditor, query):
    names, page = [], auditor.get("/api/rounds/", query | {"limit": 1}).json()
    while names.extend(row["round"] for row in page["results"]) or page["next"]:
        page = auditor.get(page["next"]).json()
    assert names == ["small hours", "disputed", "elsewhere", "early"]


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"table": "9"}, "No table is called 9"),
        ({"tabel": "12"}, "no filter called tabel"),
        ({"day": "soon"}, "day:"),
    ],
)
def test_a_bad_filter_is_refused_rather_than_ignored(auditor, query, cause):
    response = auditor.get("/api/rounds/", query)
    assert (response.status_code, cause in response.json()["detail"]) == (400, True)


def test_a_finding_leads_to_its_round_and_takes_a_verdict(auditor, rebuilds_the_same):
    [queued] = auditor.get("/api/findings/").json()["results"]
    dossier = auditor.get(queued["round_url"]).json()
    unseen, mispaid = dossier["seats"]
    assert (unseen["owed"], unseen["paid"]) == (-2500, None)
    assert [(wager["owed"], wager["paid"]) for wager in mispaid["wagers"]] == [
        (1500, 1000),
        (-500, -500),
    ]
    assert [step["words"] for step in dossier["steps"] if step["broke"]] == [
        "The dealer pays seat 3 $10 (main)."
    ]

    verdict = {"verdict": "confirmed", "reason": "Seen on video"}
    after = auditor.post(
        f"{queued['round_url']}findings/1/", verdict, content_type="application/json"
    )
    assert after.json()["findings"][0]["verdicts"][0]["by"] == "auditor"
    assert [
        len(auditor.get("/api/findings/", {"status": s}).json()["results"])
        for s in ("new", "confirmed")
    ] == [0, 1]
