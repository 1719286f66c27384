from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from casino.staff.roles import Role
from tables.api import bodies
from tables.api.calls import PAGING, FloorCall, answer
from tables.audit.reports import RoundLine, round_line
from tables.engine.prompts import what_next
from tables.engine.showing import dealer_showing, hand_showing
from tables.models import Round, Table
from tables.pit.console import moves_before_play, moves_in_turn
from tables.services.acts import require_dealer
from tables.services.live import Turn, report_move
from tables.services.queries import round_called, state_of, stored_round
from tables.services.rounds import WholeRound, post_round, was_started
from tables.store.state import State

_WRITERS = (Role.DEVICE, Role.DEALER)
_OVERSEERS = (Role.PIT_BOSS, Role.AUDITOR)
_NATURAL = [
    {"type": "bet", "seat": 1, "cents": 2500},
    {"type": "card", "seat": 1, "card": "As"},
    {"type": "dealer_card", "card": "9h"},
    {"type": "card", "seat": 1, "card": "Kd"},
    {"type": "dealer_card", "card": "7c"},
    {"type": "paid", "seat": 1, "cents": 2500},
]


class RoundCall(FloorCall):
    roles: tuple[Role, ...] = (*_WRITERS, *_OVERSEERS)

    def readable_table(self, name: str) -> Table:
        table = self.table(name)
        if not self.caller.holds(Role.DEVICE, *_OVERSEERS):
            require_dealer(state_of(table), self.caller)
        return table


class Rounds(RoundCall):
    @extend_schema(operation_id="rounds_list", parameters=PAGING, responses=bodies.RoundPage)
    def get(self, request: Request, name: str) -> Response:
        """List a table's closed rounds, the last recorded first."""
        rows = Round.objects.filter(stream=self.readable_table(name).stream_id)
        return self.page(rows, "-position", _summary)

    @extend_schema(
        request=bodies.WholeRoundBody,
        responses={201: RoundLine, 200: RoundLine},
        examples=[
            OpenApiExample("A mispaid natural", {"id": "R1", "events": _NATURAL}, request_only=True)
        ],
    )
    def post(self, request: Request, name: str) -> Response:
        """Record a whole round, and get its audit. The same again is 200, and is stored once.

        A `ruling` or `void` in it waits for a supervisor, and has no effect until then.
        """
        table, body = self.table(name), self.body(bodies.WholeRoundBody)
        seen = WholeRound(str(body.id), body.events, _label(body.shoe), body.at)
        new, _, audit = post_round(table, self.caller, seen)
        audit = audit or stored_round(_stored(table, seen.id)).audit()
        return answer(round_line(seen.id, audit), 201 if new else 200)


class OneRound(RoundCall):
    @extend_schema(responses=bodies.RoundState)
    def get(self, request: Request, name: str, id: str) -> Response:
        """Get a round as it stands, whether in play or closed."""
        table = self.readable_table(name)
        return answer(_state_of_round(table, state_of(table), id))


class Moves(RoundCall):
    roles = _WRITERS

    @extend_schema(
        request=bodies.MoveBody,
        responses={201: bodies.RoundState, 200: bodies.RoundState},
        examples=[
            OpenApiExample(
                "The first bet",
                {"round": "R2", "version": 0, "events": _NATURAL[:1]},
                request_only=True,
            )
        ],
    )
    def post(self, request: Request, name: str) -> Response:
        """Start a round, add to it, strike its latest entry or close it.

        The same move again is 200. Another at a version that has passed is 409.
        """
        table, body = self.table(name), self.body(bodies.MoveBody)
        turn = Turn(str(body.round), body.version)
        new, state, _ = report_move(
            table,
            self.caller,
            turn,
            body.events,
            strike=body.strike,
            close=body.close,
            shoe=_label(body.shoe),
        )
        return answer(_state_of_round(table, state, turn.round), 201 if new else 200)


def _state_of_round(table: Table, state: State, name: str) -> bodies.RoundState:
    due, offers, line = None, [], None
    if (logged := state.in_play) and logged.started.id == name:
        audit = state.so_far(logged)
        awaiting, seat, hand = what_next(audit.felt)
        due = bodies.Due(awaiting, seat or None, hand if seat else None)
        offers = [*moves_in_turn(audit.felt), *moves_before_play(audit.felt)]
    elif not (row := round_called(table, name)):
        if not was_started(table, name):
            raise NotFound(f"{table} has no round {name}.")
        return bodies.RoundState(name, 0, None, [], [], [], [], None)  # its bets were struck
    else:
        stored = stored_round(row)
        logged, audit = stored.logged, stored.audit()
        line = round_line(name, audit)
    felt = audit.felt
    return bodies.RoundState(
        name,
        logged.version,
        due,
        [bodies.Allowed(*offer) for offer in offers],
        dealer_showing(felt),
        [
            bodies.SeatShowing(seat.number, [hand_showing(felt, hand) for hand in seat.hands])
            for seat in felt.seats.values()
        ],
        audit.findings,
        line,
    )


def _stored(table: Table, name: str) -> Round:
    if row := round_called(table, name):
        return row
    raise NotFound(f"{table} has no round {name}.")


def _summary(row: Round) -> bodies.RoundSummary:
    return bodies.RoundSummary(row.name, row.at, row.seats, row.bets, row.owed, row.paid, row.codes)


def _label(label: str | int | None) -> str | None:
    return None if label in (None, "") else str(label)
