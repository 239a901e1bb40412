"""Gemini CLI: a folder for each project, with its conversations and a log of what was typed at the terminal."""

import json
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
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


def find(is_ours: IsOurs) -> Iterator[Transcript]:
    home = home_of("GEMINI_CLI_HOME") / ".gemini"
    with suppress(OSError, *MISSHAPEN):
        for folder, name in _whole(home / "projects.json")["projects"].items():
            if is_ours(folder):
                kept, met = home / "tmp" / name, set[str]()
                yield from listed(
                    kept.glob("chats/session-*.json*"), partial(_conversation, _logged(kept), met)
                )
                yield from listed([kept / "logs.json"], partial(_log, met))


def _whole(path: Path) -> Any:
    if not path.is_file() or path.stat().st_size > 4 * LONGEST:
        raise OSError(path)
    return json.loads(path.read_bytes())


def _logged(folder: Path) -> set[str]:
    """A conversation bears no mark of having been scripted. It is only missing from this log."""
    with suppress(OSError, *MISSHAPEN):
        return {typed_in_gemini(words_in(entry.get("message", ""))) for entry in _whole(folder / "logs.json")}
    return set()


def _log(met: set[str], path: Path, reading: Reading) -> Iterator[Typed]:
    """For the conversations whose files are gone."""

    def take(entry: Row) -> Iterator[Typed]:
        text = typed_in_gemini(words_in(entry["message"]))
        reading.conversations.add(str(entry["sessionId"]))
        if text not in met and not is_a_command(text):
            yield Typed(text, when(entry["timestamp"]), str(entry["sessionId"]))

    return reading.typed(_rows_of_json(path, reading), take)


def _conversation(logged: set[str], met: set[str], path: Path, reading: Reading) -> Iterator[Typed]:
    conversation, answered, is_main = path.stem, "", True
    seen: set[object] = set()

    def take(row: Row) -> Iterator[Typed]:
        nonlocal conversation, answered, is_main
        if "sessionId" in row:
            conversation, is_main = str(row["sessionId"]), row.get("kind", "main") == "main"
            reading.conversations.add(conversation)
        # An edit writes messages again. One that it takes back was typed all the same.
        for message in row.get("$set", row).get("messages", [row]):
            if message.get("type") == "gemini":
                answered = words_in(message.get("content") or "") or answered
            elif message.get("type") == "user" and is_main and message["id"] not in seen:
                seen.add(message["id"])
                text = typed_in_gemini(words_in(message.get("displayContent") or message["content"]))
                if text in logged:
                    met.add(text)
                    yield Typed(text, when(message["timestamp"]), conversation, answered)

    return reading.typed(
        reading.rows(path) if path.suffix == ".jsonl" else _rows_of_json(path, reading), take
    )


def _rows_of_json(path: Path, reading: Reading) -> Iterator[Row]:
    """The log is one list, and an older conversation one object."""
    try:
        whole = _whole(path)
        yield from whole if isinstance(whole, list) else [whole]
    except MISSHAPEN:
        reading.unread.append(str(path))
