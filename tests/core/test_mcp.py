import json

import pytest
from support import WORTHY, mcp_session, relayed, repository

from memvet import Memory
from memvet.mcp.server import build

pytestmark = pytest.mark.sqlite_alone

RULE = "标准报价的有效期是7天"


@pytest.mark.parametrize(("mode", "revision"), [("legacy", "2025-11-25"), ("auto", "2026-07-28")])
def test_every_tool_works_over_stdio_on_both_revisions(memory, mode, revision):
    with mcp_session("--project", "atlas", mode=mode) as session:
        assert session.client.protocol_version == revision
        proposed = session.call("propose", text=RULE, kind="rule", source=relayed(RULE), **WORTHY)
        assert (proposed.is_error, proposed.structured_content["status"]) == (False, "pending")
        nothing = session.call("recall", query="报价")
        assert nothing.structured_content["hits"] == []
        assert "ask the owner" in nothing.content[0].text
        assert "ask the owner" in nothing.structured_content["message"]

        (id,) = memory.accept(proposed.structured_content["proposal_id"]).records
        for answer in (
            session.call("recall", query="报价"),
            session.call("context"),
            session.call("explain", id=id),
        ):
            for form in (answer.content[0].text, json.dumps(answer.structured_content, ensure_ascii=False)):
                assert all(part in form for part in (RULE, id, "project:atlas", "relayed"))


@pytest.mark.parametrize(
    ("tool", "arguments", "code"),
    [
        ("recall", {"query": "x", "project": "other"}, "unknown_field"),
        ("recall", {}, "missing_field"),
        ("recall", {"query": ["x"]}, "bad_value"),
        ("recall", {"query": "x" * 2_001}, "too_long"),
        ("recall", {"query": "x", "as_of": "yesterday-ish"}, "bad_date"),
        ("recall", {"query": "x", "limit": -1}, "bad_value"),
        ("context", {"role": 7}, "bad_name"),
        ("explain", {"id": "abc"}, "unknown_id"),
        ("propose", {"text": "x", "accepted_by": "ada"}, "unknown_field"),
        (
            "propose",
            {"text": "x", "source": [{"type": "relayed", "quote": "x", "sure": True}], **WORTHY},
            "unknown_field",
        ),
        ("propose", {"text": "x", "action": "accept", "source": relayed("x"), **WORTHY}, "bad_value"),
    ],
)
def test_a_refusal_sets_the_error_flag_and_has_a_code(memory, tool, arguments, code):
    with mcp_session(server=build(memory)) as session:
        answer = session.call(tool, **arguments)
    assert answer.is_error
    assert [problem["code"] for problem in answer.structured_content["problems"]] == [code]
    assert code in answer.content[0].text


def test_the_host_names_the_project_where_it_can(tmp_path):
    with Memory(cwd=(api := repository(tmp_path / "api"))) as memory:
        memory.remember(RULE)
    with mcp_session(env={"CLAUDE_PROJECT_DIR": str(api)}) as session:
        assert len(session.call("recall", query="报价").structured_content["hits"]) == 1
