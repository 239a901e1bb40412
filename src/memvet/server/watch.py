"""Logs and metrics. They hold routes, statuses and token ids: never a path, a query or an error's own words."""

import json
import sys
import time
import traceback
from collections import Counter

from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from memvet.language.messages import speaking, tr
from memvet.model.errors import MemvetError
from memvet.server.access import refusal
from memvet.server.database import now

_BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, float("inf"))


class Metrics:
    def __init__(self) -> None:
        self._requests: Counter[tuple[str, int]] = Counter()
        self._within: Counter[tuple[str, float]] = Counter()
        self._seconds: dict[str, float] = {}

    def add(self, route: str, status: int, seconds: float) -> None:
        self._requests[route, status] += 1
        self._within.update((route, bucket) for bucket in _BUCKETS if seconds <= bucket)
        self._seconds[route] = self._seconds.get(route, 0) + seconds

    def text(self) -> str:
        """In Prometheus's format."""
        total, took = "memvet_requests_total", "memvet_request_seconds"
        lines = [f"# HELP {total} Requests answered.", f"# TYPE {total} counter"]
        lines += [
            f'{total}{{route="{route}",status="{code}"}} {n}' for (route, code), n in self._requests.items()
        ]
        lines += [f"# HELP {took} Time to answer.", f"# TYPE {took} histogram"]
        for route, seconds in self._seconds.items():
            for bucket in _BUCKETS:
                edge = str(bucket).replace("inf", "+Inf")
                lines.append(f'{took}_bucket{{route="{route}",le="{edge}"}} {self._within[route, bucket]}')
            lines.append(f'{took}_sum{{route="{route}"}} {seconds:.6f}')
            lines.append(f'{took}_count{{route="{route}"}} {self._within[route, _BUCKETS[-1]]}')
        return "\n".join(lines) + "\n"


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
        self._metrics.add(route, int(str(line.get("status", 0))), seconds)
        known = {"at": now(), "route": route, "ms": round(seconds * 1000, 1), "token": token and token.id}
        print(json.dumps(known | line), file=sys.stderr, flush=True)


def _described(error: Exception) -> dict[str, object]:
    if isinstance(error, MemvetError):
        return {"error": error.code}
    frames = traceback.extract_tb(error.__traceback__)[-8:]
    return {"error": type(error).__name__, "where": [f"{each.filename}:{each.lineno}" for each in frames]}


def _internal() -> MemvetError:
    message = tr("The server failed. Its log says where.", "服务器出错。出错位置见服务器日志。")
    return MemvetError("internal", message)
