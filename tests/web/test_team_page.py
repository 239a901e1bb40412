"""A team's page in real browsers."""

import json
import signal

import pytest
from playwright.sync_api import expect
from proxies import tls_proxy
from tabs import FACTS, button, look_at, outcome, press, row, toast, waiting
from teams import Member, Replica, Team

from memvet.model.kinds import KINDS


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    folder = tmp_path_factory.mktemp("team")
    with Team(folder / "team.db", folder) as team:
        yield team


@pytest.fixture
def team(running):
    running.begin()
    return running


def sign_in(tab, token):
    tab.get_by_label("token").fill(token)
    press(tab, "Enter")
    expect(tab.locator(".member")).to_be_visible()
    tab.wait_for_load_state()
    return tab


@pytest.fixture
def tab_of(team, open_tab):
    def tab_of(name, access="reviewer"):
        tab, token = open_tab(team.url), team.token(name, access)
        assert tab.request.post(f"{team.url}/sign-in", form={"token": token}, max_redirects=0).status == 303
        tab.goto("/")
        return tab

    return tab_of


def trouble(tab):
    return expect(tab.locator("#trouble p:visible"))


def test_two_browsers_on_one_card_and_on_one_selection(team, tab_of):
    for text in FACTS:
        team.card(text)
    kim, mei = tab_of("kim"), tab_of("mei")
    press(kim, "e")
    press(mei, "a")
    outcome(kim, FACTS[0]).to_have_text("Accepted by mei")
    kim.keyboard.type(" area\n")
    expect(row(kim, FACTS[0]).locator("textarea")).to_have_value(f"{FACTS[0]} area")
    expect(button(row(kim, FACTS[0]), "Undo")).to_have_count(0)
    press(kim, "Escape *")
    press(mei, "r")
    outcome(mei, FACTS[1]).to_have_text("Rejected by mei")
    press(kim, "a")
    toast(kim).to_contain_text("Accepted 2")
    toast(kim).to_contain_text(f"“{FACTS[1]}” was decided before. Rejected by mei")


def test_undo_belongs_to_whoever_is_signed_in_and_an_older_tab_signs_out(team, tab_of):
    team.card(FACTS[0])
    tab = tab_of("kim")
    press(tab, "a")
    outcome(tab, FACTS[0]).to_contain_text("Accepted")
    older = tab.context.new_page()
    older.goto(team.url)
    tab.context.clear_cookies()
    tab.reload()
    sign_in(tab, team.token("mei", "reviewer"))
    press(tab, "u")
    toast(tab).to_contain_text("Nothing to undo")
    trouble(older).to_contain_text("Someone else has signed in")
    button(older, "Sign out").click()
    expect(older.get_by_label("token")).to_be_visible()
    trouble(tab).to_contain_text("Sign in again")
    assert len(team.do("list")["records"]) == 1


def test_after_a_sign_in_has_run_out_the_edit_is_still_there_to_be_saved(team, open_tab):
    team.card(FACTS[0])
    tab, token = open_tab(team.url), team.token("kim", "reviewer")
    tab.goto("/")
    press(sign_in(tab, token), "e")
    team.sql("UPDATE sessions SET ends_at = '2000-01-01'")
    tab.keyboard.type(" on Fridays\n")
    expect(tab.locator(".unsaved")).to_contain_text("Not saved. Your sign-in has ended")
    with tab.expect_popup() as opened:
        tab.get_by_role("link", name="Sign in again").click()
    expect(opened.value.get_by_role("alert")).to_contain_text("Sign in again")
    sign_in(opened.value, token).close()
    trouble(tab).to_have_count(0)
    button(tab.locator(".row"), "Accept").click()
    outcome(tab, FACTS[0]).to_have_text(f"Accepted by kim: {FACTS[0]} on Fridays")


def test_the_first_screen_says_who_is_signed_in_and_the_log_who_got_a_token(team, tab_of):
    team.token("bo")
    team.revoke("bo")
    tab = tab_of("kim")
    for words in ("signed in as kim", "As a reviewer", team.project, f"memvet connect {team.url}"):
        expect(tab.locator(".team")).to_contain_text(words)
    look_at(tab, "/log")
    expect(tab.locator(".log .kind")).to_have_text(
        ["Token made", "Token revoked", "Token made", "Token made"]
    )
    expect(tab.locator(".log > li").nth(1)).to_contain_text("bo · agent")


def test_a_link_opens_its_record_after_signing_in_and_only_an_admin_can_forget_it(team, open_tab):
    id = team.do("remember", text="The zeppelin leaves at 9")["record_id"]
    tab = open_tab(team.url)
    tab.goto(f"/records/{id}")
    sign_in(tab, team.token("kim", "reviewer"))
    expect(tab.locator(".statement")).to_have_text("The zeppelin leaves at 9")
    expect(tab.get_by_role("link", name="Forget")).to_have_count(0)
    form = {"csrf": tab.locator("#csrf").input_value(), "record": id, "sure": "on"}
    assert tab.request.post(f"{tab.origin}/forget", form=form).status == 404
    button(tab, "Sign out").click()
    expect(tab.get_by_label("token")).to_be_visible()
    tab.goto(f"/records/{id}")
    sign_in(tab, team.admin).get_by_role("link", name="Forget").click()
    tab.get_by_label("I understand").check()
    button(tab, "Erase for good").click()
    toast(tab).to_contain_text("Forgotten")
    assert "zeppelin" not in team.stored()


@pytest.mark.parametrize(
    "wanted", ["//elsewhere.invalid/", "/\\elsewhere.invalid", "https://elsewhere.invalid"]
)
def test_signing_in_leads_to_no_other_site(team, wanted):
    assert team.send("POST", "/sign-in", body=f"token={team.admin}&next={wanted}").headers["location"] == "/"


def test_the_form_offers_only_what_the_server_takes(team, open_tab):
    tab = open_tab(team.url)
    tab.goto("/write")
    sign_in(tab, team.admin)
    kinds = tab.locator("[name=kind] option").evaluate_all("all => all.map(each => each.value)")
    form = {"csrf": tab.locator("#csrf").input_value(), "scope": f"project:{team.project}"}
    for kind in KINDS:
        given = form | {"kind": kind, "text": f"This is one {kind}", "subject": kind}
        answer = tab.request.post(f"{tab.origin}/write", form=given, headers={"Accept": "application/json"})
        assert answer.ok == (kind in kinds), answer.text()
    look_at(tab, f"/write?replaces={team.do('list')['records'][0]['id']}")
    expect(tab.locator("[name=scope] option")).to_have_text([team.project])


def test_a_long_import_is_filtered_and_accepted(team, tab_of, tmp_path):
    kim = Member("kim", tmp_path, team)
    kim.connect("reviewer")
    entries = (
        {"text": f"Shelf {n} holds {'nails' if n % 3 else 'paint'}", "subject": f"{n}"} for n in range(300)
    )
    (kim.clone / "list.jsonl").write_text("\n".join(map(json.dumps, entries)))
    with kim.memory:
        kim.memory.import_file("list.jsonl")
    tab = tab_of("mei")
    tab.get_by_role("link", name="See and filter all 300").click()
    tab.get_by_label("Words").fill("paint")
    press(tab, "Enter")
    button(tab, "Accept all 100 (matching)").click()
    toast(tab).to_contain_text("Accepted 100")
    waiting(tab, 0)
    assert team.do("inbox")["proposals"][0]["pending"] == 200


def test_a_rejection_sent_to_a_server_that_hangs_and_then_stops_is_called_not_saved(team, open_tab):
    team.card(FACTS[0])
    replica = Replica(team.database, team.folder)
    try:
        tab = open_tab(replica.url)
        tab.goto("/")
        sign_in(tab, team.admin)
        replica.process.send_signal(signal.SIGSTOP)
        press(tab, "r")
        outcome(tab, FACTS[0]).to_contain_text("Not saved yet")
    finally:
        replica.process.kill()
        replica.process.communicate()
    trouble(tab).to_contain_text("The server cannot be reached")
    expect(tab.locator(".unsaved")).to_have_text("Not saved. The server cannot be reached.")
    assert len(team.do("inbox")["proposals"]) == 1


def test_two_replicas_on_postgresql_serve_one_page_behind_a_tls_proxy(cluster, open_tab, tmp_path):
    database = cluster.new_url()
    with Team(database, tmp_path) as team:
        second = Replica(database, tmp_path)
        try:
            with tls_proxy(tmp_path, team.url, second.url) as url:
                for text in FACTS[:3]:
                    team.card(text)
                tab = open_tab(url)
                tab.goto("/")
                press(sign_in(tab, team.admin), "a r a u")
                toast(tab).to_contain_text(f"Undone, and back in the inbox: {FACTS[2]}")
                [cookie] = tab.context.cookies()
                assert cookie["secure"] and cookie["httpOnly"]
                form = {"csrf": tab.locator("#csrf").input_value(), "receipt": "none"}
                assert (
                    tab.request.post(
                        f"{url}/undo", form=form, headers={"Origin": "https://elsewhere.invalid"}
                    ).status
                    == 403
                )
                tab.goto("/log")
                expect(tab.locator(".log .kind")).to_contain_text(
                    ["Undone", "Accepted", "Rejected", "Accepted"]
                )
                for replica in (team, second):
                    page = replica.send(
                        "GET", "/records?status=all", Cookie=f"{cookie['name']}={cookie['value']}"
                    )
                    assert FACTS[0] in page.text
                tab.goto("about:blank")
        finally:
            second.stop()
