"""Who is calling, how often they may, and how a refusal is sent."""

import json
import threading
import time
from typing import Any

from starlette.requests import Request
from starlette.responses import Response

from memvet.frozen import field_names
from memvet.handles.team_server import TeamServer
from memvet.language.messages import tr
from memvet.model import limits
from memvet.model.access import Token, access_label
from memvet.model.errors import MemvetError
from memvet.model.record import Record
from memvet.model.results import Answer
from memvet.model.serial import to_json

STATUS = {
    "bad_json": 400,
    "unauthorized": 401,
    "forbidden": 403,
    **dict.fromkeys(("unknown_id", "unknown_project", "unknown_route"), 404),
    **dict.fromkeys(("already_decided", "target_changed", "later_changes"), 409),
    "too_large": 413,
    "rate_limited": 429,
    "internal": 500,
    **dict.fromkeys(("busy", "disk_full", "read_only", "damaged_ledger", "io_error", "not_saved"), 503),
}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}, 503: {"Retry-After": "1"}}


def _shallow(value: Any) -> object:
    """`to_json` walks every field in Python, which would be a sixth of a recall."""
    model: type = type(value)
    if model in (Answer, Record):
        return {name: getattr(value, name) for name in field_names(model)}
    return to_json(value)


_encode = json.JSONEncoder(separators=(",", ":"), default=_shallow, check_circular=False).encode


def reply(result: object, status: int = 200) -> Response:
    headers = {"Cache-Control": "no-store", **_HEADERS.get(status, {})}
    return Response(_encode(result), status, headers, "application/json")


def refusal(error: MemvetError) -> Response:
    return reply({"status": "refused", "problems": error.problems}, STATUS.get(error.code, 422))


async def body_of(request: Request, largest: int) -> bytes:
    name, stated = tr("The request", "请求"), request.headers.get("content-length", "")
    limits.within_bytes(name, int(stated) if stated.isdecimal() else 0, largest)
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        limits.within_bytes(name, len(body), largest)
    return bytes(body)


class Callers:
    """Every request reads its token from the database, so a revoked one stops at once on every replica."""

    def __init__(self, team: TeamServer, rate: int) -> None:
        self.team, self._rate = team, rate
        self._allowances: dict[tuple[str, str], tuple[float, float]] = {}
        self._counting = threading.Lock()

    def bearer(self, request: Request, access: str = "agent") -> Token:
        scheme, _, secret = request.headers.get("authorization", "").partition(" ")
        token = self.team.token_with(secret.strip()) if scheme.lower() == "bearer" else None
        return self.admitted(request, token, access)

    def admitted(self, request: Request, token: Token | None, access: str) -> Token:
        if token is None:
            message = tr(
                "The token is missing, unknown or revoked. Ask whoever runs the team's server for a new one.",
                "令牌缺失、无效或已被吊销。请向团队服务器的管理者申请新的令牌。",
            )
            raise MemvetError("unauthorized", message)
        request.scope["memvet.token"] = token
        self._count(token)
        if not token.may(access):
            message = tr(
                f"This needs {access} access, and the token has {token.access} access. Ask someone who has it.",
                f"此操作需要{access_label(access)}权限，而这个令牌只有{access_label(token.access)}权限。请交给有权限的成员处理。",
            )
            raise MemvetError("forbidden", message)
        return token

    def _count(self, token: Token) -> None:
        """A token may save up two seconds' worth of requests. Its agents do not use up a reviewer's."""
        caller = token.id, token.access
        with self._counting:
            now = time.monotonic()
            left, then = self._allowances.get(caller, (2 * self._rate, now))
            left = min(left + (now - then) * self._rate, 2 * self._rate)
            self._allowances[caller] = left - (left >= 1), now
        if left < 1:
            message = tr(
                f"This token is past its limit of {self._rate} requests a second. Try again in a moment.",
                f"这个令牌超过了每秒 {self._rate} 次请求的上限。请稍后重试。",
            )
            raise MemvetError("rate_limited", message)
