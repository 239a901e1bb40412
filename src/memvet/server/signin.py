"""The review page for a team: a reviewer's token is exchanged for a session, which is kept in the database."""

import hmac
from datetime import timedelta
from urllib.parse import parse_qs

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from memvet.language.messages import speaking, tr
from memvet.model.errors import MemvetError
from memvet.model.record import digest_of
from memvet.server.access import STATUS, Callers, body_of
from memvet.web import render
from memvet.web.app import same_origin
from memvet.web.visit import Visitor

_COOKIE = "memvet-session"
_LASTS = timedelta(hours=12)
_FORM = 4_096


class SignIn:
    def __init__(self, callers: Callers) -> None:
        self._callers = callers

    def identify(self, request: Request) -> Visitor | Response:
        request.scope["memvet.route"] = "page"
        callers, session = self._callers, request.cookies.get(_COOKIE, "")
        try:
            token = callers.admitted(request, callers.team.signed_in(session), "reviewer")
        except MemvetError as error:
            # With no session yet, there is nothing to complain of.
            return _form(request, error if session else None, STATUS.get(error.code, 400))
        memory, scopes = callers.team.memory(token), callers.team.scopes(token)
        return Visitor(memory, _csrf(session), scopes, may_decide=True, sign_out="/sign-out")

    async def sign_in(self, request: Request) -> Response:
        request.scope["memvet.route"] = "sign-in"
        secret = await _posted(request, "token")
        try:
            session = await run_in_threadpool(self._begin, request, secret)
        except MemvetError as error:
            return _form(request, error, STATUS.get(error.code, 400))
        response = RedirectResponse("/", 303)
        secure = "https" in (request.url.scheme, request.headers.get("origin", "").partition(":")[0])
        lasts = int(_LASTS.total_seconds())
        response.set_cookie(_COOKIE, session, lasts, httponly=True, samesite="lax", secure=secure)
        return render.sealed(response)

    def _begin(self, request: Request, secret: str) -> str:
        callers = self._callers
        token = callers.admitted(request, callers.team.token_with(secret), "reviewer")
        return callers.team.sign_in(token, _LASTS)

    async def sign_out(self, request: Request) -> Response:
        request.scope["memvet.route"] = "sign-out"
        session, response = request.cookies.get(_COOKIE, ""), RedirectResponse("/", 303)
        if hmac.compare_digest((await _posted(request, "csrf")).encode(), _csrf(session).encode()):
            await run_in_threadpool(self._callers.team.sign_out, session)
            response.delete_cookie(_COOKIE)
        return render.sealed(response)


def _csrf(session: str) -> str:
    return digest_of("csrf", session)


async def _posted(request: Request, name: str) -> str:
    if not same_origin(request):
        message = tr("This form did not come from this page.", "这个表单不是来自本页面。")
        raise MemvetError("forbidden", message)
    form = parse_qs((await body_of(request, _FORM)).decode(errors="replace"))
    return form.get(name, [""])[0].strip()


def _form(request: Request, error: MemvetError | None, status: int) -> Response:
    with speaking(render.chosen_language(request, None)):
        if error and request.headers.get("accept") == "application/json":
            return render.failure(request, error)
        return render.html(request, "sign_in.html", None, status, error=error)
