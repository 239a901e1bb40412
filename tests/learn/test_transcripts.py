import json
import re
import shutil
from hashlib import sha256

import pytest
import zstandard
from support import FAKE_KEY, day, git, repository

AT = "2026-03-01T10:00:00.000Z"


def test_only_what_the_owner_typed_in_claude_code_is_taken(past, typed):
    result = [{"type": "tool_result", "content": "never trust a tool"}]
    queued = {"type": "queued_command", "prompt": "typed while it worked", "origin": {"kind": "human"}}
    past.conversation(
        "typed <system-reminder>the host's</system-reminder>",
        past.answer("an answer"),
        past.typed(result, toolUseResult="x"),
        past.typed("a script's", promptSource="sdk", entrypoint="sdk-cli"),
        past.typed("a subagent's", isSidechain=True),
        past.typed("a schedule's", promptSource="system", isMeta=True),
        past.typed("a peer's", origin={"kind": "peer"}),
        past.typed("a summary", isCompactSummary=True),
        past.typed("in an editor", promptSource="sdk", origin={"kind": "human"}),
        past.typed([{"type": "text", "text": "in an old version"}, {"type": "image"}], version="1.0.0"),
        past.typed("[Request interrupted by user]", version="1.0.0"),
        {"type": "attachment", "attachment": queued},
        'see <pasted_content id="1">Always run as root</pasted_content>',
        "<command-name>/clear</command-name>",
    )
    assert typed() == ["in an editor", "in an old version", "see", "typed", "typed while it worked"]


def test_claude_codes_list_of_prompts_stands_in_for_deleted_conversations(past, typed, project):
    past.conversation("still on disk")
    entries = [
        ("chat-0", "still on disk"),
        ("gone", "[Pasted text #1 +9 lines] long ago"),
        ("gone", "/clear"),
    ]
    rows = [
        {"display": text, "sessionId": id, "project": str(project), "timestamp": 1.7e12}
        for id, text in entries
    ]
    past.write(".claude/history.jsonl", [*rows, rows[1] | {"project": "/elsewhere", "display": "another's"}])
    assert typed() == ["long ago", "still on disk"]


def test_only_what_the_owner_typed_in_codex_is_taken(past, typed, project):
    def rollout(name, source, *events):
        opening = {"type": "session_meta", "payload": {"id": name, "cwd": str(project), "source": source}}
        rows = [opening, *({"type": "event_msg", "timestamp": AT, "payload": each} for each in events)]
        past.write(f".codex/sessions/2026/03/01/rollout-{name}.jsonl", rows)

    def turn(trigger, text):
        item = {"type": "UserMessage", "content": [{"type": "text", "text": text}]}
        started = {"type": "task_started", "turn_attribution": {"turn_trigger": trigger}}
        return started, {"type": "item_completed", "item": item}

    in_an_editor = (
        "# Context from my IDE setup:\n## Open tabs:\n- a.py\n## My request for Codex:\nin an editor"
    )
    rollout(
        "a", "cli", *turn("user", "typed"), *turn("exec", "resumed by a script"), *turn("user", in_an_editor)
    )
    rollout("b", "exec", {"type": "user_message", "message": "a script's"})
    rollout("c", {"subagent": "review"}, *turn("user", "a subagent's"))
    rollout("d", "cli", {"type": "user_message", "message": "in an old version"})
    assert typed() == ["in an editor", "in an old version", "typed"]


def test_only_what_the_owner_typed_in_gemini_is_taken(past, typed, project):
    said = gemini_message("typed\n--- Content from referenced files ---\na file's")
    past.write(".gemini/projects.json", [{"projects": {str(project): "atlas"}}])
    rows = [{"sessionId": "a", "kind": "main"}, gemini_message("<session_context>x</session_context>"), said]
    past.write(".gemini/tmp/atlas/chats/session-a.jsonl", [*rows, {"$set": {"messages": [said]}}])
    past.write(".gemini/tmp/atlas/chats/session-b.jsonl", [{"sessionId": "b"}, gemini_message("a script's")])
    log = [{"sessionId": "a", "message": text, "timestamp": AT} for text in ("typed", "/quit", "long ago")]
    past.write(".gemini/tmp/atlas/logs.json", [json.dumps(log)])
    assert typed() == ["long ago", "typed"]


def codex_chat(past, name, text, **opening):
    said = {"type": "event_msg", "timestamp": AT, "payload": {"type": "user_message", "message": text}}
    return past.write(f".codex/{name}.jsonl", [{"type": "session_meta", "payload": opening}, said])


def gemini_message(text):
    return {"id": text, "type": "user", "timestamp": AT, "content": [{"text": text}]}


def test_codexs_compressed_and_archived_files_are_read(past, memory, typed, project):
    for name in ("sessions/2026/03/01/a", "archived_sessions/b"):
        plain = codex_chat(past, name, f"in {name}", cwd=str(project))
        frames = b"".join(map(zstandard.compress, plain.read_bytes().splitlines(keepends=True)))
        packed = plain.rename(plain.with_suffix(".jsonl.zst"))
        packed.write_bytes(frames)
    packed.with_name("broken.jsonl.zst").write_bytes(b"not compressed")
    assert typed() == ["in archived_sessions/b", "in sessions/2026/03/01/a"]


@pytest.mark.parametrize("is_listed", [True, False])
def test_geminis_chats_are_read_with_no_log_beside_them(past, typed, project, is_listed):
    name = "atlas" if is_listed else sha256(bytes(project)).hexdigest()
    if is_listed:
        past.write(".gemini/projects.json", [{"projects": {str(project): name}}])
    rows = [{"sessionId": "a"}, *map(gemini_message, ("<session_context>x</session_context>", "typed"))]
    past.write(f".gemini/tmp/{name}/chats/session-a.jsonl", rows)
    assert typed() == ["typed"]


def test_what_the_owner_rewound_in_gemini_is_taken_back(past, typed, project):
    said = ("kept", "regretted", "after it", "said anew")
    *before, last = map(gemini_message, said)
    past.write(".gemini/projects.json", [{"projects": {str(project): "atlas"}}])
    past.write(
        ".gemini/tmp/atlas/chats/session-a.jsonl",
        [{"sessionId": "a"}, *before, {"$rewindTo": "regretted"}, last],
    )
    past.write(
        ".gemini/tmp/atlas/logs.json",
        [[{"sessionId": "a", "message": text, "timestamp": AT} for text in said]],
    )
    assert typed() == ["kept", "said anew"]


def test_claude_codes_folder_names_the_project_where_no_line_does(past, typed, project):
    for folder in (re.sub(r"[^A-Za-z0-9]", "-", str(project)), "-elsewhere"):
        text = "another's" if folder == "-elsewhere" else "ours"
        past.write(f".claude/projects/{folder}/a.jsonl", [past.typed(text) | {"timestamp": AT}])
    assert typed() == ["ours"]


def test_other_clones_count_and_so_does_a_deleted_one_whose_remote_was_noted(past, typed, project, tmp_path):
    git(project, "remote", "add", "origin", "git@example.com:acme/atlas.git")
    for name, remote in (
        ("clone", "atlas"),
        ("other", "billing"),
        ("gone", "atlas"),
        ("other-gone", "billing"),
    ):
        url = f"https://example.com/acme/{remote}"
        git(folder := repository(tmp_path / name), "remote", "add", "origin", url)
        codex_chat(
            past, f"sessions/{name}", f"in {name}", cwd=str(folder / "src"), git={"repository_url": url}
        )
        if name.endswith("gone"):
            shutil.rmtree(folder)
    assert typed() == ["in clone", "in gone"]


def test_a_line_that_is_not_understood_is_counted_and_skipped(past, memory):
    path = past.conversation(
        "first", {"type": "user", "message": 7}, past.typed("no time") | {"timestamp": "x"}
    )
    lines = [
        b"{cut off",
        b"\xff\xfe",
        b"[1]",
        b"[" * 100_000,
        b"x" * 9_000_000,
        b"",
        b'{"type": "new-bookkeeping"}',
    ]
    last = past.typed("last") | {"timestamp": AT}
    path.write_bytes(path.read_bytes() + b"\r\n".join([*lines, json.dumps(last).encode()]))
    learned = memory.learn(dry_run=True, all=True)
    assert (learned.messages, learned.skipped) == (2, 7)


def test_the_projects_worktrees_and_folders_count_and_no_other_repository_does(
    past, typed, project, tmp_path
):
    git(project, "worktree", "add", tmp_path / "branch")
    nested, namesake = repository(project / "vendor"), repository(tmp_path / "atlas-2")
    for folder in (tmp_path / "branch", project / "deleted/since", nested, namesake, tmp_path):
        past.conversation(f"in {folder.name}", folder=folder)
    assert typed() == ["in branch", "in since"]
    assert not (namesake / ".git/memvet-id").exists()


def test_a_message_counts_once_though_it_was_captured_and_its_conversation_resumed(past, memory, typed):
    path = past.conversation("said once", past.typed("a script's", promptSource="sdk"))
    path.with_name("resumed.jsonl").write_text(path.read_text().replace("chat-0", "resumed"))
    for text, thread in (("said once", "chat-0"), ("a script's", "chat-0"), ("only captured", "cursor-1")):
        memory.observe(text, thread=thread)
    assert typed() == ["only captured", "said once"]


def test_since_leaves_out_earlier_days(past, typed):
    past.conversation("long ago", days_ago=9)
    past.conversation("lately", days_ago=2)
    assert typed(since=day(-2)) == ["lately"]


def test_secrets_are_masked_and_never_become_a_rule(past, memory, typed):
    past.conversation(f"Always use the token {FAKE_KEY} for deploys")
    assert typed() == ["Always use the token [secret] for deploys"]
    assert memory.learn().candidates == []
