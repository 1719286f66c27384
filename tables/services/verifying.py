"""Verify the stored log: each chain, against the checkpoints, and then its read models."""

import logging
from collections.abc import Callable
from datetime import timedelta

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from django.db import OperationalError, transaction
from django.utils import timezone

from casino.celery import queue
from casino.snapshot import snapshot
from tables.ledger.chain import Altered
from tables.ledger.checkpoints import BadCheckpoint, Checkpoint
from tables.ledger.pinning import PinnedChain, Rewritten, Verdict
from tables.models import Import, Stream, StreamCheck, Table, Verification
from tables.store import checkpoints
from tables.store.calendar import casino_calendar
from tables.store.comparing import differences, orphans
from tables.store.reading import stored_records
from tables.store.rebuilding import rebuild

logger = logging.getLogger(__name__)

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
    if only in (None, *_stream_names()[:1]):  # once, when the streams are shared out
        verdict.faults += orphans()
    if not (latest or outside):
        verdict.notes.append(
            "There is no checkpoint, so a cut or rehashed chain wouldn't show. After a restore, "
            "put back the checkpoints and signing-key before serving."
        )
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
    except Rewritten as rewritten:
        if latest and latest.heads.get(name, (0,))[0] == chain.position:
            after, up_to = checkpoints.last_agreement(name, latest)
            faults.append(str(Rewritten(name, up_to, after)))
        else:
            faults.append(str(rewritten))
        # Going on, since the read models may show which round it was.
    except Altered as altered:
        return [str(altered)]
    if stream := Stream.objects.filter(name=name).first():
        tables = [table.stream_name for table in Table.objects.filter(stream=stream)]
        imported = Import.objects.filter(stream=stream).exists()
        if (tables, imported) != (([name], False) if stream.is_table else ([], True)):
            faults.append(f"The table or import that {name} belongs to was renamed or replaced.")
        unlike = differences(stream, progress)
        advice = "" if faults else " If the rest is intact, rebuild_read_models puts it right."
        faults += [*unlike[:-1], *(last + advice for last in unlike[-1:])]
    return faults


@transaction.atomic
def start_verification(*, rebuilds: bool = False) -> Verification | None:
    """One task a stream. It does nothing while an earlier one is unfinished."""
    if StreamCheck.objects.filter(finished_at=None).exists():
        return None
    Verification.objects.filter(started_at__lt=timezone.now() - KEPT).delete()
    try:
        names = _stream_names(checkpoints.latest_checkpoint())
    except BadCheckpoint:  # each check reports it
        names = _stream_names()
    run = Verification.objects.create(rebuilds=rebuilds)
    checks = StreamCheck.objects.bulk_create(StreamCheck(verification=run, stream=n) for n in names)
    transaction.on_commit(lambda: queue(CHECK_STREAM, [check.pk for check in checks]))
    return run


def verify_if_due() -> None:
    """Once a gaming day, as it turns, which is when the floor is quietest."""
    calendar = casino_calendar()
    today = calendar.start_of(calendar.day_of(timezone.now()))
    queue(CHECK_STREAM, StreamCheck.waiting().values_list("pk", flat=True))
    if not Verification.objects.filter(started_at__gte=today, rebuilds=False).exists():
        start_verification()


def check_stream(pk: int) -> None:
    if check := StreamCheck.claim(pk):
        rebuilds = check.verification.rebuilds
        try:
            verdict = _rebuild(check.stream) if rebuilds else verify_database(only=check.stream)
        except OperationalError:
            check.release()
            raise
        except Exception as error:  # or one stream would hold up every later run
            logger.exception("%s failed", check)
            verdict = Verdict(faults=[f"{check.stream} couldn't be checked: {error!r:.200}"])
        check.records, check.pinned, check.faults = verdict.records, verdict.pinned, verdict.faults
        check.finished_at = timezone.now()
        check.save()


def _rebuild(name: str) -> Verdict:
    batches: list[int] = []
    try:
        for stream in Stream.objects.filter(name=name):
            rebuild(stream, batches.append)
    except Altered as altered:
        return Verdict(faults=[str(altered)])
    return Verdict(records=sum(batches))


def result_of(run: Verification) -> tuple[Verdict, list[StreamCheck]]:
    """What it has found so far, and the checks that it is waiting for."""
    checks = list(run.checks.order_by("stream"))
    done = [check for check in checks if check.finished_at]
    faults = list(dict.fromkeys(fault for check in done for fault in check.faults))
    verdict = Verdict(len(done), sum(c.records for c in done), sum(c.pinned for c in done), faults)
    return verdict, [check for check in checks if not check.finished_at]
