"""Logs and metrics. They hold routes, statuses and token ids: never a path, a query or an error's own words."""

import json
import os
import sys
import time
import traceback

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from memvet.language.messages import speaking, tr
from memvet.model.errors import MemvetError
from memvet.model.time import instant, system_clock
from memvet.server.access import refusal

_BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)
# prometheus-client's own variable: the folder in which each of several workers keeps its figures.
SHARED_METRICS = "PROMETHEUS_MULTIPROC_DIR"


class Metrics:
    def __init__(self) -> None:
        self._registry = own = CollectorRegistry()
        self._requests = Counter("memvet_requests", "Requests answered.", ["route", "status"], registry=own)
        self._seconds = Histogram(
            "memvet_request_seconds", "Time to answer.", ["route"], registry=own, buckets=_BUCKETS
        )
        if SHARED_METRICS in os.environ:
            self._registry = CollectorRegistry()
            MultiProcessCollector(self._registry)  # type: ignore[no-untyped-call]

    def add(self, route: str, status: object, seconds: float) -> None:
        self._requests.labels(route, status).inc()
        self._seconds.labels(route).observe(seconds)

    async def endpoint(self, request: Request) -> Response:
        request.scope["memvet.route"] = "metrics"
        return Response(generate_latest(self._registry), media_type="text/plain; version=0.0.4")


class Watched:
    """Around every request: its language, its failures, its line in the log."""

    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app, self._metrics = app, metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        began, line = time.perf_counter(), dict[str, object]()

        async def noting(message: Message) -> None:
            if message["type"] == "http.response.start":
                line["status"] = message["status"]
            await send(message)

        asked = Request(scope).headers.get("accept-language", "").lower()[:2]
        with speaking(asked if asked in ("en", "zh") else None):
            try:
                await self._app(scope, receive, noting)
            except ClientDisconnect:
                line.setdefault("status", 499)
            except Exception as error:
                line |= _described(error)
                if "status" not in line:
                    await refusal(error if isinstance(error, MemvetError) else _internal())(
                        scope, receive, noting
                    )
        return self._note(scope, line, time.perf_counter() - began)

    def _note(self, scope: Scope, line: dict[str, object], seconds: float) -> None:
        route, token = scope.get("memvet.route", "other"), scope.get("memvet.token")
        self._metrics.add(route, line.get("status", 0), seconds)
        known = {
            "at": instant(system_clock()),
            "route": route,
            "ms": round(seconds * 1000, 1),
            "token": token and token.id,
        }
        # In one piece, since workers share the stream.
        sys.stderr.write(json.dumps(known | line) + "\n")


def _described(error: Exception) -> dict[str, object]:
    if isinstance(error, MemvetError):
        return {"error": error.code}
    frames = traceback.extract_tb(error.__traceback__)[-8:]
    return {"error": type(error).__name__, "where": [f"{each.filename}:{each.lineno}" for each in frames]}


def _internal() -> MemvetError:
    message = tr("The server failed. Its log says where.", "服务器出错。出错位置见服务器日志。")
    return MemvetError("internal", message)
