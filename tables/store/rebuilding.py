"""Make a stream's read models again from its records."""

from collections.abc import Callable
from itertools import batched

from django.db import transaction
from django.utils import timezone

from tables.history.log_events import Logged
from tables.models import Stream
from tables.store.appending import BATCH, lock
from tables.store.projecting.projection import READ_MODELS, Projection
from tables.store.reading import read_stream
from tables.store.state import State


@transaction.atomic
def rebuild(stream: Stream, progress: Callable[[int], object]) -> None:
    """A broken chain raises `Altered`, and leaves the old rows as they were."""
    lock(stream)
    for model in READ_MODELS:
        model.objects.filter(stream=stream).delete()
    projection = Projection(State(stream, timezone.now()))
    for entries in batched(read_stream(stream), BATCH, strict=False):
        for entry in entries:
            projection.take(Logged.of(entry))
        projection.save()
        progress(len(entries))
