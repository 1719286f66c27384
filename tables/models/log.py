"""The log: one stream for each table or import, one record for each command."""

from django.db import models

from casino.append_only import AppendOnly
from tables.ledger.chain import Sealed


class Stream(AppendOnly):
    name = models.CharField(max_length=100, unique=True)

    def __str__(self) -> str:
        return self.name

    @property
    def is_table(self) -> bool:
        return self.name.startswith("table/")


class Record(AppendOnly):
    pk = models.CompositePrimaryKey("stream", "position")
    stream = models.ForeignKey(Stream, models.PROTECT, related_name="records", db_index=False)
    position = models.PositiveBigIntegerField()
    command = models.CharField(max_length=255)
    hash = models.CharField(max_length=64)
    # Exact text, because a JSON column would re-encode it and break the hash.
    text = models.TextField()

    class Meta:
        constraints = [
            # Command first, so that no planner takes it for a way to read a stream.
            models.UniqueConstraint(fields=["command", "stream"], name="one_record_a_command")
        ]

    def __str__(self) -> str:
        return f"record {self.position}"

    @property
    def sealed(self) -> Sealed:
        return Sealed(self.position, self.command, self.hash, self.text)
