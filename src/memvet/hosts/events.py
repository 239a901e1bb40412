"""What every host's hook payload is read into, and what a hook answers."""

from collections.abc import Sequence
from typing import NamedTuple

START, SUBAGENT, PROMPT, TOOL = "start", "subagent", "prompt", "tool"
# An edit that the host's own deny rules stopped, before the guard could see it.
STOPPED = "stopped"


class ToolCall(NamedTuple):
    id: str = ""
    script: str = ""  # what a shell would run
    files: Sequence[str] = ()  # what an edit would change
    directory: str = ""  # where it runs, if not in the conversation's folder
    ours: bool = False  # a call of one of memvet's own tools


class HookEvent(NamedTuple):
    host: str
    type: str
    name: str  # the host's own name for it
    conversation: str
    cwd: str
    turn: str = ""
    transcript: str = ""
    prompt: str = ""
    continued: bool = False  # a start after a compaction, or of a resumed conversation
    call: ToolCall = ToolCall()


class Reply:
    def __init__(self) -> None:
        self.context: list[str] = []  # for the agent, essentials first
        self.notices: list[str] = []  # for the owner
        self.denial: str | None = None
