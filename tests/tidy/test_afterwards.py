"""What the owner is told once a card is accepted, and what can be done with the rewritten index."""

from pathlib import Path

import pytest
from support import command, command_json

from memvet import Memory

POLICY = {"q.md": "Approved by Kim, effective 2026-03-01.\n\nStandard quotes are valid for 7 days."}


@pytest.mark.parametrize("verb", ["accept", "confirm"])
def test_accepting_a_card_says_that_the_file_was_rewritten(example, verb):
    card = command_json("tidy", example(), "--source", "sources")["proposal_id"]
    shown = command(verb, card).stdout
    assert ("Rewrote MEMORY.md." in shown, "Original: memory-history" in shown) == (True, True)
    assert "Rewrote" not in command("undo").stdout


def test_an_index_with_no_heading_and_no_dates_is_tidied_without_remark(tidy):
    tidied = tidy("- Quotes are valid for 14 days\n", POLICY, apply=True)
    assert (Path("MEMORY.md").read_text().split("\n")[0], tidied.warnings) == ("# MEMORY", [])


@pytest.mark.parametrize("language", ["en", "zh"])
def test_importing_a_tidied_index_adds_only_what_was_left_alone(memory, example, language):
    tidied = memory.tidy(example(language), ["sources"], apply=True)
    left = [row.text for row in tidied.entries if row.finding == "gap"]
    imported = memory.import_file("MEMORY.md", dry_run=True).entries
    assert len(imported) == len(left)
    assert all(change.text.endswith(text) for change, text in zip(imported, left, strict=True))


def test_another_store_imports_the_entries_without_tidys_own_words(tidy, tmp_path):
    tidy("- Quotes are valid for 14 days\n- Maybe offer a discount\n", POLICY, apply=True)
    with Memory(tmp_path / "other") as other:
        other.import_file("MEMORY.md", accept=True)
        assert {(each.text, each.status) for each in other.records(status="all")} == {
            ("Standard quotes are valid for 7 days.", "active"),
            ("Quotes are valid for 14 days", "archived"),
            ("Maybe offer a discount", "candidate"),
        }


def test_forgetting_part_of_a_split_entry_leaves_it_on_no_card(memory, tidy, tmp_path):
    tidied = tidy("- I prefer marzipan biscuits. Sent the price list yesterday.\n", POLICY)
    memory.accept(*(row.id for row in tidied.entries))
    [record] = memory.records(status="candidate")
    memory.forget(record.id)
    files = [each for each in tmp_path.rglob("*") if each.is_file()]
    assert any(b"price list" in each.read_bytes() for each in files if "ledger" in each.name)
    assert [each.name for each in files if b"marzipan" in each.read_bytes()] == []


def test_a_reason_is_read_in_the_readers_language_and_written_in_the_files(memory, tidy, monkeypatch):
    monkeypatch.setenv("MEMVET_LANG", "zh")
    filed = tidy("- [x] Renew the domain\n")
    monkeypatch.setenv("MEMVET_LANG", "en")
    again = memory.tidy("MEMORY.md")
    assert again.proposal_id == filed.proposal_id
    assert [each.entries[0].reason for each in (filed, again)] == [
        "这是已完成的事项。",
        "It is finished work.",
    ]
    monkeypatch.setenv("MEMVET_LANG", "zh")
    memory.accept(filed.proposal_id)
    assert "It is finished work." in Path("MEMORY.md").read_text(encoding="utf-8")
