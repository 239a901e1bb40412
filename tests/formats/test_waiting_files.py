"""Record files that wait to be written, or move."""

import pytest


@pytest.fixture
def blocked(memory, home):
    memory.remember("The first note")
    (path := home / "memory" / "records").write_text("a file where the folder belongs")
    return path


def test_only_the_last_version_of_a_waiting_file_is_written(memory, blocked):
    id = memory.remember("Quotes are valid for 14 days", scope="global").record_id
    memory.retire(id)
    blocked.unlink()
    assert memory.sync().changes == memory.check() == []
    (file,) = blocked.iterdir()
    assert "status: archived" in file.read_text()


def test_forgetting_erases_a_file_that_still_waits(memory, home, blocked):
    memory.forget(memory.remember("The safe is behind the wardrobe", scope="global").record_id)
    blocked.unlink()
    memory.sync()
    assert [path for path in home.rglob("*") if path.is_file() and b"wardrobe" in path.read_bytes()] == []


def test_an_edited_file_moves_with_its_record_when_the_project_is_renamed(memory, home):
    (file,) = memory.remember("Quotes are valid for 14 days").receipt.files
    path = home / file
    path.write_text(path.read_text().replace("14 days", "7 days"))
    memory.rename_project("zephyr")
    (moved,) = (home / "memory" / "projects").rglob("quotes-*.md")
    assert moved.parent.name == "zephyr"
    assert "7 days" in moved.read_text()


def test_a_project_whose_name_changes_only_in_case_keeps_one_folder(memory, home):
    memory.remember("Quotes are valid for 14 days")
    memory.rename_project("ATLAS")
    assert len(list((home / "memory" / "projects").iterdir())) == 1
