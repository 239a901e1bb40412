import io
import json
import subprocess
import sys
from contextlib import redirect_stdout
from itertools import count

import pytest

from memvet import Memory
from memvet.hosts import hook

NAMES = {
    "claude-code": ("SessionStart", "UserPromptSubmit", "PreToolUse", "Bash", "Write"),
    "codex": ("SessionStart", "UserPromptSubmit", "PreToolUse", "Bash", "apply_patch"),
    "gemini": ("SessionStart", "BeforeAgent", "BeforeTool", "run_shell_command", "write_file"),
    "cursor": ("sessionStart", "beforeSubmitPrompt", "preToolUse", "Shell", "Write"),
}


@pytest.fixture(autouse=True)
def user(isolated, tmp_path, monkeypatch):
    """The store in its usual place, and a repository as the working directory."""
    user, project = tmp_path / "user", tmp_path / "atlas"
    subprocess.run(["git", "init", "-q", project], check=True)
    monkeypatch.delenv("MEMVET_HOME")
    monkeypatch.chdir(project)
    return user


@pytest.fixture
def project(tmp_path):
    return tmp_path / "atlas"


@pytest.fixture
def memory(user):
    with Memory() as memory:
        yield memory


class Chat:
    """One conversation, as a host tells its hooks about it."""

    ids = count()

    def __init__(self, host, project, monkeypatch):
        self.host, self.project, self.monkeypatch = host, project, monkeypatch
        self.id, self.turn = f"chat-{next(self.ids)}", None
        self.starting, self.prompting, self.using, self.shell_tool, self.edit_tool = NAMES[host]

    def payload(self, event, **fields):
        common = {"session_id": self.id, "cwd": str(self.project), "hook_event_name": event}
        if self.host == "cursor":
            common |= {"cwd": "", "workspace_roots": [str(self.project)], "cursor_version": "3.0"}
        if self.turn and self.host in ("claude-code", "codex"):
            common["turn_id" if self.host == "codex" else "prompt_id"] = self.turn
        return common | fields

    def send(self, event, **fields):
        data = json.dumps(self.payload(event, **fields)).encode()
        self.monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        with redirect_stdout(io.StringIO()) as printed:
            assert hook.main(self.host) == 0
        self.output = json.loads(printed.getvalue() or "{}")
        specific = self.output.get("hookSpecificOutput", {})
        return specific.get("additionalContext") or self.output.get("additional_context", "")

    def start(self, source="startup"):
        return self.send(self.starting, source=source)

    def say(self, prompt):
        self.turn = f"turn-{next(self.ids)}"
        return self.send(self.prompting, prompt=prompt)

    def use(self, tool, id="call-1", **given):
        """Why the call was denied, or None."""
        self.send(self.using, tool_name=tool, tool_input=given, tool_use_id=id)
        specific = self.output.get("hookSpecificOutput", {})
        if "deny" in (specific.get("permissionDecision"), *map(self.output.get, ("decision", "permission"))):
            return (
                specific.get("permissionDecisionReason")
                or self.output.get("reason")
                or self.output["agent_message"]
            )
        return None

    def run(self, script):
        return self.use(self.shell_tool, command=script)

    def write(self, path):
        if self.host == "codex":
            return self.use(
                self.edit_tool, command=f"*** Begin Patch\n*** Add File: {path}\n+x\n*** End Patch"
            )
        return self.use(self.edit_tool, file_path=str(path), content="x")


@pytest.fixture
def chat_in(project, monkeypatch):
    return lambda host="claude-code": Chat(host, project, monkeypatch)


@pytest.fixture
def chat(chat_in):
    return chat_in()


@pytest.fixture(params=list(NAMES))
def host(request):
    return request.param
