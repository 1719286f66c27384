"""Tables and trainees keep playing while their servers are killed, frozen or out of disk.

SOAK_ROUNDS repeats the faults, and SOAK_SEED chooses their order and the play.
"""

import json
import os
import resource
import signal
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import UTC, datetime
from functools import partial
from random import Random
from threading import Event

import httpx
import msgspec
import pytest

from tables.engine.rules import parse_rules
from tables.simulator.floor import Dealer, simulate_table
from tests import processes
from tests.casino.servers import evaluate, fill_demo, needs_servers, run

pytestmark = pytest.mark.own_servers
ROUNDS, SEED = int(os.environ.get("SOAK_ROUNDS", "1")), os.environ.get("SOAK_SEED", "0")
TABLES = [f"BJ-0{number}" for number in range(1, 7)]
TRAINEES = ["trainee", *(f"trainee-{number}" for number in range(2, 6))]


class Caller:
    """Sends the same again until it is answered, as a device does."""

    def __init__(self, url, token, outcomes):
        headers = {"Authorization": f"Bearer {token}"}
        self.client = httpx.Client(base_url=f"{url}/api", headers=headers, timeout=20)
        self.outcomes = outcomes

    def __call__(self, method, path, body=None):
        deadline = time.monotonic() + 90
        while time.monotonic() < deadline:
            try:
                response = self.client.request(method, path, json=msgspec.to_builtins(body))
                self.outcomes[response.status_code] += 1
                if response.status_code != 503:
                    assert response.is_success, (path, response.status_code, response.text[:300])
                    return response
            except httpx.TransportError:
                self.outcomes["no answer"] += 1
            time.sleep(0.1)
        raise TimeoutError(path)


def deal(call, table, stop):
    random, path, acknowledged = Random(SEED + table), f"/tables/{table}/", []
    rules, opens = parse_rules(call("GET", path).json()["rules"]), datetime(2001, 1, 1, tzinfo=UTC)
    for seen, _ in simulate_table(table, rules, [Dealer("", 0.05)], random, opens=opens, players=2):
        name = f"soak-{seen.id}"
        acknowledged.append((f"table/{table}", f"round/{name}"))
        if random.random() < 0.6:
            call("POST", f"{path}rounds/", {"id": name, "events": seen.events})
        else:
            for version, event in enumerate(seen.events):
                move = {"round": name, "version": version, "events": [event]}
                call("POST", f"{path}moves/", move | {"close": version == len(seen.events) - 1})
            acknowledged += [
                (f"table/{table}", f"move/{name}/{n}") for n in range(1, len(seen.events))
            ]
        if stop.wait(0.1):
            break
    return acknowledged


def practise(call, stop):
    drill, answered = (
        call("POST", "/drills/", {"table": "BJ-01", "skill": "doubles"}).json()["id"],
        [],
    )
    while not stop.wait(0.2):
        question = call("POST", f"/drills/{drill}/questions/").json()["id"]
        call("POST", f"/questions/{question}/answer/", {"answers": [500]})
        answered.append(question)
    return answered


def soak(url, faults, variables, tmp_path):
    tokens = evaluate("{u.username: issue_token(u) for u in User.objects.all()}", **variables)
    random, stop, outcomes = Random(SEED), Event(), Counter()
    callers = {
        name: Caller(url, token, outcomes)
        for name, token in tokens.items()
        if name in TRAINEES or "reader" in name
    }
    with ThreadPoolExecutor(len(callers)) as pool:
        tables = [pool.submit(deal, callers[f"reader-{table}"], table, stop) for table in TABLES]
        trainees = {name: pool.submit(practise, callers[name], stop) for name in TRAINEES}
        try:
            for fault in random.sample(faults * ROUNDS, len(faults) * ROUNDS):
                time.sleep(random.uniform(1, 3))
                fault()
            time.sleep(1)
        finally:
            stop.set()
    acknowledged = [command for table in tables for command in table.result()]
    answers = [(name, question) for name, work in trainees.items() for question in work.result()]
    assert outcomes["no answer"] > 0 < outcomes[503], "the faults were never felt"

    processes.wait_until(
        lambda: httpx.get(f"{url}/health/").json()["scoring"].get("waiting") == 0, 120
    )
    assert {
        callers[name]("GET", f"/questions/{pk}/score/").status_code for name, pk in answers
    } == {200}
    mastered = "sum(m.answered for m in Mastery.objects.all())"
    counts = f"[Answer.objects.count(), Score.objects.count(), {mastered}]"
    assert len(set(evaluate(counts, **variables))) == 1

    run("export_log", export := tmp_path / "log.jsonl", **variables)
    records = map(json.loads, export.read_text().splitlines()[:-1])
    assert sorted(
        (r["stream"], r["command"]) for r in records if "/soak-" in r["command"]
    ) == sorted(acknowledged)
    assert run("verify_log", **variables).startswith("Intact")  # which includes a rebuild's rows
    print(f"{len(acknowledged):,} commands, {len(answers):,} answers, {dict(outcomes)}")


def crash(process):
    process.kill()
    time.sleep(0.5)
    process.start()


def freeze(process):
    process.signal(signal.SIGSTOP)
    time.sleep(2)
    process.signal(signal.SIGCONT)


def fill_the_disk(process):
    """No file may be written past its first few kilobytes, which fails as a full disk does."""
    for limit in (4096, resource.RLIM_INFINITY):
        for pid in process.family():
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (limit, resource.RLIM_INFINITY))
        time.sleep(2)


@needs_servers
def test_real_servers(tmp_path):
    with ExitStack() as stack:
        database, redis = map(stack.enter_context, (processes.postgres(), processes.redis()))
        variables = {
            "PITBOOK_DATA_DIR": tmp_path,
            "DATABASE_URL": database.url,
            "REDIS_URL": redis.url,
        }
        fill_demo(**variables)
        site = stack.enter_context(processes.site("--demo", "--site-only", **variables))
        worker = stack.enter_context(processes.worker(**variables))
        schedule = stack.enter_context(processes.schedule(**variables))
        faults = [partial(crash, each) for each in (database, redis, site, worker, schedule)]
        soak(site.url, [*faults, partial(freeze, redis)], variables, tmp_path)


def test_the_embedded_default(tmp_path):
    variables = {"PITBOOK_DATA_DIR": tmp_path}
    with processes.site("--demo", **variables) as site:
        faults = [partial(crash, site), partial(crash, site), partial(fill_the_disk, site)]
        soak(site.url, faults, variables, tmp_path)
