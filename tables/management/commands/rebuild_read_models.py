from typing import Any

from django.core.management.base import CommandError
from tqdm import tqdm

from casino.installation.schema import DatabaseCommand
from tables.ledger.chain import Altered
from tables.models import Record, Stream
from tables.store.rebuilding import rebuild


class Command(DatabaseCommand):
    help = "Make the read models again from the log, checking each stream's hash chain."

    def handle(self, *args: Any, **options: Any) -> str:
        streams, altered = list(Stream.objects.order_by("pk")), 0
        total = Record.objects.count()
        with tqdm(desc="Rebuilding", total=total, unit=" records", delay=2, leave=False) as bar:
            for stream in streams:
                try:
                    rebuild(stream, bar.update)
                except Altered as error:
                    altered += 1
                    self.stderr.write(str(error))
        if altered:
            raise CommandError(f"{altered} of {len(streams)} streams were left as they were.")
        return f"Rebuilt the read models from {total:,} records."
