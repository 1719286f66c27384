import os
import shutil

import django.conf
import pytest
from django.core.cache import cache
from django.test import Client
from hypothesis import settings

from casino.staff.models import User
from casino.staff.tokens import issue_token
from tables.engine.rules import Rules, parse_rules
from tables.models import Device, HouseRules, Stream, Table
from tables.services import days
from tables.services.acts import Act
from tables.services.house_rules import publish_rules
from tables.services.tables import add_device, save_table
from tables.store.rebuilding import rebuild
from tests.database import lift_guards, read_models

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"CI allows no skipped test: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def _nothing_left_from_earlier_tests():
    cache.clear()
    shutil.rmtree(django.conf.settings.CHECKPOINT_DIR, ignore_errors=True)


@pytest.fixture
def committed(transactional_db):
    """Real commits, for other threads and processes to see."""
    yield
    lift_guards()  # so that the tables can be flushed, which puts the guards back


@pytest.fixture
def staff(db):
    def hire(name, *roles):
        return User.objects.create_user(name, **{f"is_{role}": True for role in roles or [name]})

    return hire


@pytest.fixture
def pit_boss(staff):
    return staff("pit_boss")


@pytest.fixture
def trainee(staff):
    return staff("trainee")


@pytest.fixture
def instructor(staff):
    return staff("instructor")


@pytest.fixture
def add_table(pit_boss):
    def add(name, rules=None):
        house_rules = HouseRules(name=f"Rules for {name}")
        publish_rules(pit_boss, house_rules, rules or Rules(), "Opening rules")
        table = Table(name=name, house_rules=house_rules)
        save_table(pit_boss, table)
        return table

    return add


@pytest.fixture
def table(add_table):
    return add_table("BJ-01")


@pytest.fixture
def dealer(staff):
    return staff("dealer")


@pytest.fixture
def open_table(add_table, pit_boss, dealer):
    """Add a table, and open it for `dealer`."""

    def open_(name="BJ-01", **rules):
        table = add_table(name, parse_rules(rules))
        days.open_table(Act(table, pit_boss), {2500: 1400}, dealer)
        return table

    return open_


@pytest.fixture
def device_at(db):
    def install(table):
        add_device(device := Device(table=table), f"reader-{table}")
        return device.account

    return install


@pytest.fixture
def rebuilds_the_same(db):
    """Afterwards, check the read models that the test left against a rebuild."""
    yield
    live = read_models()
    for stream in Stream.objects.all():
        rebuild(stream, lambda _: None)
    assert read_models() == live


@pytest.fixture
def signed_in(db):
    def sign_in(user):
        client = Client()
        client.force_login(user)
        return client

    return sign_in


@pytest.fixture
def api(db):
    return lambda user: Client(headers={"Authorization": f"Bearer {issue_token(user)}"})
