"""Which of the owner's turns a call belongs to, and whether the host says that a script wrote its prompt."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from memvet import Agent, Memory
from memvet.handles.hooks.turns import latest_turns, turn_of_call
from memvet.model.record import Turn

# How far back in a transcript the turn's prompt is looked for.
_TAIL = 32 * 1024 * 1024


def turn_of(handle: Memory | Agent, meta: Mapping[str, Any]) -> Turn:
    """From an MCP call's metadata. A call that no hook saw stays untied, and answers the project's latest message."""
    codex = meta.get("x-codex-turn-metadata")
    if isinstance(codex, dict) and isinstance(codex.get("turn_id"), str):
        return Turn(codex["turn_id"], scripted=codex.get("turn_trigger") == "exec")
    if call := turn_of_call(handle, str(meta.get("claudecode/toolUseId", ""))):
        return Turn(call.turn, _is_scripted(call.turn, call.transcript))
    return Turn(scripted=any(_is_scripted(call.turn, call.transcript) for call in latest_turns(handle)))


def _is_scripted(turn: str, transcript: str) -> bool:
    """Claude Code says so only in its transcript, and only after the prompt hook has run."""
    for line in _lines(Path(transcript)):
        if b'"promptSource"' in line and turn.encode() in line:
            with suppress(ValueError, AttributeError):
                row = json.loads(line)
                if row.get("promptId") == turn and not row.get("isSidechain"):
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
