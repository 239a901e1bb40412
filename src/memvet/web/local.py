"""The page on the owner's own machine: loopback only, behind a token that is exchanged for a cookie."""

import hmac
import os
import secrets
import socket
from collections.abc import Iterator
from contextlib import closing, contextmanager

import uvicorn
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from memvet.handles.page import Watcher, watcher_of
from memvet.language.messages import speaking, tr
from memvet.memory import Memory
from memvet.model.errors import MemvetError
from memvet.web import render
from memvet.web.app import review_app, same_origin
from memvet.web.pages import health, people
from memvet.web.visit import Visitor

_LOOPBACK = "127.0.0.1"


class LocalPage:
    def __init__(self, memory: Memory, listener: socket.socket, watcher: Watcher) -> None:
        self._listener, self._watcher = listener, watcher
        self._port = listener.getsockname()[1]
        self._token, self._session, csrf = (secrets.token_urlsafe(24) for _ in range(3))
        self._once: str | None = None
        # Browsers do not keep cookies apart by port.
        self._cookie = f"memvet-{self._port}"
        self._visitor = Visitor(memory, csrf, None, may_decide=True, local=True)
        app = review_app(self._identify, (*people.PAGES, *health.PAGES))
        self.server = uvicorn.Server(
            uvicorn.Config(
                app, log_level="error", server_header=False, proxy_headers=False, ws="none", lifespan="off"
            )
        )

    @property
    def url(self) -> str:
        return f"http://{_LOOPBACK}:{self._port}/?token={self._token}"

    def url_for_once(self) -> str:
        """For starting a browser, whose command line other users of the machine can read."""
        self._once = secrets.token_urlsafe(24)
        return self.url.replace(self._token, self._once)

    def run(self) -> None:
        self.server.run([self._listener])

    def _identify(self, request: Request) -> Visitor | Response:
        # Any other name is a web site that has pointed its own address at this machine.
        hosts = [f"{name}:{self._port}".removesuffix(":80") for name in (_LOOPBACK, "localhost")]
        if request.headers.get("host") not in hosts or not same_origin(request):
            return _locked(request)
        if self._takes(request.query_params.get("token")):
            response = _onwards(request)
            response.set_cookie(self._cookie, self._session, httponly=True, samesite="strict")
            return response
        if not _same(request.cookies.get(self._cookie), self._session):
            return _locked(request)
        if request.url.path in ("/", "/pulse"):
            self._watcher.look()
        return self._visitor

    def _takes(self, token: str | None) -> bool:
        if _same(token, self._once):
            self._once = None
            return True
        return _same(token, self._token)


def _onwards(request: Request) -> Response:
    """After a link on another site, such as a terminal in the browser, a redirect would go without the cookie."""
    if request.headers.get("sec-fetch-site") == "cross-site":
        return HTMLResponse('<!doctype html><a href="/">memvet</a>', headers={"Refresh": "0; url=/"})
    return RedirectResponse("/", 303)


def _same(given: str | None, secret: str | None) -> bool:
    return bool(given and secret and hmac.compare_digest(given.encode(), secret.encode()))


def _locked(request: Request) -> Response:
    with speaking(render.chosen_language(request, None)):
        message = tr(
            "Open the address that `memvet ui` printed. It holds the key to this page, and is new at each start.",
            "请打开 `memvet ui` 输出的地址。地址里带有访问令牌，每次启动都会更换。",
        )
        return render.failure(request, MemvetError("forbidden", message))


@contextmanager
def listening(memory: Memory, port: int = 0) -> Iterator[LocalPage]:
    """The page, which takes connections from now on and answers once it is `run`. Port 0 is any free one."""
    try:
        listener = socket.create_server((_LOOPBACK, port))
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        message = tr(
            f"Cannot listen on port {port}: {cause}. Give another --port, or leave it out.",
            f"无法监听端口 {port}：{cause}。请用 --port 指定其他端口，或省略该选项。",
        )
        raise MemvetError("port_unavailable", message) from None
    # Without this, the body of each small answer waits for the browser to acknowledge its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    with listener, closing(watcher_of(memory)) as watcher:
        yield LocalPage(memory, listener, watcher)
