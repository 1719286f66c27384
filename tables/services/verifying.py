"""Verify the stored log: each chain, against the checkpoints, and then its read models."""

from collections.abc import Callable
from datetime import timedelta

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from django.db import transaction
from django.utils import timezone

from casino.celery import queue
from tables.ledger.chain import Altered
from tables.ledger.checkpoints import BadCheckpoint, Checkpoint
from tables.ledger.pinning import PinnedChain, Rewritten, Verdict
from tables.models import Stream, StreamCheck, Table, Verification
from tables.store import checkpoints
from tables.store.calendar import casino_calendar
from tables.store.comparing import differences, snapshot
from tables.store.reading import stored_records

KEPT = timedelta(days=90)
CHECK_STREAM = "tables.tasks.check_stream"


def verify_database(
    key: Ed25519PublicKey | None = None,
    outside: Checkpoint | None = None,
    progress: Callable[[int], object] = lambda records: None,
    only: str | None = None,
) -> Verdict:
    verdict, latest = Verdict(), None
    try:
        latest = checkpoints.latest_checkpoint(key)
    except BadCheckpoint as error:
        verdict.faults.append(f"The latest checkpoint can't be trusted: {error}.")
    verdict.restores = latest.restores if latest else []
    for name in [only] if only else _stream_names(latest, outside):
        chain = PinnedChain(name, [latest, outside])
        with snapshot():
            verdict.faults += _faults_of(chain, latest, progress)
        verdict.count(chain)
    if not (latest or outside):
        verdict.notes.append("There is no checkpoint, so a cut or rehashed chain wouldn't show.")
    return verdict


def _stream_names(*signed: Checkpoint | None) -> list[str]:
    names = {name for checkpoint in signed if checkpoint for name in checkpoint.heads}
    return sorted(names.union(Stream.objects.values_list("name", flat=True)))


def _faults_of(
    chain: PinnedChain, latest: Checkpoint | None, progress: Callable[[int], object]
) -> list[str]:
    name, faults = chain.stream, []
    try:
        for record in stored_records(name):
            chain.follow(record)
        chain.finish()
    except Rewritten:
        if latest and latest.heads.get(name, (0,))[0] == chain.position:
            after, up_to = checkpoints.last_agreement(name, latest)
            rewritten = Rewritten(name, up_to, after)
        faults.append(str(rewritten))  # the read models may still show which round it was
    except Altered as altered:
        return [str(altered)]
    if stream := Stream.objects.filter(name=name).first():
        table = Table.objects.filter(stream=stream).first()
        if stream.is_table and (table is None or table.stream_name != name):
            faults.append(f"The table that {name} belongs to was renamed or removed.")
        faults += differences(stream, progress)
    return faults


@transaction.atomic
def start_verification() -> None:
    """One task a stream. It does nothing while an earlier one is unfinished."""
    if StreamCheck.objects.filter(finished_at=None).exists():
        return
    Verification.objects.filter(started_at__lt=timezone.now() - KEPT).delete()
    try:
        names = _stream_names(checkpoints.latest_checkpoint())
    except BadCheckpoint:  # each check reports it
        names = _stream_names()
    run = Verification.objects.create()
    checks = StreamCheck.objects.bulk_create(StreamCheck(verification=run, stream=n) for n in names)
    transaction.on_commit(lambda: queue(CHECK_STREAM, [check.pk for check in checks]))


def verify_if_due() -> None:
    """Once a gaming day, as it turns, which is when the floor is quietest."""
    calendar = casino_calendar()
    today = calendar.start_of(calendar.day_of(timezone.now()))
    queue(CHECK_STREAM, StreamCheck.waiting().values_list("pk", flat=True))
    if not Verification.objects.filter(started_at__gte=today).exists():
        start_verification()


def check_stream(pk: int) -> None:
    if check := StreamCheck.claim(pk):
        verdict = verify_database(only=check.stream)
        check.records, check.pinned, check.faults = verdict.records, verdict.pinned, verdict.faults
        check.finished_at = timezone.now()
        check.save()


def result_of(run: Verification) -> tuple[Verdict, list[StreamCheck]]:
    """What it has found so far, and the checks that it is waiting for."""
    checks = list(run.checks.order_by("stream"))
    done = [check for check in checks if check.finished_at]
    faults = list(dict.fromkeys(fault for check in done for fault in check.faults))
    verdict = Verdict(len(done), sum(c.records for c in done), sum(c.pinned for c in done), faults)
    return verdict, [check for check in checks if not check.finished_at]
