"""Which dealers have passed a table test under the rules that are dealt today."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import OuterRef, Prefetch, Subquery

from casino.staff.models import User
from tables.models import HouseRules, RulesVersion, Table
from training.drills.procedure import procedure_of
from training.models import TestResult


class Certification(NamedTuple):
    version: RulesVersion
    tables: list[Table]
    passed: list[tuple[User, TestResult]]
    lapsed: list[User]  # passed, but the game has changed since
    untested: list[User]

    @property
    def lacking(self) -> list[User]:
        return self.lapsed + self.untested


def certifications() -> list[Certification]:
    """One for each set of house rules that a table in use deals."""
    dealers = list(User.objects.filter(is_dealer=True, is_active=True))
    passes = TestResult.objects.filter(passed=True, drill__trainee__is_dealer=True)
    by_procedure: dict[tuple[int, str], TestResult] = {}
    ever_passed = defaultdict(set)
    for result in passes.select_related("drill__version").defer("drill__version__options"):
        by_procedure[result.drill.trainee_id, result.procedure] = result
        ever_passed[result.drill.version.house_rules_id].add(result.drill.trainee_id)

    found = []
    for version in _current_versions():
        procedure = procedure_of(version.rules)
        tables = list(version.house_rules.tables.all())
        certification = Certification(version, tables, [], [], [])
        for dealer in dealers:
            if held := by_procedure.get((dealer.pk, procedure)):
                certification.passed.append((dealer, held))
            elif dealer.pk in ever_passed[version.house_rules_id]:
                certification.lapsed.append(dealer)
            else:
                certification.untested.append(dealer)
        found.append(certification)
    return sorted(found, key=lambda certification: not certification.lapsed)


def _current_versions() -> list[RulesVersion]:
    in_use = Table.objects.filter(in_use=True)
    newest = RulesVersion.objects.filter(house_rules=OuterRef("pk")).order_by("-number")
    dealt = HouseRules.objects.filter(pk__in=in_use.values("house_rules"))
    return list(
        RulesVersion.objects.filter(pk__in=dealt.values(current=Subquery(newest.values("pk")[:1])))
        .select_related("house_rules")
        .prefetch_related(Prefetch("house_rules__tables", in_use))
        .order_by("house_rules__name")
    )
