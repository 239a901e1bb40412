"""Who is calling, and from which project."""

import os
from pathlib import Path

from memvet.agent import Agent
from memvet.mcp.base import Ctx
from memvet.mcp.turns import turn_of
from memvet.memory import Memory
from memvet.model.errors import MemvetError
from memvet.model.scope import read_name

# An agent is named after its host, as the hooks name it.
_HOSTS = ("claude-code", "codex", "gemini", "cursor")


class Door:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory

    def memory(self, ctx: Ctx | None = None) -> Memory:
        """The owner's handle, in the host's project. Only what a human answers may decide through it."""
        meta = dict((ctx.request_context.meta if ctx else None) or {}).get("x-codex-turn-metadata")
        workspaces = list(meta.get("workspaces") or ()) if isinstance(meta, dict) else []
        folder = workspaces[0] if len(workspaces) == 1 else os.environ.get("CLAUDE_PROJECT_DIR")
        return (
            self._memory._at(Path(folder))
            if isinstance(folder, str) and Path(folder).is_dir()
            else self._memory
        )

    def agent(self, ctx: Ctx, *, in_turn: bool = False) -> Agent:
        """`in_turn` ties its proposals to what the owner said in this turn."""
        memory, turn = self.memory(ctx), None
        if in_turn:
            with memory._store() as store:
                turn = turn_of(ctx, store)
        return memory.agent(agent_name(ctx), turn=turn)


def agent_name(ctx: Ctx) -> str:
    client = ctx.session.client_params
    name = client.client_info.name if client else "agent"
    try:
        return next((host for host in _HOSTS if name.lower().startswith(host)), None) or read_name(name)
    except MemvetError:
        return "agent"
