"""Follow a stream's chain, and hold it to the heads that checkpoints gave it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from tables.ledger.chain import Altered, Chain, Entry, Sealed
from tables.ledger.checkpoints import Checkpoint, Head, Restore
from tables.terminal import printable


class Rewritten(Altered):
    """The chain holds together, but isn't the one that was signed."""

    def __init__(self, stream: str, position: int, intact_through: int = 0) -> None:
        first = intact_through + 1
        where = f"one of records {first} to {position}" if first < position else "it"
        how = f"{where} was changed, and the chain hashed again"
        super().__init__(stream, position, how)


class PinnedChain(Chain):
    def __init__(self, stream: str, checkpoints: Iterable[Checkpoint | None]) -> None:
        super().__init__(stream)
        self._pins = sorted(c.heads[stream] for c in checkpoints if c and stream in c.heads)
        self.pinned = 0  # the last position that a checkpoint has vouched for

    def resume(self, head: Head) -> None:
        self.position, self.head = head
        self._check_pins()

    def follow(self, record: Sealed) -> Entry:
        entry = super().follow(record)
        self._check_pins()
        return entry

    def finish(self) -> Head:
        if self._pins:
            last = self._pins[-1].position
            how = f"it is missing, and a checkpoint has records up to {last}"
            raise Altered(self.stream, self.position + 1, how)
        return Head(self.position, self.head)

    def _check_pins(self) -> None:
        while self._pins and self._pins[0].position <= self.position:
            if self._pins.pop(0) != (self.position, self.head):
                raise Rewritten(self.stream, self.position, self.pinned)
            self.pinned = self.position


@dataclass
class Verdict:
    streams: int = 0
    records: int = 0
    pinned: int = 0
    faults: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    restores: list[Restore] = field(default_factory=list)

    def count(self, chain: PinnedChain) -> None:
        self.streams += 1
        self.records += chain.position
        self.pinned += chain.pinned

    def lines(self) -> list[str]:
        intact = (
            f"Intact through {self.pinned:,} records in {self.streams:,} "
            f"stream{'' if self.streams == 1 else 's'}, "
            f"with {self.records - self.pinned:,} not yet checkpointed."
        )
        lines = [*(self.faults or [intact]), *map(str, self.restores), *self.notes]
        # Much of this comes from the file being checked.
        return [printable(line) for line in lines]
