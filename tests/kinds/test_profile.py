import random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from support import FAKE_KEY, day, files_holding, texts

from memvet import Memory
from memvet.storage.folder import page_writer


class File:
    def __init__(self, path):
        self.path = path

    @property
    def text(self):
        return self.path.read_text(encoding="utf-8")

    def write(self, text):
        self.path.write_text(text, encoding="utf-8")

    def swap(self, old, new):
        assert old in self.text
        self.write(self.text.replace(old, new))

    def line(self, words):
        return next(line for line in self.text.split("\n") if words in line) + "\n"

    def under(self, heading):
        section = self.text.partition(f"## {heading}\n")[2].partition("\n## ")[0]
        return [line.partition(" <!--")[0] for line in section.split("\n") if line]


@pytest.fixture
def profile(home):
    return File(home / "memory" / "profile.md")


@pytest.fixture
def tea(memory):
    id = memory.remember("I prefer green tea", kind="preference", observed_at="2026-01-05").record_id
    memory.remember("Answers come in British English", kind="preference")
    return id


def asked(synced):
    return sorted((change.action, change.text) for change in synced.changes)


def test_an_update_takes_the_old_lines_place_and_a_retired_line_moves_to_history(memory, profile, tea):
    assert profile.under("Preferences")[0] == "- (2026-01-05) I prefer green tea"
    coffee = memory.remember("I prefer coffee", replaces=tea).record_id
    assert profile.under("Preferences")[0] == f"- ({day()}) I prefer coffee"
    memory.retire(coffee)
    assert profile.under("History") == [f"- ({day()} archived) I prefer coffee"]
    assert "tea" not in profile.text
    context = memory.context().text
    assert "coffee" not in context
    assert "2 in history" in context


def test_a_chinese_owner_gets_chinese_headings_and_marks(memory, profile):
    memory.remember("A note, which makes the empty template")
    memory.retire(memory.remember("我在准备马拉松", kind="ongoing").record_id)
    headings = [line[3:] for line in profile.text.split("\n") if line.startswith("## ")]
    assert headings == ["偏好", "当前目标", "关键的人与协作", "进行中的事", "历史记录"]
    assert profile.under("历史记录") == [f"- （{day()} 归档）我在准备马拉松"]


def test_settings_rename_the_file_and_translate_its_headings(memory, profile, tea):
    profile.swap("# Profile", "# About me")
    memory.configure("profile_file", "我的情况.md")
    memory.configure("language", "zh")
    renamed = File(profile.path.with_name("我的情况.md"))
    assert not profile.path.exists()
    assert renamed.text.startswith("# About me")
    assert len(renamed.under("偏好")) == 2
    assert memory.sync().changes == []


def test_a_fact_has_no_second_live_copy_but_can_move(memory, profile, tea):
    for subject in (None, "drinks"):
        assert memory.remember("I prefer green tea", kind="goal", subject=subject).status == "duplicate"
    line = profile.line("green tea")
    profile.swap("## In progress\n", f"## In progress\n{line}- i prefer GREEN tea\n")
    assert memory.sync().changes == []
    assert profile.text.lower().count("green tea") == 1
    profile.swap(line, "")
    profile.swap("## Current goals\n", f"## Current goals\n{line}")
    memory.sync(accept=True)
    assert [hit.kind for hit in memory.recall("green tea").hits] == ["goal"]


def test_hand_edits_wait_for_review_and_survive_a_write_in_between(memory, profile, tea):
    profile.swap("green tea", "black tea")
    profile.swap(profile.line("British"), "")
    profile.swap("## Current goals\n", "## Current goals\n\n* （2026/3/1）Run a marathon <!-- in May -->\n")
    profile.write(
        profile.text + "\n## Mine\n\nJust a thought.\n\n<!--\n- not this\n-->\n```\n- nor this\n```\n"
    )
    memory.remember("Moving house", kind="ongoing")
    assert "Moving house" in profile.text
    assert memory.recall("marathon black").hits == []
    assert asked(memory.sync()) == [
        ("add", "Run a marathon"),
        ("replace", "I prefer black tea"),
        ("retire", "Answers come in British English"),
    ]
    assert len(memory.inbox()) == 1
    memory.sync(accept=True)
    assert set(texts(memory.records())) == {"I prefer black tea", "Run a marathon", "Moving house"}
    assert profile.under("Current goals") == ["* (2026-03-01) Run a marathon"]
    assert "<!-- in May -->" in profile.text
    assert profile.text.endswith(
        "## Mine\n\nJust a thought.\n\n<!--\n- not this\n-->\n```\n- nor this\n```\n"
    )
    assert memory.sync().changes == []


def test_saving_an_editors_old_copy_takes_back_nothing_written_since(memory, profile, tea):
    opened = profile.text
    memory.remember("Moving house", kind="ongoing")
    memory.retire(tea)
    profile.write(opened.replace("British", "American"))
    assert asked(memory.sync(accept=True)) == [("replace", "Answers come in American English")]
    assert "Moving house" in profile.text
    assert profile.under("History") == [f"- ({day()} archived) I prefer green tea"]


def test_saving_an_accepted_edit_again_asks_nothing(memory, profile, tea):
    edited = profile.text.replace("green", "black").replace("## In progress\n", "## In progress\n- Moving\n")
    profile.write(edited)
    memory.sync(accept=True)
    profile.write(edited)
    assert memory.sync().changes == []
    assert (profile.text.count("black tea"), profile.text.count("Moving")) == (1, 1)


def test_a_line_typed_anew_replaces_the_one_it_rewords_and_no_other(memory, profile, tea):
    profile.swap(profile.line("green tea"), "- I prefer strong coffee\n")
    profile.swap(profile.line("British"), "- Tuesdays are for running\n")
    changes = {change.text: (change.action, change.target) for change in memory.sync().changes}
    assert changes["I prefer strong coffee"] == ("replace", tea)
    assert changes["Tuesdays are for running"] == ("add", None)


def test_moving_a_line_to_history_retires_it_and_moving_it_back_restores_it(memory, profile, tea):
    line = profile.line("green tea")
    profile.write(profile.text.replace(line, "") + line)
    assert asked(memory.sync(accept=True)) == [("retire", "I prefer green tea")]
    line = profile.line("green tea")
    profile.write(profile.text.replace(line, "").replace("## Preferences\n", f"## Preferences\n{line}"))
    assert asked(memory.sync(accept=True)) == [("restore", "I prefer green tea")]
    assert "archived" not in profile.text


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("(2026-01-05)", "(2026-07-01 archived)"),
        ("green tea", "green tea（2026-07-01 归档）"),
        ("I prefer green tea", "~~I prefer green tea~~"),
        ("- (2026-01-05)", "- [x] (2026-01-05)"),
    ],
)
def test_marking_a_line_as_archived_retires_it(old, new, memory, profile, tea):
    profile.swap(old, new)
    assert asked(memory.sync(accept=True)) == [("retire", "I prefer green tea")]
    assert profile.under("History") == [f"- ({day()} archived) I prefer green tea"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (" -->\n- ", "\n- "),
        (" -->\n- ", " --> - "),
        ("<!--", "<!—"),
        ("## Current goals\n", ""),
        ("## History\n", ""),
        ("## Current goals", "##Current goals"),
        ("## Current goals", "**Current goals**"),
        ("## Current goals", "Current goals\n---"),
    ],
)
def test_a_slip_in_the_markup_changes_no_record(old, new, memory, profile, tea):
    memory.remember("Run a marathon", kind="goal")
    memory.retire(memory.remember("Move to Oslo", kind="goal").record_id)
    profile.swap(old, new)
    assert memory.sync().changes == []
    assert [profile.text.count(words) for words in ("green tea", "marathon", "Oslo")] == [1, 1, 1]


def test_a_line_that_is_commented_out_is_retired(memory, profile, tea):
    line = profile.line("green tea").rstrip()
    profile.swap(line, f"<!-- {line} -->")
    assert asked(memory.sync(accept=True)) == [("retire", "I prefer green tea")]


def test_a_new_line_written_under_two_headings_is_added_once(memory, profile, tea):
    profile.swap("## Current goals\n", "## 🎯 Current goals\n- [ ] Learn Rust\n")
    profile.swap("## In progress\n", "## In progress\n-Learn Rust\n")
    assert [(each.kind, each.text) for each in memory.sync(accept=True).changes] == [("goal", "Learn Rust")]


def test_a_line_written_into_history_with_its_mark_is_not_served(memory, profile, tea):
    profile.write(profile.text + "- Worked at the mill (2026-07-01 archived)\n")
    memory.sync(accept=True)
    assert profile.under("History") == ["- (2026-07-01 archived) Worked at the mill"]


@pytest.mark.parametrize("kind", ["preference", "goal"])
def test_swapping_the_words_of_two_lines_loses_neither(kind, memory, profile, tea):
    memory.remember("Run a marathon", kind=kind)
    before = sorted(texts(memory.records()))
    for old, new in (
        ("Run a marathon", "@"),
        ("I prefer green tea", "Run a marathon"),
        ("@", "I prefer green tea"),
    ):
        profile.swap(old, new)
    memory.sync(accept=True)
    assert (sorted(texts(memory.records())), memory.sync().changes) == (before, [])


def test_words_typed_after_a_lines_comment_belong_to_it(memory, profile, tea):
    profile.swap(f"{tea} -->", f"{tea} --> with milk")
    assert asked(memory.sync()) == [("replace", "I prefer green tea with milk")]


def test_rejecting_edits_puts_the_lines_back_and_they_can_be_made_again(memory, profile, tea):
    before = profile.text
    edited = before.replace(profile.line("British"), "").replace("green", "black") + "- Sings\n"
    for _ in range(2):
        profile.write(edited)
        synced = memory.sync()
        assert len(synced.changes) == 3
        memory.reject(synced.proposal_id)
        assert profile.text == before


def test_replacing_the_whole_file_can_be_undone(memory, profile, tea):
    profile.write(profile.text + "\n## Mine\n\nJust a thought.\n")
    memory.sync()
    before = profile.text
    profile.write("# Me\n\n- I cycle to work\n")
    receipt = memory.sync(accept=True).receipt
    assert texts(memory.records()) == ["I cycle to work"]
    memory.undo(receipt.id)
    assert profile.text == before
    assert (len(memory.records()), memory.inbox()) == (2, [])


def test_a_missing_or_empty_file_is_made_again_and_retires_nothing(memory, profile, tea):
    before = profile.text
    for lose in (profile.path.unlink, lambda: profile.write("")):
        lose()
        assert (memory.sync().changes, profile.text) == ([], before)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_a_file_saved_on_windows_reads_the_same(encoding, memory, profile):
    memory.remember("我喜欢喝绿茶，不加糖", kind="preference")
    edited = profile.text.replace("## 当前目标\n", "## 当前目标\n- 今年跑完一次马拉松\n")
    profile.path.write_bytes(edited.replace("\n", "\r\n").encode(encoding))
    assert asked(memory.sync(accept=True)) == [("add", "今年跑完一次马拉松")]


def test_a_secret_or_a_broken_file_is_reported_and_left_alone(memory, profile, tea, home):
    profile.swap("## Preferences\n", f"## Preferences\n- My token is {FAKE_KEY}\n- I cycle to work\n")
    synced = memory.sync(accept=True)
    assert asked(synced) == [("add", "I cycle to work")]
    assert [(each.code, each.line) for each in synced.findings] == [("secret", 9)]
    assert files_holding(home, FAKE_KEY) == [profile.path]
    profile.path.write_bytes(b"\x00\x01\x02")
    assert memory.remember("Moving house", kind="ongoing").status == "saved"
    assert [each.code for each in memory.sync().findings] == ["broken_file"]
    assert profile.path.read_bytes() == b"\x00\x01\x02"


@pytest.mark.parametrize("written", [False, True])
def test_a_crash_around_the_write_is_not_taken_for_an_edit(written, memory, profile, tea, monkeypatch):
    write_file = page_writer.write_file

    def crash(*arguments, **options):
        if written:
            write_file(*arguments, **options)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(page_writer, "write_file", crash)
        memory.remember("I prefer coffee", replaces=tea)
    assert memory.sync().changes == []
    assert profile.under("Preferences")[0] == f"- ({day()}) I prefer coffee"


def test_what_runs_out_moves_to_history(memory, profile, clock):
    memory.remember("On leave", kind="ongoing", valid_until=day(1))
    clock.advance(days=3)
    assert memory.sync().changes == []
    assert profile.under("History") == [f"- ({day(1)} expired) On leave"]


def test_capture_and_import_leave_the_profile_alone(memory, profile, tea, tmp_path):
    before = profile.text
    (tmp_path / "in.jsonl").write_text('{"text": "I prefer cocoa", "kind": "preference"}\n')
    memory.observe("Remember that I prefer cocoa")
    assert memory.import_file(tmp_path / "in.jsonl").proposal_id
    memory.sync(accept=True)
    assert profile.text == before


def test_a_long_section_is_cut_short_and_the_rest_is_not_retired(memory, profile, monkeypatch):
    monkeypatch.setattr("memvet.storage.folder.pages.MOST", 3)
    for number in range(5):
        memory.remember(f"Habit number {number}", kind="preference")
    assert len(profile.under("Preferences")) == 3
    assert "memvet list" in profile.text
    assert memory.sync().changes == []


_PIECES = [
    "$1",
    "\\1",
    "\\",
    "---",
    "# ",
    "<!--",
    "-->",
    "|",
    "\n",
    "<br>",
    "![",
    "```",
    "~~",
    "[x] ",
    "<!- a1b2c3d4e5f6 ->",
    "- ",
    "(2026-01-01) ",
    "(2026-01-01 archived)",
    ":",
    "茶",
    "é",
    "a",
]


@settings(max_examples=40)
@given(st.lists(st.sampled_from(_PIECES), min_size=1, max_size=8).map("".join).filter(str.strip))
@example("~~x~~ <!-- a1b2c3d4e5f6 --> - (2026-01-01) y")
@example("The old plan (2026-01-01 archived)")
@example("x <!-- a1b2c3d4e5f6 --> <!-- memvet: 0123abcd -->")
def test_any_text_survives_an_edit_of_its_line(tmp_path_factory, text):
    with Memory(tmp_path_factory.mktemp("home")) as memory:
        profile = File(memory.home / "memory" / "profile.md")
        saved = memory.show(memory.remember(text, kind="goal").record_id)
        assert memory.sync().changes == []
        profile.swap(f" <!-- {saved.id} -->", f" too <!-- {saved.id} -->")
        assert asked(memory.sync(accept=True)) == [("replace", f"{saved.text} too")]


@pytest.mark.parametrize("seed", range(4))
def test_no_mix_of_writes_and_hand_edits_loses_or_doubles_a_line(seed, memory, profile):
    chance, holding = random.Random(seed), set()
    memory.sync()
    for step in range(30):
        words = "".join(chance.choices("abcdefghijklmnopqrstuvwxyz", k=20))
        saved = {each.text: each.id for each in memory.records() if each.text in holding}
        old = chance.choice(sorted(saved)) if saved else None
        action = chance.choice(
            ["write", "type", "update", "retire", "reword", "delete", "sync"] if old else ["write"]
        )
        if action in ("write", "update"):
            memory.remember(words, kind="goal", replaces=saved[old] if action == "update" else None)
        elif action == "retire":
            memory.retire(saved[old])
        elif action == "type":
            profile.swap("## Preferences\n", f"## Preferences\n- {words}\n")
        elif action == "sync":
            memory.sync(accept=step % 2 == 0)
        else:
            profile.swap(*((old, words) if action == "reword" else (profile.line(old), "")))
        holding -= {old} if action in ("update", "retire", "reword", "delete") else set()
        holding |= {words} if action in ("write", "type", "update", "reword") else set()
    memory.sync(accept=True)
    assert sorted(texts(memory.records())) == sorted(holding)
    assert sorted(
        line[-20:] for name in ("Preferences", "Current goals") for line in profile.under(name)
    ) == sorted(holding)


def test_forgetting_wipes_the_pages_and_the_copies_kept_for_undo(memory, profile, home):
    ids = [
        memory.remember("I collect zebrafish", kind="preference").record_id,
        memory.remember("They need warm water", kind="topic", subject="zebrafish").record_id,
    ]
    profile.write("# Me\n")
    memory.undo(memory.sync(accept=True).receipt.id)
    assert files_holding(home / "undone", "zebrafish")
    profile.swap("collect zebrafish", "breed zebrafish")
    for id in ids:
        memory.forget(id)
    assert (files_holding(home, "zebrafish"), memory.sync().changes) == ([], [])


@pytest.mark.parametrize(
    "line", ["1、出差只坐高铁", "- (July 3, 2026) 出差只坐高铁", "•（2026年7月3日）出差只坐高铁"]
)
def test_a_lines_number_and_day_are_no_part_of_its_text(line, memory, profile, tea):
    profile.swap("## Current goals", f"{line}\n\n## Current goals")
    assert texts(memory.sync(accept=True).changes) == ["出差只坐高铁"]
