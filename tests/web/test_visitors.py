"""The pages mounted for a visitor who may see only some scopes."""

import re
from pathlib import Path

import pytest
from starlette.applications import Starlette
from starlette.routing import Mount
from starlette.testclient import TestClient
from teams import Team

from memvet import Memory
from memvet.web.app import review_app
from memvet.web.visit import Visitor


@pytest.fixture
def visit(memory):
    def visit(may_decide=True):
        visitor = Visitor(memory, "secret", ("project:atlas",), may_decide)
        return TestClient(Starlette(routes=[Mount("/team", review_app(lambda request: visitor))]))

    return visit


@pytest.fixture
def theirs(home, propose):
    """Another project's record, its receipt, and a waiting change."""
    with Memory(home, "borealis") as other:
        saved = other.remember("The zeppelin leaves at 9")
        return saved.record_id, saved.receipt.id, propose("The zeppelin is silver", by=other)


def test_no_page_shows_or_counts_another_project(visit, theirs, propose):
    propose("Backups run nightly")
    client, record = visit(), theirs[0]
    searches = ("records?q=leaves", f"records?q={record}", "records?status=all", "records?as_of=2999-01-01")
    for path in ("", "records", *searches, "context", "log", "write"):
        page = client.get(f"/team/{path}")
        assert page.status_code == 200 and "zeppelin" not in page.text and "borealis" not in page.text
        assert 'href="/team/records"' in page.text
    assert client.get("/team/pulse").json()["cards"] == 1


def test_another_projects_ids_look_like_none(visit, theirs, memory, propose):
    (record, receipt, change), own, client = theirs, propose("Backups run nightly"), visit()
    narrowed = (f"{page}?scope=project:borealis" for page in ("", "records", "context", "log"))
    for path in (f"records/{record}", f"cards/{change}", f"write?replaces={record}", *narrowed):
        assert client.get(f"/team/{path}").status_code == 404
    before = memory.show(record)
    for path, form in (
        ("decide", {"change": change}),
        ("decide", {"change": own, "replaces": record}),
        ("decide-many", {"change": [own, change]}),
        ("decide-many", {"card": change}),
        ("undo", {"receipt": receipt}),
        ("undo", {}),
        (f"records/{record}", {"do": "retire"}),
        ("write", {"text": "Ours", "scope": "project:borealis"}),
        ("write", {"text": "Ours", "scope": "project:atlas", "replaces": record}),
    ):
        assert client.post(f"/team/{path}", data={"csrf": "secret"} | form).status_code == 404
    assert (
        memory.show(record) == before and memory.show(change).status == memory.show(own).status == "pending"
    )


def test_what_belongs_to_the_machine_is_left_out(visit, propose):
    Path("terms.md").write_text("A private aside. Backups run nightly.")
    propose(
        "Backups run nightly", source=[{"type": "file", "path": "terms.md", "quote": "Backups run nightly"}]
    )
    client = visit()
    assert "private aside" not in client.get("/team/").text
    assert {
        client.get(f"/team/{path}").status_code for path in ("profile", "people", "health", "forget")
    } == {404}


def test_a_reader_has_no_buttons_and_cannot_decide(visit, propose, memory):
    form = {"csrf": "secret", "change": propose("Backups run nightly")}
    reader = visit(may_decide=False)
    assert 'id="row-' in (page := reader.get("/team/").text) and 'data-act="edit"' not in page
    assert reader.post("/team/decide", data=form).status_code == 403 and not memory.records()
    assert visit().post("/team/decide", data=form).status_code == 200 and memory.records()


@pytest.mark.parametrize("verb", ["accept", "reject"])
def test_a_selection_across_a_teams_projects_is_logged_in_each_and_undone_together(tmp_path, verb):
    with Team(tmp_path / "team.db", tmp_path) as team:
        projects = (team.project, team.other)
        session = team.send("POST", "/sign-in", body=f"token={team.admin}").headers["set-cookie"]
        headers = {"Cookie": session.partition(";")[0], "Accept": "application/json"}
        csrf = re.search(r'name="csrf" value="(\w+)"', team.send("GET", "/", **headers).text)[1]
        for project in projects:
            team.card("Deposits are due in advance", project)
        ids = [team.do("inbox", each)["proposals"][0]["changes"][0]["id"] for each in projects]
        form = f"csrf={csrf}&do={verb}&change={ids[0]}&change={ids[1]}"
        done = team.send("POST", "/decide-many", body=form, **headers).json
        assert done["message"].endswith("ed 2")
        for project in projects:
            latest = team.do("log", project)["events"][0]
            own = [record["id"] for record in team.do("list", project)["records"]]
            assert (latest["action"], latest["records"]) == (verb, own)
        team.send("POST", "/undo", body=f"csrf={csrf}&receipt={done['receipt']}", **headers)
        assert [len(team.do("inbox", each)["proposals"]) for each in projects] == [1, 1]
