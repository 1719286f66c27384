"""Demo data and real data never share a database."""

from django.conf import settings
from django.db import connection, transaction

from casino.installation.demo import fill_demo
from casino.installation.models import Installation
from casino.staff.models import User
from tables.models import Stream


class WrongDatabase(Exception):
    pass


@transaction.atomic
def claim_database(*, demo: bool) -> None:
    """Mark an unclaimed database, filling it if it is to be a demo. Refuse the other kind."""
    in_use = User.objects.exists() or Stream.objects.exists()
    installation, claimed = Installation.objects.get_or_create(
        defaults={"is_demo": demo and not in_use}
    )
    if demo and not installation.is_demo:
        raise WrongDatabase(f"This database is a real one. For a demo, {_start_afresh()}.")
    if installation.is_demo and not demo:
        raise WrongDatabase(
            "This database holds the demo, which `serve --demo` opens. "
            f"To start afresh with real data, {_start_afresh(disposable=True)}."
        )
    if claimed and demo:
        fill_demo()


def _start_afresh(*, disposable: bool = False) -> str:
    if connection.vendor != "sqlite":
        return "set DATABASE_URL to an empty database"
    advice = "set PITBOOK_DATA_DIR to a new folder"
    return f"{advice}, or delete {settings.DATA_DIR}" if disposable else advice
