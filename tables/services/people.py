"""The log holds ids. These are the names behind them, and the ids behind a name."""

from collections.abc import Iterable

from django.db.models import Q

from casino.staff.models import User
from tables.models import Alias


def names_of(log_ids: Iterable[str | None]) -> dict[str, str]:
    keys: dict[str, list[str]] = {"staff": [], "alias": []}
    for log_id in set(filter(None, log_ids)):
        kind, _, key = log_id.partition(":")
        if key.isdecimal() and len(key) < 15:
            keys.get(kind, []).append(key)
    people: list[User | Alias] = [
        *User.objects.filter(pk__in=keys["staff"]),
        *Alias.objects.filter(pk__in=keys["alias"]).select_related("member_of_staff"),
    ]
    return {person.log_id: str(person) for person in people}


def ids_of(user: User) -> list[str]:
    """With those of the imported names that are linked to them."""
    return [user.log_id, *(alias.log_id for alias in user.aliases.all())]


def dealers_called(name: str) -> list[str]:
    staff = list(User.objects.filter(Q(username__iexact=name) | Q(full_name__iexact=name)))
    known = Q(label__iexact=name) | Q(member_of_staff__in=staff)
    aliases = Alias.objects.filter(known, kind=Alias.Kind.STAFF)
    return [user.log_id for user in staff] + [alias.log_id for alias in aliases]


def players_called(name: str) -> list[str]:
    spellings = {name, name.upper(), name.lower()}  # which the indexes can serve, unlike any case
    aliases = Alias.objects.filter(kind=Alias.Kind.PLAYER, label__in=spellings)
    return [*spellings, *(alias.log_id for alias in aliases)]
