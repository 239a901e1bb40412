"""A member's copy of the team's triggers and their records, so that they fire while the server is down."""

from memvet.backends.team.client import QUICK, UNAVAILABLE, ask
from memvet.backends.team.connections import Team
from memvet.backends.team.wire import load_all
from memvet.core.guard.rules import team_scope
from memvet.model.errors import MemvetError
from memvet.model.record import Record
from memvet.storage.cache import Cache
from memvet.storage.ledger.triggers import Trigger
from memvet.storage.store import Store


def fetch(store: Store, team: Team) -> None:
    try:
        listed = sorted(ask(team, "triggers", QUICK)["triggers"])
    except MemvetError as error:
        return None if error.code == UNAVAILABLE else keep(store, team, [])
    return keep(store, team, listed)


def keep(store: Store, team: Team, listed: list[list[str]]) -> None:
    """With none, nothing of the team's is left here, as when a member leaves or a token is revoked."""
    ledger, scope, cache = store.ledger, team_scope(store), _cache(store, team)
    if (triggers := {Trigger(*each) for each in listed}) != set(ledger.triggers.of([scope])):
        with ledger.transaction(durable=False):
            ledger.triggers.keep(scope, triggers)
    # The day too, since a record can be given an end while its triggers stay.
    state = [store.today().iso, listed] if listed else None
    if cache.answers.get("state") != state:
        cache.answers = {"state": state, **ask(team, "triggered", QUICK)} if listed else {}
        cache.save()


def kept(store: Store, team: Team) -> list[Record]:
    return load_all(Record, _cache(store, team).answers.get("records", ()))


def _cache(store: Store, team: Team) -> Cache:
    return Cache(store.home, store.home / team.scope)
