"""Make a stream's read models again from its records."""

from collections.abc import Callable
from itertools import batched

from django.db import transaction

from tables.history.log_events import decode_events
from tables.models import Stream
from tables.store.appending import BATCH, lock
from tables.store.projection import READ_MODELS, Projection
from tables.store.reading import read_stream


@transaction.atomic
def rebuild(stream: Stream, progress: Callable[[int], object]) -> None:
    """A broken chain raises `Altered`, and leaves the old rows as they were."""
    lock(stream)
    for model in READ_MODELS:
        model.objects.filter(stream=stream).delete()
    projection = Projection(stream)
    for entries in batched(read_stream(stream), BATCH, strict=False):
        for entry in entries:
            projection.take(entry.position, entry.at, decode_events(entry.events))
        projection.save()
        progress(len(entries))
