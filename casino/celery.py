"""The Celery app. `celery -A casino worker` finds it here."""

import logging
import os
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from celery import Celery, signals
from django.db import close_old_connections
from kombu import Queue

# Apart, so that neither an answer nor a checkpoint ever waits behind an audit.
QUEUES = SCORING, SEALS, AUDITS = "scoring", "seals", "audits"

logger = logging.getLogger(__name__)
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")


def make_app(*, current: bool) -> Celery:
    made = Celery("pitbook", set_as_current=current)
    made.config_from_object("django.conf:settings", namespace="CELERY")
    made.conf.task_queues = [Queue(name, routing_key=name) for name in QUEUES]
    made.conf.task_default_queue = SCORING
    made.conf.task_routes = {
        "tables.tasks.sign_checkpoint": {"queue": SEALS},
        "tables.tasks.sweep": {"queue": SEALS},
        "tables.tasks.*": {"queue": AUDITS},
    }
    every = {
        "training.tasks.sweep": 5,
        "tables.tasks.sign_checkpoint": 60,
        "tables.tasks.sweep": 60,
    }
    made.conf.beat_schedule = {
        task: {"task": task, "schedule": seconds, "options": {"expires": seconds}}
        for task, seconds in every.items()
    }
    made.autodiscover_tasks()
    return made


app = make_app(current=True)


@signals.task_prerun.connect
def _drop_a_dead_connection(**signal: Any) -> None:
    """Connections are reused across tasks, and the database may have restarted since the last."""
    close_old_connections()


@signals.beat_init.connect
def _sign_at_once(**signal: Any) -> None:
    with suppress(Exception):  # the schedule comes round to it in a minute
        app.send_task("tables.tasks.sign_checkpoint")


def queue(task: str, keys: Iterable[int]) -> None:
    """Send a task for each row. The work is in the database, so a sweep makes up for a failure."""
    try:
        for key in keys:
            app.send_task(task, [key], ignore_result=True)
    except Exception as error:
        logger.warning("%s wasn't queued, and waits for the sweep: %s", task, error)
