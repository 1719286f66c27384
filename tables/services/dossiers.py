"""All that there is to say about one round, for its replay, its dispute report and the API."""

from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import datetime

from msgspec import Struct

from tables.audit.amendments import Amendment, amendments
from tables.audit.logged import LoggedRound
from tables.audit.mispays import paid_over
from tables.audit.narration import narrate
from tables.audit.replay import Replay
from tables.audit.reports import explained_seat
from tables.engine.events import Event, Paid
from tables.engine.findings import Code
from tables.engine.rules import Rules
from tables.engine.settlement import Settlement
from tables.history.log_events import Source
from tables.models import Review, Round, RoundFinding
from tables.services.people import names_of
from tables.services.queries import StoredRound


class VerdictGiven(Struct):
    verdict: str
    by: str
    at: datetime
    reason: str


class Found(Struct):
    """`step` is the event at fault, unless the fault is something missing."""

    number: int
    code: Code
    message: str
    seat: int | None
    cents: int | None
    mistake: str | None
    step: int | None
    corrected: bool
    status: str
    verdicts: list[VerdictGiven]


class Step(Struct):
    number: int
    words: str
    event: Event
    broke: list[Code]


class WagerResult(Struct):
    """`paid` is null unless the payment can be tied to this wager."""

    title: str
    stake: int
    why: str
    owed: int | None
    paid: int | None


class SeatAccount(Struct):
    """`paid` is null if the payment wasn't observed."""

    seat: int
    player: str | None
    wagers: list[WagerResult]
    ruling: str | None
    owed: int | None
    paid: int | None
    paid_over: int


class Dossier(Struct):
    """`hash` is that of the round's last record, which is at the last of its `records`."""

    round: str
    table: str | None
    at: datetime | None
    dealer: str | None
    shoe: str | None
    source: Source | None
    rules_name: str
    rules_version: int | None
    rules: Rules
    steps: list[Step]
    seats: list[SeatAccount]
    findings: list[Found]
    amendments: list[Amendment]
    stream: str
    records: list[int]
    hash: str


def dossier(row: Round, stored: StoredRound) -> Dossier:
    logged, posted, findings = stored
    audit, events = stored.audit(), logged.events
    reviews = list(
        Review.objects.filter(stream=row.stream, round=row.position).order_by("position")
    )
    changes = list(amendments(posted.rules, logged))
    people = [row.dealer, *(r.actor for r in reviews), *(change.by for change in changes)]
    if not row.stream.is_table:
        people += [str(seat.player) for seat in audit.felt.seats.values()]
    names = names_of(people)
    for change in changes:
        change.by = names.get(change.by, change.by)
    found = [_found(finding, events, reviews, names) for finding in findings]
    return Dossier(
        round=row.name,
        table=row.table or None,
        at=row.at if row.timed else None,
        dealer=names.get(row.dealer),
        shoe=logged.shoe,
        source=logged.started.source,
        rules_name=posted.name,
        rules_version=posted.version,
        rules=posted.rules,
        steps=list(_steps(posted.rules, logged, found)),
        seats=[_account(audit, settlement, names) for settlement in audit.settlements],
        findings=found,
        amendments=changes,
        stream=row.stream.name,
        records=logged.positions,
        hash=row.stream.records.only("hash").get(position=logged.positions[-1]).hash,
    )


def _found(
    row: RoundFinding, events: list[Event], reviews: list[Review], names: Mapping[str, str]
) -> Found:
    payments = (n for n, e in enumerate(events, 1) if isinstance(e, Paid) and e.seat == row.seat)
    step = next(payments, None) if row.code == Code.MISPAY else row.event
    return Found(
        row.number,
        Code(row.code),
        row.message,
        row.seat,
        row.cents,
        row.mistake or None,
        step if row.blamed or not row.cleared else None,  # a restatement has other steps
        row.cleared,
        row.status,
        [
            VerdictGiven(review.status, names.get(review.actor, ""), review.at, review.reason)
            for review in reviews
            if review.finding == row.number
        ],
    )


def _steps(rules: Rules, logged: LoggedRound, found: list[Found]) -> Iterator[Step]:
    events = logged.events
    for number, (event, words) in enumerate(zip(events, narrate(rules, events), strict=True), 1):
        if logged.is_adjustment(event):
            words = words.replace("The dealer", "A supervisor's adjustment")
        broke = dict.fromkeys(finding.code for finding in found if finding.step == number)
        yield Step(number, words, event, list(broke))


def _account(audit: Replay, settlement: Settlement, names: Mapping[str, str]) -> SeatAccount:
    seat, line = settlement.seat, explained_seat(audit, settlement)
    wagers = line.wagers or []
    paid: Counter[str | None] = Counter()
    for payment in seat.payments:
        paid[payment.wager or (wagers[0].wager if len(wagers) == 1 else None)] += payment.cents
    shared = Counter(wager.wager for wager in wagers)  # split hands are all "main"
    results = [
        WagerResult(
            wager.title,
            wager.stake,
            wager.why,
            wager.owed,
            None if None in paid or shared[wager.wager] > 1 else paid.get(wager.wager),
        )
        for wager in wagers
    ]
    player = None if seat.player is None else names.get(str(seat.player), str(seat.player))
    return SeatAccount(
        seat.number, player, results, line.ruling, line.owed, line.paid, paid_over(settlement)
    )
