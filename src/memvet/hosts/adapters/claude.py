"""Claude Code, the hosts that run its hooks, and Claude Desktop."""

from __future__ import annotations

import re

from memvet.hosts.adapters.base import Adapter, text_of
from memvet.hosts.adapters.copilot import Copilot
from memvet.model.hooks import STOPPED, HookEvent

TYPE_CHECKING = False
if TYPE_CHECKING:
    from memvet.hosts.adapters.base import Payload


class ClaudeCode(Adapter):
    name = "claude-code"
    title = "Claude Code"
    instructions = ("CLAUDE.md", "CLAUDE.local.md", ".claude/CLAUDE.md", ".claude/rules/**/*.md")
    follows_imports = True
    events = {**Adapter.events, "PostToolBatch": STOPPED}
    shell_tools = ("Bash", "PowerShell")
    edit_tools = ("Edit", "Write", "MultiEdit", "NotebookEdit")
    read_tools = ("Read",)
    our_tools, ties_calls = "mcp__(plugin_memvet_)?memvet__.*", True

    def running(self, payload: Payload) -> Adapter | None:
        if "cursor_version" in payload:
            return None
        if "workspace_roots" in payload or "llm_tool_name" in payload:
            return Trae()
        # Copilot dates its payloads, and keeps no transcript in Claude Code's `projects` folder.
        transcript = text_of(payload, "transcript_path").replace("\\", "/")
        if "timestamp" in payload and not re.search(r"/projects/[^/]+/[^/]+$", transcript):
            copilot = Copilot()
            return None if copilot.is_wired(self.folder(payload)) else copilot.running(payload)
        return self

    def read(self, payload: Payload) -> HookEvent | None:
        event = super().read(payload)
        if not event or event.type != STOPPED:
            return event
        calls = payload.get("tool_calls")
        event.call.edits = [
            file
            for call in (calls if isinstance(calls, list) else [])
            if isinstance(call, dict) and "denied by your permission" in text_of(call, "tool_response")[:200]
            for file in self.call(call).edits
        ]
        return event if event.call.edits else None

    def typed(self, prompt: str) -> str:
        from memvet.language.prompts import typed_in_claude

        return typed_in_claude(prompt)

    def is_powershell(self, tool: str) -> bool:
        return tool == "PowerShell"


class Trae(Adapter):
    name = "trae"
    title = "Trae"
    instructions = ("AGENTS.md",)
    shell_tools = ("RunCommand",)
    edit_tools = ("Edit", "Write")
    read_tools = ("Read",)


class ClaudeDesktop(Adapter):
    """Its chat has tools and no hooks."""

    name = "claude-desktop"
    title = "Claude Desktop"
    client = "claude-ai"
    events = {}
