"""The server's routes."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from functools import partial
from weakref import WeakValueDictionary

from anyio import CapacityLimiter, Lock, fail_after
from anyio.to_thread import run_sync
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route

from memvet.handles.team_server import TeamServer
from memvet.handles.team_writer import ProjectWriter
from memvet.language.fold import fold
from memvet.language.messages import tr
from memvet.model.access import Token
from memvet.model.errors import MemvetError
from memvet.server.access import Callers, body_of, reply
from memvet.server.answers import answer, answer_apart
from memvet.server.openapi import openapi
from memvet.server.operations import OPERATIONS, Operation
from memvet.server.signin import SignIn
from memvet.server.tools import Tools
from memvet.server.watch import Metrics, Watched
from memvet.web.app import review_app

# Seconds within which /healthz answers, since a load balancer does not wait long.
_HEALTH = 2
# Bytes of records that take longer to import than a process takes to start.
_LARGE = 256 * 1024


class _Api:
    def __init__(self, callers: Callers) -> None:
        self._callers = callers
        # Apart, so that quick reads queue behind nothing slow; and few, since more would only contend for the interpreter.
        self._quick, self._others, self._large = CapacityLimiter(4), CapacityLimiter(12), CapacityLimiter(4)
        self._turns: WeakValueDictionary[str, Lock] = WeakValueDictionary()

    async def endpoint(self, request: Request) -> Response:
        name = request.path_params["operation"]
        if name not in OPERATIONS:
            return await _no_route(request)
        request.scope["memvet.route"], operation = name, OPERATIONS[name]
        if operation.writes:
            return await self._write(request, operation)
        body = await body_of(request, operation.largest)
        return await run_sync(
            self._read, request, operation, body, limiter=self._quick if operation.quick else self._others
        )

    def _read(self, request: Request, operation: Operation, body: bytes) -> Response:
        token = self._callers.bearer(request, operation.access)
        return answer(self._callers.team.reader(token, request.path_params["project"]), operation, body)

    async def _write(self, request: Request, operation: Operation) -> Response:
        team, project = self._callers.team, request.path_params["project"]

        def admitted() -> tuple[Token, ProjectWriter]:
            token = self._callers.bearer(request, operation.access)
            return token, team.writer(token, project)

        # Only a caller with the right to write may send much, or join a project's queue.
        token, writer = await run_sync(admitted, limiter=self._quick)
        body = await body_of(request, operation.largest)
        # Writers wait here and not on threads, or one project's queue would use up every project's.
        async with self._turns.setdefault(fold(project), Lock()):
            if len(body) > _LARGE and operation is OPERATIONS["import"]:
                return await run_sync(
                    answer_apart, team, token, project, operation, body, limiter=self._large
                )
            return await run_sync(answer, writer, operation, body, limiter=self._others)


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


async def _health(team: TeamServer, request: Request) -> Response:
    request.scope["memvet.route"] = "healthz"
    try:
        with fail_after(_HEALTH):
            await run_sync(team.ping, abandon_on_cancel=True)
    except (MemvetError, TimeoutError):
        # Anyone may ask, so the database's address is not given away.
        raise MemvetError("io_error", tr("The database cannot be used.", "数据库不可用。")) from None
    return reply({"status": "ok"})


def build(team: TeamServer, rate: int) -> Starlette:
    callers, metrics = Callers(team, rate), Metrics()
    tools, pages = Tools(callers), SignIn(callers)

    def lifespan(app: Starlette) -> AbstractAsyncContextManager[None]:
        return tools.server.session_manager.run()

    routes = [
        Route("/v1/projects/{project}/{operation}", _Api(callers).endpoint, methods=["POST"]),
        _get("/v1/me", callers.bearer),
        _get("/v1/openapi.json", lambda request: openapi()),
        Route("/v1/{rest:path}", _no_route, methods=["GET", "POST", "PUT", "PATCH", "DELETE"]),
        Route("/healthz", partial(_health, team)),
        Route("/metrics", metrics.endpoint),
        Route("/mcp", tools),
        Route("/sign-in", pages.sign_in, methods=["POST"]),
        Route("/sign-out", pages.sign_out, methods=["POST"]),
        Mount("", review_app(pages.identify)),
    ]
    return Starlette(routes=routes, middleware=[Middleware(Watched, metrics)], lifespan=lifespan)
