"""From the card to the rewritten index."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from support import FAKE_KEY, day, files_holding, repository, texts

from memvet import Memory, MemvetError

OLD, NEW = "Quotes are valid for 14 days", "Standard quotes are valid for 7 days."
POLICY = {"quotes.md": f"Approved by Dana Wu on 2026-02-20, effective 2026-03-01.\n\n{NEW}\n"}
FINDINGS = "changed closed backed suggestion backed finished draft disagree gap"
ACTIONS = "replace history keep confirm keep history confirm confirm confirm"


def sections(path="MEMORY.md"):
    parts = Path(path).read_text(encoding="utf-8-sig").split("\n## ")[1:]
    return dict(part.split("\n", 1) for part in parts)


def table(tidied):
    return [(row.line, row.text, row.action, row.new_text, row.accepted_by) for row in tidied.entries]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_each_example_gets_the_right_actions_and_nothing_changes_yet(memory, example, language):
    index = example(language)
    before = index.read_bytes()
    tidied = memory.tidy(index, ["sources"])
    assert [row.action for row in tidied.entries] == ACTIONS.split()
    assert [row.finding for row in tidied.entries] == FINDINGS.split()
    assert [gap.lines for gap in tidied.gaps] == [[12]]
    assert [len(card.changes) for card in memory.inbox()] == [8]
    assert (index.read_bytes(), memory.records(status="all")) == (before, [])


@pytest.mark.parametrize(
    ("language", "headings"),
    [("en", "Current rules,History,To confirm,Left as it was"), ("zh", "当前规则,历史入口,待确认,保持原样")],
)
def test_applying_saves_the_original_and_writes_three_sections_in_the_files_language(
    memory, example, language, headings
):
    repository(Path())
    index = example(language)
    before = index.read_bytes()
    tidied = memory.tidy(index, ["sources"], apply=True)
    assert list(sections()) == headings.split(",")
    current, history, to_confirm, left = sections().values()
    assert tidied.entries[0].new_text in current
    assert (" 14 " in current, " 14 " in history, tidied.entries[3].text in to_confirm) == (False, True, True)
    assert left.strip() == before.decode().splitlines()[-1]
    assert Path(tidied.original).read_bytes() == before
    assert subprocess.run(["git", "check-ignore", "-q", tidied.original], check=False).returncode == 0
    review = Path(tidied.review).read_text(encoding="utf-8")
    assert all(row.id in review for row in tidied.entries if row.id)
    assert tidied.entries[0].accepted_by in review
    assert len(tidied.checks) == 9
    assert all(check.passed and check.sources and check.question in review for check in tidied.checks)
    again = memory.tidy(index, ["sources"], apply=True)
    assert (again.proposal_id, again.entries, again.receipt, len(again.gaps)) == (None, [], None, 1)


def test_only_what_holds_is_served_and_the_rest_can_be_traced(memory, example, home):
    memory.tidy(example(), ["sources"], apply=True)
    [rule] = memory.recall("how long is a quote valid").hits
    assert (rule.text, rule.accepted_by, rule.valid_from) == (NEW, "Dana Wu", "2026-03-01")
    assert (rule.source[0].path, rule.source[0].line) == ("sources/quotes.md", 9)
    [old] = memory.show(rule.id).history
    assert OLD in Path(old.source[0].path).read_text().splitlines()[old.source[0].line - 1]
    assert texts(memory.recall("quote", as_of="2026-02-01")) == [f"{OLD}."]
    assert [notice.reason for notice in memory.recall("discount").notices] == ["candidate"]
    assert memory.recall("Harbour proposal pages").hits == []
    with Memory(home, project="next") as elsewhere:
        assert sorted(each.kind for each in elsewhere.records()) == ["preference", "preference"]


def test_modification_times_change_nothing(memory, example):
    first = memory.tidy(example(), ["sources"])
    for age, path in enumerate([Path("MEMORY.md"), *Path("sources").iterdir()]):
        os.utime(path, (age, 2_000_000_000 - age * 10**7))
    assert memory.tidy("MEMORY.md", ["sources"]) == first
    assert len(memory.inbox()) == 1


def test_only_the_given_paths_are_read(memory, write, tmp_path):
    write("MEMORY.md", f"- {OLD} (see quotes.md)")
    write("quotes.md", POLICY["quotes.md"])
    write("docs/other.md", "Nothing of note here.")
    Path("docs/link.md").symlink_to(Path("quotes.md").resolve())
    tidied = memory.tidy("MEMORY.md", ["docs", "missing.md"])
    assert ([row.finding for row in tidied.entries], tidied.sources) == (["not_given"], ["docs/other.md"])
    assert [gap.path for gap in tidied.gaps] == ["docs/link.md", "missing.md"]


def test_the_index_and_its_saved_originals_are_no_source_for_it(memory, write):
    memory.tidy(write("MEMORY.md", f"- {OLD}"), ["."], apply=True)
    assert memory.tidy("MEMORY.md", ["."]).sources == []
    assert memory.records() == []


def test_rows_are_decided_one_by_one_and_undone_one_by_one(memory, tidy):
    index = f"# Notes\n\n## Sales\n- {OLD}\n- [x] Renew the domain\n- Samples are free\n"
    changed, finished, unsourced = tidy(index, POLICY).entries
    memory.accept(changed.id)
    assert sections()["Left as it was"].split("\n\n")[1] == "- [x] Renew the domain\n- Samples are free\n"
    memory.reject(finished.id, reason="It comes up every year")
    memory.confirm(unsourced.id)
    assert "Samples are free — vouched for by ada" in sections()["Current rules"]
    assert "Renew the domain" in sections()["Left as it was"]
    assert "It comes up every year" in next(Path("memory-history").glob("*.review.md")).read_text()
    assert memory.recall("samples").hits[0].source[-1].type == "owner"
    assert memory.tidy("MEMORY.md", ["docs"]).entries == []
    for _ in range(3):
        memory.undo()
    assert (Path("MEMORY.md").read_text(), memory.records()) == (index, [])
    assert len(memory.inbox()[0].changes) == 3


def test_the_part_of_a_line_that_is_not_accepted_stays(memory, tidy):
    _, finished = tidy("- I prefer short emails; the Q1 report is done.", POLICY).entries
    memory.accept(finished.id)
    assert sections()["Left as it was"].strip() == "- I prefer short emails"
    assert Path("MEMORY.md").read_text().startswith("# MEMORY\n")


def test_an_edited_or_unconfirmed_replacement_is_written_as_decided(memory, tidy):
    memory.accept(tidy(f"- {OLD}", POLICY).entries[0].id, unconfirmed=True)
    assert (memory.records(), "7 days" in sections()["To confirm"]) == ([], True)
    memory.undo()
    memory.accept(memory.inbox()[0].id, text="Standard quotes are valid for 8 days")
    assert "8 days" in sections()["Current rules"]
    assert memory.tidy("MEMORY.md", ["docs"]).entries == []


def test_a_file_that_changed_since_the_card_is_not_overwritten(memory, tidy, write):
    card = tidy(f"- {OLD}", POLICY).proposal_id
    write("MEMORY.md", f"- {OLD}\n- A new line")
    with pytest.raises(MemvetError) as error:
        memory.accept(card)
    assert (error.value.code, memory.records(status="all")) == ("file_changed", [])
    assert Path("MEMORY.md").read_text().endswith("A new line")
    assert [each.id for each in memory.inbox()] == [card]
    again = memory.tidy("MEMORY.md", ["docs"])
    assert [each.id for each in memory.inbox()] == [again.proposal_id]


def test_a_source_that_changed_since_the_card_is_not_cited(memory, tidy, write):
    card = tidy(f"- {OLD}", POLICY).proposal_id
    write("docs/quotes.md", "Withdrawn.")
    with pytest.raises(MemvetError) as error:
        memory.accept(card)
    assert (error.value.code, memory.records(status="all")) == ("quote_not_found", [])


def test_a_failed_trace_check_rolls_everything_back(memory, tidy, write, monkeypatch, tmp_path):
    # The source goes between the acceptance and the fresh process's look at it.
    python = write(tmp_path / "python", f'#!/bin/sh\nrm docs/quotes.md\nexec "{sys.executable}" "$@"\n')
    python.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(python))
    with pytest.raises(MemvetError) as error:
        tidy(f"- {OLD}", POLICY, apply=True)
    assert (error.value.code, "Standard quotes" in str(error.value)) == ("trace_failed", True)
    assert (Path("MEMORY.md").read_text(), memory.records(), len(memory.inbox())) == (f"- {OLD}", [], 1)


def test_a_file_that_cannot_be_saved_rolls_everything_back(memory, tidy, write):
    write("memory-history", "in the way")
    with pytest.raises(MemvetError):
        tidy(f"- {OLD}", POLICY, apply=True)
    assert (Path("MEMORY.md").read_text(), memory.records()) == (f"- {OLD}", [])


def test_a_later_tidy_follows_the_policy_the_ledger_and_new_lines(memory, tidy, write):
    tidy(f"- {OLD}\n- Samples are free\n- Invoices go out monthly", POLICY, apply=True)
    memory.confirm(memory.recall("samples").notices[0].id)
    write(
        "docs/v3.md",
        "Approved by Omar on 2026-06-01. Replaces quotes.md.\n\nStandard quotes are valid for 5 days.",
    )
    write("MEMORY.md", Path("MEMORY.md").read_text() + "- [x] Renew the domain\n")
    tidied = memory.tidy("MEMORY.md", ["docs"], apply=True)
    assert [row.action for row in tidied.entries] == ["replace", "keep", "history"]
    [rule] = memory.recall("quote").hits
    assert (rule.accepted_by, texts(memory.show(rule.id).history)) == ("Omar", [OLD, NEW])
    assert [section.count("\n- ") for section in sections().values()] == [2, 3, 1]
    assert memory.tidy("MEMORY.md", ["docs"]).entries == []


def test_an_entry_that_is_on_record_is_replaced_there_too(memory, tidy, write):
    memory.import_file(write("MEMORY.md", f"## Sales\n- {OLD}\n- Samples are free"), accept=True)
    tidied = tidy(Path("MEMORY.md").read_text(), POLICY, apply=True)
    assert [row.action for row in tidied.entries] == ["replace", "keep"]
    assert (texts(memory.recall("quote")), len(memory.records(status="all"))) == ([NEW], 3)
    assert memory.tidy("MEMORY.md", ["docs"]).entries == []


def test_a_rule_that_starts_later_leaves_the_old_one_served_until_then(memory, tidy, clock):
    tidy(f"- {OLD}", {"quotes.md": f"Approved by Dana Wu, effective {day(10)}.\n\n{NEW}"}, apply=True)
    assert (texts(memory.recall("quote")), memory.tidy("MEMORY.md", ["docs"]).entries) == ([OLD], [])
    clock.advance(days=11)
    memory.tidy("MEMORY.md", ["docs"], apply=True)
    assert (texts(memory.recall("quote")), OLD in sections()["Current rules"]) == ([NEW], False)


def test_two_lines_that_one_policy_changes_become_one_rule(memory, tidy):
    tidy(f"- {OLD}\n- Quotes are valid for 30 days", POLICY, apply=True)
    assert (texts(memory.records()), sections()["Current rules"].count(NEW)) == ([NEW], 1)
    assert len(memory.records(status="superseded")) == 2


def test_a_secret_is_masked_everywhere_but_in_the_saved_original(memory, tidy, tmp_path):
    index = (
        f"## Keys {FAKE_KEY}\n- The deploy token is {FAKE_KEY}\n- Setup\n  - export TOKEN={FAKE_KEY}\n- {OLD}"
    )
    tidied = tidy(
        index, {"quotes.md": f"Approved by Dana.\n\nQuotes are valid for 7 days with {FAKE_KEY}"}, apply=True
    )
    assert [row.finding for row in tidied.entries] == ["secret", "secret", "no_source"]
    assert FAKE_KEY not in repr(tidied)
    assert sorted(files_holding(tmp_path, FAKE_KEY)) == [
        Path("docs/quotes.md").resolve(),
        Path(tidied.original),
    ]


def test_an_index_past_what_hosts_load_is_pointed_out_and_its_history_is_cut_short(tidy):
    index = "\n".join(f"- [x] Task number {n}" for n in range(230))
    assert [warning.code for warning in tidy(index).warnings] == ["index_too_long"]
    assert "after line 1" in tidy(f"- {'word ' * 300}\n- {'long ' * 6000}").warnings[0].message
    assert tidy(index, apply=True).warnings == []
    assert "215 more" in sections()["History"]


def test_what_is_no_entry_is_kept_and_nested_parts_stay_with_theirs(tidy):
    opening = "---\nname: memory\n---\n\n# Notes\n\n<!-- keep it short -->\n\n@AGENTS.md\n"
    tidy(f"{opening}\n## Build\n- Build it like this\n  ```sh\n  make\n\n  # all\n  ```\n", apply=True)
    assert Path("MEMORY.md").read_text().startswith(opening)
    assert "  ```sh\n  make\n\n  # all\n  ```\n" in Path("MEMORY.md").read_text()


def test_a_sources_words_stay_text_in_the_index(memory, tidy):
    passage = "Quotes are valid for 7 days <img src=x> @~/notes"
    [row] = tidy(f"- {OLD}", {"quotes.md": f"Approved by Dana.\n\n{passage}"}).entries
    memory.accept(row.id, text=passage)
    assert r"\<img src=x\> \@~/notes" in sections()["Current rules"]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("gbk"),
        lambda text: text.replace("\n- ", "\n* ").replace("2026-01-05", "2026/1/5").rstrip().encode(),
    ],
)
def test_files_as_editors_save_them_give_the_same_table(memory, example, saved):
    clean = table(memory.tidy(example("zh"), ["sources"]))
    for path in Path().rglob("*.md"):
        path.write_bytes(saved(path.read_text(encoding="utf-8")))
    before = Path("MEMORY.md").read_bytes()
    assert table(memory.tidy("MEMORY.md", ["sources"], apply=True)) == clean
    assert "当前规则" in sections()
    memory.undo()
    assert Path("MEMORY.md").read_bytes() == before


@pytest.mark.parametrize(
    ("name", "code"), [("gone.md", "unreadable_file"), (".", "unreadable_file"), ("a.bin", "not_text")]
)
def test_an_index_that_cannot_be_read_is_refused(memory, write, name, code):
    write("a.bin", bytes(range(256)))
    with pytest.raises(MemvetError) as error:
        memory.tidy(name)
    assert error.value.code == code


def test_memvets_own_index_is_refused(memory, home):
    memory.remember(OLD)
    with pytest.raises(MemvetError) as error:
        memory.tidy(home / "memory" / "MEMORY.md")
    assert error.value.code == "own_file"


PIECES = [
    *(OLD, NEW, "报价有效期为 14 天", "I prefer tea", "maybe", "is done", "Project Vega closed"),
    *(
        "until 2026-01-01",
        "Approved by Dana",
        "Status: draft",
        "replaces",
        "经王敏批准",
        "[a](b.md)",
        "`a/b.py`",
    ),
    *("\n", "\n\n", "\n- ", "\n  - ", "\n## ", "\n| a | b |\n|--|--|\n| ", "\n```\n", "\n> "),
    *(" — ", "; ", ". ", ", ", "**", "<!--", "-->", *"，。:() "),
]
markdown = st.lists(
    st.sampled_from(PIECES) | st.text(st.characters(codec="utf-8", min_codepoint=32), max_size=3), max_size=25
).map("".join)


@settings(max_examples=15, phases=[Phase.generate])
@given(index=markdown, source=markdown)
def test_any_index_is_applied_and_then_needs_no_second_tidy(tmp_path_factory, index, source):
    folder = tmp_path_factory.mktemp("fuzz")
    (folder / "MEMORY.md").write_text(f"- {index}", encoding="utf-8-sig")
    (folder / "source.md").write_text(source, encoding="utf-8-sig")
    with Memory(folder / "home", cwd=folder) as memory:
        memory.tidy("MEMORY.md", ["source.md"], apply=True)
        # Only what `--apply` leaves for the owner to read is still asked.
        assert memory.tidy("MEMORY.md", ["source.md"], apply=True).receipt is None
