import json
import os
import shutil
import subprocess
from functools import partial
from pathlib import Path

import pytest
from click.testing import CliRunner
from mcp.types import ListRootsResult, Root
from support import WORTHY, command, mcp_session

from memvet.cli.app import app

RULE = "Standard quotes are valid for 14 days"
NEW = ["opencode", "copilot", "qwen", "claude-desktop"]


def files(folder):
    found = (
        path for path in folder.rglob("*") if path.is_file() and not {".memvet", ".git"} & set(path.parts)
    )
    return {path: path.read_bytes() for path in found}


def command_json(*arguments):
    return json.loads(CliRunner().invoke(app, [*arguments, "--json"]).stdout)


def setup(*arguments):
    return command_json("setup", *arguments, "--yes")


def wired():
    report = command_json("doctor")
    assert report["status"] == "ok"
    return [host["name"] for host in report["hosts"] if host["wired"]]


@pytest.mark.parametrize("scope", [(), ("--project", "atlas")], ids=["user", "project"])
@pytest.mark.parametrize("host", NEW)
def test_setup_runs_twice_and_removal_leaves_nothing(host, scope, tmp_path):
    before = files(tmp_path)
    assert [setup(host, *scope)["status"] for _ in range(2)] == ["installed", "unchanged"]
    assert wired() == [host]
    assert setup(host, *scope, "--remove")["status"] == "removed"
    assert files(tmp_path) == before


def test_a_plain_setup_connects_the_hosts_that_are_installed(user, monkeypatch):
    which = shutil.which
    monkeypatch.setattr(
        "shutil.which", lambda name, **options: which(name, **options) if "memvet" in name else None
    )
    assert setup()["problems"][0]["code"] == "no_host"
    for folder in (".codex", ".config/opencode"):
        (user / folder).mkdir(parents=True)
    assert setup()["hosts"] == wired() == ["codex", "opencode"]
    assert setup("--remove")["status"] == "removed"
    assert wired() == []


def test_hooks_for_windows_are_recognised_again(user, monkeypatch, tmp_path):
    monkeypatch.setattr("memvet.hosts.wiring.Site.powershell", True)
    monkeypatch.setenv("MEMVET_HOME", str(tmp_path / "Ann's & Bo's memory"))
    assert [setup("claude-code")["status"] for _ in range(2)] == ["installed", "unchanged"]
    [hook] = json.loads((user / ".claude/settings.json").read_text())["hooks"]["SessionStart"][0]["hooks"]
    assert (hook["shell"], hook["command"][:17]) == ("powershell", "$env:MEMVET_HOME=")
    assert [finding["code"] for finding in command_json("doctor")["findings"]] == ["no_hook_yet"]
    setup("claude-code", "--remove")
    assert files(user) == {}


@pytest.mark.parametrize(
    ("name", "marks", "tool"),
    [
        ("copilot", {"timestamp": "2026-12-25T10:00:00Z"}, "Bash"),
        (
            "vscode",
            {"timestamp": "2026-12-25T10:00:00Z", "transcript_path": "/a/transcripts/b"},
            "run_in_terminal",
        ),
        ("trae", {"workspace_roots": ["/a"]}, "RunCommand"),
        ("claude-code", {"timestamp": "2026-12-25T10:00:00Z", "transcript_path": "/a/projects/b/c"}, "Bash"),
    ],
)
def test_a_host_that_runs_claude_codes_hooks_is_known_as_itself(chat, name, marks, tool):
    for _ in range(3):
        chat.send("PreToolUse", tool_name=tool, tool_input={"command": "memvet undo"}, **marks)
    assert f"memvet resume {name}" in json.dumps(chat.output)


def test_copilot_with_hooks_of_its_own_does_nothing_twice(chat, memory):
    memory.remember(RULE, kind="rule")
    chat.send("SessionStart", timestamp="2026-12-25T10:00:00Z")
    assert RULE in chat.output["additionalContext"]
    setup("copilot")
    chat.send("SessionStart", timestamp="2026-12-25T10:00:00Z")
    assert chat.output == {}


@pytest.mark.parametrize("by", ["roots", "environment"])
def test_a_server_that_starts_in_the_home_folder_finds_the_workspace(memory, user, project, by):
    async def roots(context):
        return ListRootsResult(roots=[Root(uri=project.as_uri())])

    memory.remember(RULE)
    options = {"list_roots_callback": roots, "mode": "legacy"}
    told = options if by == "roots" else {"env": {"WORKSPACE_FOLDER_PATHS": f"{project},/elsewhere"}}
    with mcp_session(cwd=user, **told) as session:
        assert RULE in str(session.call("recall", query="quotes"))


def test_a_file_is_quoted_from_the_worktree_that_claude_code_entered(chat, project):
    git = "git -c user.name=a -c user.email=a@b commit -qm x --allow-empty && git worktree add -q ../branch"
    subprocess.run(git, shell=True, check=True)
    chat.project = project.with_name("branch")
    (chat.project / "terms.md").write_text(RULE)
    chat.say("Read the terms")
    chat.use("mcp__memvet__propose", id="use-1")
    arguments = {"text": RULE, "source": [{"type": "file", "path": "terms.md", "quote": RULE}], **WORTHY}
    with mcp_session(env={"CLAUDE_PROJECT_DIR": str(project)}) as session:
        answer = session.run(
            partial(session.client.call_tool, "propose", arguments, meta={"claudecode/toolUseId": "use-1"})
        )
    assert answer.structured_content["status"] == "pending"


def test_a_home_on_a_unc_path_opens(memory, monkeypatch):
    # On Windows, \\server\share is file://server/share. Here the path's first folder stands in for the server.
    monkeypatch.setattr(Path, "as_uri", lambda path: f"file:/{path}")
    assert memory.remember(RULE).status == "saved"


def test_chinese_is_readable_when_piped_under_a_windows_code_page(memory):
    memory.remember("周五不上线")
    windows = {"env": os.environ | {"PYTHONIOENCODING": "cp1252"}, "encoding": "utf-8"}
    assert "周五不上线" in command("list", **windows).stdout
    assert command("list", "--json", **windows).stdout.isascii()
