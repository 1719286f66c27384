"""Is everything running? For a monitor, and for the containers' health checks."""

import time
from collections.abc import Callable
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.db.models import Count, Min
from django.http import Http404, HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache

from casino.celery import app
from casino.staff.models import User
from tables.services.seals import SIGNER_OVERDUE
from tables.store.checkpoints import latest_path, noted_faults
from training.models import Answer

MOST_SECONDS_UNSCORED = 60


def _database() -> dict[str, Any]:
    User.objects.exists()
    return {"ok": True}


def _broker() -> dict[str, Any]:
    with app.connection_for_write() as broker:
        broker.ensure_connection(max_retries=0)
        broker.default_channel  # noqa: B018 - opening it makes Redis answer
    return {"ok": True}


def _scoring() -> dict[str, Any]:
    backlog = Answer.objects.filter(scored=False).aggregate(n=Count("pk"), at=Min("answered_at"))
    seconds = round((timezone.now() - backlog["at"]).total_seconds()) if backlog["n"] else 0
    return {"ok": seconds <= MOST_SECONDS_UNSCORED, "waiting": backlog["n"], "seconds": seconds}


def _checkpoint() -> dict[str, Any]:
    seconds = round(time.time() - latest_path().stat().st_mtime)
    altered = len(noted_faults())
    fresh = seconds <= SIGNER_OVERDUE.total_seconds()
    return {"ok": fresh and not altered, "seconds": seconds, "altered_streams": altered}


CHECKS: dict[str, Callable[[], dict[str, Any]]] = {
    "database": _database,
    "broker": _broker,
    "scoring": _scoring,
    "checkpoint": _checkpoint,
}


@login_not_required
@never_cache
def health(request: HttpRequest, only: str = "") -> JsonResponse:
    if only and only not in CHECKS:
        raise Http404
    results = {}
    for name in [only] if only else CHECKS:
        try:
            results[name] = CHECKS[name]()
        except Exception as error:  # its kind alone, since its message may name a host
            results[name] = {"ok": False, "error": type(error).__name__}
    well = all(result["ok"] for result in results.values())
    return JsonResponse({"ok": well, **results}, status=200 if well else 503)
