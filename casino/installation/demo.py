"""A demo casino: staff, tables, a class, and a few days of simulated play and practice."""

from datetime import timedelta
from functools import partial
from itertools import islice
from random import Random

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.utils import timezone
from msgspec.structs import replace

from casino.files import kept_secret
from casino.staff.models import User
from casino.staff.roles import Role
from tables.engine.presets import PRESETS
from tables.engine.rules import Rules, SideBetTerms
from tables.models import Device, HouseRules, Table
from tables.services.acts import Act
from tables.services.corrections import adjust_payout
from tables.services.house_rules import publish_rules
from tables.services.patterns import dealers_mispays
from tables.services.reviews import review
from tables.services.simulation import simulate_day
from tables.services.tables import add_device, save_table
from tables.simulator.floor import Dealer, simulate_table
from training.drills.skills import SKILLS
from training.models import Assignment, SchoolClass
from training.services.school import set_work
from training.services.simulation import simulate_drill, simulate_pass

SIGN_INS = {
    "pitboss": Role.PIT_BOSS,
    "pitboss-2": Role.PIT_BOSS,
    "dealer": Role.DEALER,
    "instructor": Role.INSTRUCTOR,
    "trainee": Role.TRAINEE,
    "auditor": Role.AUDITOR,
    "admin": Role.ADMINISTRATOR,
}
MISTAKE_RATES = {"dealer": 0.02, "dealer-2": 0.01, "dealer-3": 0.06, "dealer-4": 0.015}
ACCOMPLICES = {"dealer-4": "P1007"}
DAYS, ROUNDS_A_DAY = 3, 160
OPEN_TABLES = ("BJ-01", "BJ-02", "BJ-03", "BJ-04")
PLAYERS = [f"P{number}" for number in range(1001, 1031)]
TRAINEES = ("trainee", *(f"trainee-{number}" for number in range(2, 7)))
SCHOOL_DAYS = 7

_SIDE_BETS = {
    "21+3": SideBetTerms(
        500,
        10_000,
        {
            "flush": 5,
            "straight": 10,
            "three_of_a_kind": 30,
            "straight_flush": 40,
            "suited_trips": 100,
        },
    ),
    "perfect_pairs": SideBetTerms(500, 10_000, {"mixed": 6, "colored": 12, "perfect": 25}),
}
_FLOOR = {
    "BJ-01": ("Main floor", Rules()),
    "BJ-02": ("Strip with side bets", replace(PRESETS["vegas-strip"].rules, side_bets=_SIDE_BETS)),
    "BJ-03": PRESETS["downtown-pitch"],
    "BJ-04": PRESETS["single-deck-6-5"],
    "BJ-05": PRESETS["european"],
    "BJ-06": PRESETS["classic"],
}


def fill_demo() -> None:
    for name, role in SIGN_INS.items():
        User.objects.create_user(name, None, **{role.value: True})
    random = Random(21)
    _fill_floor(random)
    _review_some_findings()
    _fill_school(random)
    _test_the_dealers()


def _fill_floor(random: Random) -> None:
    dealers = [
        Dealer(
            User.objects.get_or_create(username=name, is_dealer=True)[0].log_id,
            rate,
            ACCOMPLICES.get(name),
        )
        for name, rate in MISTAKE_RATES.items()
    ]
    pit_boss = User.objects.get(username="pitboss")
    for name, (title, rules) in _FLOOR.items():
        house_rules = HouseRules(name=title)
        publish_rules(pit_boss, house_rules, rules, reason="Opening rules")
        table = Table(name=name, house_rules=house_rules)
        save_table(pit_boss, table)
        add_device(Device(table=table), f"reader-{name}")
        _fill_days(table, pit_boss, dealers, random)


def _fill_days(table: Table, pit_boss: User, dealers: list[Dealer], random: Random) -> None:
    rules, now = table.house_rules.current().rules, timezone.localtime()
    today = now.replace(microsecond=0) - timedelta(hours=1)
    earlier = [
        today.replace(hour=random.choice((7, 14, 18))) - timedelta(days=days_ago)
        for days_ago in range(DAYS, 0, -1)
    ]
    for opens in [*earlier, today] if table.name in OPEN_TABLES else earlier:
        shift = random.sample(dealers, len(dealers))
        if opens == today:
            shift = [dealers[OPEN_TABLES.index(table.name)]]
        dealt = simulate_table(table.name, rules, shift, random, opens=opens, rated=PLAYERS)
        rounds = [seen for seen, _ in islice(dealt, ROUNDS_A_DAY) if seen.at and seen.at < now]
        simulate_day(table, pit_boss, rounds, random, close=opens != today)


def _review_some_findings() -> None:
    """Of each dealer's first two mispays, one is confirmed and the other put right."""
    auditor, pit_boss = (User.objects.get(username=name) for name in ("auditor", "pitboss"))
    for dealer in User.objects.filter(username__in=MISTAKE_RATES):
        mispays = list(dealers_mispays().filter(dealer=dealer.log_id).order_by("at")[:2])
        for mispay in mispays[:1]:
            review(auditor, mispay, "confirmed", "Seen on video")
        for mispay in mispays[1:]:
            act, error = Act(mispay.stream.table, pit_boss), mispay.cents or 0
            adjust_payout(act, mispay.position, mispay.seat or 0, -error, "Settled with the player")


def _fill_school(random: Random) -> None:
    instructor = User.objects.get(username="instructor")
    table = Table.objects.get(name="BJ-02")
    school_class = SchoolClass.objects.create(name="Blackjack school", instructor=instructor)
    for name in TRAINEES:
        trainee, _ = User.objects.get_or_create(username=name, is_trainee=True)
        school_class.members.add(trainee)
        doubt = {skill: random.choice((0.1, 0.15, 0.25, 0.6)) for skill in SKILLS}
        for day in range(SCHOOL_DAYS):
            simulate_drill(
                trainee,
                table,
                random,
                at=timezone.now() - timedelta(days=SCHOOL_DAYS - day),
                questions=40,
                ability={skill: 1 - doubt[skill] * 0.85**day for skill in SKILLS},
            )
    work = partial(Assignment, school_class=school_class, table=table, questions=10)
    today = timezone.localdate()
    set_work(instructor, work(skill="naturals", due=today + timedelta(days=3)))
    set_work(instructor, work(minutes=10, pass_mark=80, due=today + timedelta(days=7)))


def _test_the_dealers() -> None:
    dealers = User.objects.filter(username__in=MISTAKE_RATES)
    test = Assignment(table=Table.objects.get(name="BJ-01"), minutes=15, pass_mark=90)
    test.due = timezone.localdate() + timedelta(days=7)
    set_work(User.objects.get(username="pitboss"), test, dealers)
    for dealer in dealers.filter(username__in=["dealer-2", "dealer-4"]):
        simulate_pass(dealer, test)


def demo_password() -> str:
    """Give the demo's accounts the password that is kept in the data folder, and return it."""
    password = kept_secret(settings.DATA_DIR / "demo-password", entropy_bytes=9)
    accounts = User.objects.filter(username__in=SIGN_INS)
    hashes = {account.password: account for account in accounts}
    # Setting it again would sign everyone out at each restart.
    if len(hashes) != 1 or not next(iter(hashes.values())).check_password(password):
        accounts.update(password=make_password(password))
    return password
