"""The Celery app. `celery -A casino worker` finds it here."""

import os

from celery import Celery
from kombu import Queue

SCORING = "scoring"

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")

app = Celery("pitbook")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf.task_queues = [Queue(SCORING)]
app.conf.task_default_queue = SCORING
app.conf.beat_schedule = {
    "sweep": {"task": "training.tasks.sweep", "schedule": 5, "options": {"expires": 5}},
}
app.autodiscover_tasks()
