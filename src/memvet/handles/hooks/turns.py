"""What the hooks saw of the turn in which an agent makes a call."""

from memvet.core.admit.consent import messages_of
from memvet.handle import Handle, store_of
from memvet.model.record import Turn
from memvet.storage.ledger.conversations import Call


def turn_of_call(handle: Handle, id: str) -> Call | None:
    with store_of(handle) as store:
        return store.ledger.conversations.call(id)


def latest_turns(handle: Handle) -> list[Call]:
    """Those of the messages that an untied call answers."""
    with store_of(handle) as store:
        calls = (store.ledger.conversations.call(each.turn or "") for each in messages_of(store, Turn()))
        return list(filter(None, calls))
