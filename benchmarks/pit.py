"""Live tables: moves, whole rounds and the floor page"""

import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice

import httpx
import msgspec
from django.db import connection
from msgspec.structs import replace
from tqdm import tqdm

from benchmarks.common import add_table, browser_of, dealt, time_pages
from casino.staff.models import User
from casino.staff.tokens import issue_token
from tables.models import Device, Round
from tables.services import days
from tables.services.acts import Act
from tables.services.rounds import record_rounds
from tables.services.tables import add_device
from tests import processes

TABLES, BEHIND, CLIENTS = 100, 100_000, 4
PLAYERS = [f"P{number}" for number in range(500)]


def open_table(name):
    table, dealer = add_table(name), User.objects.create_user(f"dealer-{name}", is_dealer=True)
    days.open_table(Act(table, User.objects.get(username="pitboss")), {2500: 1400}, dealer)
    add_device(device := Device(table=table), f"reader-{name}")
    table.token = {"Authorization": f"Bearer {issue_token(device.account)}"}
    return table


def post(client, table, call, body):
    """Milliseconds."""
    content, start = msgspec.json.encode(body), time.perf_counter()
    response = client.post(f"/api/tables/{table}/{call}/", content=content, headers=table.token)
    assert response.status_code == 201, response.text
    return (time.perf_counter() - start) * 1000


def time_moves(client, new, old):
    times = {new: [], old: []}
    for seen in dealt(30):
        for table, taken in times.items():  # in turn, so that both meet the same noise
            for version, event in enumerate(seen.events):
                last = version == len(seen.events) - 1
                move = {"round": seen.id, "version": version, "events": [event], "close": last}
                taken.append(post(client, table, "moves", move))
    first = statistics.median(times[new])
    for table, behind in ((new, 0), (old, BEHIND)):
        median, p95 = statistics.median(times[table]), statistics.quantiles(times[table], n=20)[-1]
        what = f"a move, with {behind:,} rounds behind it"
        print(f"{what:<42}{median:>7.1f} ms (p95 {p95:.1f}) {median / first:.2f} x a new table")


def time_whole_rounds(site, tables):
    work = list(zip(cycle(tables), dealt(2000, rated=PLAYERS)))

    def send(share):
        with httpx.Client(base_url=site.url, timeout=60) as client:
            for table, seen in share:
                post(client, table, "rounds", {"id": f"W{seen.id}", "events": seen.events})

    before, start = Round.objects.count(), time.perf_counter()
    with ThreadPoolExecutor(CLIENTS) as pool:
        list(pool.map(send, (work[n::CLIENTS] for n in range(CLIENTS))))
    rate = (Round.objects.count() - before) / (time.perf_counter() - start)
    what = f"whole rounds from {len(tables)} tables"
    print(f"{what:<42}{rate:>7.0f} a second, {rate / 100:.1f} x the goal", flush=True)


def run():
    print(f"On {connection.display_name}")
    new, old, *_ = tables = [open_table(f"BJ-{number:02}") for number in range(TABLES)]
    history = enumerate(islice(cycle(dealt(2000)), BEHIND))
    rounds = (replace(seen, id=f"H{number}") for number, seen in history)
    record_rounds(old, "system:benchmark", tqdm(rounds, "Storing", BEHIND, leave=False))
    with processes.site(**processes.sharing_the_test_database()) as site:
        with httpx.Client(base_url=site.url) as client:
            time_moves(client, new, old)
        time_whole_rounds(site, tables)
        with browser_of(User.objects.get(username="pitboss"), site) as client:
            pages = {
                f"the floor, {TABLES} tables": "/floor/",
                "a table": old.get_absolute_url(),
                "its day": f"{old.get_absolute_url()}days/2/",
                "takings by table": "/reports/",
                "rated players": "/reports/players/",
            }
            time_pages(client, pages)
        with browser_of(User.objects.get(username=f"dealer-{old}"), site) as client:
            time_pages(client, {"the console": f"/deal/{old}/"})
