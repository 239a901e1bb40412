import json
from datetime import UTC, datetime

import pytest
from support import FAKE_KEY, codes, command, command_json, mcp_session, texts

from memvet import Memory
from memvet.mcp.server import build


@pytest.fixture
def session(owner):
    with mcp_session(server=build(owner)) as client:
        yield client


@pytest.mark.parametrize(
    ("given", "span"),
    [
        ("2026-W53", ("2026-W53", "2026-12-28", "2027-01-03")),
        ("2027-01-01", ("2026-W53", "2026-12-28", "2027-01-03")),
        ("2026年第1周", ("2026-W01", "2025-12-29", "2026-01-04")),
        ("2028年2月", ("2028-02", "2028-02-01", "2028-02-29")),
    ],
)
def test_periods_are_iso_weeks_and_months(given, span, session):
    answer = session.call("reflect", period=given).structured_content
    assert (answer["period"], answer["first"], answer["last"]) == span


@pytest.mark.parametrize("given", ["2025-W53", "2026-13", "soon"])
def test_an_impossible_period_is_refused(given, session):
    assert session.call("reflect", period=given).structured_content["problems"][0]["code"] == "bad_period"


def test_a_period_with_no_year_reaches_back_over_the_years_end(home):
    new_year = datetime(2027, 1, 6, 12, tzinfo=UTC)
    meant = {
        "上周": "2026-W53",
        "第52周": "2026-W52",
        "W1": "2027-W01",
        "last-month": "2026-12",
        "11月": "2026-11",
        "July": "2026-07",
    }
    with Memory(home, clock=lambda: new_year) as memory, mcp_session(server=build(memory)) as client:
        assert {
            each: client.call("reflect", period=each).structured_content["period"] for each in meant
        } == meant


@pytest.mark.parametrize(("inside", "outside"), [("1月2日", "12月2日"), ("Dec 29", "3 March")])
def test_a_journals_days_need_no_year(inside, outside, session, shop):
    (shop / "journal.md").write_text(f"## {outside}\nAnother week\n## {inside}\nThat week\n### Today\nMore")
    text = session.call("reflect", period="2026-W53", source=["journal.md"]).content[0].text
    assert "That week" in text and "More" in text and "Another week" not in text


def test_an_empty_period_says_so_in_either_language(monkeypatch):
    assert "no activity" in command("reflect", "2020-01").stdout
    monkeypatch.setenv("MEMVET_LANG", "zh")
    assert "没有任何动态" in command("reflect").stdout


def test_the_material_has_no_reflections_and_nothing_from_another_project(owner, accepted, session, home):
    kept = owner.remember("Quotes go out on Fridays").record_id
    accepted("reflection")
    with Memory(home, project="other") as other:
        other.remember("Another project's plan")
    text = session.call("reflect").content[0].text
    assert kept in text
    assert "Pricing questions" not in text
    assert "Another project" not in text


def test_notes_are_narrowed_to_the_period_and_to_what_is_allowed(session, shop, tmp_path):
    (shop / "log").mkdir()
    (shop / "log/2026-07-21.md").write_text(f"Met the printer. {FAKE_KEY}")
    (shop / "log/2026-08-21.md").write_text("A month too late")
    (shop / "log/2026-W30.md").write_text("---\nkind: reflection\n---\nAn old reflection")
    (shop / "log/journal.md").write_text("## 2026-07-01\nToo early\n## 2026年7月22日\n想通了定价\n")
    text = session.call("reflect", period="2026-W30", source=["log"]).content[0].text
    assert all(words in text for words in ("Met the printer", "想通了定价"))
    assert not any(words in text for words in ("too late", "Too early", "An old reflection", FAKE_KEY))
    refused = session.call("reflect", source=[str(tmp_path)])
    assert refused.structured_content["problems"][0]["code"] == "path_not_allowed"


def test_the_prompts_name_every_section(owner, session, example):
    owner.remember("Quotes go out on Fridays")
    for name, kind in (("handoff", "handoff"), ("reflect", "reflection")):
        text = session.run(session.client.get_prompt, name).messages[0].content.text
        assert all(f"- {key}:" in text for key in example(kind)["sections"])


def test_the_tool_is_small(session):
    [tool] = [each for each in session.run(session.client.list_tools).tools if each.name == "reflect"]
    assert len(json.dumps(tool.model_dump(by_alias=True, exclude_none=True))) < 800


def test_a_redraft_takes_the_periods_file_and_keeps_the_earlier_one(owner, accepted, home):
    folder = home / "memory/periodic/2026"
    first = accepted("reflection")
    accepted("reflection", sections={"focus": "- Seats"})
    assert "- Seats" in (folder / "2026-W30.md").read_text()
    assert "How to charge" in (folder / f"2026-W30-{first}.md").read_text()
    owner.undo()
    assert "How to charge" in (folder / "2026-W30.md").read_text()
    assert (len(list(folder.iterdir())), owner.sync().changes) == (2, [])


def test_an_edited_reflection_comes_back_through_sync(owner, accepted, home):
    accepted("reflection")
    path = home / "memory/periodic/2026/2026-W30.md"
    path.write_text(path.read_text().replace("Pricing questions", "Billing questions"))
    assert owner.recall("billing").hits == []
    owner.sync(accept=True)
    assert owner.recall("billing").hits[0].id in path.read_text()
    assert (len(list(path.parent.iterdir())), owner.check()) == (2, [])


def test_an_edited_reflection_is_not_overwritten_by_a_redraft(owner, accepted, home):
    accepted("reflection")
    path = home / "memory/periodic/2026/2026-W30.md"
    path.write_text(path.read_text().replace("Pricing questions", "Billing questions"))
    accepted("reflection", text="Seats matter most")
    assert "Seats matter most" in path.read_text()
    assert texts(owner.sync().changes) == ["Billing questions now drive the work more than features do"]


def test_a_reflection_may_not_cite_another_and_uncited_points_are_marked(owner, accepted, propose):
    source = [{"type": "record", "record_id": accepted("reflection")}]
    assert codes(propose("reflection", subject="2026-07", source=source)) == ["cites_reflection"]
    propose("reflection", subject="2026-07", sections={"signals": "- Works late"})
    assert [each.code for each in owner.inbox()[0].changes[0].checklist if not each.passed] == ["cited"]


def test_a_topics_page_lists_its_conclusions_and_takes_edits(memory, home):
    memory.remember("Seats sell best", kind="topic", subject="Pricing")
    memory.remember("Discounts do not", kind="topic", subject="pricing")
    path = home / "memory/topics/pricing.md"
    path.write_text(
        path.read_text().replace("Seats", "Bundles").replace("## History", "- Trials help\n\n## History")
    )
    memory.sync(accept=True)
    records = memory.records(kind="topic")
    assert set(texts(records)) == {"Bundles sell best", "Discounts do not", "Trials help"}
    assert {record.scope for record in records} == {"project:atlas"}
    assert len(command_json("topic")["topics"][0]["records"]) == 3


def test_a_topics_name_stays_in_its_folder(memory, home):
    for name in ("../../x", "/etc/y", "CON", "C", "C++", "C#", "!!", "定价"):
        memory.remember(f"On {name}", kind="topic", subject=name)
    assert len(list(home.glob("memory/topics/*.md"))) == 8
    assert not (home / "memory/topics/con.md").exists()
    assert memory.sync().changes == []


def test_a_working_folder_is_made_once_confirmed_and_is_no_memory(tmp_path):
    notes = tmp_path / "notes"
    notes.mkdir()
    opening = ("topic", "open", "定价 策略", "--category", "work", "--in", notes)
    assert (command(*opening, input="n\n").returncode, list(notes.iterdir())) == (1, [])
    assert command(*opening, input="y\n").returncode == 0
    assert next(notes.glob("work/20??-定价-策略/topic.md")).read_text().startswith("# 定价 策略")
    assert command_json(*opening, "--yes")["problems"][0]["code"] == "name_taken"
    assert command_json("list")["records"] == []


@pytest.mark.parametrize(("name", "category"), [("../x", "work"), ("x", ".."), ("x", "/tmp"), ("x", "link")])
def test_a_working_folder_cannot_escape_the_notes(name, category, tmp_path):
    (tmp_path / "cwd/link").symlink_to(tmp_path / "user")
    assert command("topic", "open", name, "--category", category, "--yes").returncode == 1
    assert list(tmp_path.rglob("topic.md")) == []
