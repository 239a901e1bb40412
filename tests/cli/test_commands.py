import json
from pathlib import Path

import pytest
from support import FAKE_KEY, WORTHY, day, relayed, repository, texts

from memvet import Memory

OLD, NEW = "Standard quotes are valid for 14 days", "Standard quotes are valid for 7 days"


def said(records):
    return [record["text"] for record in records]


def codes(failure):
    return [problem["code"] for problem in failure["problems"]]


def test_remember_keeps_every_flag(data):
    Path("policy.md").write_text(f"# Policy\n{OLD}.\n")
    flags = f"--kind rule --subject sales --key validity --tag a --tag b --from 2020/1/2 --until {day(9)}"
    saved = data("remember", OLD, *flags.split(), "--source", "policy.md", "--quote", OLD)
    record = data("show", saved["record_id"][:8])
    wanted = {
        "kind": "rule",
        "scope": "project:atlas",
        "subject": "sales",
        "key": "validity",
        "tags": ["a", "b"],
    }
    assert record | wanted | {"valid_from": "2020-01-02", "valid_until": day(9)} == record
    assert record["source"][0] | {"path": "policy.md", "line": 2, "verified": True} == record["source"][0]


def test_recall_gives_today_and_the_past_only_when_asked(run, data):
    old = data("remember", OLD, "--from", day(-30))["record_id"]
    data("remember", NEW, "--replaces", old)
    assert said(data("recall", "quotes", "valid")["hits"]) == [NEW]
    assert said(data("recall", "quotes valid", "--as-of", day(-5))["hits"]) == [OLD]
    assert f"[superseded] {OLD}" in run("recall", "quotes valid", "--history").out
    assert NEW in data("context")["text"]
    assert "Nothing recorded: ask the owner" in run("recall", "giraffes").out
    assert NEW in run("show", old).out.partition("Other versions")[2]


def test_history_does_not_call_a_record_that_it_prints_not_served(run):
    Path("terms.md").write_text("Invoices go out by post")
    run("remember", "Invoices go out by post", "--source", "terms.md", "--quote", "Invoices go out by post")
    Path("terms.md").write_text("Nothing is left")
    assert "Not served" in run("recall", "invoices").out
    past = run("recall", "invoices", "--history").out
    assert "Out of date" in past and "Not served" not in past


def test_the_undo_command_on_a_receipt_works(run, memory):
    receipt = run("remember", OLD).out.partition("memvet undo ")[2].split()[0]
    out = run("undo", receipt).out
    assert "Undid “remember”" in out and OLD in out
    assert memory.records() == []


def test_a_saved_conflict_is_pointed_out(run, memory):
    old = memory.remember(OLD).record_id
    assert f"Conflicts with {old}: {OLD}" in run("remember", NEW).out
    assert "nothing was changed" in run("remember", NEW).out


@pytest.mark.parametrize(("verb", "status"), [("retire", "archived"), ("revoke", "revoked")])
def test_an_ended_record_is_listed_by_status_and_can_be_restored(run, data, memory, verb, status):
    id = memory.remember(OLD).record_id
    assert OLD in run(verb, id, "--reason", "over").out
    assert data("list") == {"records": []}
    assert [each["reason"] for each in data("list", "--status", status)["records"]] == ["over"]
    assert OLD in run("restore", id).out
    assert OLD in run("list").out
    assert [event["action"] for event in data("log")["events"]] == ["restore", verb, "remember"]
    assert verb in run("log").out


def test_show_says_what_is_not_recorded(run, memory):
    lines = run("show", memory.remember(OLD).record_id).out.splitlines()
    assert ["Holds", "until", "not", "recorded"] in [line.split() for line in lines]


def test_propose_files_a_card_under_the_agents_name(run, data):
    proposal = json.dumps({"text": "报价有效期为 7 天", "source": relayed("报价有效期为 7 天")} | WORTHY)
    outcome = data("propose", "--agent", "drafter", input=proposal)
    [card] = data("inbox")["proposals"]
    assert (outcome["status"], card["id"], card["agent"]) == ("pending", outcome["proposal_id"], "drafter")
    assert "报价有效期为 7 天" in run("inbox").out


@pytest.mark.parametrize(
    ("given", "code"),
    [
        ("", "bad_json"),
        ("[1]", "bad_json"),
        ("[" * 99 + "]" * 99, "too_deep"),
        (" " * 1_100_000, "too_large"),
        ('{"text": "Quotes are short", "accepted_by": "me"}', "unknown_field"),
    ],
    ids=lambda value: value[:12],
)
def test_propose_refuses_bad_input(data, given, code):
    assert code in codes(data("propose", input=given, status=1))


def test_accept_edits_replaces_or_leaves_unconfirmed(run, data, memory, suggest):
    old = memory.remember(OLD).record_id
    data("accept", suggest("Standard quotes are valid for 8 days"), "--text", NEW, "--replaces", old)
    [candidate] = data("accept", suggest("Invoices go out by post"), "--unconfirmed")["records"]
    assert texts(memory.records()) == [NEW]
    assert run("recall", "invoices post").out.count(candidate) >= 1
    assert "Confirmed" in run("confirm", candidate).out
    assert len(memory.records()) == 2


def test_accept_all_leaves_conflicts_and_says_so(run, memory, suggest):
    memory.remember(OLD)
    suggest(NEW)
    ran = run("accept", "--all")
    assert ran.out == "Nothing was accepted.\n"
    assert "still waits" in ran.err
    suggest("Invoices go out by post")
    assert "memvet undo" in run("accept", "--all").out
    assert len(memory.inbox()) == 1


def test_a_rejected_suggestion_can_still_be_explained(run, suggest):
    card = suggest(NEW)
    run("reject", card, "--reason", "one customer only")
    assert "one customer only" in run("show", card).out
    assert run("inbox").out == "Nothing waits for you.\n"


def test_projects_are_renamed_trusted_closed_and_reopened(run, data, memory, home):
    memory.remember(OLD)
    run("project", "trust")
    assert "1 record archived" in run("project", "close").out
    assert "closed · trusted" in run("project").out
    data("project", "reopen", "atlas")
    data("project", "trust", "--remove")
    data("project", "rename", "atlas", "borealis")
    assert said(data("list", "--project", "borealis")["records"]) == [OLD]
    [project] = data("project", "list", "--project", "borealis")["projects"]
    assert (project["name"], project["trusted"], project["closed_at"]) == ("borealis", False, None)


def test_a_project_whose_folder_is_gone_is_marked(run, home, tmp_path):
    folder = repository(tmp_path / "moved")
    with Memory(home, cwd=folder) as there:
        there.init()
    assert "folder missing" not in run("project").out
    folder.rename(tmp_path / "elsewhere")
    assert "folder missing" in run("project").out


def test_init_and_link_tie_repositories_to_a_project(data, memory, home, tmp_path, monkeypatch):
    memory.remember(OLD)
    data("init")
    assert any(OLD in path.read_text() for path in Path(".memvet/records").rglob("*.md"))
    monkeypatch.chdir(repository(tmp_path / "other"))
    data("project", "link", "atlas")
    with Memory(home) as there:
        assert texts(there.records()) == [OLD]


def test_settings_are_set_read_and_reset(run, data, tmp_path):
    assert data("config", "set", "writeback", "confirm") == {"writeback": "confirm"}
    assert run("config", "get", "writeback").out == "confirm\n"
    data("config", "set", "writeback", "")
    assert "writeback = auto" in run("config").out
    assert codes(data("config", "set", "writeback", "always", status=1)) == ["bad_value"]
    assert codes(data("config", "get", "colour", status=1)) == ["bad_value"]
    assert data("allow", tmp_path) == {"allowed": [str(tmp_path)]}
    assert data("allow", tmp_path, "--remove") == {"allowed": []}


def record_file(home, words):
    return next(
        path
        for path in home.glob("memory/projects/**/*.md")
        if path.name != "MEMORY.md" and words in path.read_text()
    )


def test_an_outside_edit_is_a_warning_and_a_broken_file_a_failure(run, data, memory, home):
    memory.remember(OLD)
    assert run("check").out == "All is well.\n"
    path = record_file(home, OLD)
    path.write_text(path.read_text().replace(OLD, NEW))
    assert [finding["warning"] for finding in data("check")["findings"]][:1] == [True]
    assert "1 edit to decide" in run("sync").out
    assert "memvet undo" in run("sync", "--accept").out
    assert texts(memory.records()) == [NEW]
    path.with_name("broken.md").write_text("---\nkind: [\n---\nText\n")
    ran = run("check")
    assert (ran.status, "broken.md" in ran.out) == (1, True)


def test_rebuild_previews_and_waits_for_a_yes(run, data, home):
    data("remember", OLD)
    for path in home.glob("ledger.db*"):
        path.unlink()
    declined = run("rebuild", input="n\n")
    assert (declined.status, "1 record to restore" in declined.out) == (1, True)
    assert codes(data("rebuild", input="y\n", status=1)) == ["not_confirmed"]
    assert data("list")["records"] == []
    assert "Restored 1 record" in run("rebuild", input="y\n").out
    assert data("rebuild", "--yes")["present"] == 1


def test_a_backup_is_a_home(data, memory, tmp_path):
    memory.remember(OLD)
    with Memory(data("backup", tmp_path / "copy")["path"], "atlas") as copy:
        assert texts(copy.records()) == [OLD]


@pytest.mark.parametrize(
    "arguments",
    [("remember", f"The token is {FAKE_KEY}"), ("remember", "The token is", FAKE_KEY), ("show", FAKE_KEY)],
    ids=["text", "extra argument", "id"],
)
def test_a_secret_is_refused_and_not_repeated(run, arguments):
    ran = run(*arguments)
    assert ran.status in (1, 2)
    assert FAKE_KEY not in ran.out + ran.err
