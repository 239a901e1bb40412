"""The backend of a home that has connected projects."""

from contextlib import suppress
from functools import cache, partial

from memvet.backends.team.client import QUICK
from memvet.backends.team.connections import team_here
from memvet.backends.team.deciding import Deciding
from memvet.backends.team.moving import Moving
from memvet.backends.team.places import is_local, records_from
from memvet.backends.team.reading import Reading
from memvet.backends.team.submitting import Submitting
from memvet.backends.team.writing import Writing
from memvet.frozen import replace
from memvet.model.errors import MemvetError
from memvet.model.record import Record
from memvet.storage.store import Store


class TeamBackend(Reading, Submitting, Writing, Deciding, Moving):
    """Sends what is a team's to its server, and leaves the rest to `Backend`."""

    def __init__(self, store: Store) -> None:
        super().__init__(replace(store, team_record=cache(partial(_team_record, store))))


def _team_record(store: Store, id: str) -> Record | None:
    """A team's record may rest on another, whose files only a client can check."""
    if is_local(store, id) or not (team := team_here(store)):
        return None
    with suppress(MemvetError):
        return records_from(team, "get", QUICK, ids=[id])[0]
    return None
