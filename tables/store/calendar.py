"""The casino's own time."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.utils import timezone

from tables.pit.gaming_day import GamingCalendar


def casino_calendar() -> GamingCalendar:
    zone = ZoneInfo(settings.TIME_ZONE)
    try:
        return GamingCalendar(zone, settings.GAMING_DAY_STARTS, settings.SHIFTS)
    except ValueError as error:
        names = "PITBOOK_GAMING_DAY_STARTS and PITBOOK_SHIFTS"
        raise ImproperlyConfigured(f"Check {names}: {error}.") from None


def in_utc(at: datetime) -> datetime:
    """A time with no offset is the casino's own."""
    return (at if at.tzinfo else timezone.make_aware(at)).astimezone(UTC)
