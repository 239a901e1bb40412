"""Which of the owner's turns a tool call belongs to."""

from memvet.hosts.turns import turn_seen
from memvet.mcp.base import Ctx
from memvet.model.record import Turn
from memvet.store import Store


def turn_of(ctx: Ctx, store: Store) -> Turn:
    meta = dict(ctx.request_context.meta or {})
    codex = meta.get("x-codex-turn-metadata")
    if isinstance(codex, dict) and isinstance(codex.get("turn_id"), str):
        return Turn(codex["turn_id"], scripted=codex.get("turn_trigger") == "exec")
    return turn_seen(store, str(meta.get("claudecode/toolUseId", "")))
