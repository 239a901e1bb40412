import pytest
from teams import Team


@pytest.fixture(scope="session", params=["sqlite", "postgresql"])
def running(request, tmp_path_factory):
    """One server on each database for all tests, each of which has projects of its own on it."""
    folder = tmp_path_factory.mktemp("server")
    on_postgres = request.param == "postgresql"
    with Team(
        request.getfixturevalue("cluster").new_url() if on_postgres else folder / "team.db", folder
    ) as team:
        yield team


@pytest.fixture
def team(running):
    running.begin()
    return running
