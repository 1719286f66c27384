"""Sign checkpoints, and acknowledge a restore."""

import logging
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from django.db.models import OuterRef, Subquery
from django.utils import timezone

from tables.engine.live import Refused
from tables.ledger.chain import Altered
from tables.ledger.checkpoints import BadCheckpoint, Checkpoint, Head, Restore, read_checkpoint
from tables.ledger.pinning import PinnedChain
from tables.models import Record, Stream
from tables.store import checkpoints
from tables.store.reading import stored_records

SIGNER_OVERDUE = timedelta(minutes=5)

logger = logging.getLogger(__name__)


class Survey(NamedTuple):
    heads: dict[str, Head]  # a stream that was altered keeps its last signed head
    faults: dict[str, str]


def stored_heads() -> dict[str, Head]:
    last = Record.objects.filter(stream=OuterRef("pk")).order_by("-position")[:1]
    rows = Stream.objects.values_list("name", *(Subquery(last.values(f)) for f in Head._fields))
    return {name: Head(position, hash) for name, position, hash in rows if position is not None}


def survey(last: Checkpoint | None) -> Survey:
    """Follow each stream on from its last signed head."""
    heads, faults = dict(last.heads) if last else {}, {}
    stored = stored_heads()
    for name in sorted(stored.keys() | heads.keys()):
        if (signed := heads.get(name)) == (head := stored.get(name)):
            continue
        chain = PinnedChain(name, [last])
        if signed and head and checkpoints.is_stored(name, signed):
            chain.resume(signed)
        try:
            for record in stored_records(name, after=chain.position):
                chain.follow(record)
            heads[name] = chain.finish()
        except Altered as altered:
            faults[name] = str(altered)
    return Survey(heads, faults)


def sign_checkpoint() -> tuple[Checkpoint, dict[str, str]]:
    """Returns the checkpoint that now stands, and the fault of each stream that it left behind."""
    with checkpoints.signers_lock():
        last = checkpoints.latest_checkpoint()
        heads, faults = survey(last)
        for fault in faults.values():
            logger.error("Left out of the checkpoint. %s", fault)
        checkpoints.note_faults(list(faults.values()))
        if last and last.heads == heads:
            checkpoints.latest_path().touch()  # shows that the signer is running
            return last, faults
        checkpoints.keep(signed := _after(last, heads))
        return signed, faults


class Standing(NamedTuple):
    checkpoint: Checkpoint
    signer_ran: datetime
    unsigned: int
    faults: list[str]

    @property
    def overdue(self) -> bool:
        return timezone.now() - self.signer_ran > SIGNER_OVERDUE


def standing() -> Standing | None:
    """How the streams' heads stand to the latest checkpoint, without following any chain."""
    if not (last := checkpoints.latest_checkpoint()):
        return None
    stored = stored_heads()
    signed = {name: last.heads.get(name, Head(0, "")).position for name in stored}
    faults = [
        f"{name} no longer holds record {head.position} as it was signed."
        for name, head in last.heads.items()
        if stored.get(name) != head and not checkpoints.is_stored(name, head)
    ]
    faults = checkpoints.noted_faults() or faults
    ran = datetime.fromtimestamp(checkpoints.latest_path().stat().st_mtime, UTC)
    return Standing(last, ran, sum(max(stored[n].position - signed[n], 0) for n in stored), faults)


def acknowledge_restore(by: str, reason: str) -> Restore:
    """Accept the log as it now is. Every later checkpoint, export and verdict says so."""
    if not (by.strip() and reason.strip()):
        raise Refused("Say who restored the database, and why.")
    with checkpoints.signers_lock():
        try:
            last = checkpoints.latest_checkpoint()
            lost = list(survey(last).faults.values()) if last else []
        except BadCheckpoint as error:
            last, lost = (
                _as_far_as_readable(),
                [f"The last checkpoint couldn't be trusted: {error}."],
            )
        if not lost:
            raise Refused(
                "The log extends its last checkpoint, so there is nothing to acknowledge."
            )
        heads, broken = survey(None)
        if broken:
            raise Refused(
                f"Restore a backup whose chains hold together. {' '.join(broken.values())}"
            )
        restore = Restore(timezone.now(), by, reason, lost)
        checkpoints.keep(_after(last, heads, restore))
        checkpoints.note_faults([])
    return restore


def _as_far_as_readable() -> Checkpoint | None:
    try:
        return read_checkpoint(checkpoints.latest_path().read_bytes(), None)
    except BadCheckpoint:
        return None


def _after(last: Checkpoint | None, heads: dict[str, Head], *restores: Restore) -> Checkpoint:
    key = checkpoints.signing_key().public_key().public_bytes_raw()
    number, earlier = (last.number, last.restores) if last else (0, [])
    return Checkpoint(1, number + 1, timezone.now(), key, True, heads, [*earlier, *restores])
