import csv
import io
import json
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from tables.audit.files import audit_rounds, read_file
from tables.engine.rules import Rules
from tables.history.rounds import Problem
from tables.history.rules_file import load_rules
from tests.processes import DATA

HEADER, *ROWS = csv.reader((DATA / "run-down.csv").read_text().splitlines())
RULES = load_rules(str(DATA / "run-down.rules.json"))
MONEY = [HEADER.index(name) for name in ("bet", "insurance", "paid")]
HEAD = "round,seat,bet,cards,play,insurance,dealer cards,paid"


def audit(content, name="sheet.csv", rules=RULES):
    content = content.encode() if isinstance(content, str) else content
    return list(audit_rounds(read_file(io.BufferedReader(io.BytesIO(content)), name, rules)))


def essentials(results):
    return [
        {
            "round": recorded.id,
            "seats": [{"seat": s.seat.number, "owed": s.owed} for s in replay.settlements],
            "findings": [
                {"code": f.code, "seat": f.seat, "cents": f.cents} for f in replay.findings
            ],
        }
        for recorded, replay in results
    ]


def as_csv(rows, separator=",", encoding="utf-8"):
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(rows)
    return text.getvalue().encode(encoding)


def with_money(spell):
    return [[spell(float(c)) if n in MONEY and c else c for n, c in enumerate(row)] for row in ROWS]


def as_xlsx(*sheets):
    book = Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


TITLE = [["Run-down – café pit, table 12"], []]
TOTALS = ["Total", "", "1234", "", "", "", "", "-56"]
FORMS = {
    "clean": as_csv([HEADER, *ROWS]),
    "semicolons and decimal commas": as_csv(
        [HEADER, *with_money(lambda d: f"{d:.2f}".replace(".", ","))], ";"
    ),
    "tabs": as_csv([HEADER, *ROWS], "\t"),
    "byte-order mark": as_csv([HEADER, *ROWS], encoding="utf-8-sig"),
    "windows": as_csv([*TITLE, HEADER, *ROWS], encoding="cp1252"),
    "utf-16": as_csv([*TITLE, HEADER, *ROWS], "\t", "utf-16"),
    "capitals": as_csv([[cell.upper() for cell in row] for row in (HEADER, *ROWS)]),
    "columns reversed": as_csv([row[::-1] for row in (HEADER, *ROWS)]),
    "accounting": as_csv(
        [HEADER, *with_money(lambda d: f"(${-d:,.2f})" if d < 0 else f"${d:,.2f}")]
    ),
    "blank rows and totals": as_csv(
        [HEADER, *(r for row in ROWS for r in (row, [""] * 8, [])), TOTALS]
    ),
    "unlabelled totals": as_csv([HEADER, *ROWS, ["", *TOTALS[1:]]]),
    "workbook": as_xlsx([["Notes"]], [*TITLE, HEADER, *with_money(float), [], TOTALS]),
}


@pytest.mark.parametrize("form", FORMS)
def test_the_known_answers_in_every_form(form):
    answers = [
        json.loads(line) for line in (DATA / "run-down.answers.jsonl").read_text().splitlines()
    ]
    assert essentials(audit(FORMS[form])) == answers


def test_a_sheet_sorted_by_seat_has_the_same_rounds():
    by_seat = sorted(ROWS, key=lambda row: row[1])
    results = essentials(audit(as_csv([HEADER, *by_seat])))
    assert sorted(results, key=lambda r: int(r["round"])) == essentials(audit(FORMS["clean"]))


def test_optional_columns_and_two_tables_with_the_same_round():
    first, second = audit(
        f"{HEAD},Table,Dealer,Player,Time\n"
        '1,1,"$1,250.00",8 10,,,6 10 7,1250,BJ-1,Zoë,P7,13/11/2026 21:40\n'
        "1,1,,8 3 9,Double,,,,,,,\n"
        "1,1,25,A K,,,9 7,37.5,BJ-2,,,2/11/2026 9:40 pm\n"
    )
    assert (first[0].table, first[0].dealer, first[0].events[0].player) == ("BJ-1", "Zoë", "P7")
    assert (first[1].settlements[0].owed, first[1].felt.seats[1].payments) == (375_000, [])
    assert str(second[0].at) == "2026-11-02 21:40:00"


@pytest.mark.parametrize(
    ("row", "findings"),
    [
        ("1,1,10,10 6,,,A K,-10", []),
        ("1,1,10,10 6 2,,,A K,-10", ["missed_peek"]),
        ("1,1,10,10 10 5,,,9 8,-10", []),
    ],
)
def test_a_peek_counts_as_made_unless_someone_played_on(row, findings):
    [(_, replay)] = audit(f"{HEAD}\n{row}")
    assert [finding.code for finding in replay.findings] == findings


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("1,1,1.250,A K,,,9 7,", "row 2, column bet: “1.250” could mean two amounts"),
        ("1,1,25,A K,,,9 7,37,50", "row 2, column paid: it spills"),
        ("1,1,25,A X,,,9 7,", "row 2, column cards: “X” isn't a card"),
        ("1,8,25,A K,,,9 7,", "row 2, column seat"),
        ("1,1,25,A K,,,,", "row 2, column dealer cards: it is empty"),
        ("1,1,25,8 9,,,9 7,\n1,1,30,8 9,,,,", "row 3, column bet: it differs from row 2's"),
        ("1,1,25,8 9,,,9 7,\n,1,,8 9,,,,", "row 3, column round: it is empty"),
        ("1,1,25,8 3,double,,9 7,", "doubled, and has no card"),
    ],
)
def test_an_unclear_cell_is_named_and_spoils_only_its_round(rows, cause):
    problem, (other, _) = audit(f"{HEAD}\n{rows}\n2,1,25,A K,,,9 7,")
    assert cause in str(problem)
    assert other.id == "2"


def packed_zeros():
    with (
        zipfile.ZipFile(
            content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1
        ) as book,
        book.open("sheet", "w") as part,
    ):
        for _ in range(101):
            part.write(bytes(10**6))
    return content.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: HEAD.replace("paid", "net"), "no column is called paid; rename “net”"),
        (lambda: f"{HEAD},Bet", "two columns are called bet"),
        (lambda: "a,b\n1,2", "no header was found"),
        (
            lambda: f"{HEAD},time\n1,1,5,A K,,,9 7,,3/4/2026 21:40",
            "column time: “3/4/2026 21:40” could be either",
        ),
        (
            lambda: f'{HEAD},notes\n1,1,5,A K,,,9 7,,"see tape\n2,1,5,A K,,,9 7,,',
            "a quote is left open",
        ),
        (lambda: f"{HEAD},\n1,1,25,A K,,,9 7,37,50", "column paid: it spills"),
        (lambda: f"{HEAD},notes\n1,1,25,A K,,,9 7,37,50,", "column paid: it spills"),
        (lambda: f"{HEAD},time\n1,1,5,A K,,,9 7,,2026-11-02 21:40 UTC+2", "isn't a time"),
        (lambda: f"{HEAD},time\n1,1,5,A K,,,9 7,,3 4 2026 21:40", "isn't a time"),
        (lambda: f"{HEAD},player\n1,1,5,,,,9 7,,Sum Li", "column cards: it is empty"),
        (lambda: f"{HEAD},player\n1,1,25,A K,,,9 7,$1,250.00", "column paid: it spills"),
        (lambda: HEAD, "no rounds under the header"),
        (lambda: as_xlsx([HEADER], [HEADER]), "several worksheets"),
        (lambda: FORMS["workbook"][:-50], "can't be read"),
        (packed_zeros, "100 MB unpacked"),
    ],
)
def test_a_file_that_cant_be_used_says_why(content, cause):
    [problem] = audit(content())
    assert cause in str(problem)


def test_a_sheet_is_never_judged_under_guessed_rules():
    assert "--rules" in str(*audit(FORMS["clean"], rules=None))


CELLS = st.sampled_from(
    [
        "",
        "1",
        "2",
        "25",
        "8 8",
        "A K",
        "A A 9",
        "10 6 K",
        "double",
        "surrender",
        "even money",
        "(5)",
        '"',
        "\0",
        "²",
    ]
)


@given(st.lists(st.lists(CELLS, min_size=8, max_size=9), max_size=5), st.binary(max_size=8))
def test_no_sheet_crashes_the_reader(rows, noise):
    text = "\n".join([f"{HEAD},time", *map(",".join, rows)])
    assert all(
        isinstance(result, Problem | tuple)
        for result in audit(text.encode() + noise, rules=Rules())
    )


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("2026-11-02T21:40:05Z", "2026-11-02 21:40:05+00:00"),
        ("02.11.2026 21:40", "2026-11-02 21:40:00"),
        ("11/13/26 9:40 PM", "2026-11-13 21:40:00"),
        ("Nov 2, 2026, 21:40", "2026-11-02 21:40:00"),
        ("21:40", "None"),
        ("2026-11-02", "None"),
    ],
)
def test_times(typed, read):
    [(recorded, _)] = audit(f'{HEAD},time\n1,1,5,A K,,,9 7,,"{typed}"')
    assert str(recorded.at) == read


def test_a_date_column_joins_the_time_and_a_short_file_is_still_utf_8():
    [(recorded, replay)] = audit(f"date,time,{HEAD}\n2027-01-07,21:40,1,1,25,K 6,,,10 7,−25")
    assert (str(recorded.at), replay.findings) == ("2027-01-07 21:40:00", [])


def test_a_round_id_used_twice_isnt_taken_for_a_split():
    problem, _ = audit(
        f"{HEAD}\n1,1,25,K 9,,,10 7,25\n2,1,25,K 9,,,10 7,25\n1,1,25,A K,,,10 7,37.50"
    )
    assert "row 4, column round: row 2 has it too" in str(problem)
