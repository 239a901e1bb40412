"""The server's routes, and running them until told to stop."""

import gc
import os
import signal
import socket
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from functools import partial

import uvicorn
from anyio import CapacityLimiter, fail_after
from anyio.to_thread import run_sync
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Mount, Route

from memvet.language.messages import tr
from memvet.model import limits
from memvet.model.errors import MemvetError
from memvet.server import schemas
from memvet.server.access import Callers, body_of, reply
from memvet.server.database import store_for
from memvet.server.operations import OPERATIONS, Operation
from memvet.server.signin import SignIn
from memvet.server.tools import Tools
from memvet.server.watch import Metrics, Watched
from memvet.sources.text import load_json
from memvet.storage.ledger import Ledger
from memvet.web.app import review_app

Endpoint = Callable[[Request], Awaitable[Response]]

# Seconds that requests under way get to finish.
_GRACE = 20
# Seconds within which /healthz answers, since a load balancer does not wait long.
_HEALTH = 2


class _Api:
    def __init__(self, callers: Callers) -> None:
        self._callers = callers
        # Apart, so that reads do not queue behind writes; and few, since more would only contend for the interpreter.
        self._reading, self._others = CapacityLimiter(4), CapacityLimiter(16)

    async def endpoint(self, request: Request) -> Response:
        name = request.path_params["operation"]
        if name not in OPERATIONS:
            return await _no_route(request)
        request.scope["memvet.route"], operation = name, OPERATIONS[name]
        if operation.largest > limits.RECORD_FILE:
            # Nothing large is read from a caller who has no right to send it.
            await run_sync(self._callers.bearer, request, operation.access, limiter=self._reading)
        body = await body_of(request, operation.largest)
        limiter = self._reading if operation.quick else self._others
        return await run_sync(self._answer, request, operation, body, limiter=limiter)

    def _answer(self, request: Request, operation: Operation, body: bytes) -> Response:
        token, project = self._callers.bearer(request, operation.access), request.path_params["project"]
        store = store_for(self._callers.ledger, token, project)
        given = schemas.checked(operation.function, load_json(body.decode("utf-8-sig", "replace") or "{}"))
        return reply(operation.function(store, **given))


async def _no_route(request: Request) -> Response:
    message = tr(
        "There is no such route. /v1/openapi.json lists them. If memvet itself asked, upgrade the server.",
        "没有这个接口。全部接口见 /v1/openapi.json。如果请求来自 memvet 本身，请升级服务器。",
    )
    raise MemvetError("unknown_route", message)


def _get(path: str, answer: Callable[[Request], object]) -> Route:
    async def endpoint(request: Request) -> Response:
        request.scope["memvet.route"] = path.rpartition("/")[2]
        return reply(await run_sync(answer, request))

    return Route(path, endpoint)


async def _health(ledger: Ledger, request: Request) -> Response:
    request.scope["memvet.route"] = "healthz"
    try:
        with fail_after(_HEALTH):
            await run_sync(ledger.projects.get, "", abandon_on_cancel=True)
    except (MemvetError, TimeoutError):
        # Anyone may ask, so the database's address is not given away.
        raise MemvetError("io_error", tr("The database cannot be used.", "数据库不可用。")) from None
    return reply({"status": "ok"})


def build(ledger: Ledger, rate: int) -> Starlette:
    callers, metrics = Callers(ledger, rate), Metrics()
    tools, pages = Tools(callers), SignIn(callers)

    async def measured(request: Request) -> Response:
        request.scope["memvet.route"] = "metrics"
        return PlainTextResponse(metrics.text(), media_type="text/plain; version=0.0.4")

    def lifespan(app: Starlette) -> AbstractAsyncContextManager[None]:
        return tools.server.session_manager.run()

    routes = [
        Route("/v1/projects/{project}/{operation}", _Api(callers).endpoint, methods=["POST"]),
        _get("/v1/me", callers.bearer),
        _get("/v1/openapi.json", lambda request: schemas.openapi()),
        Route("/v1/{rest:path}", _no_route, methods=["GET", "POST", "PUT", "PATCH", "DELETE"]),
        Route("/healthz", partial(_health, ledger)),
        Route("/metrics", measured),
        Route("/mcp", tools),
        Route("/sign-in", pages.sign_in, methods=["POST"]),
        Route("/sign-out", pages.sign_out, methods=["POST"]),
        Mount("", review_app(pages.identify)),
    ]
    return Starlette(routes=routes, middleware=[Middleware(Watched, metrics)], lifespan=lifespan)


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=1_024)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        message = tr(
            f"Cannot listen on {host}:{port}: {cause}. Give another --host or --port.",
            f"无法监听 {host}:{port}：{cause}。请用 --host 或 --port 另行指定。",
        )
        raise MemvetError("port_unavailable", message) from None
    # Without this, the body of each small answer waits for the client to acknowledge its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run(app: Starlette, listener: socket.socket, ready: Callable[[], object]) -> None:
    """Until SIGINT or SIGTERM, after which it takes no new request and finishes those under way."""
    config = uvicorn.Config(
        app, log_level="critical", server_header=False, ws="none", timeout_graceful_shutdown=_GRACE
    )
    server = uvicorn.Server(config)
    # uvicorn raises the signal again once it has stopped, which would otherwise end the process as killed.
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, lambda *_: setattr(server, "should_exit", True))
    # What was loaded at the start stays, and looking through it for garbage would stall requests.
    gc.freeze()
    # A search makes thousands of tuples and no cycles, so by default it would be interrupted to look for some.
    gc.set_threshold(20_000)
    ready()
    server.run([listener])
