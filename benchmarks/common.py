import os
import statistics
import subprocess
import time
from datetime import UTC, datetime
from itertools import chain, islice
from random import Random
from typing import NamedTuple

import httpx
from django.conf import settings
from django.db import connection
from django.test import Client
from msgspec.structs import replace
from tqdm import tqdm

from casino.staff.models import User
from tables.engine.presets import PRESETS
from tables.engine.rules import Rules
from tables.history.round_file import write_round_file
from tables.models import HouseRules, Table
from tables.services.house_rules import publish_rules
from tables.services.tables import save_table
from tables.simulator.floor import Dealer, simulate_table
from tests.processes import environment


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


def cost_of(command, worst_status=1, **variables):
    # A child's peak memory starts at its parent's, so a small shell stands in between.
    shell = ["/usr/bin/env", "time", "-f", "%e %U %S %M", *map(str, command)]
    result = subprocess.run(
        shell,
        env=environment(**variables),
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        check=False,
    )
    assert result.returncode <= worst_status and b"Traceback" not in result.stderr, result.stderr  # noqa: PT018
    seconds, user, system, kilobytes = map(float, result.stderr.split()[-4:])
    return Cost(seconds, user + system, kilobytes / 1024)


def round_file(rounds, *, seats, tables=1):
    """A simulated floor, with a mistake in one round in a hundred and a new seed each run."""
    path = settings.DATA_DIR / f"{rounds}-{seats}.jsonl"
    games = [Rules()] if tables == 1 else [preset.rules for preset in PRESETS.values()]
    opens, random = datetime(2026, 11, 2, tzinfo=UTC), Random()

    def table(n):
        dealers, rules = [Dealer(f"D{n}", 0.01)], games[n % len(games)]
        rounds_dealt = simulate_table(f"BJ-{n}", rules, dealers, random, opens=opens, players=seats)
        return (each.recorded for each in islice(rounds_dealt, rounds // tables))

    if not path.exists():
        floor = chain.from_iterable(map(table, range(tables)))
        with path.open("wb") as file:
            file.writelines(write_round_file(tqdm(floor, "Dealing", rounds, leave=False)))
    return path


def add_table(name="BJ-01"):
    pit_boss, _ = User.objects.get_or_create(username="pitboss", is_pit_boss=True)
    house_rules, new = HouseRules.objects.get_or_create(name="Strip")
    if new:
        publish_rules(pit_boss, house_rules, PRESETS["vegas-strip"].rules, "")
    save_table(pit_boss, table := Table(name=name, house_rules=house_rules))
    return table


def dealt(count, *, seats=3, dealers=("",), rated=()):
    """Rounds for `add_table`'s game, with no time or shoe, so that they can be used again."""
    rules, opens = PRESETS["vegas-strip"].rules, datetime(2026, 11, 2, tzinfo=UTC)
    shift = [Dealer(label, 0.01) for label in dealers]
    rounds = simulate_table("", rules, shift, Random(), opens=opens, players=seats, rated=rated)
    return [replace(seen, at=None, shoe=None) for seen, _ in islice(rounds, count)]


def browser_of(user, site):
    """An HTTP client that is signed in, and passes the CSRF check."""
    (client := Client()).force_login(user)
    token = os.urandom(16).hex()
    cookies = {"sessionid": client.cookies["sessionid"].value, "csrftoken": token}
    return httpx.Client(
        base_url=site.url, cookies=cookies, headers={"X-CSRFToken": token}, timeout=120
    )


def time_pages(client, pages, repeats=9):
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")  # as autovacuum soon would

    def median_ms(path):
        times = []
        for _ in range(repeats):
            start = time.perf_counter()
            client.get(path).raise_for_status()
            times.append((time.perf_counter() - start) * 1000)
        return statistics.median(times)

    baseline = median_ms("/password/")
    for name, path in pages.items():
        ms = median_ms(path)
        print(f"{name:<42}{ms:>7.0f} ms {ms / baseline:>7.1f} x an empty form", flush=True)
