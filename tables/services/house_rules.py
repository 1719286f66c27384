"""Publish house rules, and post them at the tables that deal them."""

from django.db import transaction

from casino.staff.access import require
from casino.staff.models import User
from casino.staff.roles import Role
from tables.engine.contradictions import contradictions
from tables.engine.rules import BadRules, Rules
from tables.models import HouseRules, RulesVersion
from tables.services.postings import limits_of, post_rules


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
    same_limits = latest is not None and limits_of(latest.rules) == limits_of(rules)
    for table in house_rules.tables.select_related("stream").order_by("pk"):
        post_rules(author, table, version, keep_limits=same_limits)
    return version


def latest_version(house_rules: HouseRules) -> RulesVersion | None:
    """The latest version, which stays the latest until this transaction ends."""
    HouseRules.objects.select_for_update(no_key=True).get(pk=house_rules.pk)
    return house_rules.versions.order_by("number").last()
