"""Store a file's rounds in a stream of their own, all or none."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache, partial
from hashlib import sha256
from typing import NamedTuple

import msgspec
from django.db import transaction
from msgspec.structs import replace

from tables.audit.drift import closing
from tables.audit.files import audit_rounds
from tables.audit.replay import replay
from tables.engine.events import Bet, Event, Ruling
from tables.engine.felt import ImpossibleRound
from tables.engine.rules import Rules
from tables.history.log_events import LogEvent, RoundStarted, RulesPosted
from tables.history.rounds import YEARS, Problem, RecordedRound
from tables.models import Alias, Import, Round, Stream
from tables.services.seals import sign_checkpoint
from tables.store.appending import Command, append
from tables.store.calendar import in_utc
from tables.store.state import State

type Reading = Iterable[RecordedRound | Problem]

_NO_RULES = Rules()


class Unreadable(Exception):
    pass


class Imported(NamedTuple):
    rounds: int
    with_findings: int
    source: Import | None = None
    new: bool = True


def import_rounds(
    file_name: str,
    read: Callable[[str], Reading],
    report: Callable[[Problem], object],
    given_rules: Rules | None = None,
) -> Imported:
    """Read the file twice: first to check and know it, then to store it, holding locks."""
    changed = Unreadable(f"{file_name} changed while it was being read, or is a pipe")
    checked = _Fingerprint(given_rules)
    kinds = Counter[type]()
    for item in checked.over(_with_sound_times(read("Checking"))):
        kinds[type(item)] += 1
        if isinstance(item, Problem):
            report(item)
    if not kinds:
        return Imported(0, 0)
    if Problem not in kinds:
        with suppress(ImpossibleRound), transaction.atomic():
            stream, new = Stream.objects.get_or_create(name=f"import/{checked}")
            if new:
                Import.objects.create(stream=stream, file_name=file_name)
                stored = _Fingerprint(given_rules)
                again = stored.over(_with_sound_times(read("Storing")))
                append(stream, "system:import", _commands(again))
                if str(stored) != str(checked):
                    raise changed
                transaction.on_commit(sign_checkpoint, robust=True)
            flagged = Round.objects.filter(stream=stream).exclude(findings="").count()
            return Imported(kinds[RecordedRound], flagged, stream.source, new)

        # Only a full audit finds every round that can't have happened, so it waits until one has.
        for result in audit_rounds(read("Listing the problems")):
            if isinstance(result, Problem):
                kinds[Problem] += 1
                report(result)
    if not (problems := kinds[Problem]):
        raise changed
    raise Unreadable(f"{problems:,} problem{'' if problems == 1 else 's'} in {file_name}")


class _Fingerprint:
    """A hash of what rounds say, so that the same file saved another way is still the same."""

    def __init__(self, given_rules: Rules | None) -> None:
        self._hash = sha256()
        self._given_rules = given_rules

    def over(self, reading: Reading) -> Iterator[RecordedRound | Problem]:
        encode = msgspec.msgpack.Encoder(order="deterministic").encode
        for item in reading:
            if isinstance(item, Problem):
                self._hash.update(encode(item))
            else:
                # Rules from the command line are no part of the file.
                rules = _NO_RULES if item.rules is self._given_rules else item.rules
                self._hash.update(encode(replace(item, line=0, rules=rules)))
            yield item

    def __str__(self) -> str:
        return self._hash.hexdigest()[:24]


def _with_sound_times(reading: Reading) -> Iterator[RecordedRound | Problem]:
    for item in reading:
        if isinstance(item, RecordedRound) and item.at and item.at.year not in YEARS:
            yield Problem(item.line, f"round {item.id}: at can't be in the year {item.at.year}")
        else:
            yield item


def _commands(reading: Reading) -> Iterator[Command]:
    alias = lru_cache(maxsize=10_000)(_alias)
    posted: dict[str, Rules] = {}
    for recorded in reading:
        if isinstance(recorded, Problem):  # only in a changed file, whose fingerprint then differs
            continue
        name, rules = recorded.rules_name, recorded.rules
        if posted.get(name) != rules:
            posted[name] = rules
            yield Command(f"rules/{recorded.line}", partial(_rules, RulesPosted(name, rules)))
        nameless = replace(
            recorded,
            events=[_nameless(event, alias) for event in recorded.events],
            dealer=recorded.dealer and alias(Alias.Kind.STAFF, recorded.dealer),
            at=recorded.at and in_utc(recorded.at),
        )
        yield Command(f"line/{recorded.line}", partial(_round, nameless))


def _rules(posted: RulesPosted, state: State) -> list[LogEvent]:
    return [posted]


def _round(seen: RecordedRound, state: State) -> list[LogEvent]:
    rules = state.just_posted[seen.rules_name]
    started = RoundStarted(seen.id, rules, seen.table, seen.dealer, seen.shoe, seen.at)
    return [started, *seen.events, closing(replay(seen.rules, seen.events))]


def _nameless(event: Event, alias: Callable[[Alias.Kind, str], str]) -> Event:
    if type(event) is Bet and event.player is not None:
        return replace(event, player=alias(Alias.Kind.PLAYER, str(event.player)))
    if type(event) is Ruling:
        return replace(event, by=alias(Alias.Kind.STAFF, str(event.by)))
    return event


def _alias(kind: Alias.Kind, label: str) -> str:
    return Alias.objects.get_or_create(kind=kind, label=label)[0].log_id
