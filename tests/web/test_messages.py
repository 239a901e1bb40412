"""What the page says is what happened, and real entries can be read."""

import json
import logging
import socket
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support import command, day, git, repository, texts
from tabs import FACTS, button, look_at, outcome, press, row, toast

from memvet import Memory

ENTRY = """# Notes

## Releases

**Before a release:** run `make check` on `src/**/*.py`, and leave __init__.py alone. **注意：**先备份。

| Step | Who |
|---|---|
""" + "".join(f"| Step {n} of the long road to a release | Team {n} |\n" for n in range(20))


def listed(tab):
    return expect(tab.locator(".list > li"))


def test_a_stale_record_is_the_first_that_is_withheld_and_has_a_filter(tab, memory):
    Path("api.md").write_text("The API listens on 8080")
    memory.remember(
        "The API is on 8080", source="api.md", quote="The API listens on 8080", read_trigger=["API"]
    )
    Path("list.jsonl").write_text("".join(f'{{"text": "Shelf {n} is full"}}\n' for n in range(40)))
    memory.import_file("list.jsonl", accept=True)
    Path("api.md").write_text("Moved")
    look_at(tab, "/context?scope=project:atlas&budget=0")
    expect(tab.locator(".list > li").first).to_contain_text("api.md no longer holds its quote")
    expect(tab.locator(".list")).to_contain_text("16 more are withheld")
    look_at(tab, "/records")
    expect(tab.locator(".found")).to_have_text("41 records")
    look_at(tab, "/records?status=stale")
    listed(tab).to_contain_text(["The API is on 8080"])
    expect(tab.locator(".found")).to_have_text("1 record")


def test_a_replacement_from_a_future_day_is_planned(tab, memory):
    tab.goto(f"/write?replaces={memory.remember('Quotes hold 14 days').record_id}")
    tab.get_by_label("What to remember").fill("Quotes hold 7 days")
    tab.get_by_label("Holds from").fill(day(40))
    button(tab, "Save").click()
    toast(tab).to_contain_text(f"Planned from {day(40)}: Quotes hold 7 days")
    toast(tab).to_contain_text("Until then “Quotes hold 14 days” holds")
    expect(tab.locator(".timeline .chip")).to_have_text(["active", "planned"])
    expect(tab.locator(".timeline li")).to_contain_text([f"→ {day(40)}", f"from {day(40)}"])


def test_a_message_says_what_a_decision_did(tab, memory, propose):
    old = memory.remember("Quotes hold 14 days").record_id
    memory.remember("Quotes hold 7 days", replaces=old)
    propose(FACTS[0], action="retire", target=memory.remember(FACTS[0]).record_id)
    Path("MEMORY.md").write_text("- [x] Moved the wiki to the new host\n")
    assert memory.tidy("MEMORY.md").entries[0].action == "history"
    tab.goto("/")
    press(tab, "a")
    toast(tab).to_contain_text(f"Retired: {FACTS[0]}")
    press(tab, "c")
    outcome(tab, "wiki").to_have_text("Kept as history by ada")
    tab.goto(f"/records/{old}")
    button(tab, "Restore").click()
    toast(tab).to_contain_text("Restored: Quotes hold 14 days")
    toast(tab).to_contain_text("It ends “Quotes hold 7 days”")


def test_the_log_names_each_text_with_its_reason_and_nothing_that_was_forgotten(tab, memory, propose):
    memory.forget(memory.remember("The zeppelin leaves at 9").record_id)
    memory.remember("Quotes hold 7 days", replaces=memory.remember("Quotes hold 14 days").record_id)
    memory.undo(memory.reject(propose(FACTS[0]), reason="never agreed"))
    look_at(tab, "/log")
    undone, rejected, proposed, replaced, _, forgotten, erased = tab.locator(".log > li").all()
    expect(undone).to_contain_text(
        f"Undone, and back in the inbox ada · atlas {FACTS[0]} Redo", use_inner_text=True
    )
    expect(rejected).to_contain_text(f"{FACTS[0]} Reason: never agreed undone", use_inner_text=True)
    expect(proposed).to_contain_text(f"Proposed drafter · atlas {FACTS[0]}", use_inner_text=True)
    expect(replaced.locator(".kind, .old, .new")).to_have_text(
        ["Replaced", "old Quotes hold 14 days", "new Quotes hold 7 days"]
    )
    expect(erased).to_contain_text("its text has since been forgotten")
    assert erased.locator("button").count() == forgotten.locator("button").count() == 0


def test_health_finds_a_broken_file_in_any_project_and_settles_a_conflict(tab, memory, home, tmp_path):
    with Memory(home, cwd=repository(tmp_path / "borealis")) as other:
        other.init()
    (tmp_path / "borealis/.memvet/records").mkdir(exist_ok=True)
    (tmp_path / "borealis/.memvet/records/broken.md").write_text("---\nkind: [\n---\nWords\n")
    memory.remember("Quotes are valid for 14 days")
    memory.remember("Quotes are valid for 7 days")
    assert command("setup", "claude-code", "--yes").returncode == 0
    tab.goto("/health")
    expect(tab.locator(".hosts li", has_text="Claude Code").locator(".chip")).to_have_text("set up")
    expect(tab.locator("[data-load]")).to_contain_text("broken.md")
    expect(tab.locator(".concerned a.text")).to_contain_text(["7 days", "14 days"])
    button(tab.locator(".concerned", has_text="14 days"), "Retire").click()
    toast(tab).to_contain_text("Retired")
    assert texts(memory.records()) == ["Quotes are valid for 7 days"]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_forms_errors_name_no_flag_field_or_id(post, memory, language):
    taken = memory.remember("Quotes hold 14 days", key="validity").record_id
    form = {"text": "Quotes hold 7 days", "scope": "project:atlas", "headers": {"Accept-Language": language}}
    flaws = (
        {"key": "validity"},
        {"valid_until": "soon"},
        {"valid_from": day(9), "valid_until": day(3)},
        {"valid_until": day(-3)},
        {"text": "x" * 2001},
        {"text": " "},
        {"enforce": "block", "kind": "rule"},
    )
    for flaw in flaws:
        answer = post("/write", **form | flaw).json()
        said = " ".join((answer["message"], *answer["notes"]))
        assert "code" in answer or answer["notes"], said
        assert not [word for word in ("--", "_", "memvet ", taken) if word in said], said


def test_a_long_entry_is_formatted_and_folded_with_its_headings_once(tab, memory):
    Path("MEMORY.md").write_text(ENTRY.replace("。\n\n|", "。\n|"))
    memory.import_file("MEMORY.md")
    tab.set_viewport_size({"width": 360, "height": 740})
    tab.goto("/")
    assert all(each.inner_text().count("Releases") == 1 for each in tab.locator(".row").all())
    expect(tab.locator(".statement strong")).to_have_text(["Before a release:", "注意："])
    expect(tab.locator(".statement").first).to_contain_text("src/**/*.py, and leave __init__.py alone")
    table = tab.locator(".row", has=tab.locator("table"))
    assert table.bounding_box()["height"] < 600
    table.get_by_role("button", name="Show all").tap()
    assert table.bounding_box()["height"] > 700


def test_a_tidys_gap_is_told_in_the_language_of_the_page(tab, memory):
    Path("MEMORY.md").write_text(
        "- Maybe we should switch to pnpm\n- Refunds take five days, see [terms](terms.md)\n"
    )
    memory.tidy("MEMORY.md", ["terms.md"])
    tab.goto("/")
    button(tab, "中文").click()
    expect(tab.locator(".gaps .caution")).to_contain_text("无法读取")


def test_why_a_records_source_has_moved_on_is_told_in_the_language_of_the_page(client, home, tmp_path):
    root = repository(tmp_path / "borealis")
    (root / "tools").mkdir()
    (root / "tools/build.sh").write_text("echo building\n")
    (root / "notes.md").write_text("- Refunds take five days\n- Logos are blue\n")
    git(root, "add", ".")
    git(root, "commit", "-m", "Add")
    with Memory(home, cwd=root) as memory:
        memory.import_file(root / "notes.md", accept=True)
        memory.remember("Build with `tools/build.sh`")
        (root / "notes.md").write_text("- Refunds take nine days\n")
        git(root, "mv", "tools/build.sh", "tools/make.sh")
        git(root, "commit", "-m", "Move")
        assert len(memory.inbox()[0].changes) == 3
    client.cookies.set("memvet-language", "zh")
    page = client.get("/").text
    assert "那一行已被修改" in page and "Its line" not in page and "was renamed" not in page


def test_a_record_is_found_by_its_id_and_says_that_its_project_is_closed(tab, memory):
    id = memory.remember(FACTS[0]).record_id
    memory.close_project()
    tab.goto(f"/records?q={id[:8].upper()}")
    listed(tab).to_contain_text(["atlas (closed)"])
    tab.get_by_role("link", name=FACTS[0]).click()
    expect(tab.locator(".caution")).to_contain_text("Its project is closed")
    expect(button(tab, "Restore")).to_have_count(0)


def test_a_request_that_is_broken_off_prints_nothing(served, client, caplog, monkeypatch):
    monkeypatch.setattr(logging.getLogger("uvicorn"), "propagate", True)
    cookie = "; ".join(f"{name}={value}" for name, value in client.cookies.items())
    host, port = client.base_url.host, client.base_url.port
    with socket.create_connection((host, port)) as connection:
        head = f"POST /write HTTP/1.1\r\nHost: {host}:{port}\r\nCookie: {cookie}\r\nContent-Length: 99\r\n"
        connection.sendall(f"{head}Expect: 100-continue\r\n\r\n".encode())
        assert b"100 Continue" in connection.recv(99)
        [handling] = list(served.server.server_state.tasks)
    while not handling.done():
        assert client.get("/pulse").status_code == 200
    assert "Traceback" not in caplog.text


def test_a_line_that_the_code_has_outdated_shows_its_diff_and_commit(tab, home, tmp_path):
    root = repository(tmp_path / "borealis")
    (root / "tools").mkdir()
    (root / "tools/build.sh").write_text("echo building\n")
    (root / "AGENTS.md").write_text("- Build with `tools/build.sh`.\n")
    for step in (
        ("add", "."),
        ("commit", "-m", "Add"),
        ("mv", "tools/build.sh", "tools/make.sh"),
        ("commit", "-m", "Move"),
    ):
        git(root, *step)
    with Memory(home, cwd=root) as memory:
        memory.tidy(root / "AGENTS.md")
    tab.goto("/")
    expect(tab.locator(".diff :is(del, ins)")).to_have_text(["build", "make"])
    expect(tab.locator("figure")).to_contain_text(["Commit"])
    press(tab, "a")
    outcome(tab, "make.sh").to_have_text("Accepted by ada")
    assert "tools/make.sh" in (root / "AGENTS.md").read_text()


def test_triggers_keywords_and_what_rests_on_a_record_are_shown_and_changed(tab, memory, propose):
    propose(
        "Never force-push", kind="rule", commands=["git push --force"], enforce="block", keywords=["rebase"]
    )
    tab.goto("/")
    expect(row(tab, "force-push").locator(".blocks")).to_contain_text("Blocks an agent from running")
    press(tab, "a")
    outcome(tab, "force-push").to_contain_text("Accepted")
    [rule] = memory.records()
    memory.remember("Fix a bad commit with a new one", source=[{"type": "record", "record_id": rule.id}])
    look_at(tab, f"/records/{rule.id}")
    expect(tab.locator("section", has_text="What rests on it")).to_contain_text("Fix a bad commit")
    expect(tab.locator("dt")).to_contain_text(["Keywords", "Commands", "Fired"])
    tab.goto(f"/write?replaces={rule.id}")
    tab.get_by_label("On a matching command").select_option("remind")
    button(tab, "Save").click()
    toast(tab).to_contain_text("Replaced")
    [new] = memory.records(kind="rule")
    assert (new.enforce != "block", new.commands, new.keywords) == (True, rule.commands, ["rebase"])


def test_a_close_neighbour_is_a_question_and_a_global_rule_can_be_overridden_here(tab, memory, propose):
    memory.remember("Use tabs for indentation", kind="rule", scope="global")
    propose("Use spaces for indentation", kind="rule")
    tab.goto("/")
    expect(tab.locator(".neighbour, .sides")).to_contain_text("Use tabs")
    tab.get_by_role("button", name="Override").click()
    outcome(tab, "spaces").to_contain_text("Accepted")
    assert {each.scope for each in memory.records()} == {"global", "project:atlas"}


def test_a_tidy_row_shows_its_closest_passage_whose_words_can_be_taken(tab, memory):
    Path("MEMORY.md").write_text("- Invoices are due within 45 days\n")
    Path("billing.md").write_text("Invoices are due within 30 days.\n")
    memory.tidy("MEMORY.md", ["billing.md"])
    tab.goto("/")
    expect(tab.locator(".evidence")).to_contain_text("within 30 days")
    expect(tab.locator(".note-line").first).to_contain_text("nobody is known to have accepted that")
    expect(tab.locator(".row")).not_to_contain_text("--accepted")
    tab.get_by_role("button", name="This source counts").click()
    toast(tab).to_contain_text("within 30 days")
    assert "30 days" in Path("MEMORY.md").read_text()


def test_a_learnt_rule_shows_each_time_that_it_was_said(tab, home, tmp_path):
    root, said = (
        repository(tmp_path / "borealis"),
        ["Always use pnpm, not npm.", "always use pnpm here, never npm"],
    )
    folder = Path.home() / ".claude/projects/-borealis"
    folder.mkdir(parents=True)
    for number, words in enumerate(said):
        line = {
            "type": "user",
            "cwd": str(root),
            "sessionId": f"chat-{number}",
            "timestamp": f"{day(number - 5)}T12:00:00Z",
        }
        line |= {"message": {"role": "user", "content": words}, "origin": {"kind": "human"}}
        (folder / f"chat-{number}.jsonl").write_text(json.dumps(line))
    with Memory(home, cwd=root) as memory:
        memory.learn()
    look_at(tab, "/")
    expect(tab.locator("mark")).to_have_text(said[::-1])
    expect(tab.locator("figure").first).to_contain_text(day(-5))


def test_a_project_that_is_switched_off_says_so_in_place_of_what_is_withheld(client, memory):
    memory.remember(FACTS[0])
    memory.switch_project(on=False)
    page = client.get("/context?scope=project:atlas").text
    assert "switched memory off" in page.partition("Withheld")[2] and FACTS[0] not in page
