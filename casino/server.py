"""The web server, with Celery's workers and schedule as threads of the serving process."""

import multiprocessing
import os
import socket
import sys
import time
from collections.abc import Callable
from functools import partial
from threading import Thread
from wsgiref.types import WSGIApplication

from celery.beat import Service
from django.conf import settings
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from casino.celery import QUEUES, SCORING, app, make_app

REQUEST_THREADS = 8


def claim_port(host: str, port: int) -> int:
    """Raise OSError if the port is taken. Granian would share it with its holder, silently."""
    with socket.create_server((host, port)) as probe:
        free: int = probe.getsockname()[1]
        return free


def serve(host: str, port: int, *, with_worker: bool, on_ready: Callable[[], None]) -> None:
    Thread(target=_when_listening, args=(host, port, on_ready), daemon=True).start()
    server = Granian(
        "casino.wsgi",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        blocking_threads=REQUEST_THREADS,
        backpressure=1024,
        websockets=False,
        workers_kill_timeout=5,
        log_level=LogLevels.error,
    )
    server.serve(target_loader=partial(_load_site, with_worker), wrap_loader=False)


def start_workers() -> None:
    for queue in QUEUES:
        # A worker takes its queues from its app, so each needs one of its own.
        own = make_app(current=False)
        if queue != SCORING and not settings.REDIS_URL:
            own.conf.update(CELERY_BROKER_TRANSPORT_OPTIONS={"polling_interval": 0.25})
        worker = own.WorkController(
            app=own, queues=[queue], pool="solo", use_eventloop=False, prefetch_multiplier=0
        )
        Thread(target=worker.start, name=queue, daemon=True).start()


def _load_site(with_worker: bool) -> WSGIApplication:
    """Runs in the process that Granian starts to handle requests."""
    from casino.wsgi import application

    Thread(target=_exit_with_parent, daemon=True).start()
    if with_worker:
        # The worker gives up the interpreter at each query. At the default of 5 ms to get it back,
        # busy request threads starve it, and their polling for its scores makes that worse.
        sys.setswitchinterval(0.0005)
        start_workers()
        schedule = Service(app, scheduler_cls=app.conf.beat_scheduler)
        Thread(target=schedule.start, name="schedule", daemon=True).start()
    return application


def _exit_with_parent() -> None:
    # A killed parent can't stop this process, which would otherwise keep the port.
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _when_listening(host: str, port: int, on_ready: Callable[[], None]) -> None:
    while True:
        try:
            socket.create_connection((host, port), timeout=1).close()
        except OSError:
            time.sleep(0.05)
        else:
            return on_ready()
