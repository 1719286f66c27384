"""Hand each record to the read models that it bears on."""

import msgspec
from django.db.models import Model

from tables.audit.logged import LoggedRound
from tables.engine.events import Bet, Paid
from tables.engine.findings import Code
from tables.history.log_events import (
    Correction,
    Declined,
    Logged,
    Requested,
    Reviewed,
    RoundStarted,
    RulesPosted,
    Struck,
    is_play,
)
from tables.ledger.chain import Altered
from tables.models import (
    Amended,
    Coverage,
    DayEntry,
    Posting,
    Rating,
    Request,
    Review,
    Round,
    RoundFinding,
    SeatResult,
    ShoeCount,
    Slip,
    Status,
    TableDay,
    TableState,
    Tally,
)
from tables.pit.entries import was_withdrawn
from tables.store.projecting.days import DayRows
from tables.store.projecting.rounds import RoundRows
from tables.store.projecting.totals import Totals
from tables.store.sql import upsert_rows
from tables.store.state import State

READ_MODELS: tuple[type[Model], ...] = (
    *(Posting, Round, SeatResult, RoundFinding, Review, Amended, Coverage, ShoeCount),
    *(TableState, TableDay, DayEntry, Slip, Request, Tally, Rating),
)


class Projection:
    def __init__(self, state: State) -> None:
        self.state = state
        self._totals = Totals(state)
        self.rounds = RoundRows(state, self._totals)
        self._days = DayRows(state, self._totals)
        self._postings: list[Posting] = []

    def take(self, record: Logged) -> None:
        self.state.position = record.position
        match first := record.events[0]:
            case RulesPosted():
                self._post(record, first)
            case RoundStarted():
                self._advance(LoggedRound(record), record)
            case Correction():
                self._correct(record, first)
            case Reviewed():
                self.save()  # the finding's row may still be waiting
                self.rounds.findings.review(record, first)
            case Declined():
                self._answer(record, first.request, Status.VOID)
            case _ if is_play(record):
                self._play_on(record)
        if self.state.stream.is_table:
            self._days.take(record)

    def save(self) -> None:
        state = self.state
        Posting.objects.bulk_create(self._postings)
        self._postings.clear()
        self.rounds.save()
        self._totals.save()
        if state.stream.is_table:
            row = {f.attname: getattr(state.table, f.attname) for f in TableState._meta.fields}
            upsert_rows(TableState, [row])
        else:
            state.posted.clear()  # an import may post thousands

    def _post(self, record: Logged, posted: RulesPosted) -> None:
        state, since = self.state, posted.since or record.at
        state.posted[record.position] = posted
        state.just_posted[posted.name] = record.position
        state.last_posting = record.position, since
        posting = Posting(
            stream=state.stream,
            position=record.position,
            at=record.at,
            since=since,
            actor=record.actor,
            name=posted.name,
            version=posted.version,
            min_bet=posted.rules.min_bet,
            max_bet=posted.rules.max_bet,
            edge=posted.edges["main"] if posted.edges else None,
        )
        self._postings.append(posting)

    def _correct(self, record: Logged, correction: Correction) -> None:
        if correction.request:
            self._answer(record, correction.request, Status.APPROVED)
        if (logged := self.state.in_play) and logged.position == correction.round:
            self._play_on(record)
        else:
            self.save()  # the round's rows may still be waiting
            logged = self.rounds.correct(correction.round, record)
        self._note_amendment(record, logged, correction.kind, approver=record.actor)

    def _note_amendment(
        self, record: Logged, logged: LoggedRound, kind: str, approver: str
    ) -> None:
        Amended.objects.create(
            stream=self.state.stream,
            position=record.position,
            round=logged.position,
            at=record.at,
            kind=kind,
            dealer=logged.dealer or "",
            approver=approver,
        )

    def _play_on(self, record: Logged) -> None:
        logged = self.state.in_play
        if logged is None:
            raise Altered(self.state.stream.name, record.position, "no round was in play")
        logged.take(record)
        self._advance(logged, record)
        if isinstance(record.events[0], Struck):
            self._note_amendment(record, logged, "strike", approver="")

    def _advance(self, logged: LoggedRound, record: Logged) -> None:
        state = self.state
        if logged.closed:
            self.rounds.add(logged)
        # A whole round can be recorded while another is in play.
        if logged.version > 1 or not logged.closed:
            over = logged.closed or was_withdrawn(logged)
            state.in_play = None if over else logged
            state.table.in_play = "" if over else " ".join(map(str, logged.positions))
            self._note_progress(None if over else logged, record)
        if state.stream.is_table:
            self._note_requests(record, logged)

    def _note_progress(self, in_play: LoggedRound | None, record: Logged) -> None:
        """For the floor page, which mustn't wait for a dealer to close the round."""
        table, kinds = self.state.table, set(map(type, record.events))
        if not in_play:
            table.mispaid_in_play = False
        elif kinds & {Bet, Paid}:
            so_far = self.state.so_far(in_play)
            table.seats_taken = len(so_far.felt.seats)
            table.mispaid_in_play = any(found.code is Code.MISPAY for found in so_far.findings)

    def _note_requests(self, record: Logged, logged: LoggedRound) -> None:
        table = self.state.table
        for event in record.events:
            if type(event) is Requested:
                table.requests += 1
                Request.objects.create(
                    stream=self.state.stream,
                    number=table.requests,
                    at=record.at,
                    requester=record.actor,
                    round=logged.position,
                    round_name=logged.started.id,
                    asked=msgspec.json.encode(event.asked).decode(),
                )

    def _answer(self, record: Logged, number: int, status: Status) -> None:
        request = Request.objects.filter(pk=(self.state.stream.pk, number))
        request.update(status=status, approver=record.actor)
