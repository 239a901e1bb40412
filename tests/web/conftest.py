import os
import re
import shutil
from contextlib import contextmanager
from threading import Thread
from urllib.parse import urljoin

import httpx2
import pytest
from support import WORTHY, relayed
from tabs import HURRIED, TIMERS, animate

from memvet import Memory
from memvet.web.local import listening

# Without these, Chromium calls its makers at every start.
QUIET = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
# A process for each page, and pixels that nobody looks at, would cost more than the tests do.
THRIFTY = [
    *("--disable-site-isolation-trials", "--renderer-process-limit=1", "--in-process-gpu"),
    *("--disable-gl-drawing-for-tests", "--kiosk", "--window-size=200,200", "--animation-duration-scale=0"),
    "--force-prefers-reduced-motion",
    "--enable-features=NetworkServiceInProcess2",
    "--disable-features=RenderDocument,ProactivelySwapBrowsingInstance,BackForwardCache,PaintHolding,"
    "SpareRendererForSitePerProcess,WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,"
    "Translate,OptimizationHints,MediaRouter,HttpsUpgrades",
]
UNPAINTED = """{
  document.adoptedStyleSheets = [new CSSStyleSheet()];
  document.adoptedStyleSheets[0].replaceSync("html { opacity: 0 } * { caret-color: transparent }");
}"""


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


@pytest.fixture(scope="package")
def browser(tmp_path_factory):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("The browser tests need Chromium on PATH (apt-get install chromium).")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        environment = os.environ | {"HOME": str(tmp_path_factory.mktemp("browser"))}
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET + THRIFTY, env=environment)
        yield browser
        browser.close()


class Tab:
    """A tab in a browser of its own, whose addresses start from `origin`. Opening one is slow, so tests share it."""

    def __init__(self, browser):
        self.origins, self.faults = [], []
        context = browser.new_context(has_touch=True, ignore_https_errors=True, device_scale_factor=0.5)
        context.add_init_script(TIMERS + UNPAINTED)
        context.on("request", self._requested)
        context.on("weberror", lambda each: self.faults.append(each.error))
        context.on("dialog", self._asked)
        context.on("console", self._logged)
        self._page = context.new_page()
        self.devtools = context.new_cdp_session(self._page)
        animate(self, HURRIED)

    def __getattr__(self, name):
        return getattr(self._page, name)

    @property
    def origin(self):
        return self.origins[-1]

    def goto(self, address, **options):
        return self._page.goto(urljoin(self.origin, address), **options)

    def _requested(self, request):
        if not request.url.startswith(tuple(self.origins)):
            self.faults.append(request.url)

    def _asked(self, dialog):
        if dialog.type != "beforeunload":
            self.faults.append(dialog.message)
        dialog.accept()

    def _logged(self, line):
        if line.type == "error" and "Failed to load" not in line.text:
            self.faults.append(line.text)

    def reset(self):
        """Returns what went wrong since the last time."""
        for other in self.context.pages[1:]:
            other.close()
        self.evaluate("location.protocol.startsWith('http') && (sessionStorage.clear(), timers.stop())")
        self.unroute_all()
        animate(self, HURRIED)
        self.context.clear_cookies()
        self.set_viewport_size({"width": 1280, "height": 720})
        faults, self.faults = self.faults, []
        return faults


@pytest.fixture(scope="package")
def spare_tabs(browser):
    return []


@pytest.fixture
def open_tab(browser, spare_tabs):
    """A script error, a breach of the policy or an outside request fails the test."""
    used = []

    def open_tab(origin):
        used.append(spare_tabs.pop() if spare_tabs else Tab(browser))
        used[-1].origins.append(origin)
        return used[-1]

    yield open_tab
    faults = [fault for tab in used for fault in tab.reset()]
    spare_tabs += used
    assert not faults


@pytest.fixture
def tab(served, open_tab):
    """With the cookie."""
    tab = open_tab(served.url.partition("/?")[0])
    tab.request.get(served.url, max_redirects=0)
    return tab
