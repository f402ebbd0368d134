import pytest

from tests.server.team import Team, databases


@pytest.fixture(scope="session")
def stack():
    with databases() as started:
        yield started


@pytest.fixture(scope="session")
def team(stack):
    """Shared by the tests that break nothing."""
    limits = {"PLANACT_MAX_USER_RUNS": "4", "PLANACT_MAX_REQUEST_BYTES": "50000"}
    with Team(stack, DATABASE_URL="sqlite:///shop", **limits) as started:
        yield started
