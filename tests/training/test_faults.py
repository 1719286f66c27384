"""Real Redis, a real worker and a real schedule, killed while a class is answering."""

import shutil
import signal
import time

import httpx
import pytest
from django.db.models import Sum

from casino.staff.tokens import issue_token
from tests import processes
from training.models import Answer, Drill, Mastery, Score
from training.services.answers import submit_answer
from training.services.drills import next_question, start_drill

pytestmark = pytest.mark.skipif(not shutil.which("redis-server"), reason="needs redis-server")

ANSWERS = 1000


def test_killing_the_worker_and_redis_loses_no_answer_and_scores_none_twice(
    committed, table, trainee
):
    with processes.redis() as redis:
        variables = processes.sharing_the_test_database(REDIS_URL=redis.url)
        with (
            processes.site("--site-only", **variables) as site,
            processes.worker(**variables) as worker,
            processes.schedule(**variables),
            httpx.Client(
                base_url=f"{site.url}/api",
                headers={"Authorization": f"Bearer {issue_token(trainee)}"},
                timeout=5,
            ) as api,
        ):
            faults = {
                200: worker.kill,
                300: redis.kill,  # with a hundred messages in it
                400: redis.start,
                450: worker.start,
                600: lambda: redis.signal(signal.SIGSTOP),
                605: lambda: redis.signal(signal.SIGCONT),
                800: redis.kill,  # this time under a running worker
                850: redis.start,
            }
            drill = api.post("/drills/", json={"table": "BJ-01", "skill": "doubles"}).json()["id"]
            for number in range(ANSWERS):
                if fault := faults.get(number):
                    fault()
                if number == 449:
                    assert 0 < Score.objects.count() <= 200
                question = api.post(f"/drills/{drill}/questions/").json()["id"]
                answer = api.post(f"/questions/{question}/answer/", json={"answers": [number]})
                assert answer.status_code == 202
            processes.wait_until(lambda: Score.objects.count() == ANSWERS, seconds=120)

    assert list(Answer.objects.order_by("pk").values_list("given", flat=True)) == [
        [number] for number in range(ANSWERS)
    ]
    assert Mastery.objects.aggregate(total=Sum("answered"))["total"] == ANSWERS


def test_a_busy_worker_outlives_redis(committed, table, trainee):
    drill = start_drill(trainee, table, Drill.Mode.SKILL, "doubles")
    for _ in range(400):
        submit_answer(next_question(drill), [1])
    with processes.redis() as redis:
        variables = processes.sharing_the_test_database(REDIS_URL=redis.url)
        with processes.worker(**variables), processes.schedule(**variables):
            processes.wait_until(Score.objects.exists)
            redis.kill()  # while the worker holds messages that it hasn't acknowledged
            assert Score.objects.count() < 400
            time.sleep(1)
            redis.start()
            processes.wait_until(lambda: Score.objects.count() == 400)
