"""Every table at a glance, in a fixed number of queries."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery, Sum
from django.utils import timezone

from tables.engine.findings import Code
from tables.models import Posting, Request, RoundFinding, Slip, Status, Table, TableState, Tally
from tables.services.people import names_of
from tables.store.calendar import casino_calendar

ALERTS_LAST = timedelta(hours=24)


class Glance(NamedTuple):
    name: str
    state: TableState
    dealer: str
    posting: Posting
    announced: Posting | None
    seats_taken: int
    rounds_an_hour: int | None
    win: int | None  # by the rounds logged since it opened
    mispays: int
    other_findings: int
    approvals: int
    count_due: bool  # open since an earlier gaming day

    @property
    def has_alerts(self) -> bool:
        return bool(self.mispays or self.other_findings or self.approvals or self.count_due)


def floor(only: Table | None = None) -> list[Glance]:
    now, calendar = timezone.now(), casino_calendar()
    today = calendar.start_of(calendar.day_of(now))
    tables = Table.objects.filter(pk=only.pk) if only else Table.objects.filter(in_use=True)
    postings = Posting.objects.filter(stream=OuterRef("stream")).order_by("-position")
    states = list(
        TableState.objects.filter(stream__table__in=tables)
        .annotate(
            name=F("stream__table__name"),
            in_force=Subquery(postings.filter(since__lte=now).values("position")[:1]),
            latest=Subquery(postings.values("position")[:1]),
        )
        .order_by("name")
    )
    streams = [state.stream_id for state in states]
    wanted = {position for state in states for position in (state.in_force, state.latest)}
    posted = {
        posting.pk: posting
        for posting in Posting.objects.filter(stream__in=streams, position__in=wanted)
    }
    played = _played(states)
    flagged = _flagged(streams, now)
    approvals = Counter(
        stream
        for model in (Slip, Request)
        for stream in model.objects.filter(status=Status.WAITING).values_list("stream", flat=True)
    )
    names = names_of(state.dealer for state in states)

    def glance(state: TableState, name: str, in_force: int, latest: int) -> Glance:
        stream = state.stream_id
        rounds, seconds, win = played.get((stream, state.day), (0, 0, None))
        mispays, other_findings = flagged.get(stream, (0, 0))
        lately = state.is_occupied(now)
        return Glance(
            name,
            state,
            names.get(state.dealer, ""),
            posted[stream, in_force],
            posted[stream, latest] if latest != in_force else None,
            state.seats_taken if lately else 0,
            round(rounds * 3600 / seconds) if seconds else None,
            win if rounds else None,
            mispays + state.mispaid_in_play,
            other_findings,
            approvals[stream],
            bool(state.opened_at and state.opened_at < today),
        )

    return [glance(state, state.name, state.in_force or 1, state.latest) for state in states]


def _played(states: Iterable[TableState]) -> dict[tuple[int, int], tuple[int, int, int | None]]:
    opened = {state.stream_id: state.day for state in states if state.day}
    tallies = Tally.objects.filter(stream__in=opened, day__in=set(opened.values()))
    sums = tallies.values_list("stream", "day").annotate(Sum("rounds"), Sum("seconds"), Sum("win"))
    return {(stream, day): (rounds, seconds, win) for stream, day, rounds, seconds, win in sums}


def alerts(now: datetime) -> QuerySet[RoundFinding]:
    """Findings that came in lately, and that nobody has corrected or reviewed."""
    lately = RoundFinding.objects.filter(recorded_at__gte=now - ALERTS_LAST)
    return lately.filter(cleared=False, status=RoundFinding.Status.NEW)


def _flagged(streams: list[int], now: datetime) -> dict[int, tuple[int, int]]:
    """Each stream's mispays, and its other findings."""
    mispay = Q(code=Code.MISPAY)
    by_stream = alerts(now).filter(stream__in=streams).values("stream")
    counts = by_stream.annotate(
        mispays=Count("code", filter=mispay), others=Count("code", filter=~mispay)
    ).values_list("stream", "mispays", "others")
    return {stream: (mispays, others) for stream, mispays, others in counts}
