"""Gemini CLI: a folder for each project, with its conversations and a log of what was typed at the terminal."""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any

from memvet.language.prompts import typed_in_gemini
from memvet.sources.transcripts.lines import (
    LONGEST,
    MISSHAPEN,
    IsOurs,
    Reading,
    Row,
    Transcript,
    Typed,
    home_of,
    is_a_command,
    listed,
    when,
    words_in,
)


def find(root: Path, is_ours: IsOurs) -> Iterator[Transcript]:
    home = home_of("GEMINI_CLI_HOME") / ".gemini"
    names = [sha256(os.fsencode(root)).hexdigest()]  # as older versions named it
    with suppress(OSError, *MISSHAPEN):
        names += [
            str(name)
            for folder, name in _whole(home / "projects.json")["projects"].items()
            if is_ours(folder)
        ]
    met = set[str]()
    for kept in (home / "tmp" / name for name in reversed(names)):
        yield from listed(kept.glob("chats/session-*.json*"), partial(_conversation, _logged(kept), met))
        yield from listed([kept / "logs.json"], partial(_log, met))


def _whole(path: Path) -> Any:
    if not path.is_file() or path.stat().st_size > 4 * LONGEST:
        raise OSError(path)
    return json.loads(path.read_bytes())


def _logged(folder: Path) -> set[str] | None:
    """A scripted prompt bears no mark, and is only missing from this log. With no log, nothing tells."""
    with suppress(OSError, *MISSHAPEN):
        return {typed_in_gemini(words_in(entry.get("message", ""))) for entry in _whole(folder / "logs.json")}
    return None


def _log(met: set[str], path: Path, reading: Reading) -> Iterator[Typed]:
    """For the conversations whose files are gone."""

    def take(entry: Row) -> Iterator[Typed]:
        text = typed_in_gemini(words_in(entry["message"]))
        reading.conversations.add(str(entry["sessionId"]))
        if text not in met and not is_a_command(text):
            yield Typed(text, when(entry["timestamp"]), str(entry["sessionId"]))

    return reading.typed(_rows_of_json(path, reading), take)


def _conversation(logged: set[str] | None, met: set[str], path: Path, reading: Reading) -> Iterator[Typed]:
    conversation, answered, is_main = path.stem, "", True
    messages: dict[object, Typed | None] = {}  # by id and in order, the agent's too

    def take(row: Row) -> list[Typed]:
        nonlocal conversation, answered, is_main
        if "sessionId" in row:
            conversation, is_main = str(row["sessionId"]), row.get("kind", "main") == "main"
            reading.conversations.add(conversation)
        # The owner takes back a message and all after it. The other edits are the host's, as when it compresses.
        while "$rewindTo" in row and row["$rewindTo"] in messages:
            messages.popitem()
        for message in row.get("$set", row).get("messages", [row]):
            if message.get("type") == "gemini":
                answered = words_in(message.get("content") or "") or answered
                messages.setdefault(message.get("id"))
            elif message.get("type") == "user" and is_main and message["id"] not in messages:
                text = typed_in_gemini(words_in(message.get("displayContent") or message["content"]))
                typed = Typed(text, when(message["timestamp"]), conversation, answered)
                is_typed = text and not is_a_command(text) and (logged is None or text in logged)
                messages[message["id"]] = typed if is_typed else None
                met.add(text)
        return []

    rows = reading.rows(path) if path.suffix == ".jsonl" else _rows_of_json(path, reading)
    yield from reading.typed(rows, take)
    yield from filter(None, messages.values())


def _rows_of_json(path: Path, reading: Reading) -> Iterator[Row]:
    """The log is one list, and an older conversation one object."""
    try:
        whole = _whole(path)
        yield from whole if isinstance(whole, list) else [whole]
    except MISSHAPEN:
        reading.unread.append(str(path))
