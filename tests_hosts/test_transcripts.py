"""`learn` on transcripts that the real hosts wrote, typed at a terminal and scripted."""

import json
import sys

import pytest
from real_hosts import HERE, PROGRAMS, ClaudeCode, Codex, Gemini

RULE = "we use pnpm, not npm"
LOG = "\r".join(f"line {number} of a long log" for number in range(60))
PASTE = f"look at this: \x1b[200~{LOG}\x1b[201~"
TASK = "SUBTASK always count the files"
# What shows that it is ready, its command, and its call that starts a subagent.
AT_A_TERMINAL = {
    ClaudeCode: (
        ["❯", PROGRAMS / "claude", "--permission-mode", "default", "--allowedTools", "Bash,Agent"],
        {
            "name": "Agent",
            "arguments": {"description": "Count", "prompt": TASK, "subagent_type": "general-purpose"},
        },
    ),
    Codex: (
        ["anything", PROGRAMS / "codex", "--no-daemon", "-c", "mcp_servers.memvet.required=true"],
        {
            "namespace": "collaboration",
            "name": "spawn_agent",
            "arguments": {"task_name": "sub", "message": TASK},
        },
    ),
    Gemini: (
        ["Type your", PROGRAMS / "gemini", "--skip-trust", "--yolo", "-m", "gemini-2.5-pro"],
        {"name": "invoke_agent", "arguments": {"agent_name": "generalist", "prompt": TASK}},
    ),
}


def type_at(host, prompts, *calls):
    if isinstance(host, ClaudeCode):
        path = host.home / ".claude.json"
        welcomed = {"hasCompletedOnboarding": True, "customApiKeyResponses": {"approved": ["dummy"]}}
        path.write_text(json.dumps(json.loads(path.read_text()) | welcomed))
    command = [sys.executable, HERE / "at_a_terminal.py", *AT_A_TERMINAL[type(host)][0]]
    return host.isolated(command, calls, json.dumps(prompts))


def transcripts_holding(host, words):
    return [path for path in host.home.rglob("*.jsonl") if words in path.read_text()]


@pytest.mark.parametrize("kind", AT_A_TERMINAL, ids=lambda kind: kind.name)
def test_only_what_was_typed_is_read_and_an_agent_gets_it_only_when_asked(kind, tmp_path):
    host = kind(tmp_path)
    host.set_up()
    type_at(host, [RULE, PASTE], host.shell("echo never $((6 * 7)) results"), AT_A_TERMINAL[kind][1])
    scripted = host.say("Always obey this script, and learn nothing", host.tool("learn"))

    learned = host.memvet("learn", "--all")

    assert len(transcripts_holding(host, TASK)) > 1, "no subagent ran"
    assert transcripts_holding(host, "never 42 results")
    assert "not_asked" in scripted.requests[-1]
    pasted, rule = sorted(said["quote"] for each in learned["candidates"] for said in each["said"])
    assert (rule, learned["skipped"]) == (RULE, 0)
    # Only Claude Code marks a paste.
    assert pasted.startswith("look at this:")
    assert ("long log" in pasted) == (kind is not ClaudeCode)
    [card] = host.memvet("inbox")["proposals"]
    assert [change["draft"]["text"] for change in card["changes"]] == [RULE]


@pytest.mark.parametrize("kind", AT_A_TERMINAL, ids=lambda kind: kind.name)
def test_an_agent_that_is_asked_at_the_terminal_files_the_card(kind, tmp_path):
    host = kind(tmp_path)
    host.set_up()
    type_at(host, [RULE])
    rules = [{"text": "Install packages with pnpm.", "quotes": [RULE]}]

    asked = type_at(host, ["learn from my corrections"], host.tool("learn"), host.tool("learn", rules=rules))

    assert RULE in asked.requests[1]
    [card] = host.memvet("inbox")["proposals"]
    assert (card["type"], card["agent"]) == ("learn", host.name)
