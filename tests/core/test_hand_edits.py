"""Edits of a record's status, of history, and of the settings."""

from pathlib import Path

import pytest
from support import WORTHY, day, texts

from memvet import MemvetError


def edit(outcome, *pairs):
    path = Path(outcome.receipt.files[0])
    for old, new in pairs:
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))


@pytest.mark.parametrize("ending", ["retire", "revoke", "replace"])
def test_rewording_history_brings_nothing_back(memory, ending):
    old = memory.remember("Acme gets 10% off")
    if ending == "replace":
        memory.remember("Acme gets 5% off", replaces=old.record_id)
    else:
        getattr(memory, ending)(old.record_id)
    before = memory.records()
    edit(old, ("Acme gets", "Acme Ltd gets"))
    [finding] = memory.sync(accept=True).findings
    assert "status: active" in finding.message and memory.records() == before


def test_ending_a_record_along_with_another_field_ends_it(memory):
    old = memory.remember("客户 A 打九折")
    edit(old, ("status: active", f"status: archived\nvalid_until: {day()}"))
    memory.sync(accept=True)
    assert not memory.records()


def test_making_a_superseded_record_active_restores_it(memory):
    old = memory.remember("Acme gets 10% off")
    memory.remember("Acme gets 5% off", replaces=old.record_id)
    edit(old, ("status: superseded", "status: active"))
    memory.sync(accept=True)
    assert texts(memory.records()) == ["Acme gets 10% off"] and not memory.check()


def test_a_status_that_cannot_be_given_is_reported(memory):
    edit(memory.remember("Acme gets 10% off"), ("status: active", "status: candidate"))
    assert [finding.code for finding in memory.sync().findings] == ["broken_file"]


@pytest.mark.parametrize("encoding", ["utf-16", "gb18030"])
def test_settings_in_another_encoding_say_how_to_save_them(memory, home, encoding):
    memory.config()
    (home / "config.toml").write_bytes('owner = "王小明"\r\n'.encode(encoding))
    with pytest.raises(MemvetError, match="Save it as UTF-8"):
        memory.config()
    (home / "config.toml").write_bytes('owner = "王小明"\r\n'.encode("utf-8-sig"))
    assert memory.configure("min_score", 5).owner == "王小明"


def test_an_allowed_path_may_start_from_the_users_home(memory, home):
    memory.config()
    (Path.home() / "policy.md").write_text("Quotes are valid for 7 days")
    (home / "config.toml").write_text('allowed = ["~/policy.md"]')
    source = [{"type": "file", "path": "~/policy.md", "quote": "valid for 7 days"}]
    assert memory.agent("drafter").propose("Quotes last a week", source=source, **WORTHY).status == "pending"


def test_a_record_whose_first_day_is_moved_ahead_is_not_served_until_then(memory):
    edit(memory.remember("Acme gets 10% off"), ("status: active", f"status: active\nvalid_from: {day(5)}"))
    memory.sync(accept=True)
    assert not memory.recall("Acme").hits and memory.recall("Acme", as_of=day(5)).hits


def test_an_edit_follows_its_project_to_a_new_name(memory):
    edit(memory.remember("Acme gets 10% off"), ("gets 10%", "gets 5%"))
    memory.rename_project("网关")
    memory.sync(accept=True)
    assert [(each.text, each.scope) for each in memory.records(everywhere=True)] == [
        ("Acme gets 5% off", "project:网关")
    ]


def test_an_edit_waits_out_a_closed_project_and_is_asked_once(memory):
    edit(memory.remember("Acme gets 10% off"), ("gets 10%", "gets 5%"))
    memory.close_project()
    assert [finding.code for finding in memory.sync().findings] == ["project_closed"]
    memory.reopen_project()
    assert [change.action for change in memory.sync(accept=True).changes] == ["replace"]
