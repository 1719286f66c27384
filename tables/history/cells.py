"""A CSV file or a workbook as rows of text, from its header down."""

import csv
import io
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from io import BufferedIOBase
from itertools import count, islice, takewhile
from zipfile import ZipFile

MAX_BYTES = 50_000_000
MAX_UNPACKED_BYTES = 100_000_000
MAX_XML_TAGS = 4_000_000  # about 100,000 rows. Each costs memory, however short it is
MAX_ROWS = 500_000
MAX_COLUMNS = 60
MAX_WORKSHEET_ROWS = 2**20
ROWS_ABOVE_HEADER = 50
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")

type Row = tuple[int, list[str]]


class BadSheet(ValueError):
    pass


def read_cells(file: BufferedIOBase, fit: Callable[[list[str]], int]) -> Iterator[Row]:
    """The header is the row that has the best `fit`, over every separator or worksheet."""
    content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise BadSheet(f"a sheet may be {MAX_BYTES // 10**6} MB at most; split it")
    if not content.strip():
        raise BadSheet("the file is empty")
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadSheet("this workbook is an old .xls or has a password; save it as plain .xlsx")
    readings = _worksheets(content, fit) if content.startswith(b"PK\3\4") else _separated(content)
    best: tuple[int, list[Row], Iterator[Row]] = (0, [], iter(()))
    for rows in readings:
        top = list(islice(rows, ROWS_ABOVE_HEADER))
        for place, (_, cells) in enumerate(top):
            if (score := fit(cells)) > best[0]:
                best = score, top[place:], rows
    yield from best[1]
    yield from best[2]


def _numbered(rows: Iterable[Iterable[str]]) -> Iterator[Row]:
    for number, row in enumerate(rows, 1):
        cells = [cell.strip() for cell in islice(row, MAX_COLUMNS)]
        if any(cells):
            if number > MAX_ROWS:
                raise BadSheet(f"a sheet may have {MAX_ROWS:,} rows at most; split it")
            yield number, cells


def _separated(content: bytes) -> list[Iterator[Row]]:
    import chardet  # slow to load, and a round file has no use for it

    guess = chardet.detect(content, max_bytes=MAX_BYTES, include_encodings=_ENCODINGS)
    try:
        text = content.decode(guess["encoding"] or "utf-8").encode()
    except UnicodeError:
        raise BadSheet("this isn't text in UTF-8, UTF-16 or Windows-1252; save it as CSV") from None

    def rows(separator: str) -> Iterator[list[str]]:
        lines = io.TextIOWrapper(io.BytesIO(text), "utf-8", newline="")
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        try:
            yield from reader
        except csv.Error as error:
            raise BadSheet(f"line {reader.line_num}: {error}; is a quote left open?") from None

    return [_numbered(rows(separator)) for separator in ",;\t|" if ord(separator) in text]


def _worksheets(content: bytes, fit: Callable[[list[str]], int]) -> list[Iterator[Row]]:
    from openpyxl import load_workbook

    try:
        _check_size(ZipFile(io.BytesIO(content)))
        with warnings.catch_warnings(action="ignore"):  # about styles, which aren't read
            book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        sheets, scanned = {}, count()
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # some writers state them wrongly
            values = sheet.iter_rows(max_row=MAX_WORKSHEET_ROWS, values_only=True)
            # One formatted cell at the foot of a worksheet makes a million blank rows.
            within = takewhile(lambda _: next(scanned) < 2 * MAX_WORKSHEET_ROWS, values)
            rows = list(_numbered(map(_as_text, row) for row in within))
            if next(scanned) > 2 * MAX_WORKSHEET_ROWS:
                raise BadSheet("its worksheets run to millions of blank rows; save it as CSV")
            if any(fit(cells) > 2 for _, cells in rows[:ROWS_ABOVE_HEADER]):
                sheets[sheet.title] = iter(rows)
    except BadSheet:
        raise
    except Exception as error:  # a damaged workbook can raise nearly anything
        raise BadSheet(f"the workbook can't be read ({error!s:.100}); save it again") from None
    if len(sheets) > 1:
        raise BadSheet(f"several worksheets hold rounds ({', '.join(sheets)}); keep one a file")
    return list(sheets.values())


def _check_size(archive: ZipFile) -> None:
    parts = archive.infolist()
    if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES or (
        sum(archive.read(part).count(b"<") for part in parts) > MAX_XML_TAGS
    ):
        raise BadSheet("a workbook may hold about 100,000 rows, in 100 MB unpacked; save it as CSV")


def _as_text(value: object) -> str:
    if isinstance(value, float):
        return re.sub(r"\.?0+$", "", f"{value:.6f}")  # without a sum's binary dust
    return "" if value is None else str(value)
