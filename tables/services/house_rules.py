"""Publish house rules, and post them at the tables that deal them."""

from uuid import uuid7

from django.db import transaction

from casino.staff.access import require
from casino.staff.models import User
from casino.staff.roles import Role
from tables.engine.contradictions import contradictions
from tables.engine.rules import BadRules, Rules
from tables.history.log_events import RulesPosted
from tables.models import HouseRules, RulesVersion, Table
from tables.store.appending import append
from tables.store.commands import PostRules


@transaction.atomic
def publish_rules(author: User, house_rules: HouseRules, rules: Rules, reason: str) -> RulesVersion:
    require(author, Role.PIT_BOSS)
    if faults := [f"{option}: {advice}" for option, advice in contradictions(rules)]:
        raise BadRules(" ".join(faults))
    if house_rules.pk is None:
        house_rules.save()
    latest = latest_version(house_rules)
    version = house_rules.versions.create(
        number=latest.number + 1 if latest else 1,
        options=rules.as_dict(),
        author=author,
        reason=reason,
    )
    for table in house_rules.tables.select_related("stream").order_by("pk"):
        post_rules(author, table, version)
    return version


def latest_version(house_rules: HouseRules) -> RulesVersion | None:
    """The latest version, which stays the latest until this transaction ends."""
    HouseRules.objects.select_for_update(no_key=True).get(pk=house_rules.pk)
    return house_rules.versions.order_by("number").last()


def post_rules(pit_boss: User, table: Table, version: RulesVersion) -> None:
    posted = RulesPosted(version.house_rules.name, version.rules, version.number)
    append(table.stream, pit_boss.log_id, [PostRules(f"rules/{uuid7()}", posted)])
