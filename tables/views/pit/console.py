"""The dealer's console. Each press is answered with the whole page, as the table then stands."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone

from casino.staff.access import StaffRequest, role_required
from casino.staff.roles import Role
from tables.audit.logged import LoggedRound
from tables.audit.narration import narrate
from tables.engine.cards import RANKS, SUIT_SYMBOLS, Card
from tables.engine.prompts import Awaiting, Move, event_for, what_next
from tables.models import Request, Round, Status, Table
from tables.pit.console import moves_before_play, moves_in_turn, needs_suit
from tables.pit.entries import against_striking, last_entry, unpaid_seats
from tables.services.floor import floor
from tables.services.live import Turn, press
from tables.services.people import names_of
from tables.services.queries import round_called, state_of, stored_round
from tables.store.appending import Stale
from tables.store.state import State
from tables.views.felt import draw_felt
from tables.views.pit.acting import REFUSALS, sentence, table_or_404
from tables.views.pit.presses import PRESSES, Bets, Press

KEYS = {Move.HIT: "h", Move.STAND: "s", Move.DOUBLE: "d", Move.SPLIT: "p", Move.SURRENDER: "r"}
KEYPAD = [Card(rank) for rank in RANKS]


@role_required(Role.DEALER)
def choose_table(request: StaffRequest) -> HttpResponse:
    tables = [glance for glance in floor() if glance.state.day]
    return render(request, "tables/pit/deal.html", {"tables": tables})


@role_required(Role.DEALER)
def console(request: StaffRequest, name: str) -> HttpResponse:
    table = table_or_404(name)
    refused = _press(request, table) if request.method == "POST" else None
    state = state_of(table)
    posted = state.rules_at(state.in_play.started.rules if state.in_play else state.in_force())
    context = {"table": table, "state": state.table, "posted": posted, "refused": refused}
    if state.table.dealer != request.user.log_id:
        context["dealer"] = names_of([state.table.dealer]).get(state.table.dealer)
        return render(request, "tables/pit/tap_in.html", context)
    context["bets"] = bets = refused if isinstance(refused, Bets) else Bets(posted.rules)
    if state.in_play:
        context |= _in_play(table, state, state.in_play, players_view="player" in request.GET)
    else:
        context |= _between_rounds(table, state, bets, _last_round(request, table, state))
    return render(request, "tables/pit/console.html", context)


def _press(request: StaffRequest, table: Table) -> Press | None:
    """Returns a press that was refused, so that what was typed isn't lost."""
    if (kind := PRESSES.get(request.POST.get("press", ""))) is None:
        raise BadRequest("The console has no such button.")
    state = state_of(table)
    form = kind(state.posted_at().rules, request.POST)
    try:
        if form.is_valid():
            turn = Turn(form.cleaned_data["round"], form.cleaned_data["version"])
            press(table, request.user, turn, form.make)
            return None
    except Stale, PermissionDenied:
        messages.warning(request, "The table had moved on, so that press was left out.")
        return None
    except REFUSALS as refusal:
        form.add_error(None, sentence(refusal))
    return form


def _last_round(request: StaffRequest, table: Table, state: State) -> Round | None:
    """The one that this press closed, even if a device has sent another since."""
    name = request.POST.get("round", "")
    if name.isprintable() and (pressed := name and round_called(table, name)):
        return pressed
    since_opening = Round.objects.filter(stream=table.stream, position__gt=state.table.day)
    return since_opening.filter(position=state.table.last_round).select_related("stream").first()


def _between_rounds(table: Table, state: State, bets: Bets, row: Round | None) -> dict[str, Any]:
    name = f"C{timezone.localtime(state.now):%y%m%d}-{state.position + 1}"
    context: dict[str, Any] = {"turn": Turn(name, 0)}
    if row:
        audit = stored_round(row).audit()
        bets.as_before(audit.felt)
        felt = draw_felt(audit.felt, table.chips(), face_up=True)
        context |= {"last": row, "void": audit.felt.void, "felt": felt, "findings": audit.findings}
    return context


def _in_play(
    table: Table, state: State, logged: LoggedRound, *, players_view: bool
) -> dict[str, Any]:
    rules, so_far = state.rules_of(logged), state.so_far(logged)
    felt, findings = so_far.felt, so_far.findings
    prompt = what_next(felt)
    seat = prompt.seat
    if prompt.awaiting is Awaiting.PAYMENT:
        seat = next(iter(unpaid_seats(felt)), 0)
    looking = felt.turn if players_view and prompt.awaiting is Awaiting.DECISION else None
    entry = last_entry(logged)
    waiting = Request.objects.filter(stream=table.stream, status=Status.WAITING)
    return {
        "turn": Turn(logged.started.id, logged.version),
        "simulated": logged.started.source == "simulated",
        "prompt": prompt,
        "dealt": felt.dealt,
        "active_seat": seat,
        "split": seat in felt.seats and len(felt.seats[seat].hands) > 1,
        "felt": draw_felt(felt, table.chips(), face_up=looking or False),
        "findings": findings,
        "moves": [(move, KEYS[move]) for move, _ in moves_in_turn(felt)],
        "offers": [
            (move, number, event_for(felt, move, felt.hand(number, 1)))
            for move, number in moves_before_play(felt)
        ],
        "keypad": KEYPAD,
        "suits": SUIT_SYMBOLS if needs_suit(felt, prompt) else None,
        "hole_card_held": state.face_down.hole_card is not None,
        "tray": table.chips(),
        "may_strike": entry and not against_striking(logged, entry, state.table.dealer),
        "said": narrate(rules, logged.events)[-1:] if rules.player_cards == "face_up" else [],
        "asked": waiting.filter(round=logged.position).exists(),
    }
