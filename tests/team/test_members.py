import json
import socket
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from support import WORTHY, codes, files_holding, mcp_session, relayed, texts
from teams import Member

from memvet import MemvetError

RULE, NEWER = "Standard quotes are valid for 14 days", "Standard quotes are valid for 7 days"

# What differs between the databases lies behind the API.
pytestmark = pytest.mark.parametrize("running", ["postgresql"], indirect=True)


@pytest.fixture
def member(team, tmp_path):
    made = []

    def make(name, language="en"):
        made.append(Member(name, tmp_path, team, language))
        return made[-1]

    yield make
    for each in made:
        each.memory.close()


@pytest.fixture
def ada(member):
    """A reviewer."""
    ada = member("ada")
    ada.connect("reviewer")
    return ada


@pytest.fixture
def bo(member):
    """He holds an agent's token alone, and reads Chinese."""
    bo = member("bo", "zh")
    bo.connect()
    return bo


def point_at(member, url):
    path = member.home / "team/connections.json"
    path.write_text(path.read_text().replace(member.team.url, url))


def test_what_one_members_agent_proposes_another_accepts_and_all_recall(ada, bo):
    for each in (ada, bo):
        (each.clone / "terms.md").write_text(f"# Terms\n{RULE}.\n")
    source = [{"type": "file", "path": "terms.md", "quote": RULE}]
    agent = bo.memory.agent("codex")
    assert codes(agent.propose(NEWER, source=[source[0] | {"quote": NEWER}], **WORTHY)) == ["quote_not_found"]
    card = agent.propose(RULE, kind="rule", source=source, **WORTHY).proposal_id
    assert texts(agent.recall("quotes")) == []
    with pytest.raises(MemvetError, match="needs a reviewer's token"):
        bo.memory.accept(card)
    assert all("没有审阅者令牌" in bo.run(*each).stderr for each in (["inbox"], ["accept", "--all"]))
    shown = ada.run("review", input="a").stdout
    assert "codex@bo" in shown and "checked by bo's client" in " ".join(shown.split())
    (hit,) = agent.recall("how long is a quote valid?").hits
    assert (hit.accepted_by, hit.source[0].checked_by, hit.source[0].line) == ("ada", "bo", 2)
    assert RULE in bo.hook("SessionStart") and not files_holding(bo.home, RULE)
    (ada.clone / "terms.md").write_text(NEWER)
    assert [each.reason for each in ada.memory.recall("quotes").notices] == ["stale"]
    assert texts(ada.memory.stale()) == texts(bo.memory.recall("quotes")) == [RULE]
    assert RULE not in ada.memory.context().text
    assert [(each.code, each.id) for each in ada.memory.check()] == [("stale", hit.id)]
    ada.memory.confirm(hit.id)
    assert texts(ada.memory.recall("quotes")) == [RULE]


def test_recall_and_context_merge_the_teams_records_with_ones_own(ada, bo):
    id = ada.memory.remember("Quotes go out as PDF", kind="rule", key="quote format").record_id
    bo.memory.remember("I send quotes as Word files", kind="preference", key="quote format")
    bo.memory.remember("I draft quotes before lunch", kind="preference")
    answer = bo.memory.recall("draft quotes")
    assert texts(answer) == ["I draft quotes before lunch", "Quotes go out as PDF"]
    assert [each.reason for each in answer.notices] == ["overridden"]
    context = bo.memory.context().text
    assert "PDF" in context and "lunch" in context and "Word" not in context
    with mcp_session(cwd=bo.clone, env=bo.env) as session:
        for resource in ("memvet://index", f"memvet://records/{id}"):
            assert "PDF" in session.run(session.client.read_resource, resource).contents[0].text
    assert texts(ada.memory.records()) == ["Quotes go out as PDF"]
    assert json.loads(bo.run("recall", "PDF", "--project", "elsewhere", "--json").stdout)["hits"] == []


def test_a_reviewer_works_on_team_records_with_the_usual_commands(ada, member, team):
    kim = member("kim")
    kim.connect("admin")
    old = ada.memory.remember(RULE, kind="rule").record_id
    new = ada.memory.remember(NEWER, replaces=old[:8]).record_id
    assert texts(kim.memory.show(new).history) == [RULE]
    launch = kim.memory.remember("The launch is in May").record_id
    assert "Undid “remember”" in ada.run("undo").stdout
    assert texts(kim.memory.records()) == ["The launch is in May", RULE]
    assert "Retired: The launch" in ada.run("retire", launch).stdout
    ada.memory.restore(launch)
    ada.memory.reject(team.card("Deposits are optional"), reason="They are not")
    team.card("Refunds take ten days")
    assert "Accepted" in ada.run("accept", "--all").stdout
    assert {event.actor for event in ada.memory.log()} >= {"ada", "kim"}
    with pytest.raises(MemvetError, match="needs admin access"):
        ada.memory.forget(launch)
    assert kim.memory.forget(launch).ids == [launch]
    kim.memory.close_project()
    assert ada.memory.records() == []


def test_without_a_reviewers_token_what_one_types_becomes_a_card(ada, bo):
    done = bo.run("remember", "报价有效期为 14 天", "--kind", "rule")
    assert done.returncode == 0 and "由审阅者决定" in done.stderr and "所有者" not in done.stdout
    ada.memory.accept(ada.memory.inbox()[0].id)
    assert "报价有效期为 14 天" in bo.hook("UserPromptSubmit", prompt="报价有效期是多久？")
    assert "14 天" not in bo.hook("UserPromptSubmit", prompt="今天天气怎么样？", session_id="other")


def test_accepting_all_is_refused_where_all_that_waits_needs_a_reviewer(bo, team):
    team.card(RULE)
    refused = bo.run("accept", "--all", "--json")
    assert (refused.returncode, json.loads(refused.stdout)["problems"][0]["code"]) == (1, "forbidden")
    bo.memory.agent("bot").propose("I like tea", kind="preference", source=relayed("I like tea"), **WORTHY)
    assert len(bo.memory.accept_all().records) == len(team.do("inbox")["proposals"]) == 1


def test_the_library_undoes_by_a_receipt_and_refuses_a_count_below_zero(ada):
    ada.memory.undo(ada.memory.remember(RULE).receipt)
    assert ada.memory.records() == []
    for call in (ada.memory.log, ada.memory.inbox, lambda limit: ada.memory.records(limit=limit)):
        with pytest.raises(MemvetError, match="a number from 0"):
            call(-1)


def test_an_agents_doors_never_decide_even_where_a_reviewers_token_is_kept(ada, team):
    ada.memory.configure("writeback", "scored")
    said = ada.hook("UserPromptSubmit", prompt="Remember that invoices go out on Mondays")
    assert "a card for the team's reviewers" in said and "need no card" not in said
    forms = []

    async def answer(context, form):
        forms.append(form)

    with mcp_session(cwd=ada.clone, env=ada.env, elicitation_callback=answer) as session:
        words = "invoices go out on Mondays"
        outcome = session.call("propose", text=words, source=[{"type": "message", "quote": words}])
        assert outcome.structured_content["status"] == "pending"
        assert "not in the chat" in session.call("review").structured_content["message"] and not forms
    assert "1 card waits for the team's reviewers" in ada.hook("SessionStart")
    reading = {"command": f"cat {ada.home}/team/reviewer-tokens.json"}
    assert '"deny"' in ada.hook("PreToolUse", tool_name="Bash", tool_input=reading)
    assert files_holding(ada.home.parent, ada.token) == [ada.home / "team/reviewer-tokens.json"]
    assert team.do("list")["records"] == []


def test_a_reviewer_joins_with_one_token_and_their_agents_get_one_that_cannot_decide(ada, team):
    agents = json.loads((ada.home / "team/connections.json").read_text())[team.project]["token"]
    card = team.card(RULE)
    assert team.call(agents, team.project, "recall", query="quotes").status == 200
    assert team.call(agents, team.project, "accept", ids=[card]).status == 403
    assert team.send("POST", "/sign-in", body=f"token={agents}", origin=team.url).status == 403
    assert agents not in team.stored()
    assert "ada (reviewer)" in ada.run("connect").stdout and ada.memory.accept(card).records
    team.revoke(team.send("GET", "/v1/me", ada.token).json["id"])
    assert team.call(agents, team.project, "recall", query="quotes").status == 401


def test_a_handoff_names_the_files_that_differ_for_its_reader(ada, bo):
    (bo.clone / "plan.md").write_text("Step one")
    (ada.clone / "plan.md").write_text("Step two")
    sections = {
        "goal": "Ship the quote form",
        "changes": "Added the form; its tests pass",
        "state": "The plan is in plan.md",
        "risks": "Printing is unverified",
        "read_first": "plan.md",
        "next_step": "Add the totals",
    }
    fields = {
        "kind": "handoff",
        "task": "quote form",
        "sections": sections,
        "source": relayed("the form is done"),
    }
    ada.memory.accept(
        bo.memory.agent("codex").propose("The quote form lacks totals", **fields, **WORTHY).proposal_id
    )
    assert "Changed since it was written: plan.md" in ada.memory.context().text
    assert "Changed since" not in bo.memory.context().text


@contextmanager
def stand_in(answer):
    """A server on loopback that keeps each request, and has `answer` reply."""
    heard = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            heard.append(f"{self.path} {json.loads(body or '{}')}")
            status, text, headers = answer(self, body)
            self.send_response(status)
            for name in headers.keys() & {"location"}:
                self.send_header(name, headers[name])
            self.end_headers()
            self.wfile.write(text.encode())

        do_GET = do_POST

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", heard
        finally:
            server.shutdown()


def test_nothing_private_is_sent_beyond_a_cited_quote(member, team):
    ada = member("ada")
    ada.memory.remember("I keep bees on weekends", kind="preference", scope="project")
    ada.memory.remember("Marguerite is my sister", kind="person", subject="Marguerite")
    ada.memory.remember("Marguerite reads the quotes first")
    ada.memory.remember(RULE, kind="rule")

    def forward(request, body):
        return team.send(
            request.command, request.path, body=body, Authorization=request.headers["Authorization"]
        )

    with stand_in(forward) as (url, heard):
        ada.connect("reviewer", "--move", url=url)
        ada.hook("SessionStart")
        prompt = "My biopsy is on Friday. How long are standard quotes valid? Remember that invoices go out on Mondays"
        assert RULE in ada.hook("UserPromptSubmit", prompt=prompt, session_id="next")
        agent, words = ada.memory.agent("codex"), "invoices go out on Mondays"
        assert (
            agent.propose(words, source=[{"type": "message", "quote": words}], asked=True).status == "pending"
        )
        for text, kind in (("I am learning the oboe", "goal"), ("Marguerite moves to Oslo", "note")):
            assert agent.propose(text, kind=kind, source=relayed(text), **WORTHY).status == "pending"
        assert agent.propose("I play the oboe", kind="preferense", **WORTHY).status == "refused"
        assert ada.memory.remember("I prefer oolong", kind="preference").status == "saved"
        (ada.clone / "more.jsonl").write_text(
            '{"text": "I like oolong", "kind": "goal"}\n{"text": "Refunds take ten days"}'
        )
        assert len(ada.memory.import_file("more.jsonl", accept=True).entries) == 2
        assert len(ada.memory.inbox()) == 3
    sent = "\n".join(heard)
    assert all(each in sent for each in (RULE, words, "Refunds"))
    assert [
        word for word in ("bees", "Marguerite", "biopsy", "How long", "oboe", "oolong") if word in sent
    ] == []


def test_an_undo_whose_answer_is_lost_names_the_receipt_to_repeat_it_with(member, team):
    def forward(request, body):
        answer = team.send(request.command, request.path, ada.token, body)
        return (502, "", {}) if request.path.endswith("/undo") else answer

    ada = member("ada")
    with stand_in(forward) as (url, _):
        ada.connect("reviewer", url=url)
        receipt = ada.memory.remember(RULE).receipt
        # A bare `memvet undo` would go on to the write before.
        with pytest.raises(MemvetError, match=f"`memvet undo {receipt.id}` is safe"):
            ada.memory.undo()


def test_records_move_up_and_come_back_whole(member, team):
    ada = member("ada")
    old = ada.memory.remember(RULE, kind="rule", key="validity", tags=["sales"]).record_id
    new = ada.memory.remember(NEWER, replaces=old, write_reason="Prices move faster").record_id
    ada.memory.revoke(ada.memory.remember("Refunds take a year").record_id, reason="A typo")
    before = ada.memory.export().text
    assert "On this machine alone: 3 records" in ada.connect("reviewer")
    assert "Now with the team: 3 records" in ada.run("connect", "--move").stdout
    assert ada.memory.export().text == before and texts(ada.memory.recall("quotes")) == [NEWER]
    assert team.do("explain", id=new)["history"][0]["id"] == old
    bo = member("bo")
    (bo.clone / "copy.jsonl").write_text(before)
    bo.memory.import_file("copy.jsonl", accept=True)
    bo.connect()
    team.do("remember", text="Standard quotes are valid for 3 days", replaces=new)
    assert len(ada.memory.recall("quotes", history=True).hits) == 3
    assert (
        texts(ada.memory.recall("quotes"))
        == texts(bo.memory.recall("quotes"))
        == ["Standard quotes are valid for 3 days"]
    )
    shared = ada.memory.export().text
    assert ada.run("connect", "--remove", "--move").returncode == 0
    assert ada.memory.export().text == shared and not files_holding(ada.home, ada.token)


@pytest.mark.parametrize("hangs", [False, True])
def test_with_the_server_down_answers_say_so_and_writes_fail_plainly(ada, hangs):
    ada.memory.remember(RULE, kind="rule")
    ada.memory.remember("I draft quotes before lunch", kind="preference")
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        if hangs:
            silent.listen()
        point_at(ada, f"http://127.0.0.1:{silent.getsockname()[1]}")
        started, prompted = (
            ada.hook("SessionStart"),
            ada.hook("UserPromptSubmit", prompt="How long are quotes valid?"),
        )
        assert "lunch" in started and "Team memory is missing" in json.loads(started)["systemMessage"]
        assert (json.loads(started)["hookSpecificOutput"]["additionalContext"] + prompted).count(
            "is missing"
        ) == 1
        assert "is missing" in ada.hook("UserPromptSubmit", prompt="And quotes?", session_id="began earlier")
    answer = ada.memory.recall("quotes")
    assert (texts(answer), answer.notices[0].reason) == (["I draft quotes before lunch"], "team_missing")
    for each in ("list", "review"):
        assert ada.run(each, env={"MEMVET_LANG": "zh"}, input="").stderr.count("缺少团队记忆") == 1
    assert ada.run("export", "--into", "AGENTS.md").returncode == 1 and not (ada.clone / "AGENTS.md").exists()
    assert all("team_missing" in ada.run(each, "--json").stdout for each in ("doctor", "check"))
    failed = ada.run("remember", NEWER, "--json")
    assert (failed.returncode, json.loads(failed.stdout)["problems"][0]["code"]) == (1, "team_unavailable")
    assert not files_holding(ada.home, NEWER)
    own = ada.memory.remember("I prefer oolong", kind="preference").receipt
    with pytest.raises(MemvetError, match="give its receipt"):
        ada.memory.undo()
    assert ada.memory.undo(own.id).records == own.records


def test_with_the_server_down_a_block_of_rules_is_not_called_behind(ada):
    ada.memory.remember("I prefer short quotes here", kind="preference", scope="project")
    ada.memory.remember(RULE, kind="rule")
    assert ada.run("export", "--into", "AGENTS.md").returncode == 0
    ada.memory.remember("We deploy on Tuesdays", kind="rule")
    assert ada.run("tidy", "--check").returncode == 1
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        point_at(ada, f"http://127.0.0.1:{silent.getsockname()[1]}")
        assert ada.run("tidy", "--check").returncode == 0


def test_a_reviewers_token_in_one_terminal_is_not_kept(bo, team):
    held = {"MEMVET_REVIEWER_TOKEN": team.token("bo", "reviewer")}
    assert (
        bo.run("connect", "--move", env=held).returncode == bo.run("remember", RULE, env=held).returncode == 0
    )
    assert texts(bo.memory.recall("quotes")) == [RULE]
    assert not files_holding(bo.home, held["MEMVET_REVIEWER_TOKEN"])


def test_a_revoked_token_ends_the_teams_memory_at_once(ada, team):
    ada.memory.remember(RULE)
    team.revoke("ada")
    answer = ada.memory.recall("quotes")
    assert answer.hits == [] and "revoked" in answer.notices[0].message


def test_a_token_follows_no_redirect_and_no_proxy(member, team):
    ada, token = member("ada"), team.token("ada")
    with (
        stand_in(lambda request, body: (200, "{}", {})) as (elsewhere, heard),
        stand_in(lambda request, body: (307, "", {"location": f"{elsewhere}/v1/me"})) as (url, _),
    ):
        assert "never followed" in ada.run("connect", url, "--token", token).stderr
        proxied = {"http_proxy": elsewhere, "HTTP_PROXY": elsewhere, "no_proxy": "", "MEMVET_TOKEN": token}
        assert ada.run("connect", team.url, env=proxied).returncode == 0
    assert heard == []


def test_connect_refuses_what_would_not_work_and_keeps_nothing(member, team):
    ada = member("ada")
    for arguments, said in (
        ([], "connected to no team"),
        (["memory"], "no server address"),
        ([team.url], "MEMVET_TOKEN"),
        ([team.url, "--token", team.token("ada", "agent", team.other)], f"--project {team.other}"),
    ):
        assert said in ada.run("connect", *arguments).stderr
    assert not (ada.home / "team").exists()
    team.do("remember", team.other, text=RULE)
    ada.run(
        "connect",
        team.url,
        "--token",
        team.token("ada", "agent", team.other),
        "--project",
        team.other.upper(),
    )
    assert texts(ada.memory.recall("quotes")) == [RULE]


def test_a_teams_rule_blocks_every_members_agent_until_a_reviewer_lifts_it(ada, bo):
    def runs(script):
        return bo.hook("PreToolUse", tool_name="Bash", tool_input={"command": script})

    id = ada.memory.remember("Never force-push", kind="rule").record_id
    card = bo.memory.agent("codex").propose(target=id, commands=["git push --force"], enforce="block")
    [id, _] = ada.memory.accept(card.proposal_id).records
    bo.hook("UserPromptSubmit", prompt="Ship it")
    assert "Never force-push" in runs("git push --force") and runs("git push") == "{}"
    assert ada.memory.show(id).times_fired == 1
    lifted = ada.memory.remember(replaces=id, commands="")
    assert runs("git push --force") == "{}"
    ada.memory.undo(lifted.receipt.id)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        point_at(bo, f"http://127.0.0.1:{silent.getsockname()[1]}")
        denied = runs("git push --force")
        assert all(each in denied for each in ('"deny"', "Never force-push", "缺少团队记忆"))
        assert runs("git push") == "{}"


@pytest.mark.parametrize("end", ["forget", "revoke", "leave"])
def test_a_members_copy_of_a_rule_goes_with_the_rule_or_the_membership(ada, bo, team, end):
    id = ada.memory.remember("Never force-push", commands=["git push --force"]).record_id
    bo.hook("SessionStart")
    assert files_holding(bo.home, "Never force-push")
    {
        "forget": lambda: team.do("forget", id=id),
        "revoke": lambda: team.revoke("bo"),
        "leave": lambda: bo.run("connect", "--remove"),
    }[end]()
    bo.hook("UserPromptSubmit", prompt="Ship it")
    assert not files_holding(bo.home, "Never force-push")


def test_a_private_matter_stays_on_the_members_machine(ada, team):
    agent, matter = ada.memory.agent("codex"), "何静得了抑郁症"
    assert agent.propose(matter, source=relayed(matter), **WORTHY).status == "pending"
    target = ada.memory.remember(RULE).record_id
    assert codes(agent.propose(matter, target=target, source=relayed(matter), **WORTHY)) == ["names_person"]
    assert "抑郁" not in team.stored()


def test_what_the_owner_asked_for_reaches_the_team_with_no_hook_and_no_score(ada, team):
    source = [{"type": "message", "quote": "always use pnpm here"}]
    ada.memory.agent("codex").propose("Use pnpm", source=source, asked=True, keywords=["package manager"])
    (change,) = team.do("inbox")["proposals"][0]["changes"]
    assert [(each["type"], each["verified"]) for each in change["source"]] == [("relayed", False)]
    assert change["draft"]["keywords"] == ["package manager"]


def test_an_older_server_gets_what_it_can_keep_and_no_rule_that_it_would_weaken(ada, team, tmp_path):
    unknown = ("keywords", "commands", "enforce")

    def older(request, body):
        if any(f'"{name}"'.encode() in body for name in unknown):
            refused = {
                "status": "refused",
                "problems": [{"code": "unknown_field", "message": "Leave it out."}],
            }
            return 422 if request.path.endswith("import") else 200, json.dumps(refused), {}
        answer = team.send(request.command, request.path, body=body or None, **dict(request.headers))
        if not request.path.endswith("openapi.json"):
            return answer
        described = answer.json
        for name in unknown:
            del described["components"]["schemas"]["Record"]["properties"][name]
        return 200, json.dumps(described), {}

    (tmp_path / "in.jsonl").write_text(json.dumps({"text": "Refunds take ten days", "keywords": ["returns"]}))
    with stand_in(older) as (url, _):
        point_at(ada, url)
        done = ada.run("remember", RULE, "--keyword", "offer")
        assert done.returncode == 0 and "goes without keywords" in done.stderr
        ada.memory.import_file(tmp_path / "in.jsonl", accept=True)
        with pytest.raises(MemvetError, match="cannot keep commands, enforce"):
            ada.memory.remember("Never force-push", commands=["git push --force*"], enforce="block")
    assert [each["text"] for each in team.do("export")["records"]] == [RULE, "Refunds take ten days"]


def test_fields_that_a_newer_server_adds_are_passed_over(ada, team):
    def newer(request, body):
        answer = team.send(request.command, request.path, body=body or None, **dict(request.headers))
        return answer.status, json.dumps(json.loads(answer.text, object_hook=with_more)), {}

    def with_more(fields):
        return fields and fields | {"added_later": "yes"}

    with stand_in(newer) as (url, _):
        point_at(ada, url)
        id = ada.memory.remember(RULE).record_id
        assert texts(ada.memory.recall("quotes")) == [ada.memory.show(id).text] == [RULE]
