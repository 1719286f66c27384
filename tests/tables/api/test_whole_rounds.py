import pytest

from tables.models import Record, Request, Round
from tests.notation import NATURAL, spelled

pytestmark = pytest.mark.usefixtures("rebuilds_the_same")


def test_a_round_is_audited_and_stored_once(reader):
    first = reader.whole("R1", f"{NATURAL} paid1:1000")
    assert first.status_code == 201
    assert first.json()["seats"] == [{"seat": 1, "owed": 1500, "paid": 1000}]
    assert [(f["code"], f["cents"]) for f in first.json()["findings"]] == [("mispay", -500)]

    again = reader.whole("R1", f"{NATURAL} paid1:1000")
    assert (again.status_code, again.json()) == (200, first.json())
    assert reader.whole("R1", f"{NATURAL} paid1:1500").status_code == 409
    assert Round.objects.get().paid == 1000


def test_only_a_named_shoe_is_counted(calls, open_table, device_at):
    table = open_table(decks=1)
    reader = calls(device_at(table), table)
    shoes = [{}, {}, {"shoe": "S"}, {"shoe": "S"}]
    found = [
        reader.whole(f"R{n}", NATURAL, **shoe).json()["findings"] for n, shoe in enumerate(shoes)
    ]
    assert [[f["code"] for f in each] for each in found] == [[], [], [], ["impossible_card"]]


@pytest.mark.parametrize("excuse", ["void:oops", "ruling1:1000,boss,fine"])
def test_a_ruling_or_void_from_a_device_cant_erase_a_mispay(reader, excuse):
    line = reader.whole("R1", f"{NATURAL} paid1:1000 {excuse}").json()
    assert (line["seats"][0]["owed"], line["findings"][0]["code"]) == (1500, "mispay")
    assert Request.objects.get().status == "waiting"
    assert reader.whole("R1", f"{NATURAL} paid1:1000 {excuse}").status_code == 200


def test_only_its_device_and_its_dealer_post(calls, open_table, device_at, dealer, staff, pit_boss):
    table, other = open_table(), open_table("BJ-02")
    callers = [dealer, staff("relief", "dealer"), device_at(other), pit_boss]
    statuses = [calls(c, table).whole(f"R{c.pk}", NATURAL).status_code for c in callers]
    assert statuses == [201, 403, 403, 403]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"id": "R1", "events": spelled("bet1:500 c2:K")}, "seat 2 has no bet"),
        ({"id": "R1", "events": []}, "has no bet"),
        ({"id": "R1", "events": spelled("bet1:0")}, "cents"),
        ({"id": "R1", "events": spelled("bet1:500 c1:Zz")}, "Zz"),
        ({"id": "R1", "events": [{"type": "dance"}]}, "dance"),
        ({"id": "R\0", "events": spelled(NATURAL)}, "id"),
        ({"events": spelled(NATURAL)}, "id"),
        ({"id": "R1", "events": spelled(NATURAL), "at": "2999-01-01T00:00:00Z"}, "Check the clock"),
        ({"id": "R1", "events": spelled("burn") * 2001}, "at most 2,000"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_a_bad_round_names_its_cause_and_appends_nothing(reader, body, cause):
    before = Record.objects.count()
    response = reader.post("rounds/", body)
    assert (response.status_code, set(response.json())) == (400, {"code", "detail"})
    assert cause in response.json()["detail"]
    assert Record.objects.count() == before


def test_rounds_come_in_pages(reader):
    for number in range(5):
        reader.whole(f"R{number}", NATURAL)
    names, page = [], reader.get("rounds/", limit=2).json()
    while names.extend(row["round"] for row in page["results"]) or page["next"]:
        page = reader.client.get(page["next"]).json()
    assert names == ["R4", "R3", "R2", "R1", "R0"]
