"""Claude Code: a file for each conversation, and one list of prompts that outlives them."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from memvet.language.prompts import typed_in_claude
from memvet.sources.transcripts.lines import (
    IsOurs,
    Reading,
    Row,
    Transcript,
    Typed,
    home_of,
    is_a_command,
    listed,
    opening,
    when,
    words_in,
)

_NOT_SAID = ("isSidechain", "isMeta", "isCompactSummary", "toolUseResult")
_PLACEHOLDER = r"\[(?:Request interrupted by user|Pasted text #|Image[ :])[^\]\n]{0,300}\]"


def find(root: Path, is_ours: IsOurs) -> Iterator[Transcript]:
    home = home_of("CLAUDE_CONFIG_DIR", ".claude")
    # Two folders can have one such name, so it counts only where no line names the folder.
    name = re.sub(r"[^A-Za-z0-9]", "-", str(root))
    for each in listed(home.glob("projects/*/*.jsonl"), _conversation):
        first = opening(each.path, lambda row: row["cwd"])
        if is_ours(first["cwd"]) if first else each.path.parent.name == name:
            yield each
    yield from listed([home / "history.jsonl"], partial(_history, is_ours))


def _conversation(path: Path, reading: Reading) -> Iterator[Typed]:
    answered = ""

    def take(row: Row) -> Iterator[Typed]:
        nonlocal answered
        conversation = str(row.get("sessionId") or path.stem)
        reading.conversations.add(conversation)
        if any(map(row.get, _NOT_SAID)):
            return
        if row["type"] == "assistant":
            answered = words_in(row["message"]["content"]) or answered
        elif row["type"] == "user" and _is_human(row, row):
            yield Typed(
                _own(words_in(row["message"]["content"])), when(row["timestamp"]), conversation, answered
            )
        # What is typed while the agent works has no line of the user's.
        elif row["type"] == "attachment" and (queued := row["attachment"]).get("type") == "queued_command":  # noqa: SIM102
            if queued.get("commandMode", "prompt") == "prompt" and _is_human(queued, row):
                yield Typed(_own(words_in(queued["prompt"])), when(row["timestamp"]), conversation, answered)

    return reading.typed(reading.rows(path), take)


def _is_human(prompt: Row, row: Row) -> bool:
    """An editor sends what was typed through the SDK, and labels it. Older versions label nothing."""
    if origin := prompt.get("origin"):
        return bool(origin["kind"] == "human")
    return prompt.get("promptSource", "typed") == "typed" and not row.get("entrypoint", "").startswith("sdk")


def _history(is_ours: IsOurs, path: Path, reading: Reading) -> Iterator[Typed]:
    """For the conversations whose files are gone, as they are after 30 days."""
    read = set(reading.conversations)

    def take(row: Row) -> Iterator[Typed]:
        conversation, text = row.get("sessionId"), words_in(row["display"])
        if conversation and conversation not in read and is_ours(row["project"]):
            reading.conversations.add(str(conversation))
            if not is_a_command(text):
                yield Typed(_own(text), when(row["timestamp"]), str(conversation))

    return reading.typed(reading.rows(path), take)


def _own(prompt: str) -> str:
    return re.sub(_PLACEHOLDER, "", typed_in_claude(prompt)).strip()
