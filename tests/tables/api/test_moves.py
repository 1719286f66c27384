import gzip
import json
from functools import partial
from itertools import islice

import pytest

from tables.engine.rules import parse_rules
from tables.models import Record, Round, Secret
from tables.services.floor import floor
from tables.services.postings import post_rules
from tables.services.queries import stored_round
from tables.store.reading import read_stream
from tests.database import race
from tests.processes import DATA

DEAL = "bet1:1000 c1:5s D:Th c1:6d"


def test_a_round_move_by_move(reader, rebuilds_the_same):
    state = reader.move(0, DEAL).json()
    assert (state["version"], state["next"]["awaiting"], state["moves"]) == (1, "peek", [])
    state = reader.move(1, "peek:no").json()
    assert [offer["move"] for offer in state["moves"]] == ["hit", "stand", "double"]
    assert reader.get().json()["in_play"] == {"round": "R1", "version": 2}

    state = reader.move(2, "double1 c1:9c D:9d paid1:2000", close=True).json()
    assert state["audit"] == {
        "round": "R1",
        "seats": [{"seat": 1, "owed": 2000, "paid": 2000}],
        "findings": [],
    }
    assert reader.get("rounds/R1/").json() == state
    assert reader.get().json()["in_play"] is None


def test_a_retry_is_harmless_and_a_stale_move_is_refused(reader):
    reader.move(0, DEAL)
    assert [reader.move(1, "peek:no").status_code for _ in range(2)] == [201, 200]
    before = Record.objects.count()
    stale = [reader.move(1, "peek:yes"), reader.move(5, "stand1"), reader.move(0, DEAL, "R2")]
    assert [(r.status_code, r.json()["code"]) for r in stale] == [(409, "conflict")] * 3
    assert Record.objects.count() == before


def test_a_device_is_flagged_where_a_dealer_is_refused(calls, open_table, device_at, dealer):
    table = open_table()
    reader, keyed = calls(device_at(table), table), calls(dealer, table)
    reader.move(0, f"{DEAL} peek:no")
    refused = keyed.move(1, "split1")
    assert (refused.status_code, refused.json()["code"]) == (400, "refused")
    assert "aren't a pair" in refused.json()["detail"]
    assert [f["code"] for f in reader.move(1, "split1").json()["findings"]] == ["illegal_split"]


@pytest.mark.parametrize("reported", ["D:7c peek:no", "peek:no D:7c"])
def test_a_hole_card_stays_secret_until_it_is_turned(reader, signed_in, dealer, pit_boss, reported):
    answers = [reader.move(0, f"{DEAL} {reported}"), reader.get("rounds/R1/"), reader.get()]
    answers += [signed_in(dealer).get("/deal/BJ-01/"), signed_in(pit_boss).get("/floor/BJ-01/")]
    assert answers[0].json()["dealer"] == ["Th", None]
    for text in [
        *(answer.text for answer in answers),
        *Record.objects.values_list("text", flat=True),
    ]:
        assert '"7c"' not in text
        assert "7 of clubs" not in text
    # A repeat with a guess in the hole card's place learns nothing.
    assert reader.move(0, f"{DEAL} {reported.replace('7c', '8c')}").json() == answers[0].json()

    assert reader.move(1, "stand1").json()["dealer"] == ["Th", "7c"]
    assert Secret.objects.get().text == "{}"


def test_a_wrong_peek_is_not_flagged_until_the_hole_card_shows(reader):
    assert reader.move(0, f"{DEAL} D:Ac peek:no").json()["findings"] == []
    closed = reader.move(1, "stand1", close=True).json()
    assert [finding["code"] for finding in closed["findings"]] == ["missed_peek"]


def test_an_entry_is_struck_but_a_payout_is_not(reader, rebuilds_the_same):
    reader.move(0, f"{DEAL} peek:no")
    reader.move(1, "c1:2c")
    assert reader.move(2, strike=True).json()["seats"][0]["hands"] == [["5s", "6d"]]
    reader.move(3, "c1:Kc D:9d paid1:500")
    assert "can't be struck" in reader.move(4, strike=True).json()["detail"]
    assert reader.move(4, close=True).json()["findings"][0]["cents"] == -500


def test_striking_the_bets_withdraws_the_round(reader, rebuilds_the_same):
    reader.move(0, "bet1:1000")
    assert reader.move(1, strike=True).status_code == 201
    assert reader.move(0, DEAL, "R2").status_code == 201


@pytest.mark.parametrize("name", ["faulty", "irregular"])
def test_move_by_move_ends_as_the_whole_round_does(name, calls, add_table, device_at):
    with gzip.open(DATA / f"{name}.jsonl.gz") as file:
        lines = [json.loads(line) for line in file]
    rules = {line["name"]: line for line in lines if line["type"] == "rules"}
    rounds = [line for line in lines if line["type"] == "round"]
    readers, compared = {}, 0
    for seen in islice(rounds, 0, None, len(rounds) // 40 + 1):
        if seen["rules"] not in readers:
            table = add_table(f"T{len(readers)}")
            post(table, parse_rules(rules[seen["rules"]]))
            readers[seen["rules"]] = calls(device_at(table), table)
        reader = readers[seen["rules"]]
        whole = reader.post("rounds/", {"id": f"whole-{seen['id']}", "events": seen["events"]})
        for version, event in enumerate(seen["events"]):
            move = {"round": seen["id"], "version": version, "events": [event]}
            assert reader.post("moves/", move).status_code == 201, (seen["id"], event)
        closed = reader.move(len(seen["events"]), name=seen["id"], close=True)
        assert closed.json()["audit"] == whole.json() | {"round": seen["id"]}
        compared += bool(whole.json()["findings"])
    assert compared > 5


def post(table, rules):
    """Past the editor's checks, since a file may hold options that are moot."""
    author = table.house_rules.current().author
    version = table.house_rules.versions.create(number=2, options=rules.as_dict(), author=author)
    post_rules(author, table, version, keep_limits=False)


def test_twenty_racing_clients_leave_one_legal_history(committed, calls, open_table, dealer):
    table = open_table()
    script = [*["bet1:{bet}", "c1:5s", "D:9h", "c1:6d", "double1", "c1:9c", "D:9d"], "paid1:{win}"]

    def client(caller, bet):
        """Each tries to make the next move of whatever round is in play, with a burn to sign it."""
        acknowledged = []
        for attempt in range(12):
            turn = caller.get().json()["in_play"] or {"round": f"R{bet}-{attempt}", "version": 0}
            name, version = turn.values()
            staked = int(name[1:].split("-")[0])
            text = "burn " * (bet // 500) + script[version].format(bet=staked, win=2 * staked)
            response = caller.move(version, text, name, close=version == len(script) - 1)
            assert response.status_code in (201, 409), response.text
            if response.status_code == 201:
                acknowledged.append((name, version, bet // 500))
        return acknowledged

    clients = [partial(client, calls(dealer, table), 500 * n) for n in range(1, 21)]
    acknowledged = [move for moves in race(*clients) for move in moves]

    logged = []
    for entry in list(read_stream(table.stream))[2:]:
        _, name, *version = entry.command.split("/")
        logged.append((name, int(*version), bytes(entry.events).count(b'"burn"')))
    assert sorted(logged) == sorted(acknowledged)
    assert [version for _, version, _ in logged] == [n % len(script) for n in range(len(logged))]
    assert Round.objects.count() == len(logged) // len(script) > 0
    assert all(not stored_round(row).audit().findings for row in Round.objects.all())


def test_a_dealer_cant_probe_or_peek_at_a_held_hole_card(calls, open_table, device_at, dealer):
    table = open_table()
    reader, keyed = calls(device_at(table), table), calls(dealer, table)
    reader.move(0, f"{DEAL} D:9c peek:no")
    assert keyed.move(1, "D:2").json()["detail"] == "The players haven't finished."
    assert "whoever made an entry" in keyed.move(1, strike=True).json()["detail"]
    assert keyed.move(1, "stand1").json()["dealer"] == ["Th", "9c"]
    assert "hole card has been shown" in keyed.move(2, strike=True).json()["detail"]


def test_a_mispay_shows_at_once_and_cant_be_topped_up(
    calls, open_table, device_at, dealer, rebuilds_the_same
):
    table = open_table()
    reader, keyed = calls(device_at(table), table), calls(dealer, table)
    reader.move(0, f"{DEAL} peek:no stand1 D:9c")
    assert keyed.move(1, "paid1:0,nonsense").status_code == 400
    assert keyed.move(1, "paid1:1000").json()["findings"][0]["cents"] == 2000
    assert floor()[0].mispays == 1
    assert [caller.move(2, "paid1:-2000").status_code for caller in (keyed, reader)] == [400, 400]
