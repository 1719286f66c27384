"""A table's days, slips, dealer and shoe."""

from django.db.models import F, QuerySet

from tables.history import day_events as events
from tables.history.day_events import DAY_EVENTS, Tray, tray_total
from tables.history.log_events import LogEvent, Logged
from tables.models import DayEntry, Slip, Status, TableDay
from tables.store.projecting.totals import Totals
from tables.store.state import Opening, State


class DayRows:
    """These records are few, so their rows are written as they come."""

    def __init__(self, state: State, totals: Totals) -> None:
        self._state = state
        self._totals = totals

    def take(self, record: Logged) -> None:
        if happened := [event for event in record.events if type(event) in DAY_EVENTS]:
            table = self._state.table
            entry = DayEntry(
                stream=self._state.stream, position=record.position, day=table.day, at=record.at
            )
            for event in happened:
                self._take(event, record, entry)
            entry.dealer = table.dealer
            entry.save(force_insert=True)

    def _take(self, event: LogEvent, record: Logged, entry: DayEntry) -> None:
        stream, table = self._state.stream, self._state.table
        match event:
            case events.TableOpened(tray, dealer):
                table.day = entry.day = record.position
                table.opened_at = table.dealer_since = record.at
                table.dealer = dealer or ""
                TableDay.objects.create(
                    stream=stream, position=table.day, opened_at=record.at, **_count("opener", tray)
                )
            case events.TableClosed(tray):
                self._day(table.day).update(closed_at=record.at, **_count("closer", tray))
                table.day, table.opened_at, table.dealer_since = 0, None, record.at
                table.dealer, table.shoe, table.simulated = "", "", False
            case events.Recounted(day, count, tray):
                entry.day = day
                self._day(day).update(**_count(count, tray))
            case events.DropCounted(day, cents):
                entry.day = day
                self._day(day).update(drop=cents)
            case events.DealerChanged(dealer):
                table.dealer, table.dealer_since = dealer or "", record.at
            case events.ShoeStarted(name, commitment):
                table.shoe, table.simulated = name, commitment is not None
            case events.BoughtIn(cents):
                entry.buy_in = cents
                self._count_buy_in(table.day, table.dealer, cents)
            case events.BuyInVoided(position):
                voided = DayEntry.objects.get(pk=(stream.pk, position))
                self._count_buy_in(voided.day, voided.dealer, -voided.buy_in)
                entry.day, voided.buy_in = voided.day, 0
                voided.save()
            case events.SlipRequested(number, kind, chips):
                table.slips = number
                Slip.objects.create(
                    stream=stream,
                    number=number,
                    at=record.at,
                    requester=record.actor,
                    day=table.day,
                    kind=kind,
                    chips=chips,
                )
            case events.SlipApproved(number):
                self._change_slip(number, status=Status.APPROVED, approver=record.actor)
            case events.SlipVoided(number, reason):
                entry.day = self._change_slip(
                    number, status=Status.VOID, voided_by=record.actor, reason=reason
                )

    def _day(self, position: int) -> QuerySet[TableDay]:
        return TableDay.objects.filter(pk=(self._state.stream.pk, position))

    def _count_buy_in(self, day: int, dealer: str, cents: int) -> None:
        self._totals.count_buy_in(Opening(day, self._day(day).get().opened_at), dealer, cents)

    def _change_slip(self, number: int, status: Status, **more: str) -> int:
        """Returns its day, whose total counts the slip only while it stands approved."""
        slips = Slip.objects.filter(pk=(self._state.stream.pk, number))
        slip = slips.get()
        change = (status == Status.APPROVED) - (slip.status == Status.APPROVED)
        total = f"{slip.kind}s"
        self._day(slip.day).update(**{total: F(total) + change * slip.cents})
        slips.update(status=status, **more)
        return slip.day


def _count(count: str, tray: Tray) -> dict[str, object]:
    return {count: tray_total(tray), "opening_tray" if count == "opener" else "closing_tray": tray}
