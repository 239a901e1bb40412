import json
from pathlib import Path

from support import FAKE_KEY, command, command_json

from memvet.cli.transfer import export, import_
from memvet.features.transfer.gather import READERS
from memvet.features.transfer.transfer import EXPORTS


def test_an_import_names_what_it_skipped_and_the_next_step():
    Path("MEMORY.md").write_text(f"- Deploy on \x1b[31mTuesdays\n- The token is {FAKE_KEY}\n")
    done = command("import", "MEMORY.md")
    card = command_json("inbox")["proposals"][0]["id"]
    assert done.returncode == 0
    assert all(
        words in done.stdout for words in ("Tuesdays", "MEMORY.md:2", "secret", f"memvet accept {card}")
    )
    assert FAKE_KEY not in done.stdout and "\x1b" not in done.stdout


def test_json_lines_go_to_standard_output_and_come_back(monkeypatch, tmp_path):
    Path("MEMORY.md").write_text("- 报价七天有效\n-\n")
    imported = command_json("import", "MEMORY.md", "--accept")
    assert (imported["format"], imported["entries"][0]["text"]) == ("markdown", "报价七天有效")
    assert [each["line"] for each in imported["skipped"]] == [2]
    exported = command("export").stdout
    assert json.loads(exported)["source"][0]["line"] == 1
    Path("all.jsonl").write_text(exported)
    monkeypatch.setenv("MEMVET_HOME", str(tmp_path / "copy"))
    command("import", "all.jsonl", "--accept")
    assert command("export").stdout == exported


def test_a_file_that_cannot_be_read_is_refused_with_the_cause():
    done = command("import", "missing.md", "--json")
    assert (done.returncode, json.loads(done.stdout)["problems"][0]["code"]) == (1, "unreadable_file")


def test_the_commands_offer_every_format():
    offered = [next(p.type.choices for p in each.params if p.name == "format") for each in (import_, export)]
    assert offered == [tuple(READERS), EXPORTS]
