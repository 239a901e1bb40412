"""Which of the owner's turns a call belongs to, and whether the host says that a script wrote its prompt."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from memvet.core.admit.writeback import messages_of
from memvet.model.record import Turn
from memvet.storage.ledger.conversations import Call
from memvet.storage.store import Store

# How far back in a transcript the turn's prompt is looked for.
_TAIL = 32 * 1024 * 1024


def turn_of(store: Store, meta: Mapping[str, Any]) -> Turn:
    """From an MCP call's metadata. A call that no hook saw stays untied, and answers the project's latest message."""
    codex = meta.get("x-codex-turn-metadata")
    if isinstance(codex, dict) and isinstance(codex.get("turn_id"), str):
        return Turn(codex["turn_id"], scripted=codex.get("turn_trigger") == "exec")
    conversations = store.ledger.conversations
    if call := conversations.call(str(meta.get("claudecode/toolUseId", ""))):
        return Turn(call.turn, _is_scripted(call))
    latest = (conversations.call(message.turn or "") for message in messages_of(store, Turn()))
    return Turn(scripted=any(map(_is_scripted, filter(None, latest))))


def _is_scripted(call: Call) -> bool:
    """Claude Code says so only in its transcript, and only after the prompt hook has run."""
    for line in _lines(Path(call.transcript)):
        if b'"promptSource"' in line and call.turn.encode() in line:
            with suppress(ValueError, AttributeError):
                row = json.loads(line)
                if row.get("promptId") == call.turn and not row.get("isSidechain"):
                    # An editor sends what was typed through the SDK, and labels it.
                    typed = (row.get("origin") or {}).get("kind") == "human"
                    return row.get("promptSource") in ("sdk", "system") and not typed
    return False


def _lines(transcript: Path) -> list[bytes]:
    with suppress(OSError):
        if transcript.is_file():
            with transcript.open("rb") as file:
                file.seek(max(0, transcript.stat().st_size - _TAIL))
                return file.readlines()
    return []
