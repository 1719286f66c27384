from typing import Any

from django.core.management.base import BaseCommand

from tables.ledger.checkpoints import as_pem
from tables.store.checkpoints import signing_key


class Command(BaseCommand):
    help = "Print the key that checks this casino's checkpoints."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> str:
        return as_pem(signing_key().public_key())
