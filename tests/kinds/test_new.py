import re
import shlex
import sys

import pytest
from support import FAKE_KEY, command, command_json, files_holding


def filled(template, given):
    """The template as someone would fill it in, leaving the hints where they are."""
    for name in ("task", "subject", "write_reason", "read_trigger", "validity", "revision_or_revocation"):
        value = given.get(name, "")
        template = template.replace(
            f"\n{name}:\n", f"\n{name}: {value[0] if isinstance(value, list) else value}\n"
        )
    for key, content in given["sections"].items():
        template = template.replace(f"<!-- section: {key} -->\n", f"<!-- section: {key} -->\n{content}\n")
    return template.replace("\n---\n", f"\n---\n{given['text']}\n", 1)


@pytest.fixture
def editor_writes(tmp_path, monkeypatch):
    def arrange(text):
        (tmp_path / "typed.md").write_text(text, encoding="utf-8")
        script = f"import shutil, sys; shutil.copy({str(tmp_path / 'typed.md')!r}, sys.argv[1])"
        monkeypatch.delenv("VISUAL", raising=False)
        monkeypatch.setenv("EDITOR", shlex.join([sys.executable, "-c", script]))

    return arrange


@pytest.mark.parametrize(
    ("kind", "language"),
    [
        ("project_fact", "en"),
        ("decision", "zh"),
        ("research_summary", "zh"),
        ("handoff", "en"),
        ("reflection", "zh"),
    ],
)
def test_a_filled_template_is_saved_without_its_hints(
    kind, language, example, editor_writes, monkeypatch, memory
):
    monkeypatch.setenv("MEMVET_LANG", language)
    template = command("new", kind, "--print").stdout
    assert ("提示：" in template) == (language == "zh")
    editor_writes(filled(template, example(kind)))
    assert command("new", kind).returncode == 0
    [record] = memory.records()
    assert (record.kind, record.text, record.sections) == (
        kind,
        example(kind)["text"],
        example(kind)["sections"],
    )
    assert list(memory.home.glob("drafts/*")) == []


@pytest.mark.parametrize(("answers", "status"), [("y\ny\ny\ny\n", "active"), ("y\ny\ny\nn\n", "candidate")])
def test_a_new_lesson_asks_for_its_four_confirmations(answers, status, example, editor_writes, memory):
    editor_writes(filled(command_json("new", "lesson_candidate")["template"], example("lesson_candidate")))
    assert command("new", "lesson_candidate", input=answers).stderr.count("[y/N]") == 4
    assert [record.status for record in memory.records(status="all")] == [status]


def test_a_refused_draft_is_kept_for_mending_without_its_secret(example, editor_writes, home):
    given = example("decision", sections={"reasons": "TODO", "context": f"The key is {FAKE_KEY}"})
    editor_writes(filled(command_json("new", "decision")["template"], given))
    refused = command("new", "decision")
    [draft] = home.glob("drafts/*.md")
    assert (refused.returncode, files_holding(home, FAKE_KEY)) == (1, [])
    draft.write_text(re.sub("The key is .*", "Restarts", draft.read_text()).replace("TODO", "One machine"))
    assert command(*shlex.split(refused.stderr.rpartition("run: memvet")[2])).returncode == 0
    assert not draft.exists()


def test_what_was_written_before_the_editor_failed_is_kept(monkeypatch, home):
    script = "import sys; open(sys.argv[1], 'a').write('Half a thought'); sys.exit(1)"
    monkeypatch.delenv("VISUAL", raising=False)
    monkeypatch.setenv("EDITOR", shlex.join([sys.executable, "-c", script]))
    failed = command("new", "decision")
    [draft] = files_holding(home, "Half a thought")
    assert (failed.returncode, str(draft) in failed.stderr) == (1, True)


def test_an_untouched_template_saves_nothing(editor_writes, home):
    editor_writes(command_json("new", "handoff")["template"])
    assert command("new", "handoff").returncode == 1
    assert list(home.glob("drafts/*")) == []


def test_a_revision_starts_from_the_record(accepted, owner, shop, tmp_path):
    id = accepted("decision")
    template = command_json("new", "decision", "--replaces", id, cwd=shop)["template"]
    (tmp_path / "draft.md").write_text(template.replace("stored in SQLite", "stored in one SQLite file"))
    saved = command_json("new", "decision", "--replaces", id, "--file", tmp_path / "draft.md", cwd=shop)
    assert owner.show(saved["record_id"]).supersedes == id
