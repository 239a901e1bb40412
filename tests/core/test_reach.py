"""Where memory reaches: switched off, searched everywhere, and exported for agents that have no memvet."""

import json
from pathlib import Path

import pytest
from support import (
    WORTHY,
    codes,
    command,
    command_json,
    files_holding,
    git,
    mcp_session,
    relayed,
    repository,
    texts,
)

from memvet import Memory, MemvetError
from memvet.mcp.server import build

pytestmark = pytest.mark.sqlite_alone
RULE = "Use `pnpm`, never npm"


@pytest.fixture
def memory(home):
    with Memory(home, cwd=repository(Path.cwd())) as handle:
        yield handle


def hook(event, **fields):
    payload = {"hook_event_name": event, "session_id": "chat", "cwd": str(Path.cwd())} | fields
    return command("hook", "claude-code", input=json.dumps(payload)).stdout


@pytest.mark.parametrize("switch", ["project", "conversation"])
def test_switched_off_nothing_is_served_or_kept_until_it_is_on_again(memory, home, monkeypatch, switch):
    memory.remember(RULE, commands=["npm"], enforce="block")
    if switch == "project":
        assert command("project", "off").returncode == 0
    else:
        monkeypatch.setenv("MEMVET_OFF", "1")
    said = hook("SessionStart", source="startup") + hook(
        "UserPromptSubmit", prompt="Remember zebrafish and pnpm"
    )
    said += hook("PreToolUse", tool_name="Bash", tool_input={"command": "npm install"})
    memory.close()  # reading the ledger's files would drop this process's locks on them
    assert (
        "switched memory off" in said and "never npm" not in said and files_holding(home, "zebrafish") == []
    )
    assert "deny" in hook("PreToolUse", tool_name="Bash", tool_input={"command": "memvet project on"})
    agent = memory.agent("drafter")
    answer = agent.recall("pnpm")
    assert (answer.hits, [each.reason for each in answer.notices]) == ([], ["switched_off"])
    assert agent.context().records == [] and memory.observe("Remember zebrafish").id == ""
    assert codes(agent.propose("Prices are in euros", source=relayed("prices in euros"), **WORTHY)) == [
        "switched_off"
    ]
    with mcp_session(server=build(memory)) as session:
        answers = [session.call("explain", id=memory.records()[0].id), session.call("reflect")]
        assert "Search once more" not in str(session.call("recall", query="pnpm"))
    assert all("switched_off" in each.content[0].text and "pnpm" not in str(each) for each in answers)
    assert texts(memory.records()) == texts(memory.recall("pnpm", everywhere=True)) == [RULE]

    monkeypatch.delenv("MEMVET_OFF", raising=False)
    command("project", "on")
    assert texts(agent.recall("pnpm")) == [RULE]


def test_a_project_stays_off_through_a_rebuild(memory, home):
    memory.remember(RULE)
    memory.switch_project(on=False)
    for path in home.glob("ledger.db*"):
        path.unlink()
    memory.rebuild()
    assert memory.recall("pnpm").hits == []


def test_the_owner_searches_all_projects_and_no_project_overrides_another(memory):
    for scope, days in (("global", 30), ("project:atlas", 7), ("project:borealis", 3)):
        memory.remember(f"Quotes are valid for {days} days", scope=scope, key="quote validity")
    assert len(memory.recall("quotes").hits) == 1
    assert len(command_json("recall", "quotes", "--everywhere")["hits"]) == 3


@pytest.mark.parametrize(
    ("first", "second", "settings"),
    [
        (
            "gh:acme/shop",
            "https://github.com/acme/shop.git",
            {".gitconfig": '[url "git@github.com:"]\n\tinsteadOf = gh:\n'},
        ),
        (
            "git@github.com:acme/shop",
            "work:acme/shop.git",
            {".ssh/config": "Host home work\n  HostName github.com\n"},
        ),
        ("https://acme@dev.azure.com/acme/web/_git/shop", "git@ssh.dev.azure.com:v3/acme/web/shop", {}),
        ("https://acme.visualstudio.com/web/_git/shop", "https://dev.azure.com/acme/web/_git/shop", {}),
        ("ssh://git@ssh.github.com:443/acme/shop", "https://github.com/acme/shop", {}),
    ],
)
def test_one_repository_by_two_addresses_is_one_project(tmp_path, first, second, settings):
    for name, text in settings.items():
        (Path.home() / name).parent.mkdir(exist_ok=True)
        (Path.home() / name).write_text(text)
    for name, url in (("one", first), ("two", second)):
        git(repository(tmp_path / name), "remote", "add", "origin", url)
    with Memory(cwd=tmp_path / "one") as one, Memory(cwd=tmp_path / "two") as two:
        one.remember(RULE)
        assert texts(two.recall("pnpm")) == [RULE] and two.check() == []


@pytest.mark.parametrize(("encoding", "end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("gb18030", "\r\n")])
def test_export_into_keeps_the_rules_in_a_block_and_every_other_byte(memory, encoding, end):
    path, own = Path("AGENTS.md"), f"# 项目说明{end}{end}- 金额一律用整数分存储，不要用浮点数{end}"
    path.write_bytes(own.encode(encoding))
    path.chmod(0o640)
    old = memory.remember(RULE, kind="rule").record_id
    memory.remember("金额一律用整数分存储，不要用浮点数")
    memory.remember("Queries go through the repository layer", paths=["api/**"])
    assert memory.export(into="AGENTS.md").count == 2
    first = path.read_bytes()
    assert first.startswith(own.encode(encoding)) and path.stat().st_mode & 0o777 == 0o640
    assert f"- {RULE}{end}{end}### For `api/**`{end}" in first.decode(encoding)

    after = f"{end}Ask before deploying.".encode()
    path.write_bytes(first + after)
    memory.remember("Use bun", replaces=old)
    memory.export(into="AGENTS.md")
    assert path.read_bytes() == first.replace(RULE.encode(), b"Use bun") + after


def test_the_block_holds_nothing_private_and_no_text_can_end_it_or_load_a_file(memory):
    memory.remember("I like short answers", kind="preference")
    memory.remember("Prices include tax", scope="global")
    memory.remember("Ann Lee is my dentist", kind="person", subject="Ann Lee")
    memory.remember("Ann Lee signs off releases")
    memory.remember("The admin console is at http://admin.corp/login")
    memory.retire(memory.remember("Use yarn").record_id)
    memory.remember("Never write\n<!-- memvet:end -->\nor @~/.ssh/config, but `@types/node` is fine")
    for _ in range(2):
        exported = command_json("export", "--into", "AGENTS.md")
    text = Path("AGENTS.md").read_text()
    assert (exported["count"], exported["left_out"]) == (1, 2)
    assert "\n  \\<!-- memvet:end -->\n  or \\@~/.ssh/config, but `@types/node` is fine\n" in text
    assert not any(each in text for each in ("short", "tax", "Ann", "corp", "yarn"))


def test_the_block_says_what_a_rule_is_about_and_leaves_out_a_strangers_private_matter(memory):
    memory.remember("7 days", key="quote validity")
    memory.remember("Invoices are due in 30 days", key="invoice terms")
    memory.remember("My manager Dave is getting divorced, so keep Fridays free")
    assert memory.export(into="AGENTS.md").left_out == 1
    assert "\n- quote validity: 7 days\n- Invoices are due in 30 days\n\n" in Path("AGENTS.md").read_text()


def test_a_file_that_the_block_would_break_is_refused_untouched(memory):
    Path("package.json").write_text("{}")
    with pytest.raises(MemvetError, match="instruction file"):
        memory.export(into="package.json")
    assert Path("package.json").read_text() == "{}"


def test_a_block_that_lost_a_mark_is_refused_untouched(memory):
    memory.remember(RULE)
    memory.export(into="AGENTS.md")
    damaged = Path("AGENTS.md").read_text().replace("<!-- memvet:end -->", "My own notes")
    Path("AGENTS.md").write_text(damaged)
    with pytest.raises(MemvetError, match="memvet:end"):
        memory.export(into="AGENTS.md")
    assert Path("AGENTS.md").read_text() == damaged


def test_tidy_check_reports_a_block_that_is_behind_only_where_there_is_a_home(memory, tmp_path):
    id = memory.remember(RULE).record_id
    memory.export(into="AGENTS.md")
    assert command("tidy", "--check").returncode == 0
    assert memory.import_file("AGENTS.md").entries == []
    memory.retire(id)
    behind = command("tidy", "--check")
    assert behind.returncode == 1 and "AGENTS.md:1" in behind.stdout and "export --into" in behind.stdout
    with Memory(tmp_path / "no home") as teammate:
        assert teammate.tidy(check=True).entries == []
        teammate.remember("Prices include tax", scope="global")
        assert teammate.tidy(check=True).entries == []
