"""Who is calling, and from which project."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.request import url2pathname
from warnings import catch_warnings

import anyio
from mcp import MCPError

from memvet.agent import Agent
from memvet.agent import in_turn as tied_to
from memvet.handles.hooks.machine import is_in_a_project
from memvet.handles.hooks.turns import worktree_of_call
from memvet.hosts.adapters import host_of_client
from memvet.hosts.turns import turn_of
from memvet.mcp.base import Ctx
from memvet.memory import Memory, seen_from
from memvet.model.errors import MemvetError
from memvet.model.scope import read_name

_ROOTS_PATIENCE = 2


class Door:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        # Some hosts start the server in the home folder, and say in other ways where they work.
        self._asks_for_roots = not is_in_a_project()
        listed = os.environ.get("WORKSPACE_FOLDER_PATHS", "") if self._asks_for_roots else ""
        self._workspace = listed if Path(listed).is_dir() else listed.partition(",")[0]

    async def find_workspace(self, ctx: Ctx) -> None:
        client = ctx.session.client_params
        if self._asks_for_roots and client and client.capabilities.roots is not None:
            self._asks_for_roots = False
            # Roots are deprecated, and the newest revision has no way to ask for them.
            with suppress(MCPError), anyio.move_on_after(_ROOTS_PATIENCE), catch_warnings(action="ignore"):
                for root in (await ctx.session.list_roots()).roots[:1]:
                    self._workspace = url2pathname(root.uri.path or "")
                self._asks_for_roots = True

    def memory(self, ctx: Ctx | None = None) -> Memory:
        """The owner's handle, in the host's project. Only what a human answers may decide through it."""
        meta = _meta(ctx).get("x-codex-turn-metadata")
        workspaces = list(meta.get("workspaces") or ()) if isinstance(meta, dict) else []
        folder = (
            workspaces[0] if len(workspaces) == 1 else os.environ.get("CLAUDE_PROJECT_DIR") or self._workspace
        )
        known = isinstance(folder, str) and folder and Path(folder).is_dir()
        memory = seen_from(self._memory, Path(folder)) if known else self._memory
        # CLAUDE_PROJECT_DIR is fixed at launch, and Claude Code may have entered a worktree since.
        call = _meta(ctx).get("claudecode/toolUseId")
        worktree = worktree_of_call(memory, str(call)) if call else None
        return seen_from(memory, worktree) if worktree else memory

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
        return host_of_client(name) or read_name(name)
    except MemvetError:
        return "agent"
