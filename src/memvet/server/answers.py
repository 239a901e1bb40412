"""Running an operation on a request's body: in this process or, for a large import, in one of its own."""

import os
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from multiprocessing import get_context

from starlette.responses import Response

from memvet.handles.team_server import TeamServer
from memvet.language.messages import language, speaking
from memvet.model.access import Token
from memvet.model.serial import load_json
from memvet.server import schemas
from memvet.server.access import reply
from memvet.server.operations import Operation


def answer(handle: object, operation: Operation, body: bytes) -> Response:
    given = schemas.checked(operation.function, load_json(body.decode("utf-8-sig", "replace") or "{}"))
    return reply(operation.function(handle, **given))


def answer_apart(team: TeamServer, token: Token, project: str, operation: Operation, body: bytes) -> Response:
    """Here, every other request would wait for the interpreter after each of its statements."""
    with ProcessPoolExecutor(1, get_context("spawn")) as child:
        return child.submit(
            _in_the_child, team.database, token, project, operation, body, language()
        ).result()


def _in_the_child(
    database: str | None, token: Token, project: str, operation: Operation, body: bytes, spoken: str
) -> Response:
    if hasattr(os, "nice"):
        os.nice(5)
    with speaking(spoken), closing(TeamServer(database)) as team:
        return answer(team.writer(token, project), operation, body)
