import shutil
from pathlib import Path

import pytest
from support import WORTHY, codes, day, git, relayed, repository, texts

from memvet import Memory, MemvetError

FACT = "The service listens on port 8443"


def recalled(folder):
    with Memory(cwd=folder) as memory:
        return texts(memory.recall("service port"))


def remembered(folder, **fields):
    with Memory(cwd=folder) as memory:
        return memory.remember(FACT, **fields)


def test_worktrees_clones_subfolders_and_a_moved_repository_are_one_project(tmp_path):
    api = repository(tmp_path / "api")
    remembered(api)
    git(api, "worktree", "add", tmp_path / "branch")
    git(tmp_path, "clone", api, "copy")
    (api / "src").mkdir()
    assert [recalled(each) for each in (api / "src", tmp_path / "branch", tmp_path / "copy")] == [[FACT]] * 3
    assert recalled(api.rename(tmp_path / "renamed")) == [FACT]


def test_two_folders_named_api_stay_apart(tmp_path):
    remembered(repository(tmp_path / "one" / "api"))
    assert recalled(repository(tmp_path / "two" / "api")) == recalled(tmp_path) == []


@pytest.mark.sqlite_alone
def test_one_remote_is_one_project_whatever_the_protocol_and_no_credential_is_kept(tmp_path, home):
    urls = [
        "https://bot:hunter22@git.example.invalid/Acme/api.git",
        "git@git.example.invalid:acme/api",
        "ssh://git@git.example.invalid:22/acme/api.git/",
    ]
    clones = [repository(tmp_path / f"clone{number}") for number in range(3)]
    for clone, url in zip(clones, urls, strict=True):
        git(clone, "remote", "add", "origin", url)
    remembered(clones[0])
    assert [recalled(clone) for clone in clones] == [[FACT]] * 3
    assert b"hunter22" not in (home / "ledger.db").read_bytes()


def test_a_repository_keeps_its_memory_when_it_gains_a_remote(tmp_path):
    api = repository(tmp_path / "api")
    remembered(api)
    git(api, "remote", "add", "origin", "git@git.example.invalid:acme/api.git")
    assert recalled(api) == [FACT]


def test_freshness_is_judged_in_the_callers_own_worktree(tmp_path):
    api = repository(tmp_path / "api")
    (api / "ports.md").write_text(FACT)
    git(api, "add", ".")
    git(api, "commit", "-m", "Ports")
    remembered(api, source="ports.md", quote=FACT)
    git(api, "worktree", "add", tmp_path / "branch")
    (tmp_path / "branch" / "ports.md").write_text("The service listens on port 9000")
    assert (recalled(api), recalled(tmp_path / "branch")) == ([FACT], [])
    assert recalled(shutil.move(api, tmp_path / "moved")) == [FACT]


def test_init_makes_a_project_of_a_plain_folder_but_not_of_the_users_home(tmp_path):
    (notes := tmp_path / "客户 笔记").mkdir()
    with Memory(cwd=notes) as memory:
        memory.init()
        assert memory.show(memory.remember(FACT).record_id).scope == "project:客户 笔记"
    assert recalled(notes.rename(tmp_path / "moved")) == [FACT]
    with Memory(cwd=tmp_path / "user") as memory, pytest.raises(MemvetError, match="too wide"):
        memory.init()


def test_closing_archives_and_reopening_brings_back_only_what_closing_took(memory):
    memory.retire(memory.remember("The service used port 80").record_id)
    old = memory.remember(FACT)
    memory.remember("The service listens on port 9000", replaces=old.record_id, valid_from=day(5))
    memory.agent("drafter").propose("The port is open", source=relayed("it is open"), **WORTHY)
    memory.close_project()
    assert (memory.records(), memory.inbox(), memory.recall("port", as_of=day(9)).hits) == ([], [], [])
    assert codes(memory.remember("Another fact")) == ["project_closed"]
    memory.reopen_project()
    assert [texts(memory.recall("port", as_of=day(n))) for n in (0, 9)] == [
        [FACT],
        ["The service listens on port 9000"],
    ]
    assert len(memory.inbox()) == 1


def test_closing_can_be_undone(memory):
    memory.remember(FACT)
    memory.undo(memory.close_project().id)
    assert texts(memory.records()) == [FACT]
    assert memory.remember("Another fact").status == "saved"


def test_renaming_moves_records_cards_and_files_and_can_be_undone(tmp_path, home):
    with Memory(cwd=repository(tmp_path / "api")) as memory:
        memory.remember(FACT)
        card = memory.agent("drafter").propose(
            "Logs are kept a week", source=relayed("keep logs a week"), **WORTHY
        )
        renamed = memory.rename_project("gateway")
        assert [hit.scope for hit in memory.recall("port").hits] == ["project:gateway"]
        assert [path.name for path in (home / "memory" / "projects").iterdir()] == ["gateway"]
        memory.undo(renamed.id)
        memory.accept(card.proposal_id)
        assert [record.scope for record in memory.records()] == ["project:api"] * 2
        assert memory.check() == []


def test_linking_joins_a_repository_to_a_named_project(memory, tmp_path):
    memory.remember(FACT)
    with Memory(cwd=repository(tmp_path / "api")) as here:
        linked = here.link_project("Atlas")
        assert texts(here.recall("port")) == [FACT]
        here.undo(linked.id)
        assert texts(here.recall("port")) == []


def test_naming_a_project_after_the_folder_means_that_folders_project(tmp_path):
    with Memory(project="api", cwd=(api := repository(tmp_path / "api"))) as memory:
        memory.remember(FACT)
    assert (recalled(api), recalled(repository(tmp_path / "other" / "api"))) == ([FACT], [])


def test_undoing_init_ends_the_copies_and_says_that_those_made_stay(memory):
    memory.remember("Builds run nightly")
    assert [warning.code for warning in memory.undo(memory.init().id).warnings] == ["copies_stay"]
    memory.remember("Releases go out on Tuesdays")
    assert len(list(Path(".memvet/records").iterdir())) == 1


def test_undoing_an_earlier_act_on_a_project_does_not_take_back_a_later_one(memory):
    memory.remember("Budget is capped")
    trusted = memory.trust_project()
    closed = memory.close_project()
    with pytest.raises(MemvetError, match="later change"):
        memory.undo(trusted)
    memory.undo(closed)
    memory.undo(trusted)
    assert not memory.project().trusted and memory.records()


@pytest.mark.parametrize("marked", [True, False])
def test_init_under_another_name_says_what_is_left_behind_and_can_be_undone(tmp_path, marked):
    root = repository(tmp_path / "api")
    with Memory(cwd=root) as memory, Memory(project="gateway", cwd=root) as named:
        memory.remember(FACT)
        if marked:
            memory.init()
        receipt = named.init()
        assert [each.code for each in receipt.warnings] == ["records_left"] and not recalled(root)
        memory.undo(receipt)
    assert recalled(root) == [FACT]


@pytest.mark.sqlite_alone
def test_what_is_saved_between_losing_the_ledger_and_rebuilding_lands_in_its_own_project(tmp_path, home):
    first, second = (repository(tmp_path / team / "api") for team in ("a", "b"))
    remembered(first)
    with Memory(cwd=second) as memory:
        memory.remember("Releases go out on Fridays")
        shutil.rmtree(home / "memory")
        memory.sync()
    for path in home.glob("ledger.db*"):
        path.unlink()
    with Memory(cwd=second) as memory:
        memory.remember("Builds run nightly")
        memory.rebuild()
        assert sorted(texts(memory.records())) == ["Builds run nightly", "Releases go out on Fridays"]
    assert recalled(first) == [FACT]
