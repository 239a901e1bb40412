"""Asking a team's server. `http.client` follows no redirect and uses no proxy, so a token goes nowhere else."""

import json
import threading
import time
from contextlib import closing
from typing import Any
from urllib.parse import quote, urlsplit

from memvet.backends.team.connections import Team
from memvet.language.fold import one_line
from memvet.language.messages import language, tr
from memvet.model.errors import MemvetError, Problem, refuse

UNAVAILABLE = "team_unavailable"
# Seconds. The owner waits for hooks, and a move of many records takes minutes.
QUICK, PATIENT, LONG = 2.0, 20.0, 900.0
_REST = 3.0

# When each server last timed out, so that one hook does not wait for it twice.
_silent: dict[str, float] = {}


def ask(team: Team, operation: str, patience: float = PATIENT, /, **arguments: object) -> Any:
    given = {name: value for name, value in arguments.items() if value is not None}
    body = json.dumps(given, default=str).encode()
    return request(team, f"/v1/projects/{quote(team.project, safe='')}/{operation}", body, patience)


def request(team: Team, path: str, body: bytes | None = None, patience: float = PATIENT) -> Any:
    answers: list[tuple[int, bytes] | Exception] = []
    # A socket's timeout covers neither looking up the name nor an answer that trickles in.
    exchange = (answers, team, path, body, patience, language())
    thread = threading.Thread(target=_exchange, args=exchange, daemon=True)
    if patience > QUICK or time.monotonic() > _silent.get(team.url, -_REST) + _REST:
        thread.start()
        thread.join(patience)
        if not answers:
            _silent[team.url] = time.monotonic()
    if not answers:
        raise _unavailable(team, tr("it did not answer in time", "未及时应答"))
    if isinstance(answers[0], ConnectionRefusedError):
        raise _unavailable(team, tr("nothing listens there", "该地址没有服务在运行"))
    if isinstance(answers[0], Exception):
        raise _unavailable(team, getattr(answers[0], "strerror", None) or type(answers[0]).__name__)
    return _read(team, *answers[0])


def _exchange(
    answers: list[Any], team: Team, path: str, body: bytes | None, patience: float, spoken: str
) -> None:
    from http.client import HTTPConnection, HTTPException, HTTPSConnection

    address = urlsplit(team.url)
    headers = {
        "Authorization": f"Bearer {team.token}",
        "Content-Type": "application/json",
        "Accept-Language": spoken,
    }
    kind = HTTPSConnection if address.scheme == "https" else HTTPConnection
    try:
        with closing(kind(address.netloc, timeout=patience + 1)) as connection:
            connection.request("POST" if body else "GET", address.path + path, body, headers)
            response = connection.getresponse()
            answers.append((response.status, response.read()))
    except (OSError, HTTPException, ValueError) as error:
        answers.append(error)


def _read(team: Team, status: int, content: bytes) -> Any:
    try:
        answer = dict(json.loads(content))
        if status == 200:
            return answer
        problems = [Problem(each["code"], each["message"]) for each in answer["problems"]]
    except (ValueError, TypeError, KeyError):
        problems = []
    if status < 500:
        refuse(problems)
    moved = tr(", a redirect, which is never followed", "，这是重定向，memvet 不会跟随") * (
        300 <= status < 400
    )
    raise _unavailable(team, problems[0].message.rstrip(".。") if problems else f"HTTP {status}{moved}")


def _unavailable(team: Team, cause: str) -> MemvetError:
    cause = one_line(cause, 300)
    message = tr(
        f"The team's server at {team.url} cannot be reached ({cause}). Try again when it is back.",
        f"无法连接团队服务器 {team.url}（{cause}）。请等它恢复后重试。",
    )
    return MemvetError(UNAVAILABLE, message)


def _in_fields_it_knows(team: Team, operation: str, patience: float, arguments: dict[str, object]) -> Any:
    """The fields were read here before they were sent, so a server that does not know one is older."""
    try:
        answer = ask(team, operation, patience, **arguments)
        if all(problem["code"] != "unknown_field" for problem in answer.get("problems", ())):
            return answer
    except MemvetError as error:
        if error.code != "unknown_field":
            raise
    from memvet.backends.team.older import fitted

    return ask(team, operation, patience, **fitted(arguments, request(team, "/v1/openapi.json"), team.url))


def write(team: Team, operation: str, patience: float = PATIENT, /, **arguments: object) -> Any:
    try:
        return _in_fields_it_knows(team, operation, patience, arguments)
    except MemvetError as error:
        if error.code != UNAVAILABLE:
            raise
        # Repeated without its receipt, an undo that did arrive would take back the write before.
        again = f"`memvet undo {arguments['receipt']}`" if operation == "undo" else ""
        message = tr(
            f"Not saved, as far as is known, and not kept for later. {error} {again or 'Repeating it'} is safe.",
            f"未能确认保存，也没有留待以后提交。{error}{again or '重复操作'}是安全的。",
        )
        raise MemvetError(UNAVAILABLE, message) from None
