"""A record at the moment it matters: given with a file, or as the reason why a call is held or blocked."""

from collections.abc import Sequence
from contextlib import suppress

from memvet.backends import backend_for
from memvet.core.guard import rules
from memvet.core.guard.scripts import Effects
from memvet.language.messages import tr
from memvet.model.errors import MemvetError
from memvet.model.frame import framed, record_line
from memvet.model.hooks import PROMPT, TOOL, HookEvent, Reply
from memvet.model.record import Record
from memvet.model.triggers import BLOCKED, GIVEN, HELD
from memvet.storage.ledger.conversations import Conversation
from memvet.storage.store import Store

_AT_ONCE = 10


def apply_rules(store: Store, event: HookEvent, effects: Effects, reply: Reply) -> list[str]:
    """Returns the ids of the records that the agent is given."""
    role = store.ledger.conversations.get(event.host.name, event.conversation).role
    if not (matches := rules.matched(store, effects, role)):
        return []
    backend, seen = backend_for(store), _conversation(store, event)
    records, notices = backend.records_by_id(list(matches))
    reply.notices += [f"memvet: {notice.message}" for notice in notices if event.type == TOOL]
    firings = rules.fired(store, records, matches, role)

    def of(effect: str, but: tuple[str, ...] = ()) -> list[Record]:
        found = [each.record for each in firings if each.effect == effect and each.record.id not in but]
        return _fitting(event, reply, found)

    if event.type == TOOL and (records := of(BLOCKED)):
        reply.denial = rules.blocking(records)
        reply.notices += map(rules.blocked_notice, records)
    elif event.type == TOOL and (records := of(HELD, seen.held)):
        # First, since a hold that was not noted would never let the command pass.
        _note(store, event, held=records)
        reply.denial = rules.holding(records)
    elif event.type in (PROMPT, event.host.file_context) and (records := of(GIVEN, seen.given)):
        about = tr("These bear on the files at hand:", "以下内容与当前涉及的文件有关：")
        reply.context.append(framed([about, *map(record_line, records)]))
        with suppress(MemvetError):
            _note(store, event, given=records)
    else:
        return []
    with suppress(MemvetError):
        backend.count_firings(records)
    return [record.id for record in records]


def _conversation(store: Store, event: HookEvent) -> Conversation:
    """A subagent has not heard what its parent was told."""
    id = f"{event.conversation}/{event.subagent}" if event.subagent else event.conversation
    return store.ledger.conversations.get(event.host.name, id)


def _fitting(event: HookEvent, reply: Reply, records: list[Record]) -> list[Record]:
    """As many as fit under the host's cap. The rest come with the next call that matches."""
    room, records = event.host.cap - event.host.size("\n".join(reply.context)) - 1_000, records[:_AT_ONCE]
    while records[event.type != PROMPT :] and event.host.size("\n".join(map(record_line, records))) > room:
        records.pop()
    return records


def _note(store: Store, event: HookEvent, held: Sequence[Record] = (), given: Sequence[Record] = ()) -> None:
    with store.ledger.transaction(durable=False):
        seen = _conversation(store, event)
        seen = seen._replace(
            held=(*seen.held, *(each.id for each in held)), given=(*seen.given, *(each.id for each in given))
        )
        store.ledger.conversations.put(seen, store.now())
