"""Audit an uploaded file, and then store its rounds if asked."""

import gzip
import logging
from collections import Counter
from collections.abc import Iterator
from datetime import timedelta
from io import BufferedReader, BytesIO

import msgspec
from django.db import OperationalError, transaction
from django.utils import timezone
from msgspec import Struct, field

from casino.celery import queue
from casino.staff.access import require
from casino.staff.models import User
from casino.staff.roles import Role
from tables.audit.files import audit_rounds, read_file
from tables.audit.reports import FORMATS
from tables.engine.rules import Rules, parse_rules
from tables.history.rounds import Problem, RecordedRound
from tables.models import Upload
from tables.services.importing import Unreadable, import_rounds

logger = logging.getLogger(__name__)

AT_ONCE_BYTES = 50_000
LISTED = 200
KEPT = timedelta(days=30)
PROCESS = "tables.tasks.process_upload"


class Outcome(Struct):
    rounds: int = 0
    flagged: int = 0
    untimed: int = 0
    seats: int = 0
    observed: int = 0
    codes: dict[str, int] = field(default_factory=Counter)
    findings: list[tuple[str, str]] = []  # the first few: a round's id, and a message
    problem_count: int = 0
    problems: list[str] = []

    def note(self, problem: object) -> None:
        self.problem_count += 1
        if len(self.problems) < LISTED:
            self.problems.append(str(problem))


def outcome_of(upload: Upload) -> Outcome | None:
    return msgspec.convert(upload.outcome, Outcome) if upload.outcome else None


def receive(by: User, file_name: str, content: bytes, rules_name: str, rules: Rules) -> Upload:
    upload = Upload.objects.create(
        owner=require(by, Role.AUDITOR),
        file_name=file_name,
        content=content,
        rules_name=rules_name,
        options=rules.as_dict(),
    )
    _start(upload.pk, content)
    return upload


def store(by: User, upload: Upload) -> None:
    require(by, Role.AUDITOR)
    ready = Upload.objects.filter(pk=upload.pk, finished_at__isnull=False, stored_as=None)
    if ready.update(to_store=True, started_at=None, finished_at=None, percent=0):
        _start(upload.pk, bytes(upload.content))


def process(pk: int) -> None:
    if not (upload := Upload.claim(pk)):
        return
    outcome, rules = outcome_of(upload) or Outcome(), parse_rules(upload.options)
    try:
        (_import if upload.to_store else _audit)(upload, rules, outcome)
    except OperationalError:
        upload.release()
        raise
    except Exception as error:  # or it would be tried again for a month
        logger.exception("Upload %d failed", pk)
        outcome.note(f"The file couldn't be processed ({type(error).__name__}).")
    upload.outcome, upload.finished_at = msgspec.to_builtins(outcome), timezone.now()
    upload.save(update_fields=["outcome", "report", "stored_as", "finished_at"])


def sweep_uploads() -> None:
    Upload.objects.filter(uploaded_at__lt=timezone.now() - KEPT).only("pk").delete()
    queue(PROCESS, Upload.waiting().values_list("pk", flat=True))


def _start(pk: int, content: bytes) -> None:
    if len(content) <= AT_ONCE_BYTES and not content.startswith(b"PK"):  # a workbook is packed
        process(pk)
    else:
        transaction.on_commit(lambda: queue(PROCESS, [pk]))


def _read(upload: Upload, rules: Rules, *, report: bool) -> Iterator[RecordedRound | Problem]:
    content = bytes(upload.content)
    lines = 0 if content.startswith(b"PK") else content.count(b"\n")  # a workbook's are packed
    items = read_file(BufferedReader(BytesIO(content)), upload.file_name, rules)
    for count, item in enumerate(items, 1):
        yield item
        if report and count % 2000 == 0:
            percent = min(100 * (item.line or 0) // lines, 99) if lines else 0
            Upload.objects.filter(pk=upload.pk).update(rounds_read=count, percent=percent)


def _audit(upload: Upload, rules: Rules, outcome: Outcome) -> None:
    write, header = FORMATS["csv"]
    packed = BytesIO()
    with gzip.open(packed, "wb", compresslevel=1) as report:
        report.write("\N{BYTE ORDER MARK}".encode() + header)
        for result in audit_rounds(_read(upload, rules, report=True)):
            if isinstance(result, Problem):
                outcome.note(result)
                continue
            recorded, replay = result
            report.write(write(recorded, replay, False))
            outcome.rounds += 1
            outcome.flagged += bool(replay.findings)
            outcome.untimed += recorded.at is None
            outcome.seats += len(replay.settlements)
            outcome.observed += sum(bool(each.seat.payments) for each in replay.settlements)
            for finding in replay.findings:
                outcome.codes[finding.code.label] += 1
                if len(outcome.findings) < LISTED:
                    outcome.findings.append((recorded.id, finding.message))
    upload.report = packed.getvalue()


def _import(upload: Upload, rules: Rules, outcome: Outcome) -> None:
    def read(doing: str) -> Iterator[RecordedRound | Problem]:
        # Storing is one transaction, whose progress nobody else could see.
        return _read(upload, rules, report=doing == "Checking")

    try:
        upload.stored_as = import_rounds(upload.file_name, read, outcome.note, rules).source
    except Unreadable as error:
        outcome.note(f"Nothing was stored: {error}.")
