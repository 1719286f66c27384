"""Verifying and rebuilding on one Celery worker, and on two"""

import time

from django.db import connection

from benchmarks.common import add_table, dealt
from tables.models import StreamCheck
from tables.services.rounds import record_rounds
from tests import processes

TABLES, ROUNDS = 20, 5000


def run():
    rounds = dealt(ROUNDS)
    for number in range(TABLES):
        record_rounds(add_table(f"BJ-{number}"), "system:benchmark", rounds)
    print(f"On {connection.display_name}, {TABLES} streams of {ROUNDS:,} rounds")
    with processes.redis() as redis:
        variables = processes.sharing_the_test_database(REDIS_URL=redis.url)
        for job, rebuilds in (("verify", False), ("rebuild", True)):
            seconds = [time_job(workers, rebuilds, variables) for workers in (1, 2)]
            gain = seconds[0] / seconds[1]
            print(
                f"{job:<8} one {seconds[0]:.1f} s, two {seconds[1]:.1f} s: {gain:.2f} x", flush=True
            )


def time_job(workers, rebuilds, variables):
    start = f"from tables.services.verifying import *; start_verification(rebuilds={rebuilds})"
    with processes.worker(workers, **variables):
        assert processes.manage("shell", "-c", start, **variables).returncode == 0
        while StreamCheck.objects.filter(finished_at=None).exists():
            time.sleep(0.5)
    checks = list(StreamCheck.objects.order_by("-pk")[:TABLES])
    assert not any(check.faults for check in checks)
    return (max(c.finished_at for c in checks) - min(c.started_at for c in checks)).total_seconds()
