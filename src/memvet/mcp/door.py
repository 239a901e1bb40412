"""Who is calling, and from which project."""

import os
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from memvet.agent import Agent
from memvet.agent import in_turn as tied_to
from memvet.handle import store_of
from memvet.hosts.adapters import HOSTS
from memvet.hosts.turns import turn_of
from memvet.mcp.base import Ctx
from memvet.memory import Memory, seen_from
from memvet.model.errors import MemvetError
from memvet.model.scope import read_name
from memvet.storage.store import Store


class Door:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory

    def memory(self, ctx: Ctx | None = None) -> Memory:
        """The owner's handle, in the host's project. Only what a human answers may decide through it."""
        meta = _meta(ctx).get("x-codex-turn-metadata")
        workspaces = list(meta.get("workspaces") or ()) if isinstance(meta, dict) else []
        folder = workspaces[0] if len(workspaces) == 1 else os.environ.get("CLAUDE_PROJECT_DIR")
        known = isinstance(folder, str) and Path(folder).is_dir()
        return seen_from(self._memory, Path(str(folder))) if known else self._memory

    def store(self, ctx: Ctx | None = None) -> AbstractContextManager[Store]:
        return store_of(self.memory(ctx))

    def agent(self, ctx: Ctx, *, in_turn: bool = False) -> Agent:
        """`in_turn` ties its proposals to what the owner said in this turn."""
        agent = self.memory(ctx).agent(agent_name(ctx))
        if not in_turn:
            return agent
        return tied_to(agent, turn_of(agent, _meta(ctx)))


def _meta(ctx: Ctx | None) -> dict[str, Any]:
    return dict(ctx.request_context.meta or {}) if ctx else {}


def agent_name(ctx: Ctx) -> str:
    """An agent is named after its host, as the hooks name it."""
    client = ctx.session.client_params
    name = client.client_info.name if client else "agent"
    try:
        return next((host for host in HOSTS if name.lower().startswith(host)), None) or read_name(name)
    except MemvetError:
        return "agent"
