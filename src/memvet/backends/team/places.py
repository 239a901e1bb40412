"""Whether a thing is on this machine or with a team."""

import logging
import re
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from memvet.backends.team.client import ask
from memvet.backends.team.connections import Team, teams
from memvet.backends.team.wire import load_all
from memvet.language.messages import tr
from memvet.model.errors import MemvetError
from memvet.model.record import Record
from memvet.model.results import Notice
from memvet.storage.store import Store

T = TypeVar("T")

# The detail on the copy that a record leaves behind.
MOVED = "moved_to"

# For results that have no place for a notice. Unless a program says otherwise, it goes to standard error.
warn = logging.getLogger("memvet").warning


def is_own(record: Record) -> bool:
    return MOVED not in record.details


def is_local(store: Store, id: str) -> bool:
    """What cannot be an id counts as local, so that it is sent nowhere."""
    ledger, prefix = store.ledger, str(id).strip().lower()
    if not re.fullmatch("[0-9a-f]{1,12}", prefix):
        return True
    if records := ledger.records.starting(prefix):
        return any(map(is_own, filter(None, map(ledger.records.get, records))))
    return bool(ledger.cards.starting(prefix) or ledger.audit.starting(prefix))


def holder(store: Store, id: str | None, *, everywhere: bool = True) -> Team | None:
    """The team that has this record, card or receipt. None leaves it to the core, which may know no such id."""
    failure = None
    for team in [] if not id or is_local(store, id) else teams(store, everywhere=everywhere):
        try:
            if ask(team, "has", id=str(id))["found"]:
                return team
        except MemvetError as error:
            failure = failure or error
    if failure:
        raise failure
    return None


def missing(error: MemvetError) -> Notice:
    message = tr(f"Team memory is missing. {error}", f"缺少团队记忆。{error}")
    return Notice("team", "team_missing", message)


def from_each(asked: Iterable[Team | None], fetch: Callable[[Team], list[T]]) -> Iterator[T]:
    """What each team has. One that cannot be reached is warned of, and does not hold up the rest."""
    for team in filter(None, asked):
        try:
            yield from fetch(team)
        except MemvetError as error:
            warn(missing(error).message)


def records_from(team: Team, operation: str, patience: float, /, **arguments: object) -> list[Record]:
    return load_all(Record, ask(team, operation, patience, **arguments)["records"])
