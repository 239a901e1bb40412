"""The commands that set-up writes, run by PowerShell."""

import json
import os
import shutil
import subprocess

import pytest
from click.testing import CliRunner

from memvet.cli.app import app

pytestmark = pytest.mark.skipif(not shutil.which("pwsh"), reason="PowerShell (pwsh) is not on the PATH")

HOOKS = {
    "claude-code": (".claude/settings.json", "SessionStart"),
    "codex": (".codex/hooks.json", "SessionStart"),
    "gemini": (".gemini/settings.json", "SessionStart"),
    "cursor": (".cursor/hooks.json", "sessionStart"),
    "qwen": (".qwen/settings.json", "SessionStart"),
    "copilot": (".copilot/hooks/memvet.json", "SessionStart"),
}


@pytest.mark.parametrize("windows", [True, False], ids=["as for Windows", "as for Linux"])
@pytest.mark.parametrize("host", HOOKS)
def test_the_hook_starts_in_powershell(host, windows, tmp_path, monkeypatch):
    bare = {"HOME": str(tmp_path), "PATH": os.environ["PATH"], "POWERSHELL_TELEMETRY_OPTOUT": "1"}
    bare |= {"DOTNET_ROOT": os.environ.get("DOTNET_ROOT", "")}
    home = "Ann's 记忆 $HOME" if windows else "my 记忆"
    monkeypatch.setattr("os.environ", bare | {"MEMVET_HOME": str(tmp_path / home)})
    monkeypatch.setattr("memvet.hosts.wiring.Site.powershell", windows)
    monkeypatch.chdir(tmp_path)
    for command in (["remember", "周五不上线", "--kind", "rule"], ["setup", host, "--yes"]):
        assert CliRunner().invoke(app, command).exit_code == 0
    file, event = HOOKS[host]
    [entry] = json.loads((tmp_path / file).read_text())["hooks"][event]
    [hook] = entry.get("hooks", [entry])

    done = subprocess.run(
        ["pwsh", "-NoProfile", "-NonInteractive", "-Command", hook.get("powershell") or hook["command"]],
        input=json.dumps({"hook_event_name": event, "cwd": str(tmp_path)}),
        env=bare,
        capture_output=True,
        text=True,
    )

    assert done.returncode == 0, done.stderr
    assert "周五不上线" in str(json.loads(done.stdout))
