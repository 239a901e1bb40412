import asyncio
import os
import re

import httpx2
import pytest
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from support import FAKE_KEY, WORTHY, relayed

from memvet.model.reports import Explained
from memvet.server.operations import OPERATIONS
from memvet.web.app import review_app

LEVELS = ("agent", "reviewer", "admin")
RULE = "Standard quotes are valid for 14 days"
PROPOSAL = {"text": "Invoices go out on Mondays", "source": relayed("we invoice on Mondays"), **WORTHY}

# Operation -> the least access, and a request that succeeds with it.
ROUTES = {
    "recall": ("agent", {"query": "quotes"}),
    **dict.fromkeys(
        ("context", "opening", "keywords", "list", "quoting-files", "export", "waiting"), ("agent", {})
    ),
    **dict.fromkeys(("get", "triggered", "fired"), ("agent", {"ids": ["RECORD"]})),
    "triggers": ("agent", {}),
    "add-keywords": ("agent", {"agent": "bot", "keywords": {"RECORD": ["offer"]}}),
    **dict.fromkeys(("has", "explain"), ("agent", {"id": "RECORD"})),
    "propose": ("agent", PROPOSAL),
    **dict.fromkeys(("inbox", "accept-all", "log", "last-write"), ("reviewer", {})),
    "card": ("reviewer", {"id": "CARD"}),
    **dict.fromkeys(("accept", "reject", "confirm"), ("reviewer", {"ids": ["CARD"]})),
    "remember": ("reviewer", {"text": "Quotes are valid for 7 days", "replaces": "RECORD"}),
    **dict.fromkeys(("retire", "revoke"), ("reviewer", {"id": "RECORD"})),
    "restore": ("reviewer", {"id": "RETIRED"}),
    "undo": ("reviewer", {"receipt": "RECEIPT"}),
    "import": ("reviewer", {"records": [{"text": "Refunds take ten days"}]}),
    "forget": ("admin", {"id": "RECORD"}),
    **dict.fromkeys(("close", "reopen"), ("admin", {})),
}
TOOLS = {"recall": {"query": "quotes"}, "context": {}, "explain": {"id": "RECORD"}, "propose": PROPOSAL}


def things(team, project=None):
    retired = team.do("remember", project, text="The launch is in May")["record_id"]
    team.do("retire", project, id=retired)
    saved = team.do("remember", project, text=RULE, kind="rule")
    card = team.card("Deposits are due in advance", project)
    return {"RECORD": saved["record_id"], "RETIRED": retired, "RECEIPT": saved["receipt"]["id"], "CARD": card}


def filled(request, ids):
    if isinstance(request, dict):
        return {ids.get(name, name): filled(value, ids) for name, value in request.items()}
    return [filled(each, ids) for each in request] if isinstance(request, list) else ids.get(request, request)


def strangers(team):
    """Each with the status that it gets everywhere."""
    revoked = team.token("gone", "admin")
    assert team.send("GET", "/v1/me", revoked).status == 200
    team.revoke("gone")
    return [
        (None, 401),
        ("memvet_" + "0" * 48, 401),
        (revoked, 401),
        (team.token("eve", "admin", team.other), 404),
    ]


def state(team, project=None):
    return [team.do(each, project) for each in ("export", "inbox", "log")]


def test_the_table_has_every_route_and_those_of_memvets_own_client_are_not_described(team):
    private = {"opening", "keywords", "get", "has", "quoting-files", "waiting", "card", "last-write"}
    private |= {"triggers", "triggered", "fired", "add-keywords"}
    assert set(OPERATIONS) == set(ROUTES)
    described = team.send("GET", "/v1/openapi.json").json
    assert {path.rpartition("/")[2] for path in described["paths"]} == {"me", *ROUTES} - private
    referred = set(re.findall(r"#/components/schemas/(\w+)", str(described)))
    assert referred == set(described["components"]["schemas"])
    shown = team.do("explain", id=things(team)["RECORD"])
    assert set(shown) == set(described["components"]["schemas"][Explained.__name__]["properties"])


@pytest.mark.parametrize("operation", ROUTES)
def test_each_route_answers_only_a_token_with_its_access_and_project(team, operation):
    least, request = ROUTES[operation]
    ids = things(team)
    lacking = [(team.token("bo", each), 403) for each in LEVELS[: LEVELS.index(least)]]
    refused = strangers(team) + lacking
    before = state(team)
    for token, status in refused:
        answer = team.call(token, team.project, operation, **filled(request, ids))
        assert (answer.status, RULE in answer.text) == (status, False)
    assert state(team) == before
    for access in LEVELS[LEVELS.index(least) :]:
        team.begin()
        ids = things(team)
        if operation == "reopen":
            team.do("close")
        answer = team.call(team.token("bo", access), team.project, operation, **filled(request, ids))
        assert answer.status == 200 and answer.json.get("status") != "refused", answer.text


def test_another_projects_ids_look_the_same_as_none(team):
    theirs, token = things(team, team.other), team.token("bo", "admin")
    nobodys = dict.fromkeys(theirs, "abcdefabcdef")
    cited = PROPOSAL | {"source": [{"type": "record", "record_id": "RECORD"}]}
    asking = [(name, request) for name, (_, request) in ROUTES.items() if filled(request, theirs) != request]
    asking += [("propose", cited), ("propose", PROPOSAL | {"target": "RECORD"}), ("explain", {"id": "CARD"})]
    before = state(team, team.other)
    for name, request in asking:
        real, unreal = (
            team.call(token, team.project, name, **filled(request, ids)) for ids in (theirs, nobodys)
        )
        assert (real.status, re.sub("[0-9a-f]{12}", "abcdefabcdef", real.text)) == unreal[:2], name
    assert team.call(token, team.other, "list")[:2] == team.call(token, "nowhere", "list")[:2]
    assert state(team, team.other) == before


def test_all_of_a_members_agents_share_the_limit_on_open_cards(team):
    def proposed(token, number):
        text = f"Warehouse {os.urandom(6).hex()} opens at {number}"
        fields = {"agent": f"bot@{number}", "text": text, "source": relayed(text), **WORTHY}
        return team.call(token, team.project, "propose", **fields).json

    bo, kim = team.token("bo@example.com"), team.token("kim@example.com")
    assert {proposed(bo, number)["status"] for number in range(50)} == {"pending"}
    assert [each["code"] for each in proposed(bo, 50)["problems"]] == ["too_many_cards"]
    assert proposed(kim, 0)["status"] == "pending"


def test_a_write_reaches_no_other_scope_and_nothing_private(team):
    theirs = things(team, team.other)
    for aside in (
        {"scope": f"project:{team.other}"},
        {"scope": "global"},
        {"kind": "preference", "scope": "project"},
    ):
        for answer in (
            team.do("remember", text=RULE, **aside),
            team.do("propose", **PROPOSAL, **aside),
            team.call(team.admin, team.project, "import", records=[{"text": RULE, **aside}]).json,
        ):
            assert [each["code"] for each in answer["problems"]] == ["scope_not_allowed"]
    linked = team.do("import", records=[{"text": "A heir", "supersedes": theirs["RECORD"]}], accept=True)
    assert team.do("explain", id=linked["entries"][0]["id"])["supersedes"] is None


def test_an_import_cannot_link_to_another_projects_record_and_so_read_or_erase_it(team):
    theirs = team.do("remember", team.other, text="Stock is counted in May")["record_id"]
    skipped = {"id": theirs, "text": f"The key is {FAKE_KEY}"}
    brought = team.do("import", records=[skipped, {"text": "An heir", "supersedes": theirs}], accept=True)
    heir = brought["entries"][0]["id"]
    assert [each["id"] for each in team.do("forget", id=heir, dry_run=True)["going"]] == [heir]
    assert team.do("forget", id=heir)["ids"] == [heir]
    assert team.do("explain", team.other, id=theirs)["status"] == "active"


def test_one_export_brought_into_two_projects_links_neither_to_the_other(team):
    first, second = os.urandom(6).hex(), os.urandom(6).hex()
    records = [{"id": first, "text": RULE}, {"id": second, "text": "Quotes last a week", "supersedes": first}]
    card = team.do("import", records=records)["proposal_id"]
    team.do("import", team.other, records=records, accept=True)
    team.do("accept", ids=[card])
    for record in team.do("export")["records"]:
        assert record["supersedes"] != first
        team.call(team.admin, team.project, "forget", id=record["id"])
    assert team.do("export")["records"] == []
    assert [each["id"] for each in team.do("export", team.other)["records"]] == [first, second]
    assert team.do("explain", team.other, id=first)["events"]


def test_evidence_is_never_verified_without_the_name_of_the_client_that_says_so(team):
    claims = [
        {"type": "file", "path": "terms.md", "verified": True},
        {"type": "message", "quote": "we invoice on Mondays", "verified": True, "checked_by": "ada"},
    ]
    card = team.call(team.token("bo"), team.project, "propose", **PROPOSAL | {"source": claims}).json
    source = team.do("card", id=card["proposal_id"])["proposals"][0]["changes"][0]["source"]
    assert [(each["verified"], each.get("checked_by")) for each in source] == [(False, None), (True, "bo")]


@pytest.mark.parametrize("id", ["\0", "\ud800"])
def test_what_is_no_text_is_refused_in_a_list_too(team, id):
    assert team.call(team.admin, team.project, "confirm", ids=[id]).code == "bad_value"


def test_forgetting_leaves_the_same_words_in_another_project(team):
    words = f"The vault of {team.project} is behind the quokka poster"
    ours = team.do("remember", text=words)["record_id"]
    card = team.card(words, team.other)
    assert team.do("forget", id=ours)["left"] == []
    assert team.do("card", team.other, id=card)["proposals"][0]["changes"][0]["text"] == words
    team.do("forget", team.other, id=card)
    assert "quokka" not in team.stored()


def over_mcp(team, token, calls, project=None, **options):
    async def run():
        url = f"{team.url}/mcp" + (f"?project={project}" if project else "")
        async with (
            httpx2.AsyncClient(headers={"Authorization": f"Bearer {token}"}, trust_env=False) as http,
            Client(streamable_http_client(url, http_client=http), **options) as client,
        ):
            listed = {tool.name for tool in (await client.list_tools()).tools}
            return listed, {name: await client.call_tool(name, given) for name, given in calls.items()}

    return asyncio.run(run())


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_every_tool_serves_every_access_level_and_none_decides(team, mode):
    calls = filled(TOOLS, things(team))
    for access in LEVELS:
        listed, results = over_mcp(team, team.token("bo", access), calls, mode=mode)
        assert listed == set(TOOLS)
        assert results.pop("propose").structured_content["status"] in ("pending", "duplicate")
        assert all(RULE in result.content[0].text for result in results.values())
    assert team.do("recall", query="invoices")["hits"] == []


def test_no_tool_answers_a_stranger(team):
    calls = filled(TOOLS, things(team))
    for token, status in strangers(team):
        for name, arguments in calls.items():
            call = {
                "jsonrpc": "2.0",
                "id": 1,
                "method": "tools/call",
                "params": {"name": name, "arguments": arguments},
            }
            assert team.send("POST", f"/mcp?project={team.project}", token, call).status == status
    _, results = over_mcp(team, team.admin, calls, team.other)
    assert results["explain"].is_error and RULE not in str(results)


def test_the_server_opens_no_file_and_believes_no_remote_agent(team):
    path = team.folder / "notes.md"
    path.write_text("We invoice on Mondays")
    source = [{"type": "file", "path": str(path), "quote": "We invoice on Mondays", "verified": True}]
    over_mcp(team, team.token("bo"), {"propose": PROPOSAL | {"source": source}})
    team.do(
        "propose", **PROPOSAL | {"text": "Billing is weekly", "source": [source[0] | {"checked_by": "ada"}]}
    )
    sources = [card["changes"][0]["source"][0] for card in team.do("inbox")["proposals"]]
    assert [(each["verified"], each.get("checked_by")) for each in sources] == [(False, None), (True, "root")]


def sign_in(team, token, **headers):
    answer = team.send("POST", "/sign-in", body=f"token={token or ''}", **headers)
    return answer, answer.headers.get("set-cookie", "").partition(";")[0]


def test_every_page_needs_a_session_that_lasts_no_longer_than_its_token(team):
    things(team)
    for token, status in [*strangers(team)[:3], (team.token("bo"), 403)]:
        assert sign_in(team, token)[0].status == status
    assert sign_in(team, team.admin, Origin="http://elsewhere.invalid")[0].status == 403
    ended = sign_in(team, team.token("kim", "reviewer"))[1]
    assert team.send("GET", "/", Cookie=ended).status == 200
    team.revoke("kim")
    for route in review_app(None).routes[1:]:
        for cookie in ("", ended):
            answer = team.send(
                min(route.methods), route.path.format(id="abcdefabcdef"), team.admin, Cookie=cookie
            )
            assert answer.status == 401 and 'name="token"' in answer.text


def test_a_reviewer_reads_and_decides_their_own_projects_on_the_page(team):
    ours, theirs = things(team), things(team, team.other)
    cookie = sign_in(team, team.token("kim", "reviewer"))[1]
    pages = ["/", "/records", "/records?q=quotes", "/records?as_of=2999-01-01", "/context", "/log", "/pulse"]
    for path in (*pages, f"/cards/{ours['CARD']}?q=deposits", f"/records/{ours['RECORD']}"):
        answer = team.send("GET", path, Cookie=cookie)
        assert answer.status == 200 and team.other not in answer.text, path
    assert team.send("GET", f"/records/{theirs['RECORD']}", Cookie=cookie).status == 404
    csrf = re.search(r'name="csrf" value="(\w+)"', team.send("GET", "/", Cookie=cookie).text)[1]
    for project, status in ((team.other, 404), (team.project, 303)):
        change = team.do("inbox", project)["proposals"][0]["changes"][0]["id"]
        assert (
            team.send("POST", "/decide", body=f"csrf={csrf}&change={change}", Cookie=cookie).status == status
        )
    assert team.do("recall", query="deposits")["hits"][0]["accepted_by"] == "kim"
    team.send("POST", "/sign-out", body=f"csrf={csrf}", Cookie=cookie)
    assert team.send("GET", "/", Cookie=cookie).status == 401


@pytest.mark.parametrize(
    ("operation", "body", "status", "code"),
    [
        ("recall", "{", 400, "bad_json"),
        ("recall", "[]", 422, "bad_value"),
        ("recall", "{}", 422, "missing_field"),
        ("recall", '{"query": "a", "limt": 3}', 422, "unknown_field"),
        ("recall", '{"query": "a", "limit": "3"}', 422, "bad_value"),
        ("has", '{"id": "\\u0000"}', 422, "bad_value"),
        ("accept", '{"ids": [7]}', 422, "bad_value"),
        ("log", '{"limit": -1}', 422, "bad_value"),
        ("import", '{"records": [{"text": "a"}, {"text": 7}]}', 422, "bad_value"),
        ("tidy", "{}", 404, "unknown_route"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(team, operation, body, status, code):
    answer = team.send("POST", f"/v1/projects/{team.project}/{operation}", team.admin, body)
    assert (answer.status, answer.code) == (status, code)


def test_a_field_may_have_any_name(team):
    assert team.do("remember", text=RULE, store="x")["problems"][0]["code"] == "unknown_field"


def test_a_request_past_the_limit_is_refused_unread_in_the_callers_language(team):
    path = f"/v1/projects/{team.project}/propose"
    answer = team.send("POST", path, team.admin, Content_Length=str(2**21), Accept_Language="zh-CN")
    assert answer.status == 413 and "超过了 1 MB" in answer.json["problems"][0]["message"]


def test_logs_metrics_and_the_database_hold_no_token_and_logs_no_text(team):
    team.do("remember", text="The narwhal account pays late")
    team.do("recall", query="narwhal")
    assert team.do("remember", text=f"The narwhal key is {FAKE_KEY}")["status"] == "refused"
    assert team.do("remember", text=f"Use {team.admin} for it")["problems"][0]["code"] == "secret"
    team.send("GET", "/records?q=narwhal", Cookie=sign_in(team, team.admin)[1])
    team.send(
        "POST", "/mcp?project=" + team.project, team.admin, '{"narwhal": 1}', Content_Type="application/json"
    )
    metrics = team.send("GET", "/metrics").text
    assert re.search(r'(?m)^memvet_requests_total\{route="recall",status="200"\} [\d.]+$', metrics)
    assert '"route": "remember"' in team.log.read_text() and "narwhal" not in team.log.read_text() + metrics
    assert team.admin not in team.log.read_text() + metrics + team.stored()
