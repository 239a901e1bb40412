"""An imported entry means alone what it meant in its file, and applies where the file did."""

import json
from pathlib import Path

import pytest
from formats.reading import write
from hypothesis import given, settings
from hypothesis import strategies as st
from support import repository

from memvet import Memory


@pytest.fixture
def imported(memory):

    def imported(files, path=None):
        files = {"CLAUDE.md": files} if isinstance(files, str) else files
        write(Path(), files)
        return [each.draft for each in memory.import_file(path or next(iter(files)), dry_run=True).entries]

    return imported


@pytest.mark.parametrize(
    ("content", "governing"),
    [
        ("Never do any of the following.\n\n- Drop the table\n- Skip the hooks", "Never do any"),
        ("The steps that come next are banned.\n- Drop the table", "are banned"),
        ("以下做法一律禁止。\n\n- Drop the table", "一律禁止"),
        ("- Use migrations\n❌ **Wrong**\n- Drop the table", "Wrong"),
        ("**Wrong**\n\nDrop the table when a test fails.", "Wrong"),
        ("- DO:\n- Use migrations\n- DON'T:\n- Skip the hooks\n- Drop the table", "DON'T: Drop"),
        (
            "- Don't:\n- Skip the hooks\n- On staging:\n  - Wait\n\n【严禁】\n- Drop the table",
            "【严禁】: Drop",
        ),
        ("Step 1: Back it up.\n\nStep 2: Migrate.\n\nStep 3: Drop the table.", "Step 1: Back it up."),
        ("- Step 1: Back it up\n- Step 2: Drop the table", "Step 1: Back it up"),
        ("第一步，备份数据库。\n第二步，Drop the table。", "第一步，备份数据库。"),
        ("- Use migrations\n\n下面这些一律不许做。\n\n- Drop the table", "一律不许做"),
        ("- Use migrations\n\nThese are banned.\n\n- Skip the hooks\n- Drop the table", "are banned"),
        ("<never>\n# Data\n- Drop the table\n</never>", "never"),
        ("## MEMORY.md - never write these\n- Drop the table", "never write these"),
        ("- Drop the table\n- Skip the hooks\n\nNone of these is allowed.", "None of these"),
        ("## Old\nThe following are for v1 only.\n### Data\n- Drop the table", "v1 only"),
        ("Scratch data is in `tmp`.\n\nDrop the table there when it is full.", "`tmp`"),
        ("Never do this. " + "It went badly before. " * 30 + "\n\n- Drop the table", "Never do this"),
    ],
)
def test_an_entry_carries_what_governs_it(imported, content, governing):
    [text] = [each.text for each in imported(content) if "Drop the table" in each.text]
    assert governing in text


def test_a_blank_field_in_a_form_governs_nothing(imported):
    assert [each.text for each in imported("- Name:\n- Timezone: UTC\n- Likes tea")][-1] == "Likes tea"


def test_a_heading_that_forbids_in_any_words_makes_rules(imported):
    assert [each.kind for each in imported("The agent may not:\n- touch billing")] == ["rule"]


@pytest.mark.parametrize(
    "content",
    [
        "<never>\n- Drop the table\n</never>\n- Use migrations",
        "**Never**\n- Drop the table\n\nUse migrations.",
        "Never do these.\n- Drop the table\n## Data\n- Use migrations",
    ],
)
def test_what_governs_a_list_ends_with_it(imported, content):
    assert "never" not in imported(content)[-1].text.lower()


def test_a_procedure_stays_whole_and_numbered(imported):
    steps = "1. Back up the database\n```sh\nmake backup\n```\n2. Run the migration\n3. Delete the old tables"
    assert [each.text for each in imported(f"## Release\n{steps}\n")] == [f"Release\n{steps}"]


@pytest.mark.parametrize("heading", ["Never do", "Safety", "禁止事项"])
def test_a_prohibition_is_a_rule_and_layout_is_a_note(imported, heading):
    content = f"## {heading}\n- Delete user uploads\n## Layout\n- The app is in src\n- Never edit dist"
    assert [each.kind for each in imported(content)] == ["rule", "note", "rule"]


def test_a_section_sign_divides_entries_and_a_files_name_dates_them(imported):
    drafts = imported({"memory/2026-04-02.md": "The studio opens at nine.\n§\nClay is ordered monthly.\n"})
    assert [(each.text, each.observed_at) for each in drafts] == [
        ("The studio opens at nine.", "2026-04-02"),
        ("Clay is ordered monthly.", "2026-04-02"),
    ]


@pytest.mark.parametrize(
    ("name", "header", "paths"),
    [
        (".cursor/rules/go.mdc", "globs: server/**/*.go", ["server/**/*.go"]),
        (".cursor/rules/ts.mdc", "globs: *.ts, *.tsx\nalwaysApply: false", ["**/*.ts", "**/*.tsx"]),
        (".cursor/rules/all.mdc", "globs: *.ts\nalwaysApply: true", []),
        ("web/.cursor/rules/a.mdc", "globs: src/*.ts", ["web/src/*.ts"]),
        (".github/instructions/t.instructions.md", 'applyTo: "tests/**"', ["tests/**"]),
        (".claude/rules/a.md", 'paths: ["src/**/*.{ts,tsx}", "lib/**"]', ["src/**/*.{ts,tsx}", "lib/**"]),
        ("legacy/AGENTS.md", "a: b", ["legacy/**"]),
        (".claude/CLAUDE.md", "a: b", []),
        ("docs/notes.md", "a: b", []),
    ],
)
def test_a_files_globs_or_folder_become_paths(imported, name, header, paths):
    [draft] = imported({name: f"---\n{header}\n---\n- Wrap errors\n"}, str(Path(name).parent))
    assert draft.paths == paths


def test_a_hosts_own_file_is_global_inside_a_repository(home):
    write(Path.home(), {".claude/CLAUDE.md": "- Answer briefly"})
    with Memory(home, cwd=repository(Path.cwd())) as memory:
        assert memory.import_file("~/.claude/CLAUDE.md", dry_run=True).entries[0].scope == "global"


def test_imports_are_read_once_and_only_inside_the_project(imported, tmp_path):
    files = {
        "CLAUDE.md": f"@AGENTS.md\n\n- Style is in @./docs/style.md, not `@code.md`\n\n@{tmp_path}/far.md\n",
        "AGENTS.md": "@CLAUDE.md\n\n- Use uv",
        "docs/style.md": "- Short names",
        "code.md": "- Unwanted",
        str(tmp_path / "far.md"): "- Private",
    }
    assert [each.text for each in imported(files)][1:] == ["Use uv", "Short names"]


def test_basic_memory_keeps_a_colour_and_prose_that_ends_in_a_link(imported):
    note = "---\npermalink: ui\ntitle: UI\n---\n- [design] The button is #2e8b57\n- We never liked [[Teal]]\n"
    assert [each.text for each in imported({"ui.md": note})] == [
        "UI: The button is #2e8b57",
        "UI: We never liked Teal",
    ]


def test_mem0s_javascript_export_expires_and_names_missing_pages(memory):
    entry = {"memory": "On leave", "userId": "mei", "createdAt": "2026-01-02", "expirationDate": "2026-01-09"}
    write(Path(), {"m.json": json.dumps({"next": "https://example.com/?page=2", "results": [entry]})})
    result = memory.import_file("m.json", accept=True)
    assert (memory.records(), result.entries[0].draft.subject) == ([], "mei")
    assert "other pages" in result.skipped[0].reason


@pytest.mark.parametrize("format", ["markdown", "promptx"])
def test_an_export_holds_no_terminal_escape(memory, tmp_path, format):
    memory.remember("Errors are \x1b[31mred")
    text = memory.export(format=format).text
    assert ("\x1b" in text, "[31mred" in text) == (False, True)


@settings(max_examples=40)
@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\n<"), max_size=12))
def test_any_utf_8_survives_import(tmp_path_factory, text):
    folder = tmp_path_factory.mktemp("any")
    write(folder, {"notes.md": f"ID3 {text} end\n"})
    with Memory(folder / "home", cwd=folder) as memory:
        assert memory.import_file("notes.md", dry_run=True).entries[0].text == f"ID3 {text} end"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("Hotels cost €150", "cp1252"), ("报价七天有效", "gb18030"), ("Café is free", "gb18030")],
)
def test_check_points_out_a_record_that_was_read_in_the_wrong_encoding(memory, text, encoding):
    write(Path(), {"a.md": f"- {text}\n", "b.md": "- 联通\n- Déjà vu\n- 發票按月開立\n"})
    memory.import_file("a.md", encoding=encoding, accept=True)
    memory.import_file("b.md", accept=True)
    [finding] = [each for each in memory.check() if each.code == "garbled"]
    assert text in finding.mend


def test_a_label_does_not_reach_into_the_tag_after_its_list(imported):
    drafts = imported("**Avoid**\n\n- Global state\n\n<always>\n- Run the linter\n</always>\n")
    assert [each.text for each in drafts] == ["Avoid: Global state", "always: Run the linter"]


def test_what_stands_between_two_section_signs_is_one_record(imported):
    drafts = imported(
        {"MEMORY.md": "Glaze is ordered monthly.\nMara signs for deliveries.\n§\nKilns cool overnight."}
    )
    assert len(drafts) == 2
