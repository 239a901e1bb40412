import io
import json
import sys
from contextlib import redirect_stdout

import pytest
from support import mcp_session

from memvet import Memory
from memvet.hosts import hook
from memvet.mcp.server import build


class Chat:
    """The owner speaks, and an agent answers through a real MCP client."""

    def __init__(self, memory, session):
        self.memory, self.session, self.last = memory, session, None

    def say(self, text, thread="chat-1"):
        self.last = self.memory.observe(text, thread=thread)
        return self.last.id

    def call(self, tool, **arguments):
        result = self.session.call(tool, **arguments)
        answer = result.structured_content
        assert result.is_error == (answer.get("status") == "refused")
        return answer | {"codes": [problem["code"] for problem in answer.get("problems", ())]}

    def item(self, text, type="fact", *, quote=None, basis=None, supports=None, **fields):
        cited = {"type": "message", "quote": quote or self.last.text, "basis": basis, "supports": supports}
        return {"type": type, "text": text, "source": [cited]} | fields

    def propose(self, name, *items, **fields):
        return self.call(
            "propose_person", **{"name": name, "continuity": "future_use", "items": items} | fields
        )

    def tell(self, name, said, type="fact", text=None, **fields):
        """The owner says it, the agent proposes it, and the owner accepts. Returns the record."""
        self.say(said)
        answer = self.propose(name, self.item(text or said, type), **fields)
        assert answer["status"] == "pending", answer
        return self.memory.show(self.memory.accept(answer["proposal_id"]).records[0])

    def defer(self, subject, message_id=None, type="message", request_id="r1"):
        source = [{"type": type, "message_id": message_id or self.last.id}]
        return self.call("defer_person", subject=subject, source=source, request_id=request_id)

    def recall(self, query, **options):
        return [hit["text"] for hit in self.call("recall", query=query, **options)["hits"]]


@pytest.fixture
def chat(memory):
    with mcp_session(server=build(memory)) as session:
        yield Chat(memory, session)


@pytest.fixture
def hooked(home, tmp_path, monkeypatch):
    """A chat outside any project, whose `hook` gives what a host's hook prints."""

    def send(event, conversation="chat-1", **fields):
        payload = {
            "session_id": conversation,
            "cwd": str(tmp_path / "cwd"),
            "hook_event_name": event,
        } | fields
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(json.dumps(payload).encode())))
        with redirect_stdout(io.StringIO()) as printed:
            assert hook.main("claude-code") == 0
        return (
            json.loads(printed.getvalue() or "{}").get("hookSpecificOutput", {}).get("additionalContext", "")
        )

    with Memory(home) as memory, mcp_session(server=build(memory)) as session:
        chat = Chat(memory, session)
        chat.prompt = lambda text, conversation="chat-1": send("UserPromptSubmit", conversation, prompt=text)
        chat.start = lambda conversation: send("SessionStart", conversation, source="startup")
        yield chat
