"""A million rounds: search, replay, reports, verifying and exporting"""

from datetime import timedelta
from itertools import cycle
from random import Random

from django.conf import settings
from django.db import connection
from django.utils import timezone
from msgspec.structs import replace
from tqdm import tqdm

from benchmarks.common import add_table, browser_of, cost_of, dealt, time_pages
from casino.staff.models import User
from casino.staff.tokens import issue_token
from tables.engine.events import Bet
from tables.models import Round, RoundFinding, SeatResult
from tables.services import days
from tables.services.acts import Act
from tables.services.corrections import void_round
from tables.services.reviews import review
from tables.services.rounds import record_rounds
from tables.store.calendar import casino_calendar
from tests import processes

TABLES, DAYS, ROUNDS_A_DAY = 100, 7, 1429
DEALERS, PLAYERS, ROUNDS_A_VISIT = 300, 5000, 60


def a_day(name, day, opens, pool, dealers, random):
    """A round a minute. Dealers change every 40 rounds, and half of the players are rated."""
    for number, seen in zip(range(ROUNDS_A_DAY), pool, strict=False):
        if number % 40 == 0:
            dealer = random.choice(dealers).log_id
        if number % ROUNDS_A_VISIT == 0:
            ids = [random.choice((None, f"P{random.randrange(PLAYERS)}")) for _ in range(8)]
        events = [replace(e, player=ids[e.seat]) if type(e) is Bet else e for e in seen.events]
        at = opens + timedelta(minutes=number + 1)
        shoe = f"{name}-{day}-{number // 12}"
        yield replace(seen, id=f"{day}-{number}", events=events, dealer=dealer, at=at, shoe=shoe)


def fill(first_day):
    random, pool = Random(), cycle(dealt(20_000))
    dealers = [User.objects.create_user(f"dealer-{n}", is_dealer=True) for n in range(DEALERS)]
    for number in tqdm(range(1, TABLES + 1), "Storing", unit=" tables", leave=False):
        table, boss = add_table(f"BJ-{number:02}"), User.objects.get(username="pitboss")
        for day in range(DAYS):
            opens = casino_calendar().start_of(first_day + timedelta(days=day))
            closes = opens + timedelta(minutes=ROUNDS_A_DAY + 2)
            opened = days.open_table(Act(table, boss, at=opens), {2500: 1400}).state.position
            record_rounds(
                table, "system:benchmark", a_day(table, day, opens, pool, dealers, random), closes
            )
            void_round(Act(table, boss, at=closes), opened + 9, "Misdeal")
            days.close_table(Act(table, boss, at=closes), {2500: 1400})
            days.count_drop(Act(table, boss, at=closes), opened, 1_000_000)
    for finding in RoundFinding.objects.filter(code="mispay", blamed=True)[:300]:
        review(boss, finding, "confirmed", "Seen on video")


def pages(first_day):
    row = Round.objects.filter(table="BJ-01", name="2-700").get()
    player = SeatResult.objects.exclude(player=None).values_list("player", flat=True)[0]
    week = f"first={first_day}&last={first_day + timedelta(days=DAYS - 1)}"
    a_day_long = f"since={first_day}T06:00&before={first_day + timedelta(days=1)}T06:00"
    searches = [
        "",
        f"table=1&day={first_day}&about=21:40&seat=3",
        f"day={first_day}",
        "dealer=dealer-7",
        f"player={player}",
        f"shoe={row.shoe}",
        "seat=7",
        "amount=25",
        "amount=123.45",
        "amount=123.45&table=1",
        "amount=25&finding=illegal_split",
        "finding=mispay&dealer=dealer-7",
        "name=2-700",
        f"older_than={row.stream_id}-{row.position}",
    ]
    reports = ["?by=table", "?by=dealer", "?by=day", "players/?", "corrections/?", "pairs/?"]
    reports += [f"mispays/?by={by}" for by in ("dealer", "table", "mistake")]
    return {
        **{f"search {query}"[:41]: f"/rounds/?{query}" for query in searches},
        "replay": row.get_absolute_url(),
        "dispute report": f"{row.get_absolute_url()}report/",
        "findings": "/findings/",
        **{f"report {path}": f"/reports/{path}&{week}" for path in reports},
        "exposure of a shoe": f"/reports/exposure/?shoe={row.shoe}",
        "exposure of a table's day": f"/reports/exposure/?table=1&{a_day_long}",
        "floor": "/floor/",
        "seals": "/seals/",
        "retraining": "/retraining/",
        "API search": f"/api/rounds/?player={player}",
        "API replay": f"/api{row.get_absolute_url()}",
        "API findings": "/api/findings/",
    }


def time_commands():
    shared, file = processes.sharing_the_test_database(), settings.DATA_DIR / "export.jsonl"
    one_table = ["--table", "BJ-01"]
    for name, arguments in {
        "export_log, one table": ["export_log", file, *one_table],
        "verify_log of that": ["verify_log", file],
        "export_log": ["export_log", file],
        "verify_log of that ": ["verify_log", file],
        "verify_log of the database": ["verify_log"],
    }.items():
        cost = cost_of([*processes.MANAGE, *arguments], worst_status=0, **shared)
        print(f"{name:<42}{cost.seconds:>7.1f} s {cost.megabytes:>5.0f} MB", flush=True)


def run():
    first_day = casino_calendar().day_of(timezone.now()) - timedelta(days=DAYS)
    fill(first_day)
    print(f"On {connection.display_name}: {Round.objects.count():,} rounds")
    auditor = User.objects.create_user("auditor", is_auditor=True)
    to_time = pages(first_day)
    retraining = {"retraining": to_time.pop("retraining")}
    with processes.site(**processes.sharing_the_test_database()) as site:
        with browser_of(auditor, site) as client:
            client.headers["Authorization"] = f"Bearer {issue_token(auditor)}"
            time_pages(client, to_time, repeats=5)
        with browser_of(User.objects.get(username="pitboss"), site) as client:
            time_pages(client, retraining, repeats=5)
    time_commands()
