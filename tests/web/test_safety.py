"""Who gets in, and what a form must bring."""

import signal
import socket
import subprocess

import httpx2
import pytest
from support import MEMVET, command_json


def test_the_command_prints_a_loopback_address_whose_token_becomes_a_cookie():
    with subprocess.Popen([*MEMVET, "ui", "--no-open"], stdout=subprocess.PIPE, text=True) as ui:
        try:
            url = ui.stdout.readline().strip()
            assert url.startswith("http://127.0.0.1:")
            with httpx2.Client(trust_env=False) as client:
                page = client.get(url, follow_redirects=True)
        finally:
            ui.send_signal(signal.SIGINT)
    assert (page.status_code, page.url.query, ui.returncode) == (200, b"", 0)
    cookie = page.history[0].headers["set-cookie"]
    assert "HttpOnly" in cookie and "SameSite=strict" in cookie
    assert url.partition("token=")[2] not in cookie


def test_a_port_that_is_taken_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        answer = command_json("ui", "--no-open", "--port", taken.getsockname()[1])
    assert answer["problems"][0]["code"] == "port_unavailable"


@pytest.mark.parametrize("path", ["/", "/?token=wrong", "/?token=", "/?token=钥匙", "/records", "/pulse"])
def test_without_the_token_a_page_only_says_how_to_get_in(client, path):
    client.cookies.clear()
    answer = client.get(path)
    assert answer.status_code == 403 and "memvet ui" in answer.text and "csrf" not in answer.text


def test_the_address_given_to_the_browser_works_once(client, served):
    url = served.url_for_once()
    client.cookies.clear()
    assert client.get(url).status_code == 303
    client.cookies.clear()
    assert client.get(url).status_code == 403


def test_another_host_name_is_refused_even_with_the_token(client, served):
    assert client.get(served.url, headers={"Host": "pages.invalid"}).status_code == 403


@pytest.mark.parametrize(
    "flaw",
    [
        {"csrf": ""},
        {"csrf": "别的"},
        {"headers": {"Origin": "http://pages.invalid"}},
        {"headers": {"Origin": "null"}},
    ],
)
def test_a_form_from_elsewhere_changes_nothing(post, propose, memory, flaw):
    assert post("/decide", change=propose("Backups run nightly"), **flaw).status_code == 403
    assert not memory.records()


@pytest.mark.parametrize("path", ["/", "/nowhere", "/records/abc", "/pulse"])
def test_every_answer_carries_the_policy_and_is_not_cached(client, path):
    headers = client.get(path).headers
    assert "default-src 'none'" in headers["content-security-policy"]
    assert "unsafe" not in headers["content-security-policy"]
    assert headers["cache-control"] == "no-store"


def test_a_script_is_checked_for_a_newer_one_at_each_use(client):
    headers = client.get("/static/rows.js").headers
    assert (headers["cache-control"], headers["x-content-type-options"]) == ("no-cache", "nosniff")


@pytest.mark.parametrize(
    "path",
    [
        *("/?page=0", "/?page=x", "/?scope=project:none", "/cards/none", "/records/%00", "/people/nobody"),
        *("/records?as_of=soon", "/records?kind=x", "/records?status=x", f"/records?q={'x' * 3000}"),
        *("/context?budget=x", "/context?role=<>", "/forget", "/write?replaces=x", "/log?page=1e99"),
    ],
)
def test_a_bad_address_gets_a_message(client, path):
    answer = client.get(path)
    assert answer.status_code in (400, 404) and "Go to the inbox" in answer.text


def test_a_form_past_the_limit_is_refused(post):
    assert "limit of 1 MB" in post("/write", text="x" * (2**20 + 1)).json()["message"]
