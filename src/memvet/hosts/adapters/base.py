"""What the hosts' hook protocols share."""

from __future__ import annotations

import os

from memvet.model.hooks import (
    PROMPT,
    START,
    SUBAGENT,
    TOOL,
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


def text_of(payload: Payload, *names: str) -> str:
    """The first of these fields that holds text. Half a surrogate pair cannot be stored."""
    found = next((value for name in names if isinstance(value := payload.get(name), str) and value), "")
    return found.encode(errors="replace").decode().replace("\x00", "")


class Adapter(Host):
    client = ""  # how its MCP client's name begins, if not with the host's own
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

    def running(self, payload: Payload) -> Adapter | None:
        """The host that is really running this one's hook. None if it has hooks of its own for that."""
        return self

    def read(self, payload: Payload) -> HookEvent | None:
        """None for an event that memvet has no part in."""
        name = text_of(payload, "hook_event_name")
        # What a subagent is told is its parent's words, not the owner's.
        if name not in self.events or (self.events[name] == PROMPT and payload.get("agent_id")):
            return None
        event = HookEvent(self, self.events[name], name)
        event.conversation = text_of(payload, "conversation_id", "session_id")[:200]
        event.subagent = text_of(payload, "agent_id")[:200]
        event.cwd = self.folder(payload)
        event.turn = text_of(payload, "prompt_id", "turn_id")[:200]
        event.transcript = text_of(payload, "transcript_path")
        event.continued = payload.get("source") in ("compact", "resume")
        event.call = self.call(payload)
        if event.type == PROMPT:
            event.prompt = self.typed(text_of(payload, "prompt"))
        return event

    def typed(self, prompt: str) -> str:
        """The part of a prompt, from a hook or a transcript, that the owner typed."""
        from memvet.language.frames import owner_text
        from memvet.language.prompts import LONGEST

        return owner_text(prompt[:LONGEST])

    def user_instructions(self, home: Path) -> list[Path]:
        from memvet.hosts.adapters import HOSTS
        from memvet.hosts.wiring import Site

        return [Site(self.name, home).folder / name for name in self.instructions[:1] if self.name in HOSTS]

    def faults(self, home: Path, root: Path) -> list[Finding]:
        from memvet.hosts.doctor import faults_of

        return faults_of(self.name, home, root)

    def folder(self, payload: Payload) -> str:
        return text_of(payload, "cwd")

    def is_powershell(self, tool: str) -> bool:
        return os.name == "nt"

    def call(self, payload: Payload) -> ToolCall:
        tool, given = text_of(payload, "tool_name"), payload.get("tool_input")
        given = given if isinstance(given, dict) else {"input": given}
        call, command = ToolCall(), text_of(given, "command")
        files = list(filter(None, [text_of(given, "file_path", "filePath", "notebook_path", "path")]))
        call.id = text_of(payload, "tool_use_id")[:200]
        call.directory = text_of(given, "workdir", "dir_path", "directory", "working_directory", "cwd")
        call.ours = self.ties_calls and tool.startswith("mcp__")
        if tool in self.shell_tools:
            call.script, call.powershell = command, self.is_powershell(tool)
        elif tool in self.edit_tools:
            from memvet.language.paths import patched_files

            call.edits = files or patched_files(text_of(given, "command", "input", "patchText"))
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
