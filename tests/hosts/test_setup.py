import json
import re
import subprocess
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from ruamel.yaml import YAML
from support import command_json

from memvet.cli.app import app
from memvet.hosts import jsonc

PLUGIN = Path(__file__).parents[2] / "plugin"
SKILL = PLUGIN / "skills/memvet/SKILL.md"

THEIRS = {
    ".claude/settings.json": """{
    // my own
    "model": "opus", /* 中文 */
    "permissions": {"allow": ["Bash(ls:*)", "mcp__memvet"], "deny": []},
    "hooks": {
        "SessionStart": [
            {"hooks": [{"type": "command", "command": "memvet hook claude-code && date"}]} // keep
        ],
    }
}
""",
    ".claude.json": '{"numStartups":3,"mcpServers":{"other":{"command":"x","env":{"URL":"http://a//b"}}}}',
    ".codex/config.toml": '# mine\nmodel = "o"  # why\n\n[mcp_servers.a]\ncommand = "a"\n\n# about b\n[b]\nx = 1\n',
    ".codex/hooks.json": "{}",
    ".gemini/settings.json": '\ufeff{\r\n\t"theme": "dark" // night\r\n}\r\n',
    ".cursor/hooks.json": '{\n  "version": 1,\n  "hooks": {\n    "stop": [{"command": "./done.sh"}]\n  }\n}\n',
    ".cursor/cli-config.json": '{"version": 1, "permissions": {"allow": [], "deny": []}}',
}


def run(*arguments, status=0, **options):
    result = CliRunner().invoke(app, arguments, catch_exceptions=False, **options)
    assert result.exit_code == status, result.output
    return json.loads(result.stdout) if "--json" in arguments else result.output


def files(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {
        str(path.relative_to(folder)): path.read_bytes()
        for path in found
        if not {".memvet", ".git"} & set(path.parts)
    }


def write(folder, contents):
    for name, text in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())


def findings(status=0):
    found = run("doctor", "--json", status=status)["findings"]
    assert all(finding["mend"] for finding in found)
    return {finding["code"]: finding["mend"] for finding in found}


@pytest.mark.parametrize("scope", ["user", "project"])
@pytest.mark.parametrize("theirs", [{}, THEIRS], ids=["fresh", "lived in"])
def test_setup_runs_twice_and_removal_restores_every_byte(host, scope, theirs, user, project):
    folder, other = (user, project) if scope == "user" else (project, user)
    write(folder, theirs)
    before, setup = files(folder), ("setup", host, "--scope", scope, "--yes", "--json")

    assert run(*setup)["status"] == "installed"
    installed = files(folder)
    assert run(*setup)["status"] == "unchanged"
    assert files(folder) == installed
    assert files(other) == {}
    assert [name for name in installed if name.endswith("skills/memvet/SKILL.md")]
    assert set(findings()) == {"no_hook_yet"}

    assert run(*setup, "--remove")["status"] == "removed"
    assert files(folder) == before


def test_a_preview_or_a_no_writes_nothing_and_shows_no_other_setting(user):
    write(user, THEIRS)
    before = files(user)
    assert "hook claude-code" in run("setup", "claude-code", "--dry-run")
    asked = run("setup", "claude-code", input="n\n", status=1)
    assert "opus" not in asked
    assert "http://a//b" not in asked
    assert run("setup", "claude-code", "--json", status=1)["problems"][0]["code"] == "not_confirmed"
    assert files(user) == before
    assert not (user / ".memvet").exists()


def test_the_installed_hook_finds_a_home_elsewhere_without_any_environment(
    user, project, tmp_path, monkeypatch
):
    monkeypatch.setenv("MEMVET_HOME", str(tmp_path / "my store's home"))
    run("remember", "We use tabs")
    assert "/hooks" in run("setup", "codex", "--yes")
    hooks = json.loads((user / ".codex/hooks.json").read_text())["hooks"]
    event = json.dumps({"hook_event_name": "SessionStart", "cwd": str(project)})
    script = hooks["SessionStart"][0]["hooks"][0]["command"]

    done = subprocess.run(
        script, shell=True, input=event, env={"HOME": str(user)}, capture_output=True, text=True
    )

    assert "We use tabs" in done.stdout
    server = tomllib.loads((user / ".codex/config.toml").read_text())["mcp_servers"]["memvet"]
    assert server["env"] == {"MEMVET_HOME": str(tmp_path / "my store's home")}


def test_what_the_owner_added_later_survives_a_new_setup_and_removal(user):
    run("setup", "gemini", "--yes")
    path = user / ".gemini/settings.json"
    settings, theirs = json.loads(path.read_text()), {"type": "command", "command": "./log.sh"}
    settings["hooks"]["BeforeTool"][0]["hooks"].append(theirs)
    settings["mcpServers"]["memvet"] |= {"command": "/gone/memvet", "timeout": 5}
    path.write_text(json.dumps(settings))
    assert findings(status=1)["missing_program"] == "memvet setup gemini"

    run("setup", "gemini", "--yes")
    assert "missing_program" not in findings()
    assert json.loads(path.read_text())["mcpServers"]["memvet"]["timeout"] == 5

    run("setup", "gemini", "--yes", "--remove")
    assert [group["hooks"] for group in json.loads(path.read_text())["hooks"]["BeforeTool"]] == [[theirs]]


@pytest.mark.parametrize(
    "broken", ['{\n"a": }', '{"mcpServers": []}', '{"mcpServers": {"memvet": {"url": "x"}}}']
)
def test_one_file_that_cannot_be_edited_is_named_and_no_file_changes(user, broken):
    write(user, {".claude.json": broken})
    assert ".claude.json" in run("setup", "claude-code", "--yes", status=1)
    assert files(user) == {".claude.json": broken.encode()}


def test_a_linked_file_stays_a_link_with_its_mode(user, tmp_path):
    real = tmp_path / "dotfiles.json"
    real.write_text("{}")
    real.chmod(0o640)
    (user / ".claude.json").symlink_to(real)
    run("setup", "claude-code", "--yes")
    assert (user / ".claude.json").is_symlink()
    assert "memvet" in json.loads(real.read_text())["mcpServers"]
    assert real.stat().st_mode & 0o777 == 0o640


def test_the_owners_own_skill_is_left_alone(user):
    own = {".claude/skills/memvet/SKILL.md": "My own words"}
    write(user, own)
    assert "your own" in run("setup", "claude-code", "--yes")
    run("setup", "claude-code", "--yes", "--remove")
    assert files(user) == {name: text.encode() for name, text in own.items()}


def test_a_hosts_own_memory_is_found_from_a_worktree_and_where_it_was_moved(user, project, monkeypatch):
    git = "git -c user.name=a -c user.email=a@b commit -qm x --allow-empty && git worktree add -q ../branch"
    subprocess.run(git, shell=True, check=True)
    monkeypatch.chdir("../branch")
    keyed = f".claude/projects/{re.sub('[^A-Za-z0-9]', '-', str(project))}/memory/MEMORY.md"
    gemini = ".gemini/tmp/atlas-1/memory/MEMORY.md"
    write(user, dict.fromkeys((keyed, gemini, "moved/MEMORY.md"), "- A note"))
    write(user, {".gemini/projects.json": json.dumps({"projects": {str(project): "atlas-1"}})})
    write(user, {".claude/settings.json": '{"autoMemoryDirectory": "~/moved"}'})
    write(project, {".memory/declarative.md": "- A note"})

    def found(host):
        return set(map(Path, run("setup", host, "--yes", "--json")["memory_files"]))

    assert found("claude-code") == {
        user / keyed,
        user / "moved/MEMORY.md",
        project / ".memory/declarative.md",
    }
    assert found("gemini") == {user / gemini, project / ".memory/declarative.md"}


def test_memory_files_are_offered_and_imported_as_a_card_only_on_a_yes(project, memory):
    (project / "MEMORY.md").write_text("- We use tabs\n- We ship on Tuesdays\n")
    assert f"memvet import {project}/MEMORY.md" in run("setup", "codex", "--yes")
    assert memory.inbox() == []
    run("setup", "claude-code", input="y\ny\n")
    assert [card.pending for card in memory.inbox()] == [2]
    assert memory.records() == []


def test_doctor_says_when_a_hook_last_ran_and_makes_no_record(chat, memory):
    assert set(findings()) == {"not_wired"}
    run("setup", "claude-code", "--yes")
    chat.start()
    report = run("doctor", "--json")
    assert (report["findings"], report["hosts"][0]["wired"]) == ([], ["user"])
    assert report["hosts"][0]["last_hook"]
    assert memory.records(status="all") == memory.log() == []


def test_faults_are_told_at_the_start_and_each_mend_works(chat, user):
    run("setup", "claude-code", "--yes")
    chat.start()
    (user / ".claude.json").unlink()
    (user / ".memvet").chmod(0o755)

    chat.start()
    mends = findings(status=1)

    assert set(mends) == {"incomplete_setup", "open_permissions"}
    assert all(mend in chat.output["systemMessage"] for mend in mends.values())
    subprocess.run(mends["open_permissions"], shell=True, check=True)
    run(*mends["incomplete_setup"].split()[1:], "--yes")
    assert findings() == {}


def test_doctor_names_the_mend_for_a_damaged_ledger(user):
    write(user, {".memvet/ledger.db": "not a database" * 100})
    assert findings(status=1) == {"damaged_ledger": "memvet rebuild"}


def test_doctor_shows_a_pause_and_resume_lifts_it(chat):
    for _ in range(3):
        chat.run("memvet accept --all")
    mend = findings()["agent_paused"]
    assert "claude-code" in run("resume", "claude", status=1)
    assert run(*mend.split()[1:], "--json")["resumed"] == ["project:atlas"]
    assert "agent_paused" not in findings()


def test_the_plugin_holds_the_same_hooks_and_skill_as_setup(project, monkeypatch):
    monkeypatch.setattr("shutil.which", lambda name, **options: name)
    run("setup", "claude-code", "--scope", "project", "--yes")
    for ours, theirs, key in (
        ("hooks/hooks.json", ".claude/settings.json", "hooks"),
        (".mcp.json", ".mcp.json", "mcpServers"),
    ):
        assert json.loads((PLUGIN / ours).read_text())[key] == json.loads((project / theirs).read_text())[key]
    assert SKILL.read_bytes() == (project / ".claude/skills/memvet/SKILL.md").read_bytes()


def test_the_skill_is_well_formed_and_its_examples_pass_the_gates(memory):
    _, header, body = SKILL.read_text(encoding="utf-8").split("---\n", 2)
    assert YAML().load(header)["name"] == "memvet"
    assert len(YAML().load(header)["description"]) <= 1024
    statuses = []
    for block in body.split("```json")[1:3]:
        proposal = json.loads(block.partition("```")[0])
        memory.observe(proposal["source"][0]["quote"])
        statuses.append(memory.agent("reader").propose(**proposal).status)
    assert statuses == ["saved", "pending"]


JSON = st.recursive(
    st.none() | st.integers() | st.text('a/*",]\\中', max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text('a/"}:', max_size=3), inner, max_size=3)
    ),
    max_leaves=8,
)


@given(st.dictionaries(st.text("ab/", max_size=3), JSON, max_size=3), JSON, st.sampled_from([None, 2, "\t"]))
def test_adding_a_member_and_deleting_it_leaves_any_json_as_it_was(data, value, indent):
    text = "// note\n" + json.dumps(data, indent=indent)
    added = jsonc.insert(text, [], "new", value)
    assert jsonc.load(added) == data | {"new": value}
    assert jsonc.delete(added, ["new"]) == text


def test_a_lost_ledger_is_told_at_the_start_and_by_doctor(chat, memory):
    memory.remember("Releases go out on Tuesdays")
    memory.close()
    for path in memory.home.glob("ledger.db*"):
        path.unlink()
    chat.start()
    assert "memvet rebuild" in chat.output["systemMessage"]
    assert "ledger_lost" in [finding["code"] for finding in command_json("doctor")["findings"]]
