"""Records follow their file, and say when the code has left them behind."""

import json
import os
from pathlib import Path

import pytest
from support import Clock, command, day, files_holding, git, texts

from memvet import Memory

FILE = "# Notes\n\n- Python 3.9-3.13 is supported\n- Invoices go out on Fridays\n"
OLD, NEW, OTHER = (
    "Python 3.9-3.13 is supported",
    "Python 3.10-3.13 is supported",
    "Invoices go out on Fridays",
)


@pytest.fixture
def imported(repo, memory):
    repo.commit({"CLAUDE.md": FILE})
    memory.import_file("CLAUDE.md", accept=True)
    return Path("CLAUDE.md")


def served(memory):
    return sorted(texts(memory.recall("Python supported").hits + memory.recall("invoices").hits))


def test_an_edited_line_is_withheld_and_becomes_a_replacement(memory, imported):
    imported.write_text(FILE.replace("3.9", "3.10"))
    assert served(memory) == [OTHER]
    assert [each.code for each in memory.check()] == ["stale"]
    assert texts(memory.stale()) == [OLD]
    [card] = memory.inbox()
    assert [(each.action, each.target_text, each.text) for each in card.changes] == [("replace", OLD, NEW)]
    memory.accept(card.id)
    assert (served(memory), memory.check(), memory.inbox()) == ([OTHER, NEW], [], [])


@pytest.mark.parametrize("accept", [True, False])
def test_importing_again_replaces_it(memory, imported, accept):
    imported.write_text(FILE.replace("3.9", "3.10"))
    memory.inbox()
    again = memory.import_file("CLAUDE.md", accept=accept)
    if not accept:
        assert len(memory.inbox()) == 1
        memory.accept(again.proposal_id)
    assert (served(memory), memory.inbox()) == ([OTHER, NEW], [])
    assert texts(memory.records(status="superseded")) == [OLD]


def test_a_removed_line_is_offered_for_retirement_until_the_file_goes_back(memory, imported):
    imported.write_text(FILE.replace(f"- {OLD}\n", ""))
    [card] = memory.inbox()
    assert ([each.action for each in card.changes], served(memory)) == (["retire"], [OTHER])
    imported.write_text(FILE)
    assert (memory.inbox(), served(memory)) == ([], [OTHER, OLD])


@pytest.mark.parametrize(
    "edited", [FILE.replace("- Python", "- Not Python"), FILE.replace("Notes", "No longer true")]
)
def test_words_that_are_put_before_it_or_above_it_are_an_edit(memory, imported, edited):
    imported.write_text(edited)
    assert OLD not in served(memory)


@pytest.mark.parametrize(
    "edited", [f"# Notes\r\n\r\n* {OTHER}\r\n* New\r\n* Python 3.9-3.13\r\n  is supported", "", None]
)
def test_an_edit_elsewhere_and_deleting_the_file_withhold_nothing(repo, memory, imported, edited):
    repo.write({"CLAUDE.md": edited})
    assert (served(memory), memory.inbox()) == ([OTHER, OLD], [])


def test_lines_are_followed_into_a_renamed_file_and_into_an_import(repo, memory, imported):
    repo.move("CLAUDE.md", "AGENTS.md")
    repo.write({"AGENTS.md": FILE.replace("3.9", "3.10")})
    assert served(memory) == [OTHER]
    repo.write({"CLAUDE.md": "@AGENTS.md\n"})
    assert served(memory) == [OTHER]


def test_a_quoted_file_is_followed_through_a_rename(repo, memory):
    repo.commit({"docs/agents.md": "Releases are cut on Tuesdays by the on-call.\n"})
    memory.remember("Releases are on Tuesdays", source="docs/agents.md", quote="Releases are cut on Tuesdays")
    git(".", "mv", "docs/agents.md", "docs/process.md")
    [hit] = memory.recall("releases").hits
    assert (hit.source[0].path, memory.check()) == ("docs/process.md", [])


def test_a_record_that_names_what_is_gone_is_served_with_a_caution_and_offered_the_mend(repo, memory, home):
    repo.commit({"lib/prices.py": "RATE = 3\n"})
    id = memory.remember("Discounts are computed in lib/prices.py", paths=["lib/prices.py"]).record_id
    assert "Caution" not in memory.context().text
    repo.move("lib/prices.py", "lib/billing.py")
    shown = command("recall", "discounts").stdout
    assert ("Caution" in shown, "lib/billing.py" in shown, "Move lib" in shown) == (True, True, False)
    assert "was renamed to `lib/billing.py`" in memory.context(task="lib/prices.py").text
    assert [(each.id, each.mend[:13]) for each in memory.check() if each.code == "drift"] == [
        (id, "memvet review")
    ]
    memory.accept(memory.inbox()[0].id)
    [hit] = memory.recall("discounts").hits
    assert (hit.text, hit.paths, hit.details) == (
        "Discounts are computed in lib/billing.py",
        ["lib/billing.py"],
        {},
    )
    memory.forget(hit.id)
    assert files_holding(home, "prices.py") == []


def test_an_imported_record_and_its_line_can_be_mended_in_either_order(repo, memory):
    repo.commit({"CLAUDE.md": "- Discounts are in `lib/a.py`\n", "lib/a.py": "RATE = 3\n"})
    memory.import_file("CLAUDE.md", accept=True)
    repo.move("lib/a.py", "lib/b.py")
    memory.accept(memory.inbox()[0].id)
    memory.tidy(apply=True)
    assert (texts(memory.recall("discounts").hits), memory.inbox()) == (["Discounts are in `lib/b.py`"], [])


@pytest.mark.parametrize("heading", ["Never do", "Safety", "禁止事项"])
def test_a_prohibition_comes_before_later_trivia(repo, memory, heading):
    trivia = "".join(
        f"- Always keep module {number} in its own folder, beside its tests\n" for number in range(150)
    )
    rule = "Never delete user uploads" if heading == "Safety" else "Delete user uploads"
    repo.write({"CLAUDE.md": f"## {heading}\n- {rule}\n\n## Layout\n{trivia}"})
    memory.import_file("CLAUDE.md", accept=True)
    assert "elete user uploads" in memory.context().text.split("\n- ")[1]


def test_confirming_a_record_that_means_the_old_name_ends_its_caution(repo, memory):
    repo.commit({"lib/a.py": "RATE = 3\n"})
    id = memory.remember("The outage began in lib/a.py").record_id
    repo.commit({"lib/a.py": None})
    assert [each.code for each in memory.check()] == ["drift"]
    memory.confirm(id)
    assert (memory.check(), "Caution" in memory.context().text) == ([], False)


def test_accepting_all_mends_both_the_line_and_its_record(repo, memory):
    repo.commit({"CLAUDE.md": "Prices are worked out in `lib/a.py`\n", "lib/a.py": "RATE = 3\n"})
    memory.import_file("CLAUDE.md", accept=True)
    repo.move("lib/a.py", "lib/b.py")
    memory.tidy()
    assert len(memory.inbox()) == 2
    memory.accept_all()
    assert (memory.inbox(), memory.check(), memory.tidy(check=True).entries) == ([], [], [])


def hook(event, **fields):
    payload = {"hook_event_name": event, "session_id": "chat", "cwd": str(Path.cwd()), **fields}
    return command("hook", "claude-code", input=json.dumps(payload)).stdout


@pytest.fixture
def slow_git(tmp_path, monkeypatch):
    """Puts a git first on the path that takes its time, and returns the file that shows it was started."""

    def install(seconds):
        program = tmp_path / "bin/git"
        program.parent.mkdir()
        program.write_text(f"#!/bin/sh\ntouch '{tmp_path}/started'\nsleep {seconds}\n")
        program.chmod(0o755)
        monkeypatch.setenv("PATH", f"{program.parent}{os.pathsep}{os.environ['PATH']}")
        return tmp_path / "started"

    return install


def test_a_prompt_starts_no_git_and_has_the_cautions_of_the_conversations_start(repo, memory, slow_git):
    repo.commit({"lib/a.py": "RATE = 3\n"})
    memory.remember("Discounts are computed in lib/a.py", paths=["web/**"])
    repo.move("lib/a.py", "lib/b.py")
    assert "Discounts" not in hook("SessionStart")
    repo.commit({"other.py": "x"})
    started = slow_git(0)
    assert "renamed to `lib/b.py`" in hook("UserPromptSubmit", prompt="How are discounts computed?")
    assert not started.exists()


def test_each_start_takes_in_what_changed_in_memory_or_in_git_since_the_last(repo, memory):
    repo.commit({"lib/a.py": "RATE = 3\n", "lib/c.py": "TAX = 9\n"})
    memory.remember("Shipping is computed in lib/c.py", paths=["web/**"])
    repo.move("lib/a.py", "lib/b.py")
    hook("SessionStart")
    memory.remember("Discounts are computed in lib/a.py", task="pricing")
    hook("SessionStart")
    assert "renamed to `lib/b.py`" in hook("UserPromptSubmit", prompt="How are discounts computed?")
    repo.move("lib/c.py", "lib/d.py")
    hook("SessionStart")
    assert "renamed to `lib/d.py`" in hook("UserPromptSubmit", prompt="How is shipping computed?")


def test_git_is_asked_again_only_about_what_a_change_touches(repo, memory, tmp_path, monkeypatch):
    repo.commit({"lib/rates.py": "def net_price():\n    pass\n"})
    memory.remember("Discounts are computed by `net_price()` in lib/rates.py")
    repo.move("lib/rates.py", "lib/prices.py")
    hook("SessionStart")
    repo.commit({"other.py": "x"})
    monkeypatch.setenv("GIT_TRACE", str(tmp_path / "trace"))
    assert "renamed to `lib/prices.py`" in hook("SessionStart")
    assert "--raw" not in (tmp_path / "trace").read_text()
    repo.move("lib/prices.py", "lib/billing.py")
    assert "renamed to `lib/billing.py`" in hook("SessionStart")
    repo.commit({"lib/billing.py": "RATE = 3\n"})
    assert "`net_price` was removed" in hook("SessionStart")


def test_ordinary_talk_is_served_without_reading_the_history(repo, memory, tmp_path, monkeypatch):
    repo.commit({"Makefile": "deploy:\n\tship\n"})
    memory.remember("Quotes are valid for 14 days, so we just wait.")
    memory.remember("To release, run make deploy")
    repo.commit({"Makefile": "test:\n\tpytest\n"})
    monkeypatch.setenv("GIT_TRACE", str(tmp_path / "trace"))
    assert memory.recall("quotes").hits and "--raw" not in (tmp_path / "trace").read_text()
    assert "`deploy` was removed" in memory.context().text


def test_a_file_that_came_and_went_between_two_looks_is_noticed(repo, memory):
    repo.commit({"other.py": "x"})
    repo.write({"lib/折扣.py": "RATE = 3\n"})
    memory.remember("折扣在 `lib/折扣.py` 里计算")
    assert "Caution" not in memory.context().text
    repo.commit()
    repo.commit({"lib/折扣.py": None})
    assert "`lib/折扣.py` was removed" in memory.context().text


def test_a_conversation_opens_with_its_memory_though_git_does_not_answer(repo, memory, slow_git):
    repo.commit({"lib/a.py": "RATE = 3\n"})
    memory.remember("Discounts are computed in lib/a.py")
    repo.commit({"other.py": "x"})
    started = slow_git(f"20; touch '{Path.cwd()}/waited'")
    assert ("Discounts" in hook("SessionStart"), Path("waited").exists()) == (True, False)
    started.unlink()
    assert ("Discounts" in hook("SessionStart"), started.exists()) == (True, False)


def test_check_sees_a_removal_that_is_not_staged(repo, memory):
    repo.commit({"lib/a.py": "RATE = 3\n"})
    memory.remember("Discounts are computed in lib/a.py")
    assert memory.check() == []
    repo.write({"lib/a.py": None})
    assert [each.code for each in memory.check()] == ["drift"]
    repo.write({"lib/a.py": "RATE = 3\n"})
    assert "Caution" not in memory.context().text


def test_importing_again_replaces_what_was_imported_before_records_followed_their_lines(repo, memory):
    repo.commit({"CLAUDE.md": FILE})
    source = {"type": "file", "basis": "document", "path": "CLAUDE.md", "verified": True}
    old = [{"text": text, "source": [source | {"line": line}]} for line, text in ((3, OLD), (4, OTHER))]
    repo.write({"old.jsonl": "\n".join(map(json.dumps, old)), "CLAUDE.md": FILE.replace("3.9", "3.10")})
    memory.import_file("old.jsonl", accept=True)
    assert served(memory) == [OTHER, OLD]
    memory.import_file("CLAUDE.md", accept=True)
    assert served(memory) == [OTHER, NEW]


def current_rules(path):
    return path.read_text().split("## Current rules")[1].split("## ")[0]


def test_a_tidied_file_that_still_lists_a_revoked_rule_is_reported_until_it_is_tidied_again(repo, memory):
    repo.commit(
        {
            "MEMORY.md": f"- {OTHER}.\n",
            "policy.md": f"---\nstatus: accepted\naccepted_by: Ann\n---\n{OTHER}.\n",
        }
    )
    memory.tidy("MEMORY.md", sources=["policy.md"], apply=True)
    assert (memory.check(), "still lists" in hook("SessionStart")) == ([], False)
    memory.revoke(memory.recall("invoices").hits[0].id)
    assert [each.code for each in memory.check()] == ["index_behind"]
    assert hook("SessionStart").count("still lists") == 2  # to the owner, and to the agent
    memory.tidy("MEMORY.md", sources=["policy.md"], apply=True)
    assert memory.check() == []


def test_memvets_own_index_stops_listing_a_record_for_as_long_as_it_is_withheld(memory, imported, home):
    for text, is_listed in ((FILE.replace("3.9", "3.10"), False), (FILE, True)):
        imported.write_text(text)
        hook("SessionStart")
        assert (OLD in current_rules(home / "memory/MEMORY.md")) == is_listed


def test_memvets_own_files_are_renewed_when_a_record_expires(repo, home):
    clock = Clock()
    with Memory(home, clock=clock) as memory:
        memory.remember("I work from Lisbon", kind="preference", valid_until=day(2))
        assert "Lisbon" in current_rules(home / "memory/MEMORY.md")
        profile = (home / "memory/profile.md").read_text()
        clock.advance(days=5)
        memory.check()
    assert "Lisbon" not in current_rules(home / "memory/MEMORY.md")
    assert (home / "memory/profile.md").read_text() != profile


def test_a_file_whose_encoding_was_named_is_followed_too(repo, memory):
    text = "- 报价单的有效期是十四天\n- 发票在每周五寄出\n"
    repo.commit({"CLAUDE.md": text.encode("gbk")})
    memory.import_file("CLAUDE.md", encoding="gbk", accept=True)
    repo.write({"CLAUDE.md": text.replace("十四", "七").encode("gbk")})
    assert texts(memory.stale()) == ["报价单的有效期是十四天"]
