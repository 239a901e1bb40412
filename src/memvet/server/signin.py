"""The review page for a team: a reviewer's token is exchanged for a session, which is kept in the database."""

import hmac
import re
from contextlib import AbstractContextManager
from datetime import timedelta
from urllib.parse import parse_qsl

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from memvet.language.messages import speaking, tr
from memvet.model.errors import MemvetError
from memvet.model.record import digest_of
from memvet.server.access import STATUS, Callers, body_of
from memvet.web import render
from memvet.web.app import same_origin
from memvet.web.visit import Member, Visitor

_COOKIE = "memvet-session"
_LASTS = timedelta(hours=12)
_FORM = 32_768
# To a browser, two slashes or a backslash would begin another host.
_OWN_PATH = re.compile(r"/(?![/\\])[^\s\\]*")


class SignIn:
    def __init__(self, callers: Callers) -> None:
        self._callers = callers

    def identify(self, request: Request) -> Visitor | Response:
        request.scope["memvet.route"] = "page"
        callers, session = self._callers, request.cookies.get(_COOKIE, "")
        wanted = f"{request.url.path}?{request.url.query}".rstrip("?") if request.method == "GET" else "/"
        with _speaking(request):
            try:
                if not (token := callers.team.signed_in(session)):
                    raise _ended()
                callers.admitted(request, token, "reviewer")
            except MemvetError as error:
                if render.from_script(request):
                    return render.failure(request, error)
                # With no session yet, there is nothing to complain of.
                return _form(request, error, wanted, silent=not session)
        memory, scopes = callers.team.memory(token), callers.team.scopes(token)
        return Visitor(memory, _csrf(session), scopes, True, member=Member(token.member, token.may("admin")))

    async def sign_in(self, request: Request) -> Response:
        request.scope["memvet.route"] = "sign-in"
        form = await _posted(request)
        wanted = form["next"] if _OWN_PATH.fullmatch(form.get("next", "")) else "/"
        with _speaking(request):
            try:
                _from_this_page(request)
                session = await run_in_threadpool(self._begin, request, form.get("token", "").strip())
            except MemvetError as error:
                return _form(request, error, wanted)
        response = RedirectResponse(wanted, 303)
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
        _from_this_page(request)
        # An older tab has an earlier session's secret, but its browser names this origin.
        csrf = (await _posted(request)).get("csrf", "")
        if "origin" in request.headers or hmac.compare_digest(csrf.encode(), _csrf(session).encode()):
            await run_in_threadpool(self._callers.team.sign_out, session)
            response.delete_cookie(_COOKIE)
        return render.sealed(response)


def _csrf(session: str) -> str:
    return digest_of("csrf", session)


def _speaking(request: Request) -> AbstractContextManager[None]:
    return speaking(render.chosen_language(request, None))


async def _posted(request: Request) -> dict[str, str]:
    return dict(parse_qsl((await body_of(request, _FORM)).decode(errors="replace")))


def _from_this_page(request: Request) -> None:
    if not same_origin(request):
        message = tr(
            "This form did not come from this page. A proxy in front of the server must pass the Host header on.",
            "这个表单不是来自本页面。如果服务器前面有代理，它必须原样转发 Host 请求头。",
        )
        raise MemvetError("forbidden", message)


def _ended() -> MemvetError:
    message = tr(
        "Your sign-in has ended: it ran out, you signed out, or its token was revoked. Sign in again.",
        "登录已失效：可能是已到期、已退出，或令牌已被吊销。请重新登录。",
    )
    return MemvetError("unauthorized", message)


def _form(request: Request, error: MemvetError, wanted: str, *, silent: bool = False) -> Response:
    problem, status = "" if silent else str(error), STATUS.get(error.code, 400)
    return render.html(request, "sign_in.html", None, status, problem=problem, next=wanted)
