"""What the hooks saw of the turn in which an agent makes a call."""

from pathlib import Path

from memvet.core.admit.consent import messages_of
from memvet.handle import Handle, store_of
from memvet.model.record import Turn
from memvet.storage.identity import locate
from memvet.storage.ledger.conversations import Call
from memvet.storage.projects import known_at


def turn_of_call(handle: Handle, id: str) -> Call | None:
    with store_of(handle) as store:
        return store.ledger.conversations.call(id)


def worktree_of_call(handle: Handle, id: str) -> Path | None:
    """Where the conversation was, if that is another worktree of the handle's project."""
    with store_of(handle) as store:
        call = store.ledger.conversations.call(id)
        place = locate(Path(call.folder)) if call and call.folder else None
        moved = (
            place
            and place.root != store.root
            and store.project
            and known_at(store.ledger, place) == store.project
        )
        return place.root if place and moved else None


def latest_turns(handle: Handle) -> list[Call]:
    """Those of the messages that an untied call answers."""
    with store_of(handle) as store:
        calls = (store.ledger.conversations.call(each.turn or "") for each in messages_of(store, Turn()))
        return list(filter(None, calls))
