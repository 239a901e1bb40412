"""An agent may not write memory's files or run the owner's commands."""

import os
import re

from memvet.core.guard.scripts import Effects, effects_of
from memvet.model.hooks import OWNER_COMMANDS, ToolCall

# Commands that are the owner's only with one of these words.
_OWNERS_WITH = {
    "config": {"set"},
    "project": {"rename", "link", "trust", "close", "reopen", "off", "on"},
    "sync": {"--accept", "--remote"},
    "recall": {"--everywhere"},
    "export": {"--into"},
    "import": {"--accept"},
    "tidy": {"--apply"},
    "topic": {"add", "open"},
    "new": {"--file"},
    "setup": {"--remove", "--yes", "-y"},
}

_REVIEWERS = r"team/reviewer-tokens|\.memvet/team(?![\w.-])|(?<!')\$\{?(?:env:)?MEMVET_REVIEWER_TOKEN"

WRITE, COMMAND = "direct_write", "owner_command"


def examined(home: str, cwd: str, call: ToolCall) -> Effects:
    """What the call would do."""
    variables = {
        **dict.fromkeys(("HOME", "USERPROFILE"), os.path.expanduser("~")),
        "MEMVET_HOME": home,
        "PWD": cwd,
    }
    effects = effects_of(call.script, cwd, variables, powershell=call.powershell)
    for found, files in ((effects.writes, call.edits), (effects.reads, call.reads)):
        found += (os.path.join(cwd, os.path.expanduser(file)) for file in files)
    if "memvet" in call.script.lower() or "reviewer" in call.script:
        # Even reading a reviewer's token would let an agent decide.
        effects.calls += [["token"]] if re.search(_REVIEWERS, call.script.replace("\\", "/")) else []
    return effects


def offence(home: str, effects: Effects) -> str | None:
    if any(map(_is_the_owners, effects.calls)):
        return COMMAND
    return WRITE if any(_is_memory(home, path) for path in set(effects.writes)) else None


def proposes(effects: Effects) -> bool:
    """In a shell an agent can give any name, so there the hook must hold it to its pause."""
    return any(arguments[:1] == ["propose"] for arguments in effects.calls)


def _is_the_owners(arguments: list[str]) -> bool:
    command, *rest = [word.partition("=")[0] for word in arguments] or [""]
    if {"--help", "-h", "--dry-run"} & set(rest[:3] if command in OWNER_COMMANDS else rest):
        return False
    return command in OWNER_COMMANDS or not _OWNERS_WITH.get(command, set()).isdisjoint(rest)


def _is_memory(home: str, path: str) -> bool:
    real = os.path.normcase(os.path.realpath(path[:4096])) + os.sep
    return real.startswith(os.path.normcase(home) + os.sep) or ".memvet" in real.lower().split(os.sep)
