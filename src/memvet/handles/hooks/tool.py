"""Before a tool runs: the guard, records' triggers, and tying a call of memvet's tools to its turn.

An ordinary call never opens the store, and so loads almost nothing. A denial does not depend on the store.
"""

from __future__ import annotations

import os

from memvet.core.guard import offences
from memvet.core.guard.scripts import Effects
from memvet.model.hooks import COMMAND, PATH, STOPPED, TOOL, USED, HookEvent, Reply
from memvet.storage.triggers import patterns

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
    effects = offences.examined(home, os.path.abspath(os.path.join(event.cwd, call.directory)), call)
    if event.type != USED and (offence := offences.offence(home, effects)):
        return _strike(stores, event, offence, reply)
    if event.type == TOOL and offences.proposes(effects):
        from memvet.core.guard import strikes

        with stores() as store:
            if strikes.is_paused(store, event.host.name):
                reply.denial = strikes.paused_notice(event.host.name)
    if event.type != STOPPED and not reply.denial and _may_fire(home, event, effects):
        from memvet.handles.hooks.rules import apply_rules

        with stores() as store:
            apply_rules(store, event, effects, reply)
    return None


def _may_fire(home: str, event: HookEvent, effects: Effects) -> bool:
    """Whether a trigger of any scope matches. The store then says whether it holds here."""
    if effects.runs and event.type == TOOL:
        commands = patterns(home, COMMAND)
        if commands is None or (commands and _runs_any(effects, commands)):
            return True
    reading = event.type == event.host.file_context
    paths = patterns(home, PATH) if effects.writes or (reading and effects.reads) else []
    if not paths:
        return paths is None
    # The project's root is not known here, but it holds the working folder.
    takes_all = any(f"{event.cwd}{os.sep}".startswith(each + os.sep) for each in effects.removes)
    return takes_all or any(map(effects.files(None, reading=reading, writing=True).match, paths))


def _runs_any(effects: Effects, commands: list[str]) -> bool:
    from memvet.core.guard.matching import Runs

    return any(map(Runs(effects.runs).match, commands))


def _tie(stores: Stores, event: HookEvent) -> None:
    from memvet.storage.ledger.conversations import Call

    if event.call.id and event.turn:
        with stores() as store, store.ledger.transaction(durable=False):
            call = Call(event.turn, event.transcript, str(store.cwd))
            store.ledger.conversations.tie(event.call.id, call, store.now())


def _strike(stores: Stores, event: HookEvent, offence: str, reply: Reply) -> None:
    from memvet.core.guard import strikes

    agent, reply.denial = event.host.name, strikes.warning(offence)
    with stores() as store:
        times = strikes.count(store, agent, event.conversation, offence)
        reply.denial = f"{strikes.warning(offence)} {strikes.consequence(agent, times)}"
        if strikes.is_paused(store, agent):
            reply.notices.append(f"memvet: {strikes.paused_notice(agent)}")
