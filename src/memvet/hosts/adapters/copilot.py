"""Copilot CLI, and Copilot in VS Code, which runs the same hook files."""

from __future__ import annotations

import os

from memvet.hosts.adapters.base import Adapter
from memvet.model.hooks import PROMPT, START, TOOL, HookEvent, Reply

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from memvet.hosts.adapters.base import Payload


class VSCode(Adapter):
    name = "vscode"
    title = "VS Code"
    client = "visual studio code"
    instructions = ("AGENTS.md", ".github/copilot-instructions.md")
    shell_tools = ("run_in_terminal", "runInTerminal")
    edit_tools = ("create_file", "replace_string_in_file", "insert_edit_into_file", "apply_patch")
    read_tools = ("read_file",)


class Copilot(Adapter):
    name = "copilot"
    title = "Copilot CLI"
    client = "github-copilot"
    instructions = ("AGENTS.md", "CLAUDE.md", "GEMINI.md", ".github/copilot-instructions.md")
    events = {"SessionStart": START, "UserPromptSubmit": PROMPT, "PreToolUse": TOOL}
    edit_tools = ("Edit", "Write")
    read_tools = ("Read",)

    def running(self, payload: Payload) -> Adapter | None:
        return VSCode() if "transcript_path" in payload and "COPILOT_CLI" not in os.environ else self

    def is_wired(self, cwd: str) -> bool:
        user = os.environ.get("COPILOT_HOME") or os.path.expanduser("~/.copilot")
        project = os.path.join(os.environ.get("COPILOT_PROJECT_DIR") or cwd, ".github")
        return any(os.path.exists(os.path.join(each, "hooks", "memvet.json")) for each in (user, project))

    def write(self, event: HookEvent, reply: Reply) -> dict[str, Any]:
        if reply.denial:
            # Nothing here reaches the owner directly, but they are shown the reason.
            return {
                "permissionDecision": "deny",
                "permissionDecisionReason": "\n".join([reply.denial, *reply.notices]),
            }
        if event.type == TOOL:
            return super().write(event, reply)
        return {"additionalContext": "\n".join([*reply.notices, *reply.context])} if reply.context else {}
