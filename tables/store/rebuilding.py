"""Make a stream's read models again from its records."""

from collections.abc import Callable
from itertools import batched

import msgspec
from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction
from django.utils import timezone

from tables.history.log_events import Logged
from tables.ledger.chain import Altered
from tables.models import Stream
from tables.store.appending import BATCH, lock
from tables.store.projecting.projection import READ_MODELS, Projection
from tables.store.reading import read_stream
from tables.store.state import State

# What comes of a record that was forged, and sealed again.
_NONSENSE = (msgspec.DecodeError, ValueError, LookupError, ObjectDoesNotExist)


@transaction.atomic
def rebuild(stream: Stream, progress: Callable[[int], object]) -> None:
    """A broken chain raises `Altered`, and leaves the old rows as they were."""
    lock(stream)
    for model in READ_MODELS:
        model._default_manager.filter(stream=stream).delete()
    project(stream, progress)


def project(stream: Stream, progress: Callable[[int], object]) -> None:
    projection = Projection(State(stream, timezone.now()))
    for entries in batched(read_stream(stream), BATCH, strict=False):
        for entry in entries:
            try:
                projection.take(Logged.of(entry))
            except _NONSENSE as error:
                raise Altered(
                    stream.name, entry.position, f"it can't be replayed ({error})"
                ) from None
        projection.save()
        progress(len(entries))
