import json
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

import pytest
from support import day, repository

from memvet import Memory


class Past:
    """Conversations, as Claude Code leaves them on disk."""

    def __init__(self, project):
        self.project, self.numbers = project, count()

    def write(self, name, rows):
        path = Path.home() / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join((row if isinstance(row, str) else json.dumps(row)) + "\n" for row in rows))
        return path

    def conversation(self, *lines, days_ago=3, folder=None):
        id = f"chat-{next(self.numbers)}"
        rows = []
        for second, line in enumerate(lines):
            at = f"{day(-days_ago)}T12:{int(id[5:]) % 60:02}:{second:02}.000Z"
            at = at if days_ago else datetime.now(UTC).isoformat()
            row = self.typed(line) if isinstance(line, str) else line
            rows.append({"cwd": str(folder or self.project), "sessionId": id, "timestamp": at} | row)
        return self.write(f".claude/projects/-atlas/{id}.jsonl", rows)

    @staticmethod
    def typed(content, **marks):
        human = {"origin": {"kind": "human"}, "promptSource": "typed"}
        return {"type": "user", "message": {"role": "user", "content": content}} | (marks or human)

    @staticmethod
    def answer(text):
        return {"type": "assistant", "message": {"content": [{"type": "text", "text": text}]}}


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(folder := repository(tmp_path / "atlas"))
    return folder


@pytest.fixture
def memory(home, clock, project):
    with Memory(home, clock=clock) as handle:
        yield handle


@pytest.fixture
def past(project):
    return Past(project)


@pytest.fixture
def typed(memory):
    """Every message that `learn` takes for the owner's."""

    def typed(**options):
        listed = memory.learn(dry_run=True, all=True, **options).candidates
        return sorted(said.quote for each in listed for said in each.said)

    return typed
