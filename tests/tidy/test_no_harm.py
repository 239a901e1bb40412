"""Tidy changes nothing in an index on a guess."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from support import repository, texts
from tidy.wordings import EN, NEW_EN, OK, actions, only

from memvet import Memory, MemvetError

LIVE = """\
# Notes

## Allowed on staging
- Restart the database

## Forbidden in production
- Restart the database

## Style
- React with ✅ when you agree
- Scratch work is in `TEMP.md`. You may delete it without asking.
- Every package has a `NOTES.md`, for example `2026-01-01-add-users.md`; logs go to `out/run.log`

## 正确做法
- ✅ 金额用整数分存储

## Check before every merge
- Are the tests green?

## Release
1. Back up the database
2. Run the migration
3. If it fails, go back to step 1
"""
UNRELATED = {"a.md": "Tea is free."}


def test_with_no_source_a_sound_index_is_left_as_it_is(memory, tidy):
    tidied = tidy(LIVE, apply=True)
    assert ({row.action for row in tidied.entries}, len(tidied.entries)) == ({"keep"}, 8)
    assert (Path("MEMORY.md").read_text(), memory.inbox(), memory.records(status="all")) == (LIVE, [], [])


def test_with_no_source_only_what_says_that_it_is_over_is_moved(tidy):
    tidy(LIVE.replace("## Style\n", "## Style\n- [x] Renew the domain\n"), apply=True)
    tidy(Path("MEMORY.md").read_text().replace("## Style\n", "## Style\n- [x] Move the wiki\n"), apply=True)
    before, history = Path("MEMORY.md").read_text().split("\n## History\n")
    assert (before, "Renew the domain" in history, "Move the wiki" in history) == (LIVE, True, True)


def test_what_the_owner_vouches_for_keeps_its_heading_and_its_numbers(memory, tidy):
    tidied = tidy(LIVE, UNRELATED)
    assert {row.finding for row in tidied.entries} == {"no_source"}
    memory.confirm(tidied.proposal_id)
    assert sorted(texts(memory.recall("restart")))[-2:] == [
        "Allowed on staging: Restart the database",
        "Forbidden in production: Restart the database",
    ]
    assert texts(memory.recall("migration")) == [LIVE.rpartition("## ")[2].strip()]
    assert "1. Back up the database\n  2. Run the migration\n" in Path("MEMORY.md").read_text()
    assert memory.tidy("MEMORY.md", ["docs"]).entries == []


def test_one_item_of_a_numbered_list_is_replaced_under_its_number(memory, tidy):
    tidied = tidy(f"1. Samples are free\n2. {EN}\n", {"a.md": OK + NEW_EN}, apply=True)
    assert (actions(tidied), f"2. {NEW_EN}" in Path("MEMORY.md").read_text()) == (
        ["confirm", "replace"],
        True,
    )
    assert memory.tidy("MEMORY.md", ["docs"]).entries == []


@pytest.mark.parametrize(
    ("index", "source"),
    [
        (
            "- Build docs: `make docs` (local development)",
            "For local development you may need a service account.",
        ),
        ("Never do the following.\n- Restart the database", "Restart the database."),
        ("- Restart the database", "Never do the following.\n\n- Restart the database"),
        ("- Restart the database", "## Forbidden\n- Restart the database"),
    ],
)
def test_a_passage_that_says_something_else_backs_nothing(tidy, index, source):
    assert only(tidy(index, {"a.md": source})).action == "confirm"


def test_the_code_backs_a_command_and_git_shows_a_path_to_be_gone(tidy, write):
    def commit():
        for arguments in (["add", "-A"], ["-c", "user.name=a", "-c", "user.email=a@a", "commit", "-qm", "a"]):
            subprocess.run(["git", *arguments], check=True)

    repository(Path())
    write("Makefile", "docs:\n\ttrue\n")
    write("src/main.py", "")
    commit()
    shutil.rmtree("src")
    commit()
    index = "- Build docs: `make docs`\n- The entry point is `src/main.py`\n- Never run `make docs`\n"
    assert [row.finding for row in tidy(index, UNRELATED, apply=True).entries] == [
        "backed",
        "drift",
        "no_source",
    ]


def test_a_decision_record_is_refused(memory, write):
    write("7.md", "# Use Postgres\n\n## Status\n\nAccepted\n\n## Decision\n\nWe use Postgres.\n")
    with pytest.raises(MemvetError, match="decision record"):
        memory.tidy("7.md")


def test_a_second_run_finishes_a_tidy_that_was_cut_off_after_its_commit(memory, tidy):
    index = f"- {EN}\n- Maybe offer a discount\n- [x] Renew the domain\n"
    tidy(index, {"a.md": OK + NEW_EN}, apply=True)
    # The ledger has it all and the files nothing, as also in a second worktree.
    shutil.rmtree("memory-history")
    before = len(memory.records(status="all"))
    assert all(check.passed for check in tidy(index, apply=True).checks)
    assert (NEW_EN in Path("MEMORY.md").read_text(), len(memory.records(status="all"))) == (True, before)


@settings(max_examples=6, phases=[Phase.generate])
@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\n<"), min_size=4, max_size=30))
def test_any_utf_8_survives_a_rewrite(tmp_path_factory, text):
    folder, line = tmp_path_factory.mktemp("any"), f"Hotels cost €150 {text} end"
    (folder / "MEMORY.md").write_bytes(f"- {line}\n".encode())
    (folder / "a.md").write_text("Tea is free.")
    with Memory(folder / "home", cwd=folder) as memory:
        memory.accept(memory.tidy("MEMORY.md", ["a.md"]).entries[0].id)
        assert texts(memory.records(status="candidate")) == [line]
    assert f"- {line} — ".encode() in (folder / "MEMORY.md").read_bytes()


def test_a_sources_words_do_not_stand_under_a_heading_that_would_turn_them_round(memory, tidy):
    passage = "Anyone may restart the staging database."
    row = only(tidy("## Never do\n- Restart the staging database", {"a.md": OK + passage}))
    memory.accept(row.id, text=row.new_text or passage)
    assert f"## Current rules\n\n- {passage}" in Path("MEMORY.md").read_text()


def test_a_rule_in_a_list_below_long_prose_is_still_checked(memory, tidy):
    index = f"Sales keeps this list.\n\nIt is read by the billing agent.\n\n- {EN}\n- Samples are free\n"
    assert actions(tidy(index, {"a.md": OK + NEW_EN}, apply=True)) == ["confirm", "replace", "confirm"]
    assert memory.tidy("MEMORY.md", ["docs"]).entries == []


def test_apply_leaves_a_line_that_it_cannot_judge_in_place_and_on_the_card(memory, tidy):
    line, passage = (
        "- Clients get ten percent off when they prepay\n",
        "A discount of 10% applies to prepaid orders from clients.",
    )
    alone = tidy(line, {"terms.md": f"{OK}{passage}\n\n{NEW_EN}"}, apply=True)
    assert (alone.receipt, alone.warnings[0].code, Path("MEMORY.md").read_text()) == (
        None,
        "needs_a_choice",
        line,
    )
    tidied = tidy(f"{line}- {EN}\n", apply=True)
    assert (texts(memory.records()), memory.records(status="candidate")) == ([NEW_EN], [])
    assert Path("MEMORY.md").read_text().endswith(f"## Left as it was\n\n{line}")
    memory.accept(tidied.entries[0].id, text=passage)
    assert texts(memory.recall("prepaid discount")) == [passage]


@pytest.mark.parametrize("how", ["apply", "all"])
@pytest.mark.parametrize(
    ("line", "source"),
    [
        (
            "Guests wear a badge",
            f"{OK}A visitor's badge is handed out at the desk, and given back on leaving.",
        ),
        ("Samples are sent within 3 days", "Samples are sent within 5 days."),
        ("Guests wear a badge", b"\0\1"),
    ],
)
def test_a_line_that_was_only_not_matched_keeps_its_place_when_the_rest_is_accepted(
    memory, tidy, how, line, source
):
    sources = {"a.md": OK + NEW_EN, "b.pdf" if isinstance(source, bytes) else "b.md": source}
    tidied = tidy(f"# Memory\n\n## Current rules\n- {EN}\n- {line}\n", sources, apply=how == "apply")
    receipt = tidied.receipt or memory.accept_all()
    assert [each.code for each in receipt.warnings] == ["needs_a_choice"]
    assert f"- {line}\n" in Path("MEMORY.md").read_text().partition("## History")[0]
    assert (texts(memory.records()), memory.records(status="candidate")) == ([NEW_EN], [])
    memory.accept(tidied.proposal_id)
    assert texts(memory.records(status="candidate")) == [line]


def test_a_line_is_to_be_confirmed_where_every_passage_is_about_another(memory, tidy):
    source = f"# Sales policy\n\n{OK}{NEW_EN} A manager signs each quote."
    tidy(f"- {EN}\n- Samples are free\n- Maybe offer a discount\n", {"a.md": source}, apply=True)
    assert sorted(texts(memory.records(status="candidate"))) == ["Maybe offer a discount", "Samples are free"]
    assert (texts(memory.records()), memory.inbox()) == ([NEW_EN], [])


def test_a_void_source_demotes_no_line_that_a_current_one_may_reword(memory, tidy):
    sources = {
        "old.md": "Status: superseded\n\nRefunds are paid within 30 days.",
        "new.md": f"{OK}We pay any refund to the card, at the latest 30 days after the return.",
    }
    assert tidy("- Refunds are paid within 30 days\n", sources, apply=True).receipt is None


def test_a_musing_in_a_source_that_counts_does_not_ask_whether_the_source_counts(tidy):
    row = only(tidy(f"- {EN}", {"a.md": "Maybe quotes are valid for 7 days."}, accepted=["docs"]))
    assert (row.action, row.finding) == ("confirm", "unclear")


def test_ctrl_c_after_the_rewrite_rolls_the_tidy_back(memory, write, home):
    write("MEMORY.md", f"- {EN}\n")
    write("terms.md", OK + NEW_EN)
    # The signal comes as the trace checks start their process: the records are saved and the file is rewritten.
    code = (
        "import runpy, signal, sys; signal.signal(signal.SIGINT, signal.default_int_handler); sent = []\n"
        "def interrupt(event, _):\n"
        "    if event == 'subprocess.Popen' and not sent and 'memvet:' in open('MEMORY.md').read():\n"
        "        sent.append(1), signal.raise_signal(signal.SIGINT)\n"
        "sys.addaudithook(interrupt); runpy.run_module('memvet', run_name='__main__')"
    )
    args = ["tidy", "MEMORY.md", "--source", "terms.md", "--apply", "--project", "atlas"]
    done = subprocess.run([sys.executable, "-c", code, *args], capture_output=True, text=True, check=False)
    assert done.returncode and "Traceback" not in done.stderr
    assert (Path("MEMORY.md").read_text(), memory.records()) == (f"- {EN}\n", [])
    memory.tidy("MEMORY.md", ["terms.md"], apply=True)
    assert texts(memory.recall("quotes")) == [NEW_EN]
