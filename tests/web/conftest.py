import os
import re
import shutil
from contextlib import contextmanager
from threading import Thread

import httpx2
import pytest
from support import WORTHY, relayed

from memvet import Memory
from memvet.web.local import listening

# Without these, Chromium calls its makers at every start.
QUIET = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]


@contextmanager
def _running(memory):
    with listening(memory) as page:
        thread = Thread(target=page.run)
        thread.start()
        try:
            yield page
        finally:
            page.server.should_exit = page.server.force_exit = True
            thread.join()


@pytest.fixture
def served(home, clock, memory):
    """The page as `memvet ui` starts it outside any project."""
    with Memory(home, clock=clock) as everywhere, _running(everywhere) as page:
        yield page


@pytest.fixture
def client(served):
    with httpx2.Client(base_url=served.url.partition("/?")[0], trust_env=False) as client:
        client.get(served.url)
        yield client


@pytest.fixture
def post(client):
    """Sends a form as the page's script does."""
    csrf = re.search(r'name="csrf" value="(.+?)"', client.get("/").text)[1]

    def post(path, headers=(), **form):
        return client.post(
            path, data={"csrf": csrf} | form, headers={"Accept": "application/json", **dict(headers)}
        )

    return post


@pytest.fixture
def propose(memory):
    """Files a card, and returns the id of its change."""

    def propose(text, by=memory, **fields):
        outcome = by.agent("drafter").propose(text, **{"source": relayed(text)} | WORTHY | fields)
        assert outcome.status == "pending", outcome
        return next(card for card in by.inbox() if card.id == outcome.proposal_id).changes[-1].id

    return propose


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("The browser tests need Chromium on PATH (apt-get install chromium).")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        environment = os.environ | {"HOME": str(tmp_path_factory.mktemp("browser"))}
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET, env=environment)
        yield browser
        browser.close()


@pytest.fixture
def tab(browser, served):
    """A browser tab with the cookie. A script error, a breach of the policy or an outside request fails the test."""
    faults, origin = [], served.url.partition("/?")[0]
    with browser.new_context(base_url=origin) as context:
        context.route(
            lambda url: not url.startswith(origin),
            lambda route: (faults.append(route.request.url), route.abort()),
        )
        tab = context.new_page()
        tab.on("pageerror", faults.append)
        tab.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.accept()))
        tab.on("console", lambda line: "Failed to load" in line.text or faults.append(line.text))
        tab.goto(served.url)
        yield tab
    assert not faults
