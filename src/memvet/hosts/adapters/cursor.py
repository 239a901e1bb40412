"""Cursor."""

from __future__ import annotations

import re

from memvet.hosts.adapters.base import Adapter, text_of
from memvet.model.hooks import PROMPT, START, TOOL, HookEvent, Reply

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from memvet.hosts.adapters.base import Payload


class Cursor(Adapter):
    name = "cursor"
    title = "Cursor"
    instructions = ("AGENTS.md", ".cursorrules")
    events = {"sessionStart": START, "beforeSubmitPrompt": PROMPT, "preToolUse": TOOL}
    shell_tools = ("Shell",)
    edit_tools = ("Write", "Edit", "StrReplace", "Delete")
    recalls_per_prompt, file_context = False, ""

    def folder(self, payload: Payload) -> str:
        roots = payload.get("workspace_roots")
        first = roots[0] if isinstance(roots, list) and roots else None
        # On Windows a root looks like /c:/work.
        return re.sub(r"^/(?=[A-Za-z]:)", "", text_of({**payload, "root": first}, "cwd", "root"))

    def write(self, event: HookEvent, reply: Reply) -> dict[str, Any]:
        notice = "\n".join(reply.notices)
        if reply.denial:
            return {
                "permission": "deny",
                "agent_message": reply.denial,
                "user_message": notice or reply.denial,
            }
        if event.type == PROMPT:
            return {"continue": True}
        # Nothing here reaches the owner directly, so the agent is given the notices.
        return {"additional_context": "\n".join([*reply.notices, *reply.context])} if reply.context else {}
