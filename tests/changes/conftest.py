import pytest

from tests.changes.office import Office


@pytest.fixture
def office():
    return Office()
