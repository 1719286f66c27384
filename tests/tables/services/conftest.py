import pytest


@pytest.fixture(autouse=True)
def _every_test_rebuilds(rebuilds_the_same):
    pass


@pytest.fixture
def supervisor(staff):
    return staff("supervisor", "pit_boss")
