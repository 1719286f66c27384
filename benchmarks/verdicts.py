"""From answer to verdict"""

import random
import re
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

from django.db import connection

from benchmarks.common import add_table, browser_of
from casino.staff.models import User
from casino.staff.tokens import issue_token
from tests import processes

PAYOUT_SKILLS = ("naturals", "doubles", "splits", "surrender")


def poll(client, path, pause):
    while client.get(path).status_code == 202:
        time.sleep(pause)
        pause *= 2


def by_page(client):
    """Yields with a question open, and again once its verdict is on the page."""
    start = {"table": "BJ-01", "drill": random.choice(PAYOUT_SKILLS)}
    page = client.post("/practice/start/", data=start, follow_redirects=True)
    while True:
        path = page.url.path
        yield
        page = client.post(path, data={"choice0": "pay", "value0": "15"}, follow_redirects=True)
        if "data-poll" in page.text:
            poll(client, f"{path}scored/", pause=0.05)  # as the page does
            page = client.get(path)
        assert 'id="verdict"' in page.text
        yield
        go_on = re.search(r"/practice/drills/\d+/next/", page.text)[0]
        page = client.post(go_on, follow_redirects=True)


def by_api(client):
    drill = client.post("/api/drills/", json={"table": "BJ-01", "skill": "whole_table"}).json()[
        "id"
    ]
    while True:
        question = client.post(f"/api/drills/{drill}/questions/").json()
        yield
        seats = [{"seat": ask["seat"], "cents": 1500} for ask in question["asks"]]
        client.post(
            f"/api/questions/{question['id']}/answer/", json={"seats": seats}
        ).raise_for_status()
        poll(client, f"/api/questions/{question['id']}/score/", pause=0.01)
        yield


def practise(client, *, through, answers, every):
    steps, waits = through(client), []
    due = time.monotonic() + random.uniform(0, every)
    for _ in range(answers):
        next(steps)
        due += every
        time.sleep(max(due - time.monotonic(), 0))
        start = time.perf_counter()
        next(steps)
        waits.append((time.perf_counter() - start) * 1000)
    return waits


def measure(setup, site, trainees):
    with ExitStack() as stack:
        clients = [stack.enter_context(browser_of(trainee, site)) for trainee in trainees]
        for trainee, client in zip(trainees, clients, strict=True):
            client.headers["Authorization"] = f"Bearer {issue_token(trainee)}"
        for name, through in (("page", by_page), ("API", by_api)):
            practise(clients[0], through=through, answers=5, every=0)  # warm up
            for size, answers, every in ((1, 100, 0.1), (30, 15, 2)):
                each = partial(practise, through=through, answers=answers, every=every)
                with ThreadPoolExecutor(size) as pool:
                    waits = [wait for waits in pool.map(each, clients[:size]) for wait in waits]
                median, p95 = statistics.median(waits), statistics.quantiles(waits, n=20)[-1]
                print(
                    f"{setup:<9}{name:<5}{size:>3} at once: median {median:>4.0f} ms,"
                    f" p95 {p95:>4.0f} ms, {p95 / 100:.2f} x the 100 ms goal",
                    flush=True,
                )


def run():
    add_table()
    trainees = [User.objects.create_user(f"trainee-{n}", is_trainee=True) for n in range(30)]
    print(f"On {connection.display_name}")
    with processes.site(**processes.sharing_the_test_database()) as site:
        measure("embedded", site, trainees)
    with processes.redis() as redis:
        on_redis = processes.sharing_the_test_database() | {"REDIS_URL": redis.url}
        with processes.site("--site-only", **on_redis) as site, processes.worker(**on_redis):
            measure("Redis", site, trainees)
