"""Before a tool runs: the guard, and tying a call of memvet's tools to its turn."""

import os
from contextlib import AbstractContextManager
from pathlib import Path

from memvet.core import guard
from memvet.hosts.events import HookEvent, Reply
from memvet.storage.ledger.conversations import Call
from memvet.storage.store import Store


def on_tool(home: Path, opening: AbstractContextManager[Store], event: HookEvent, reply: Reply) -> None:
    """An ordinary call never opens the store, and a denial does not depend on it."""
    call = event.call
    if call.ours and call.id and event.turn:
        with opening as store, store.ledger.transaction(durable=False):
            store.ledger.conversations.tie(call.id, Call(event.turn, event.transcript), store.now())
        return
    cwd = os.path.abspath(Path(event.cwd, call.directory))  # noqa: PTH100
    effects = guard.examined(home, cwd, call.script, call.files)
    if offence := guard.offence(home, effects):
        reply.denial = guard.warning(offence)
        with opening as store:
            times = guard.count(store, event.host, event.conversation, offence)
            reply.denial = f"{guard.warning(offence)} {guard.consequence(event.host, times)}"
            if guard.is_paused(store, event.host):
                reply.notices.append(f"memvet: {guard.paused_notice(event.host)}")
    elif guard.proposes(effects):
        with opening as store:
            reply.denial = guard.paused_notice(event.host) if guard.is_paused(store, event.host) else None
