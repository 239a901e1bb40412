"""Before a tool runs: the guard, and tying a call of memvet's tools to its turn.

An ordinary call never opens the store, and so loads almost nothing. A denial does not depend on the store.
"""

from __future__ import annotations

import os

from memvet.core.guard import offences
from memvet.model.hooks import USED, HookEvent, Reply

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from contextlib import AbstractContextManager

    from memvet.storage.store import Store

    Stores = Callable[[], AbstractContextManager[Store]]


def on_tool(home: str, stores: Stores, event: HookEvent, reply: Reply) -> None:
    call = event.call
    if call.ours:
        return _tie(stores, event)
    if event.type == USED:
        return None
    effects = offences.examined(home, os.path.abspath(os.path.join(event.cwd, call.directory)), call)
    if offence := offences.offence(home, effects):
        return _strike(stores, event, offence, reply)
    if offences.proposes(effects):
        from memvet.core.guard import strikes

        with stores() as store:
            if strikes.is_paused(store, event.host.name):
                reply.denial = strikes.paused_notice(event.host.name)
    return None


def _tie(stores: Stores, event: HookEvent) -> None:
    from memvet.storage.ledger.conversations import Call

    if event.call.id and event.turn:
        with stores() as store, store.ledger.transaction(durable=False):
            store.ledger.conversations.tie(event.call.id, Call(event.turn, event.transcript), store.now())


def _strike(stores: Stores, event: HookEvent, offence: str, reply: Reply) -> None:
    from memvet.core.guard import strikes

    agent, reply.denial = event.host.name, strikes.warning(offence)
    with stores() as store:
        times = strikes.count(store, agent, event.conversation, offence)
        reply.denial = f"{strikes.warning(offence)} {strikes.consequence(agent, times)}"
        if strikes.is_paused(store, agent):
            reply.notices.append(f"memvet: {strikes.paused_notice(agent)}")
