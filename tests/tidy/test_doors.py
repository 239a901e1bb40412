"""Tidy through the command line, through an agent, and in the demo."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from support import FAKE_KEY, codes, command, command_json, mcp_session, repository, texts

from memvet import MemvetError

QUOTE = "An offer lapses one week after it leaves our hands."
CITED = [{"type": "file", "path": "docs/terms.md", "quote": QUOTE}]
BETTER = {
    "action": "replace",
    "new_text": "Offers lapse after one week",
    "reason": "The terms say so",
    "source": CITED,
}


@pytest.fixture
def files(write):
    write("MEMORY.md", "- Quotes are valid for 14 days\n")
    write("docs/terms.md", f"Approved by Dana Wu, effective 2026-03-01.\n\n{QUOTE}\n")
    write("docs/draft.md", f"Status: draft\n\n{QUOTE}\n")


def test_the_json_has_the_documented_fields(example):
    answer = command_json("tidy", example(), "--source", "sources", "--apply")
    assert answer["entries"][0].keys() >= {"id", "text", "action", "new_text", "reason", "source"}
    assert answer["checks"][0].keys() == {"question", "answer", "sources", "passed"}
    assert (answer["gaps"][0]["path"], bool(answer["proposal_id"])) == ("sources/travel-policy.pdf", True)
    assert "nothing to propose" in command("tidy", "MEMORY.md", "--source", "sources").stdout


def test_the_table_leads_with_what_is_wrong_and_folds_the_unsourced(write):
    plain = "".join(f"- Module {name} has its own owner file\n" for name in "abcdefgh")
    write("MEMORY.md", f"{plain}- The token is {FAKE_KEY}\n- [Deploys](gone.md) — \x1b[2Jhow we ship\n")
    shown = command("tidy", "MEMORY.md").stdout
    assert shown.index("holds a secret") < shown.index("gone.md") < shown.index("nothing wrong found (8)")
    assert ("Module h" in shown, FAKE_KEY in shown, "\x1b" in shown) == (False, False, False)
    assert "Module h" in command("tidy", "MEMORY.md", "--all").stdout


def test_the_table_shows_a_flagged_row_even_in_a_folded_group(write):
    plain = "".join(f"- Module {name} has its own owner file\n" for name in "abcdefgh")
    write("MEMORY.md", f"{plain}- The wiki is at http://10.0.0.5/wiki\n")
    shown = command("tidy", "MEMORY.md").stdout
    assert shown.index("The wiki is at") < shown.index("Flagged: internal url") < shown.index("5 more")
    assert command_json("tidy", "MEMORY.md")["entries"][-1]["flags"] == ["internal_url"]


def test_an_agent_improves_a_row_and_the_owner_decides(memory, files):
    agent = memory.agent("drafter")
    [row] = agent.tidy("MEMORY.md", ["docs"]).entries
    [better] = agent.tidy("MEMORY.md", ["docs"], [{"id": row.id, **BETTER}]).entries
    assert (row.finding, better.action, better.accepted_by, better.source[0].line) == (
        "no_source",
        "replace",
        "Dana Wu",
        3,
    )
    assert memory.records(status="all") == []
    with pytest.raises(MemvetError):
        memory.accept(row.id)
    memory.accept(better.id)
    [rule] = memory.records()
    assert (rule.text, rule.valid_from, rule.proposed_by) == (BETTER["new_text"], "2026-03-01", "drafter")
    assert texts(memory.show(rule.id).history) == ["Quotes are valid for 14 days"]
    assert BETTER["new_text"] in Path("MEMORY.md").read_text()


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"source": None}, "missing_evidence"),
        ({"source": [CITED[0] | {"quote": "Offers never lapse at all."}]}, "quote_not_found"),
        ({"source": [CITED[0] | {"path": "docs/draft.md"}]}, "not_accepted"),
        ({"source": [CITED[0] | {"path": "MEMORY.md", "quote": "Quotes are valid"}]}, "bad_evidence"),
        ({"source": [{"type": "owner"}]}, "bad_evidence"),
        ({"new_text": f"Use {FAKE_KEY}"}, "secret"),
        ({"new_text": None}, "missing_field"),
        ({"action": "delete"}, "bad_value"),
        ({"accept": True}, "unknown_field"),
        ({"id": "abc"}, "unknown_id"),
    ],
)
def test_an_agents_row_passes_the_evidence_gate_or_changes_nothing(memory, files, change, code):
    agent = memory.agent("drafter")
    first = agent.tidy("MEMORY.md", ["docs"])
    with pytest.raises(MemvetError) as error:
        agent.tidy("MEMORY.md", ["docs"], [{"id": first.entries[0].id, **BETTER, **change}])
    assert codes(error.value) == [code]
    assert agent.tidy("MEMORY.md", ["docs"]) == first


def test_apply_never_accepts_an_agents_rows(memory, files):
    agent = memory.agent("drafter")
    agent.tidy("MEMORY.md", ["docs"], [{"id": agent.tidy("MEMORY.md", ["docs"]).entries[0].id, **BETTER}])
    memory.tidy("MEMORY.md", ["docs"], apply=True)
    assert (memory.records(), memory.inbox()) == ([], [])


def test_an_agent_reads_only_what_the_owner_allowed(memory, files, write, tmp_path):
    outside = write(tmp_path / "private" / "notes.md", "- Quotes are valid for 14 days")
    agent = memory.agent("drafter")
    for arguments in ((str(outside),), ("MEMORY.md", [str(outside.parent)])):
        with pytest.raises(MemvetError) as error:
            agent.tidy(*arguments)
        assert error.value.code == "path_not_allowed"
    memory.allow(outside.parent)
    assert agent.tidy("MEMORY.md", [str(outside.parent)]).entries[0].action == "keep"


def test_the_tool_and_the_prompt_work_over_mcp(files):
    with mcp_session(cwd=repository(Path.cwd())) as session:
        given = {"file": "MEMORY.md", "source": ["docs"]}
        [row] = session.call("tidy", **given).structured_content["entries"]
        better = session.call("tidy", **given, rows=[{"id": row["id"], **BETTER}])
        assert better.structured_content["entries"][0]["action"] == "replace"
        assert BETTER["new_text"] in better.content[0].text
        assert session.call("tidy", **given, apply=True).is_error
        assert (
            "NOTES.md"
            in session.run(session.client.get_prompt, "tidy", {"file": "NOTES.md"}).messages[0].content.text
        )
        [tool] = [each for each in session.run(session.client.list_tools).tools if each.name == "tidy"]
    assert len(json.dumps(tool.model_dump(by_alias=True, exclude_none=True))) < 1300
    assert Path("MEMORY.md").read_text() == "- Quotes are valid for 14 days\n"


@pytest.mark.parametrize(
    ("locale", "heading"), [("C.UTF-8", "## Current rules"), ("zh_CN.UTF-8", "## 当前规则")]
)
def test_the_demo_runs_in_the_locales_language_and_leaves_nothing(home, locale, heading):
    demo = Path(__file__).parents[2] / "examples" / "demo.py"
    settings = os.environ | {"LANG": locale, "PYTHONUTF8": "1"}
    shown = subprocess.run(
        [sys.executable, demo], env=settings, capture_output=True, encoding="utf-8", check=True
    ).stdout
    now, then = shown.split("$ memvet recall")[1:3]
    assert (heading in shown, " 7 " in now, " 14 " in then, home.exists()) == (True, True, True, False)
