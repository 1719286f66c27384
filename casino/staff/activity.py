"""Who changed staff and their access, and who took data out."""

import getpass
import logging

from casino.staff.models import Activity, User

logger = logging.getLogger(__name__)


def record(by: User | None, what: str) -> None:
    """With no user, it was done at the command line."""
    who = by.username if by else f"command line ({_system_user()})"
    Activity.objects.create(who=who, what=what)
    logger.info(what, extra={"who": who})


def _system_user() -> str:
    try:
        return getpass.getuser()
    except OSError:  # a container may run as a bare number
        return "unknown"
