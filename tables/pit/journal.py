"""A table's day in plain words."""

from collections.abc import Iterator, Mapping

from tables.engine.money import dollars
from tables.history import day_events as events
from tables.history.day_events import Tray, tray_total
from tables.history.log_events import LogEvent, Logged


def staff_in(record: Logged) -> Iterator[str]:
    yield record.actor
    for event in record.events:
        if isinstance(event, events.TableOpened | events.DealerChanged) and event.dealer:
            yield event.dealer


def say(event: LogEvent, names: Mapping[str, str]) -> str | None:
    """None for an event of play."""
    match event:
        case events.TableOpened(tray, dealer, last_closer, reason):
            words = [f"Opened with {_total(tray)}."]
            if last_closer is not None:
                words.append(differences(last_closer, tray))
            if dealer:
                words.append(f"{names.get(dealer, dealer)} deals.")
            return _because(" ".join(words), reason)
        case events.TableClosed(tray):
            return f"Closed with {_total(tray)}."
        case events.Recounted(_, count, tray, reason):
            return _because(f"The {count} was recounted as {_total(tray)}.", reason)
        case events.DropCounted(_, cents, reason):
            return _because(f"The drop was counted as {dollars(cents)}.", reason)
        case events.DealerChanged(dealer):
            return f"{names.get(dealer, dealer)} took the table." if dealer else "The dealer left."
        case events.BoughtIn(cents, player):
            return f"{f'Player {player}' if player else 'A player'} bought in for {dollars(cents)}."
        case events.BuyInVoided(position, reason):
            return _because(f"The buy-in at record {position} was voided.", reason)
        case events.SlipRequested(number, kind, chips):
            return f"Slip {number} asked for a {kind} of {_total(chips)}."
        case events.SlipApproved(number):
            return f"Slip {number} was approved."
        case events.SlipVoided(number, reason):
            return _because(f"Slip {number} was voided.", reason)
        case events.ShoeStarted(name, None):
            return f"Shoe {name} began, with real cards."
        case events.ShoeStarted(name, commitment):
            return f"Simulated shoe {name} was shuffled, and committed to as {commitment}."
        case events.ShoeDisclosed(name):
            return f"Shoe {name} was disclosed."
    return None


def differences(closer: Tray, opener: Tray) -> str:
    """
    >>> differences({2500: 20, 1: 50}, {2500: 19, 1: 50})
    'The tray is $25 short of the last closer: 19 × $25, not 20.'
    """
    gap = tray_total(opener) - tray_total(closer)
    total = f"{dollars(abs(gap))} {'over' if gap > 0 else 'short of'}" if gap else "unlike"
    unequal = [
        f"{dollars(now)} in coins, not {dollars(then)}"
        if cents == 1
        else f"{now:,} × {dollars(cents)}, not {then:,}"
        for cents in sorted(closer | opener, reverse=True)
        if (then := closer.get(cents, 0)) != (now := opener.get(cents, 0))
    ]
    return f"The tray is {total} the last closer: {'; '.join(unequal)}."


def _total(tray: Tray) -> str:
    return dollars(tray_total(tray))


def _because(words: str, reason: str) -> str:
    return f"{words} Reason: {reason}" if reason else words
