from collections.abc import Iterator
from contextlib import contextmanager
from itertools import batched

from django.utils import timezone
from msgspec.structs import replace

from casino.staff import activity
from casino.staff.models import User
from tables.ledger.chain import Altered
from tables.ledger.export import record_line
from tables.ledger.pinning import PinnedChain
from tables.models import Table
from tables.services.seals import sign_checkpoint
from tables.store import checkpoints
from tables.store.reading import stored_records


class Export:
    """The records as they are stored, under the heads that were signed.

    So where a record's text was altered, the export is evidence of it, and doesn't verify.
    """

    def __init__(self, table: Table | None = None, by: User | None = None) -> None:
        signed, faults = sign_checkpoint()
        activity.record(by, f"Exported {f'the log of {table}' if table else 'the whole log'}.")

        def wanted[T](by_stream: dict[str, T]) -> dict[str, T]:
            return {n: each for n, each in by_stream.items() if not table or n == table.stream_name}

        heads, self.faults = wanted(signed.heads), wanted(faults)
        self._closing = replace(signed, at=timezone.now(), whole=table is None, heads=heads)
        self.records = sum(head.position for head in heads.values())

    def __iter__(self) -> Iterator[bytes]:
        for name in self._closing.heads | self.faults:
            # All of an altered stream goes in, even past the head that it was left at.
            last = {} if name in self.faults else {"through": self._closing.heads[name].position}
            chain = PinnedChain(name, [self._closing])
            with self._noting_faults(name):
                for batch in batched(stored_records(name, **last), 500, strict=False):
                    yield b"".join(map(record_line, batch))
                    with self._noting_faults(name):
                        for record in batch if name not in self.faults else ():
                            chain.follow(record)
        yield self._closing.signed(checkpoints.signing_key())

    @contextmanager
    def _noting_faults(self, stream: str) -> Iterator[None]:
        try:
            yield
        except Altered as altered:
            self.faults.setdefault(stream, str(altered))
