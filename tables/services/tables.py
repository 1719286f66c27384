"""Set up tables and their devices."""

from django.db import transaction

from casino.staff.access import require
from casino.staff.models import User
from casino.staff.roles import Role
from tables.models import Device, HouseRules, Stream, Table
from tables.services.postings import post_rules


@transaction.atomic
def save_table(pit_boss: User, table: Table) -> None:
    """Add or change a table, and post its rules if they are new to it."""
    require(pit_boss, Role.PIT_BOSS)
    # Hold off any publishing, for the rules that the table is leaving as well as those it takes.
    list(HouseRules.objects.select_for_update(no_key=True).order_by("pk"))
    same_rules = Table.objects.filter(pk=table.pk, house_rules=table.house_rules).exists()
    if table.pk is None:
        table.stream = Stream.objects.create(name=table.stream_name)
    table.save()
    if not same_rules:
        post_rules(pit_boss, table, table.house_rules.current(), keep_limits=False)


@transaction.atomic
def add_device(device: Device, name: str) -> None:
    device.account = User.objects.create_user(name, is_device=True)
    device.save()
