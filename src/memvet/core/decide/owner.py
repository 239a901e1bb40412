"""What the owner does directly. It is already their decision, so it takes one step."""

import os
from collections.abc import Mapping
from typing import Any

from memvet.core.admit import authority
from memvet.core.admit.submission import Submission
from memvet.core.decide import inbox, lifecycle
from memvet.core.decide.propose import submit
from memvet.core.decide.restore import restore as restore_record
from memvet.core.decide.write import writing
from memvet.core.serve.lookup import find_record
from memvet.model import values
from memvet.model.errors import refuse
from memvet.model.results import Outcome, Receipt
from memvet.storage.store import Store


def cited(source: object, quote: str | None) -> object:
    """A file and a quote, in the form of a record's `source`."""
    if isinstance(source, str | os.PathLike):
        return [{"type": "file", "path": os.fspath(source), "quote": quote}]
    return source or (quote and [{"type": "relayed", "quote": quote}])


def remember(store: Store, given: Mapping[str, Any], replaces: str | None = None) -> Outcome:
    return submit(store, Submission.by_owner(given, replaces))


def end(store: Store, id: str, status: str, reason: str | None = None) -> Receipt:
    reason = checked_reason(reason)
    with writing(store, "revoke" if status == "revoked" else "retire") as write:
        inbox.withdraw_settled(write, lifecycle.end(write, find_record(store, id), status, reason))
    return write.receipt()


def restore(store: Store, id: str) -> Receipt:
    with writing(store, "restore") as write:
        restore_record(write, find_record(store, id))
    return write.receipt()


def checked_reason(reason: str | None) -> str | None:
    reason = values.text("reason", reason or "")
    refuse(authority.secrets(reason))
    return reason or None
