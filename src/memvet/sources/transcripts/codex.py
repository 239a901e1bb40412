"""Codex: a file for each conversation, under the day on which it began. An old one may be compressed."""

from collections.abc import Iterator
from pathlib import Path

from memvet.language.prompts import typed_in_codex
from memvet.sources.transcripts.lines import (
    IsOurs,
    Reading,
    Row,
    Transcript,
    Typed,
    home_of,
    listed,
    opening,
    when,
    words_in,
)


def find(is_ours: IsOurs) -> Iterator[Transcript]:
    home = home_of("CODEX_HOME", ".codex")
    paths = (
        path
        for folder in ("sessions", "archived_sessions")
        for pattern in ("*.jsonl", "*.jsonl.zst")
        for path in (home / folder).rglob(pattern)
    )
    for each in listed(paths, _conversation):
        if first := opening(each.path, lambda row: row["payload"]["cwd"]):
            git = first["payload"].get("git")
            remote = git.get("repository_url") if isinstance(git, dict) else None
            if is_ours(first["payload"]["cwd"], str(remote or "")):
                yield each


def _conversation(path: Path, reading: Reading) -> Iterator[Typed]:
    conversation, answered, last = "", "", ""
    is_main = is_typed = True

    def take(row: Row) -> Iterator[Typed]:
        nonlocal conversation, answered, last, is_main, is_typed
        event = row["payload"]
        # A subagent's file repeats its parent's opening after its own.
        if row["type"] == "session_meta" and not conversation:
            conversation = str(event.get("id") or path.stem)
            reading.conversations.add(conversation)
            source = event.get("source", "cli")
            is_main = isinstance(source, str) and event.get("thread_source", "user") == "user"
            is_typed = source not in ("exec", "mcp") and event.get("originator") != "codex_exec"
        elif row["type"] == "response_item" and event.get("role") == "assistant":
            answered, last = words_in(event["content"]) or answered, ""
        elif row["type"] == "event_msg" and event["type"] == "task_started":
            trigger, last = (event.get("turn_attribution") or {}).get("turn_trigger"), ""
            is_typed = trigger == "user" if trigger else is_typed
        # Some versions write a prompt in both forms.
        elif (
            row["type"] == "event_msg" and is_main and is_typed and (text := _prompt(event)) not in ("", last)
        ):
            last = text
            yield Typed(typed_in_codex(text), when(row["timestamp"]), conversation or path.stem, answered)

    return reading.typed(reading.rows(path), take)


def _prompt(event: Row) -> str:
    if event["type"] == "item_completed" and event["item"]["type"] == "UserMessage":
        return words_in(event["item"]["content"])
    return words_in(event["message"]) if event["type"] == "user_message" else ""
