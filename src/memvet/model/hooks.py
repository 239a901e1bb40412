"""A host, what its hook payloads are read into, and what a hook answers.

These are plain classes: a hook runs before every tool call, and `dataclasses` or `typing` would double its time.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from pathlib import Path

    from memvet.model.reports import Finding

START, SUBAGENT, PROMPT, TOOL = "start", "subagent", "prompt", "tool"
# An edit that the host's own deny rules stopped, before the guard could see it.
STOPPED = "stopped"
# A tool has run. For hosts that take context only then.
USED = "used"
# A conversation's `history` when the host has dropped what it opened with.
LOST = "lost"

# The two types of trigger.
COMMAND, PATH = "command", "path"

# No agent may run these. The guard stops them, and so do the deny rules that set-up gives a host.
OWNER_COMMANDS = (
    *("remember", "accept", "reject", "review", "confirm", "undo", "retire", "revoke", "restore", "forget"),
    *("allow", "resume", "rebuild", "connect", "token", "ui", "clerk", "learn"),
    # Whoever runs a hook can put words in the owner's mouth.
    "hook",
)


class Host:
    """What memvet must know of a host to decide what to tell it."""

    name: str
    title: str
    instructions: tuple[str, ...] = ()  # globs, from a project's root, of the files that it loads by itself
    follows_imports = False  # it loads what those files name with `@path`, too
    recalls_per_prompt = True
    file_context = TOOL  # the event at which it takes context about a tool call, if any
    ties_calls = False  # its hooks tie the calls of memvet's tools to their turn
    # The cap on injected text, and what one Chinese character counts for against it.
    cap, wide = 9_500, 1

    def user_instructions(self, home: Path) -> list[Path]:
        """The file that it loads in every project."""
        return []

    def faults(self, home: Path, root: Path) -> list[Finding]:
        """What is broken in the host's own settings."""
        return []

    def size(self, text: str) -> int:
        return len(text) + (self.wide - 1) * (len(text) - len(text.encode("ascii", "ignore")))


class ToolCall:
    id = ""
    script = ""  # what a shell would run
    powershell = False  # and which shell
    edits: Sequence[str] = ()  # the files that it would change
    reads: Sequence[str] = ()
    directory = ""  # where it runs, if not in the conversation's folder
    ours = False  # a call of one of memvet's own tools


class HookEvent:
    conversation = ""
    subagent = ""
    cwd = ""
    turn = ""
    transcript = ""
    prompt = ""  # only what was typed
    continued = False  # a start after a compaction, or of a resumed conversation
    # Changes whenever the host drops earlier context without a new start.
    history = ""
    call = ToolCall()

    def __init__(self, host: Host, type: str, name: str) -> None:
        self.host, self.type = host, type
        self.name = name  # the host's own name for it


class Reply:
    def __init__(self) -> None:
        self.context: list[str] = []  # for the agent, essentials first
        self.notices: list[str] = []  # for the owner
        self.denial: str | None = None
