"""What happens around memvet: a restored backup, a wrong clock, a damaged ledger, a shared template."""

import resource
import shutil
import sys
from pathlib import Path

import pytest
from support import WORTHY, command, git, mcp_session, relayed, repository, texts

from memvet import Memory, MemvetError

pytestmark = pytest.mark.sqlite_alone
RULE = "Standard quotes are valid for 14 days"


def moved_into_place(backup, home):
    shutil.rmtree(home)
    backup.rename(home)


def copied_over(backup, home):
    shutil.copytree(backup, home, dirs_exist_ok=True)


def rebuilt(backup, home):
    for path in home.glob("ledger.db*"):
        path.unlink()
    with Memory(home) as memory:
        memory.rebuild()


@pytest.mark.parametrize("restore", [moved_into_place, copied_over, rebuilt])
def test_an_open_mcp_server_follows_a_ledger_that_was_replaced(memory, home, restore):
    id, backup = memory.remember(RULE).record_id, memory.backup()
    memory.close()
    with mcp_session("--project", "atlas") as agent:
        assert agent.call("recall", query="quotes").structured_content["hits"]
        restore(backup, home)
        memory.revoke(id)
        assert agent.call("recall", query="quotes").structured_content["hits"] == []
        card = agent.call(
            "propose", text="Prices are in euros", source=relayed("we price in euros"), **WORTHY
        )
    assert [each.id for each in memory.inbox()] == [card.structured_content["proposal_id"]]


@pytest.mark.parametrize("restore", [moved_into_place, rebuilt])
def test_an_open_handle_follows_it_too(memory, home, restore):
    id = memory.remember(RULE).record_id
    restore(memory.backup(), home)
    with Memory(home, "atlas") as other:
        other.revoke(id)
    assert texts(memory.recall("quotes")) == []


def test_check_says_what_was_written_by_a_clock_that_was_ahead(memory, clock):
    old = memory.remember(RULE).record_id
    clock.advance(days=400)
    memory.retire(old)
    new = memory.remember("Prices are in euros").record_id
    clock.advance(days=-400)
    found = {each.id: each.mend for each in memory.check() if each.code == "clock_ahead" and not each.warning}
    assert set(found) == {old, new}
    for mend in found.values():
        memory.undo(mend.removeprefix("memvet undo "))
    assert memory.check() == []


def test_a_damaged_ledger_is_not_passed_off_as_a_backup(memory, home):
    for number in range(40):
        memory.remember(f"Widget {number} is blue", body="word " * 500)
    memory.close()
    with (home / "ledger.db").open("r+b") as ledger:
        ledger.seek(-40_960, 2)
        ledger.write(b"\xff" * 40_960)
    with pytest.raises(MemvetError, match="memvet rebuild"):
        memory.backup()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_an_import_that_runs_out_of_memory_says_so():
    with Path("notes.md").open("w") as notes:
        notes.writelines(["- note " + "x" * 1000 + "\n"] * 150_000)
    limit = 250 * 2**20
    done = command(
        "import", "notes.md", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
    )
    Path("notes.md").unlink()
    assert done.returncode == 1 and "out of memory" in done.stderr and "Traceback" not in done.stderr


@pytest.mark.parametrize(
    "text", ["I like \x1b[2Jquiet\u202e rooms", "I write \\<U+001B> and <U+001B> and \\\x07 a lot"]
)
def test_the_profile_shows_a_terminal_escape_as_text_and_takes_it_for_no_edit(memory, home, text):
    memory.remember(text, kind="preference")
    page = (home / "memory/profile.md").read_text()
    assert "<U+001B>" in page and not set(page) & set("\x1b\u202e\x07")
    assert memory.sync().changes == []


def test_forget_names_a_copy_of_the_ledger(memory, home):
    id = memory.remember(RULE).record_id
    memory.close()
    copy = shutil.copy(home / "ledger.db", home / "ledger (conflicted copy).db")
    assert any(str(copy) in each for each in memory.forget(id).unreachable)


def test_outside_a_project_the_receipt_says_that_the_record_is_global(home):
    with Memory(home) as memory:
        (warning,) = memory.remember("The day rate is 800").receipt.warnings
        assert "global" in warning.message and "memvet init" in warning.message
        assert memory.remember("I like short answers", kind="preference").receipt.warnings == []
        memory.init()
        assert memory.remember("The day rate is 900").receipt.warnings == []


def test_clones_of_a_template_are_told_that_they_share_memory_and_can_be_parted(home, tmp_path):
    shop, blog = (repository(tmp_path / name) for name in ("shop", "blog"))

    def said(folder):
        with Memory(home, cwd=folder) as memory:
            return [each.message for each in memory.check() if each.code == "shared_project"]

    for folder in (shop, blog):
        git(folder, "remote", "add", "origin", "https://git.example/acme/starter")
        assert said(folder) == []
    for folder in (shop, blog):
        git(folder, "remote", "set-url", "origin", f"https://git.example/acme/{folder.name}")
        said(folder)
    assert "acme/blog" in said(shop)[0] and "acme/shop" in said(blog)[0]
    with Memory(home, cwd=shop) as memory:
        assert [each.code for each in memory.remember(RULE).receipt.warnings] == ["shared_project"]

    with Memory(home, "blog", cwd=blog) as memory:
        memory.init()
    with Memory(home, cwd=blog) as memory:
        assert texts(memory.recall("quotes")) == []
    assert said(shop) == said(blog) == []
