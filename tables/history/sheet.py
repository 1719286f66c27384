"""A run-down sheet: what surveillance types from video, one row a hand."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from io import BufferedIOBase
from typing import NamedTuple

from tables.engine.cards import Card
from tables.engine.events import CONTROL_CHARACTERS
from tables.engine.felt import ImpossibleRound
from tables.engine.rules import MAX_SEATS, Rules
from tables.history.cells import BadSheet, Row, read_cells
from tables.history.rounds import Problem, RecordedRound
from tables.history.run_down import HandSeen, RunDown, SeatSeen, deal_out, parse_cards, parse_play
from tables.history.sheet_values import Amounts, Times

NEEDED = ("round", "seat", "bet", "cards", "dealer cards")
USUAL = ("play", "insurance", "paid")
COLUMNS = (*NEEDED, *USUAL, "table", "dealer", "player", "date", "time")
AMOUNTS = ("bet", "insurance", "paid")
MAX_HANDS = 16
MOST_HANDS = MAX_HANDS * MAX_SEATS

_HEADINGS = {name.replace(" ", ""): name for name in COLUMNS} | {"dealerscards": "dealer cards"}
_SWALLOWED_ROW = re.compile(r"[\r\n]([^\r\n,;\t|]{0,200}[,;\t|]){4}")
_THOUSANDS = re.compile(r"\d{3}\.\d\d\)?")
_TOTALS = re.compile(r"\W*((grand|sub)\W*)?(totals?|sum)\b", re.IGNORECASE)


class Line(NamedTuple):
    number: int
    cells: dict[str, str]  # those that aren't empty
    fault: str = ""


class BadRow(ValueError):
    pass


class BadCell(BadRow):
    def __init__(self, line: Line, column: str, cause: object) -> None:
        super().__init__(f"row {line.number}, column {column}: {cause}")


def read_sheet(file: BufferedIOBase, rules: Rules | None) -> Iterator[RecordedRound | Problem]:
    """A round with any cell that can't be read gives a problem, and no round."""
    try:
        lines = list(_lines(read_cells(file, _fit)))
    except BadSheet as error:
        yield Problem(None, str(error))
        return
    if not lines:
        yield Problem(None, "there are no rounds under the header")
        return
    if rules is None:
        yield Problem(None, "a sheet doesn't say which rules it was dealt under; pass --rules")
        return
    reader = _RoundReader(lines, rules)
    for of_round in _by_round(lines):
        try:
            yield reader.round(of_round)
        except BadRow as error:
            yield Problem(None, str(error))
        except ImpossibleRound as error:
            yield Problem(None, f"row {of_round[0].number}: {error}")


def _column(heading: str) -> str | None:
    return _HEADINGS.get(re.sub("[^a-z]", "", heading[:100].lower()))


def _fit(cells: list[str]) -> int:
    return len(set(map(_column, cells)) - {None})


def _columns(number: int, header: list[str]) -> list[str | None]:
    columns = list(map(_column, header))
    if twice := next((name for name in COLUMNS if columns.count(name) > 1), None):
        raise BadSheet(f"row {number}: two columns are called {twice}")
    others = [f"“{h:.30}”" for h, name in zip(header, columns, strict=True) if h and not name]
    # Beside a heading that it doesn't know, a missing column may only be misspelt.
    wanted = NEEDED + USUAL if others else NEEDED
    if missing := [name for name in wanted if name not in columns]:
        advice = f"; rename {' or '.join(others[:5])}, or add one" if others else ""
        raise BadSheet(f"row {number}: no column is called {' or '.join(missing)}{advice}")
    return columns


def _lines(rows: Iterator[Row]) -> Iterator[Line]:
    if not (first := next(rows, None)):
        raise BadSheet(f"no header was found; a sheet needs the columns {', '.join(NEEDED)}")
    header, columns = first[1], _columns(*first)
    width = max(place for place, heading in enumerate(header, 1) if heading)
    for number, row in rows:
        if any(_SWALLOWED_ROW.search(cell) for cell in row if "\n" in cell or "\r" in cell):
            raise BadSheet(f"row {number}: a quote is left open, and takes in the rows below")
        cells = {name: cell for name, cell in zip(columns, row, strict=False) if name and cell}
        if "date" in cells:
            cells["time"] = f"{cells.pop('date').removesuffix(' 00:00:00')} {cells.get('time', '')}"
        if column := _split_amount(columns, row) or (any(row[width:]) and columns[width - 1]):
            cause = "it spills into the next. Put quotes round an amount with a comma."
            yield Line(number, cells, f"column {column}: {cause}")
        elif any(row[width:]):
            yield Line(number, cells, "as a whole: it has more cells than the header.")
        elif row != header and not _is_summary(cells):
            yield Line(number, cells)


def _split_amount(columns: list[str | None], row: list[str]) -> str | None:
    """The column whose 1,250.00 or 37,50 has spilled into one that would take anything."""
    for name, following, cell, spilled in zip(columns, columns[1:], row, row[1:], strict=False):
        if name in AMOUNTS and following not in AMOUNTS and cell[-1:].isdecimal():
            unclaimed = following is None or len(row) > len(columns)
            if _THOUSANDS.fullmatch(spilled) or (unclaimed and spilled.rstrip(")") in ("00", "50")):
                return name
    return None


def _is_summary(cells: dict[str, str]) -> bool:
    """A row of totals or a footnote, as opposed to a hand with something missing."""
    if any(_TOTALS.match(cells.get(name, "")) for name in (*NEEDED, *USUAL)):
        return not ("cards" in cells and cells.get("seat", "")[:1].isdecimal())
    unplaced = not cells.keys() & {"round", "seat", "cards", "dealer cards", "play"}
    footnote = cells.keys() == {"round"} and " " in cells["round"]
    return unplaced or footnote


def _by_round(lines: list[Line]) -> Iterable[list[Line]]:
    """In order of their first rows. Two tables may each have a round 1."""
    tables: dict[str, dict[str, None]] = defaultdict(dict)
    for line in lines:
        if "table" in line.cells:
            tables[line.cells.get("round", "")][line.cells["table"].casefold()] = None
    rounds: dict[tuple[str, str], list[Line]] = defaultdict(list)
    above = "", ""
    for line in lines:
        before = above
        name = line.cells.get("round", above[0])  # a row without one spoils the round above it
        if "table" in line.cells:
            above = name, line.cells["table"].casefold()
        elif len(tables[name]) < 2:
            above = name, next(iter(tables[name]), "")
        elif name != above[0]:
            fault = "column table: it is empty, and two tables have this round."
            for table in tables[name]:
                rounds[name, table].append(line._replace(fault=fault))
            continue
        if above != before and (first := _opened_before(rounds[above][:MOST_HANDS], line)):
            fault = f"column round: row {first.number} has it too. Give each round its own id."
            line = line._replace(fault=fault)
        rounds[above].append(line)
    return rounds.values()


def _opened_before(earlier: list[Line], line: Line) -> Line | None:
    """Two rows apart that each open the same seat are two rounds, more likely than a split."""

    def opens(row: Line) -> bool:
        return {"bet", "dealer cards"} <= row.cells.keys() and row.cells.get("seat") == seat

    seat = line.cells.get("seat")
    return next(filter(opens, earlier), None) if opens(line) else None


class _RoundReader:
    def __init__(self, lines: list[Line], rules: Rules) -> None:
        def cells(*columns: str) -> Iterator[str]:
            return (line.cells[name] for line in lines for name in columns if name in line.cells)

        self._rules = rules
        self._amount = Amounts(cells(*AMOUNTS)).read
        self._time = Times(cells("time")).read

    def round(self, lines: list[Line]) -> RecordedRound:
        seats: dict[int, list[Line]] = {}
        for line in lines:
            if line.fault:
                raise BadRow(f"row {line.number}, {line.fault}")
            name = _needed([line], "round", _label)
            if line.cells.keys() & {"seat", "bet", "cards", *USUAL}:
                seats.setdefault(_needed([line], "seat", _seat), []).append(line)
        dealer_cards = _needed(lines, "dealer cards", parse_cards)
        seen = RunDown(dealer_cards, [self._seat(*seat) for seat in seats.items()])
        return RecordedRound(
            name,
            self._rules,
            deal_out(self._rules, seen),
            table=_once([line for line in lines if "table" in line.cells][:1], "table", _label),
            dealer=_once(lines, "dealer", _label),
            at=_once([line for line in lines if "time" in line.cells][:1], "time", self._time),
            line=lines[0].number,
        )

    def _seat(self, number: int, lines: list[Line]) -> SeatSeen:
        if len(lines) > MAX_HANDS:
            raise BadCell(lines[-1], "seat", f"a seat has {MAX_HANDS} hands at most.")
        hands = [
            HandSeen(
                _needed([line], "cards", _hand), _once([line], "play", parse_play) or parse_play("")
            )
            for line in lines
        ]
        paid = [_once([line], "paid", self._amount) for line in lines]
        return SeatSeen(
            number,
            _needed(lines, "bet", self._stake),
            hands,
            _once(lines, "insurance", self._stake),
            None if None in paid else sum(filter(None, paid)),
            _once(lines, "player", _label),
        )

    def _stake(self, text: str) -> int | None:
        cents = self._amount(text) if text.strip("$-– ") else 0
        if cents < 0:
            raise ValueError(f"“{text}” is negative, and a stake can't be.")
        return cents or None


def _once[T](lines: list[Line], column: str, read: Callable[[str], T]) -> T | None:
    """A value that any of these rows may give, so long as they agree."""
    first, value = 0, None
    for line in lines:
        try:
            given = read(line.cells[column]) if column in line.cells else None
        except ValueError as error:
            raise BadCell(line, column, error) from None
        if given is not None and not first:
            first, value = line.number, given
        elif given not in (None, value):
            raise BadCell(line, column, f"it differs from row {first}'s.")
    return value


def _needed[T](lines: list[Line], column: str, read: Callable[[str], T | None]) -> T:
    if not (value := _once(lines, column, read)):
        raise BadCell(lines[0], column, "it is empty.")
    return value


def _hand(text: str) -> list[Card]:
    if len(cards := parse_cards(text)) < 2:
        raise ValueError("a hand has at least two cards.")
    return cards


def _seat(text: str) -> int:
    found = re.fullmatch(r"0*([0-9])([.,]0+)?", text)
    if not found or not 1 <= int(found[1]) <= MAX_SEATS:
        raise ValueError(f"“{text:.20}” isn't a seat from 1 to {MAX_SEATS}.")
    return int(found[1])


def _label(text: str) -> str:
    if len(text) > 200 or re.search(f"[{CONTROL_CHARACTERS}]", text):
        raise ValueError("an id is one line of at most 200 characters.")
    return text
