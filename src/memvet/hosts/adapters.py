"""One small adapter for each host: its payload into a `HookEvent`, and a `Reply` into its output."""

from collections.abc import Mapping
from typing import Any, ClassVar

from memvet.hosts.events import PROMPT, START, STOPPED, SUBAGENT, TOOL, HookEvent, Reply, ToolCall

Payload = Mapping[str, Any]


def _text(payload: Payload, *names: str) -> str:
    """The first of these fields that holds text. Half a surrogate pair cannot be stored."""
    found = next((value for name in names if isinstance(value := payload.get(name), str) and value), "")
    return found.encode(errors="replace").decode().replace("\x00", "")


class Adapter:
    """What the hosts' hook protocols share."""

    name: str
    title: str
    events: ClassVar = {
        "SessionStart": START,
        "SubagentStart": SUBAGENT,
        "UserPromptSubmit": PROMPT,
        "PreToolUse": TOOL,
    }
    shell_tools: tuple[str, ...] = ("Bash",)
    edit_tools: tuple[str, ...]
    our_tools = ""  # a pattern for memvet's tools, where the hook must tie their calls to a turn
    recalls_per_prompt = True
    # The cap on injected text, and what one Chinese character counts for against it.
    cap, wide = 9_500, 1

    def read(self, payload: Payload) -> HookEvent | None:
        """None for an event that memvet has no part in."""
        name = _text(payload, "hook_event_name")
        # What a subagent is told is its parent's words, not the owner's.
        if name not in self.events or (self.events[name] == PROMPT and payload.get("agent_id")):
            return None
        return HookEvent(
            host=self.name,
            type=self.events[name],
            name=name,
            conversation=_text(payload, "conversation_id", "session_id")[:200],
            cwd=self.folder(payload),
            turn=_text(payload, "prompt_id", "turn_id")[:200],
            transcript=_text(payload, "transcript_path"),
            prompt=_text(payload, "prompt"),
            continued=payload.get("source") in ("compact", "resume"),
            call=self._call(payload),
        )

    def folder(self, payload: Payload) -> str:
        return _text(payload, "cwd")

    def patched(self, command: str) -> list[str]:
        return []

    def _call(self, payload: Payload) -> ToolCall:
        tool, given = _text(payload, "tool_name"), payload.get("tool_input")
        given = given if isinstance(given, dict) else {}
        command = _text(given, "command")
        files = [_text(given, "file_path", "notebook_path", "path"), *self.patched(command)]
        return ToolCall(
            id=_text(payload, "tool_use_id")[:200],
            script=command if tool in self.shell_tools else "",
            files=list(filter(None, files)) if tool in self.edit_tools else [],
            directory=_text(given, "workdir", "dir_path", "working_directory", "cwd"),
            ours=bool(self.our_tools) and tool.startswith("mcp__"),
        )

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

    def size(self, text: str) -> int:
        return len(text) + (self.wide - 1) * (len(text) - len(text.encode("ascii", "ignore")))


class ClaudeCode(Adapter):
    name = "claude-code"
    title = "Claude Code"
    events: ClassVar = Adapter.events | {"PostToolBatch": STOPPED}
    edit_tools = ("Edit", "Write", "MultiEdit", "NotebookEdit")
    our_tools = "mcp__(plugin_memvet_)?memvet__.*"

    def read(self, payload: Payload) -> HookEvent | None:
        # Cursor runs Claude Code's hooks as well as its own.
        event = None if "cursor_version" in payload else super().read(payload)
        if not event or event.type != STOPPED:
            return event
        calls = payload.get("tool_calls")
        files = [
            file
            for call in (calls if isinstance(calls, list) else [])
            if isinstance(call, dict) and "denied by your permission" in _text(call, "tool_response")[:200]
            for file in self._call(call).files
        ]
        return event._replace(call=ToolCall(files=files)) if files else None


class Codex(Adapter):
    name = "codex"
    title = "Codex"
    edit_tools = ("apply_patch",)
    # Its cap is about 2,500 tokens.
    cap, wide = 7_500, 3

    def patched(self, command: str) -> list[str]:
        from memvet.core.guard.programs import patched_files

        return patched_files(command)


class Gemini(Adapter):
    name = "gemini"
    title = "Gemini CLI"
    events: ClassVar = {"SessionStart": START, "BeforeAgent": PROMPT, "BeforeTool": TOOL}
    shell_tools = ("run_shell_command",)
    edit_tools = ("replace", "write_file")

    def deny(self, event: HookEvent, reason: str) -> dict[str, Any]:
        return {"decision": "deny", "reason": reason}


class Cursor(Adapter):
    name = "cursor"
    title = "Cursor"
    events: ClassVar = {"sessionStart": START, "beforeSubmitPrompt": PROMPT, "preToolUse": TOOL}
    shell_tools = ("Shell",)
    edit_tools = ("Write", "Edit", "StrReplace", "Delete")
    recalls_per_prompt = False

    def folder(self, payload: Payload) -> str:
        roots = payload.get("workspace_roots")
        first = roots[0] if isinstance(roots, list) and roots else None
        return _text({**payload, "root": first}, "cwd", "root")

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
