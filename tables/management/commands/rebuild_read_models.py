import time
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from tqdm import tqdm

from casino.installation.schema import DatabaseCommand
from tables.ledger.chain import Altered
from tables.models import Record, Stream
from tables.services.verifying import result_of, start_verification
from tables.store.rebuilding import rebuild


class Command(DatabaseCommand):
    help = "Make the read models again from the log, checking each stream's hash chain."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--on-workers", action="store_true", help="one task a stream (needs REDIS_URL)"
        )

    def handle(self, *args: Any, on_workers: bool, **options: Any) -> str:
        faults = self._on_workers() if on_workers else self._here()
        for fault in faults:
            self.stderr.write(fault)
        if faults:
            raise CommandError(f"{len(faults)} of the streams were left as they were.")
        return f"Rebuilt the read models from {Record.objects.count():,} records."

    def _here(self) -> list[str]:
        faults, total = [], Record.objects.count()
        with tqdm(desc="Rebuilding", total=total, unit=" records", delay=2, leave=False) as bar:
            for stream in list(Stream.objects.order_by("pk")):
                try:
                    rebuild(stream, bar.update)
                except Altered as error:
                    faults.append(str(error))
        return faults

    def _on_workers(self) -> list[str]:
        if not settings.REDIS_URL:
            raise CommandError("--on-workers needs REDIS_URL, or no worker would hear of it.")
        if not (run := start_verification(rebuilds=True)):
            raise CommandError("The workers are verifying or rebuilding already. Try again later.")
        streams = run.checks.count()
        with tqdm(desc="Rebuilding", total=streams, unit=" streams", leave=False) as bar:
            while bar.n < streams:
                time.sleep(0.2)
                bar.update(run.checks.exclude(finished_at=None).count() - bar.n)
        return result_of(run)[0].faults
