"""The part of a prompt that the owner typed, for the hosts whose hooks and transcripts are both read."""

import re

from memvet.language.frames import owner_text

# Four times what is captured of a message.
LONGEST = 256 * 1024

_CLAUDE = (
    r"system-reminder|task-notification|teammate-message|persisted-output|[a-z-]+-hook|ide_\w+"
    r"|(?:local-)?command-[a-z]+|bash-(?:input|stdout|stderr)"
)
_CODEX = r"environment_context|user_instructions|user_shell_command|subagent_notification|turn_aborted"
_GEMINI = r"(?:hook|loaded|project|untrusted|session|extension|global)_context"
_SIGNS = frozenset('(){}[]<>=|\\/:;"$#*')


def typed_in_claude(prompt: str) -> str:
    # The owner did put a paste there, so it can be quoted. Inside an element it still asks for nothing.
    return owner_text(re.sub(r"<(/?)pasted_content\b[^<>]{0,200}>", r"<\1pasted>", prompt)[:LONGEST], _CLAUDE)


def typed_in_codex(prompt: str) -> str:
    # An editor puts the open tabs and the selection first, and those may hold the heading too.
    *before, request = re.split(r"## My request(?: for Codex)?:", prompt)
    if prompt.lstrip().startswith(("# Context from my IDE setup:", "# Files mentioned by the user:")):
        return owner_text(request[:LONGEST], _CODEX) if before else ""
    return owner_text((request if before and re.match(r"\s*#", prompt) else prompt)[:LONGEST], _CODEX)


def typed_in_gemini(prompt: str) -> str:
    # The files named with @ come last. One may hold the closing line, so all that follows is left out.
    return owner_text(prompt.partition("--- Content from referenced files ---")[0][:LONGEST], _GEMINI)


def is_prose(line: str) -> bool:
    """Most hosts leave a paste unmarked. Code, logs and tables show in their indents and their many signs."""
    if line.startswith(("    ", "\t", ">")) and not line.lstrip().startswith(("- ", "* ")):
        return False
    # A typed line may name a long path, but is mostly words. A Chinese character is three bytes, and half a word.
    tokens = line.split()
    words = sum(map(_SIGNS.isdisjoint, tokens)) + (len(line.encode(errors="replace")) - len(line)) / 4
    return words >= 0.7 * len(tokens) or sum(map(line.count, _SIGNS)) <= 3
