"""Gemini CLI, and Qwen Code, which grew out of it."""

from __future__ import annotations

import os
import re

from memvet.hosts.adapters.base import Adapter
from memvet.model.hooks import LOST, PROMPT, START, TOOL, USED, HookEvent, Reply

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from memvet.hosts.adapters.base import Payload


class Gemini(Adapter):
    name = "gemini"
    title = "Gemini CLI"
    instructions = ("GEMINI.md",)
    follows_imports = True
    events = {"SessionStart": START, "BeforeAgent": PROMPT, "BeforeTool": TOOL, "AfterTool": USED}
    shell_tools = ("run_shell_command",)
    edit_tools = ("replace", "write_file")
    read_tools = ("read_file",)
    file_context = USED

    def read(self, payload: Payload) -> HookEvent | None:
        event = super().read(payload)
        if event and event.type in (START, PROMPT):
            # After /clear it runs the start hook, and drops what that says.
            event.history = LOST if payload.get("source") == "clear" else _last_summary(event.transcript)
        return event

    def typed(self, prompt: str) -> str:
        from memvet.language.prompts import typed_in_gemini

        return typed_in_gemini(prompt)

    def write(self, event: HookEvent, reply: Reply) -> dict[str, Any]:
        return super().write(event, _unescapable(reply))

    def deny(self, event: HookEvent, reason: str) -> dict[str, Any]:
        return {"decision": "deny", "reason": reason}


class Qwen(Adapter):
    name = "qwen"
    title = "Qwen Code"
    instructions = ("QWEN.md", "AGENTS.md")
    events = {**Adapter.events, "PostToolUse": USED}
    shell_tools = ("run_shell_command",)
    edit_tools = ("edit", "write_file", "notebook_edit")
    read_tools = ("read_file",)
    file_context = USED

    def read(self, payload: Payload) -> HookEvent | None:
        # `prompt` also holds attached files, and the event also fires for a tool's result.
        event = super().read({**payload, "prompt": payload.get("submitted_prompt")})
        return None if event and event.type == PROMPT and not event.prompt else event

    def write(self, event: HookEvent, reply: Reply) -> dict[str, Any]:
        return super().write(event, _unescapable(reply))


def _unescapable(reply: Reply) -> Reply:
    """These hosts would turn `Result<T>` into `Result&lt;T&gt;`, and leave the full-width forms alone."""
    wide = {"<": "＜", ">": "＞"}
    reply.context = [
        re.sub(r"</?memvet-\w+>|[<>]", lambda mark: wide.get(mark[0], mark[0]), each)
        for each in reply.context
    ]
    return reply


def _last_summary(transcript: str) -> str:
    """A mark of Gemini's latest compression. Its PreCompress hook cannot tell: it fires before every request."""
    import mmap
    import zlib

    try:
        with (
            open(transcript, "rb", opener=_without_waiting) as file,
            mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data,
        ):
            end = data.rfind(b"</state_snapshot>")
            start = data.rfind(b"<state_snapshot>", 0, max(end, 0))
            return str(zlib.crc32(data[start:end])) if start >= 0 else ""
    except (OSError, ValueError):
        return ""


def _without_waiting(path: str, flags: int) -> int:
    return os.open(path, flags | getattr(os, "O_NONBLOCK", 0))
