import pytest


@pytest.fixture(scope="session")
def stack():
    from tests.server.team import databases

    with databases() as started:
        yield started


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.real)])
def either_store(request, tmp_path_factory):
    """The settings for a store that nothing has opened yet."""
    settings = {"home": tmp_path_factory.mktemp("store")}
    if request.param == "postgres":
        settings["database_url"] = request.getfixturevalue("stack").new_database()
    return settings
