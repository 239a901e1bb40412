import os
import re
import shutil
from contextlib import ExitStack, contextmanager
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
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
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
def open_tab(browser):
    """A tab in a browser of its own. A script error, a breach of the policy or an outside request fails the test."""
    faults = []

    def asked(dialog):
        faults.extend([] if dialog.type == "beforeunload" else [dialog.message])
        dialog.accept()

    def open_tab(origin, **options):
        context = opened.enter_context(browser.new_context(base_url=origin, has_touch=True, **options))
        context.on("request", lambda request: request.url.startswith(origin) or faults.append(request.url))
        context.on("weberror", lambda each: faults.append(each.error))
        context.on("dialog", asked)
        context.on("console", lambda line: "Failed to load" in line.text or faults.append(line.text))
        return context.new_page()

    with ExitStack() as opened:
        yield open_tab
    assert not faults


@pytest.fixture
def tab(served, open_tab):
    """With the cookie."""
    tab = open_tab(served.url.partition("/?")[0])
    tab.request.get(served.url, max_redirects=0)
    return tab
