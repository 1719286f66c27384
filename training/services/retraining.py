"""A confirmed mispay becomes its dealer's drill, and the pit boss sees whether that helped."""

from datetime import datetime
from typing import NamedTuple

import msgspec
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone

from casino.staff.access import require
from casino.staff.models import User
from tables.models import Alias, Round, RoundFinding, Table
from tables.services.patterns import dealers_mispays
from tables.services.people import ids_of
from tables.services.queries import stored_round, table_called
from training.drills.layouts import from_the_floor
from training.drills.skills import skills_at
from training.models import Drill, Question
from training.services.drills import LEARNER_ROLES, NotNow, lock_trainee, new_drill

QUESTIONS = 6
ROUNDS_COMPARED = 2000  # about a week's dealing


def confirmed_mispays() -> QuerySet[RoundFinding]:
    upheld = [RoundFinding.Status.CONFIRMED, RoundFinding.Status.RECOVERED]
    return dealers_mispays().filter(status__in=upheld).order_by("at")


def key_of(mispay: RoundFinding) -> str:
    return "-".join(map(str, mispay.pk))


def mispays_to_drill(dealer: User) -> list[RoundFinding]:
    done = set(_finished().filter(trainee=dealer).values_list("mispay", flat=True))
    theirs = confirmed_mispays().filter(dealer__in=ids_of(dealer))
    return [mispay for mispay in theirs if key_of(mispay) not in done][:20]


@transaction.atomic
def start_floor_drill(dealer: User, key: tuple[int, int, int]) -> Drill:
    """Or go back to it."""
    require(dealer, *LEARNER_ROLES)
    if not (mispay := confirmed_mispays().filter(pk=key, dealer__in=ids_of(dealer)).first()):
        raise PermissionDenied("That isn't a confirmed mispay of yours.")
    lock_trainee(dealer.pk)
    if begun := dealer.drills.filter(mispay=key_of(mispay)).first():
        return begun
    # An imported round may come from a table that isn't on this floor.
    if not (table := table_called(mispay.table) or Table.objects.filter(in_use=True).first()):
        raise NotNow("There is no table to practise at yet.")
    logged, posted, _ = stored_round(Round.objects.get(pk=key[:2]))
    layout = from_the_floor(posted.rules, logged.events, mispay.seat or 0, table.chips())
    skill = layout[1] if layout else "whole_table"
    comes_up = skill in skills_at(table.house_rules.current().rules, table.chips())
    drill = new_drill(dealer, table, Drill.Mode.FLOOR, skill if comes_up else "whole_table")
    drill.mispay, drill.length = key_of(mispay), QUESTIONS
    drill.save()
    if layout:
        sheet, answers = msgspec.to_builtins(layout[0])
        Question.objects.create(
            drill=drill,
            number=1,
            skill=skill,
            level=2,
            version=drill.version,
            sheet=sheet,
            key=answers,
        )
    return drill


class MistakeRate(NamedTuple):
    mispays: int
    observed: int

    @property
    def per_thousand(self) -> float | None:
        return 1000 * self.mispays / self.observed if self.observed else None


class Retraining(NamedTuple):
    dealer: User
    confirmed: int
    drills: list[Drill]  # finished, in order

    def rates(self) -> tuple[MistakeRate, MistakeRate]:
        """Before their first drill ended, and since."""
        ids = ids_of(self.dealer)
        ended = (self.drills and self.drills[0].last_answered_at) or timezone.now()
        return _rate(ids, at__lt=ended), _rate(ids, at__gte=ended)


def retrainings() -> list[Retraining]:
    """Each dealer with a confirmed mispay, those with the most drills still to do first."""
    people = {user.log_id: user for user in User.objects.filter(is_device=False, is_active=True)}
    for alias in Alias.objects.exclude(member_of_staff=None):
        if user := people.get(f"staff:{alias.member_of_staff_id}"):
            people[alias.log_id] = user
    keys: dict[User, set[str]] = {}
    for mispay in confirmed_mispays().filter(dealer__in=people).only("dealer"):
        keys.setdefault(people[mispay.dealer], set()).add(key_of(mispay))
    finished = list(_finished().order_by("last_answered_at"))
    found = [
        Retraining(dealer, len(theirs), [drill for drill in finished if drill.mispay in theirs])
        for dealer, theirs in keys.items()
    ]
    return sorted(found, key=lambda each: (len(each.drills) - each.confirmed, str(each.dealer)))


def _finished() -> QuerySet[Drill]:
    return Drill.objects.filter(mode=Drill.Mode.FLOOR, answered=F("length"))


def _rate(ids: list[str], **when: datetime) -> MistakeRate:
    """Over the latest rounds of that time."""
    rounds = Round.objects.filter(dealer__in=ids, timed=True, **when).order_by("-at")
    if not (dealt := list(rounds.values_list("at", "observed")[:ROUNDS_COMPARED])):
        return MistakeRate(0, 0)
    mispays = dealers_mispays().filter(dealer__in=ids, at__range=(dealt[-1][0], dealt[0][0]))
    among_them = rounds.filter(stream=OuterRef("stream"), position=OuterRef("position"))
    return MistakeRate(
        mispays.filter(Exists(among_them)).count(), sum(observed for _, observed in dealt)
    )
