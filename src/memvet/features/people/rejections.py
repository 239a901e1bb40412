"""What the owner turns down about a person leaves only a keyed digest."""

import hmac
import os
from collections.abc import Iterable

from memvet.core.decide.write import Write
from memvet.frozen import frozen, replace
from memvet.language.fold import fold
from memvet.language.messages import tr
from memvet.language.names import name_key, short_name
from memvet.model.cards import Change, Payload
from memvet.model.errors import Problem
from memvet.model.kinds.person import About
from memvet.model.record import Record
from memvet.storage.atomic import write_file
from memvet.storage.store import Store

# Kept apart from the ledger, so that a copy of the ledger is not enough to test a guess.
KEY = "digest.key"


@frozen
class Rejected(Payload):
    """Keyed digests: all that is kept of an item."""

    item: str = ""
    name: str = ""
    short_name: str = ""
    messages: str = ""  # one for each that it cited


def reduced(write: Write, change: Change) -> Change:
    store = write.store
    if not (store.home / KEY).exists():
        write_file(store.home / KEY, os.urandom(32).hex())
    # Undo keeps the first thing that a write touches, which must not be the words.
    blank = emptied(change, "withdrawn")
    write.put_change(blank, blank)
    cited = [each.message_id for each in change.source if each.message_id]
    store.ledger.people.release(cited)
    if (notice := _only_a_digest()) not in write.warnings:
        write.warnings.append(notice)
    name = change.draft.subject or ""
    digests = Rejected(
        item=item_digest(store, change),
        name=name_digest(store, name),
        short_name=name_digest(store, short_name(name) or name),
        messages=" ".join(_keyed(store, id) for id in cited),
    )
    return replace(blank, state="rejected", origin=digests.stored())


def emptied(change: Change, state: str) -> Change:
    draft = Record(text="", kind=change.kind, scope=change.scope)
    return Change(id=change.id, proposal_id=change.proposal_id, draft=draft, state=state)


def name_digest(store: Store, name: str) -> str:
    return _keyed(store, name_key(name))


def item_digest(store: Store, change: Change) -> str:
    draft = change.draft
    when = About.of(draft).occurred_at or ""
    return _keyed(store, change.action, name_key(draft.subject or ""), fold(draft.text).rstrip(".。"), when)


def rejected(store: Store) -> list[Rejected]:
    return [Rejected.of(change) for change in store.ledger.people.changes("rejected")]


def once_cited(store: Store, changes: Iterable[Change], message_ids: Iterable[str]) -> set[str]:
    """The messages that rejected items rested on, so that `forget` can still find them."""
    digests = {digest for change in changes for digest in Rejected.of(change).messages.split()}
    return {id for id in message_ids if _keyed(store, id) in digests} if digests else set()


def _keyed(store: Store, *parts: str) -> str:
    path = store.home / KEY
    key = path.read_bytes() if path.exists() else b""
    return hmac.new(key, "\x1f".join(parts).encode(), "sha256").hexdigest()[:32]


def _only_a_digest() -> Problem:
    message = tr(
        "What you rejected about a person is not kept. Undo lets it be proposed again, but cannot bring it back.",
        "被拒绝的人物条目不会保留。撤回只会允许再次提议，不能恢复其内容。",
    )
    return Problem("not_kept", message)
