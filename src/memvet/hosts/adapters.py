"""One small adapter for each host: its payload into a `HookEvent`, and a `Reply` into its output.

Every tool call loads this module, so it imports nothing slow: see `model.hooks`.
"""

from __future__ import annotations

import os
import re

from memvet.model.hooks import (
    LOST,
    PROMPT,
    START,
    STOPPED,
    SUBAGENT,
    TOOL,
    USED,
    HookEvent,
    Host,
    Reply,
    ToolCall,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from pathlib import Path
    from typing import Any

    from memvet.model.reports import Finding

    Payload = Mapping[str, Any]


def _text(payload: Payload, *names: str) -> str:
    """The first of these fields that holds text. Half a surrogate pair cannot be stored."""
    found = next((value for name in names if isinstance(value := payload.get(name), str) and value), "")
    return found.encode(errors="replace").decode().replace("\x00", "")


class Adapter(Host):
    """What the hosts' hook protocols share."""

    events: Mapping[str, str] = {
        "SessionStart": START,
        "SubagentStart": SUBAGENT,
        "UserPromptSubmit": PROMPT,
        "PreToolUse": TOOL,
    }
    shell_tools: tuple[str, ...] = ("Bash",)
    edit_tools: tuple[str, ...] = ()
    read_tools: tuple[str, ...] = ()
    our_tools = ""  # a pattern for memvet's tools, where the hook must tie their calls to a turn

    def read(self, payload: Payload) -> HookEvent | None:
        """None for an event that memvet has no part in."""
        name = _text(payload, "hook_event_name")
        # What a subagent is told is its parent's words, not the owner's.
        if name not in self.events or (self.events[name] == PROMPT and payload.get("agent_id")):
            return None
        event = HookEvent(self, self.events[name], name)
        event.conversation = _text(payload, "conversation_id", "session_id")[:200]
        event.subagent = _text(payload, "agent_id")[:200]
        event.cwd = self.folder(payload)
        event.turn = _text(payload, "prompt_id", "turn_id")[:200]
        event.transcript = _text(payload, "transcript_path")
        event.continued = payload.get("source") in ("compact", "resume")
        event.call = self._call(payload)
        if event.type == PROMPT:
            event.prompt = self.typed(_text(payload, "prompt"))
        return event

    def typed(self, prompt: str) -> str:
        """The part of a prompt, from a hook or a transcript, that the owner typed."""
        from memvet.language.frames import owner_text
        from memvet.language.prompts import LONGEST

        return owner_text(prompt[:LONGEST])

    def user_instructions(self, home: Path) -> list[Path]:
        from memvet.hosts.wiring import Site

        return [Site(self.name, home).folder / name for name in self.instructions[:1]]

    def faults(self, home: Path, root: Path) -> list[Finding]:
        from memvet.hosts.doctor import wiring_of

        return [finding for finding in wiring_of(self.name, home, root) if not finding.warning]

    def folder(self, payload: Payload) -> str:
        return _text(payload, "cwd")

    def is_powershell(self, tool: str) -> bool:
        return os.name == "nt"

    def _call(self, payload: Payload) -> ToolCall:
        tool, given = _text(payload, "tool_name"), payload.get("tool_input")
        given = given if isinstance(given, dict) else {}
        call, command = ToolCall(), _text(given, "command")
        files = list(filter(None, [_text(given, "file_path", "notebook_path", "path")]))
        call.id = _text(payload, "tool_use_id")[:200]
        call.directory = _text(given, "workdir", "dir_path", "working_directory", "cwd")
        call.ours = self.ties_calls and tool.startswith("mcp__")
        if tool in self.shell_tools:
            call.script, call.powershell = command, self.is_powershell(tool)
        elif tool in self.edit_tools:
            from memvet.language.paths import patched_files

            call.edits = files or patched_files(command)
        elif tool in self.read_tools:
            call.reads = files
        return call

    def write(self, event: HookEvent, reply: Reply) -> dict[str, Any]:
        output: dict[str, Any] = {"systemMessage": "\n".join(reply.notices)} if reply.notices else {}
        if reply.denial and event.type == TOOL:
            return output | self.deny(event, reply.denial)
        if context := reply.denial or "\n".join(reply.context):
            output["hookSpecificOutput"] = {"hookEventName": event.name, "additionalContext": context}
        return output

    def deny(self, event: HookEvent, reason: str) -> dict[str, Any]:
        decision = {"permissionDecision": "deny", "permissionDecisionReason": reason}
        return {"hookSpecificOutput": {"hookEventName": event.name, **decision}}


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

    def read(self, payload: Payload) -> HookEvent | None:
        # Cursor runs Claude Code's hooks as well as its own.
        event = None if "cursor_version" in payload else super().read(payload)
        if not event or event.type != STOPPED:
            return event
        calls = payload.get("tool_calls")
        event.call.edits = [
            file
            for call in (calls if isinstance(calls, list) else [])
            if isinstance(call, dict) and "denied by your permission" in _text(call, "tool_response")[:200]
            for file in self._call(call).edits
        ]
        return event if event.call.edits else None

    def typed(self, prompt: str) -> str:
        from memvet.language.prompts import typed_in_claude

        return typed_in_claude(prompt)

    def is_powershell(self, tool: str) -> bool:
        return tool == "PowerShell"


class Codex(Adapter):
    name = "codex"
    title = "Codex"
    instructions = ("AGENTS.md", "AGENTS.override.md")
    edit_tools = ("apply_patch",)
    # Its cap is about 2,500 tokens.
    cap, wide = 7_500, 3

    def typed(self, prompt: str) -> str:
        from memvet.language.prompts import typed_in_codex

        return typed_in_codex(prompt)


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
        # It would turn `Result<T>` into `Result&lt;T&gt;`, and leaves the full-width forms alone.
        reply.context = [
            re.sub(r"</?memvet-\w+>|[<>]", lambda mark: {"<": "＜", ">": "＞"}.get(mark[0], mark[0]), each)
            for each in reply.context
        ]
        return super().write(event, reply)

    def deny(self, event: HookEvent, reason: str) -> dict[str, Any]:
        return {"decision": "deny", "reason": reason}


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
        return re.sub(r"^/(?=[A-Za-z]:)", "", _text({**payload, "root": first}, "cwd", "root"))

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


HOSTS: dict[str, Adapter] = {each.name: each for each in (ClaudeCode(), Codex(), Gemini(), Cursor())}
