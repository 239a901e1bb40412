"""The pages as an application. Whoever mounts it says who each visitor is."""

import hmac
from collections.abc import Callable, Sequence
from pathlib import Path
from urllib.parse import parse_qsl

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from memvet.frozen import replace
from memvet.handles.page import desk_for, not_found
from memvet.language.messages import language, speaking, tr
from memvet.model import limits
from memvet.model.errors import MemvetError
from memvet.web import render
from memvet.web.pages import decisions, inbox, log, records
from memvet.web.visit import Page, Shown, Visit, Visitor

# Gives the visitor, or the response that turns them away. It runs in a worker thread.
Identify = Callable[[Request], Visitor | Response]

_SHARED = (*inbox.PAGES, *decisions.PAGES, *records.PAGES, *log.PAGES)
_MOST_FIELDS = 5_000


class _Static(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = render.sealed(await super().get_response(path, scope))
        # Kept, but checked at each use: after an upgrade an old script must not meet a new page.
        response.headers["Cache-Control"] = "no-cache"
        return response


def review_app(identify: Identify, more: Sequence[Page] = ()) -> Starlette:
    """The inbox, the records, what the agent sees and the log, with `more` pages beside them."""
    static = Mount("/static", _Static(directory=Path(__file__).with_name("static")))
    routes = [_route(page, identify) for page in (*_SHARED, *more)]
    return Starlette(routes=[static, *routes], exception_handlers={HTTPException: _no_page})


def _no_page(request: Request, error: Exception) -> Response:
    with speaking(render.chosen_language(request, None)):
        return render.failure(request, not_found(request.url.path))


def _route(page: Page, identify: Identify) -> Route:
    async def endpoint(request: Request) -> Response:
        visitor = await run_in_threadpool(identify, request)
        if isinstance(visitor, Response):
            return render.sealed(visitor)
        body = bytearray()
        try:
            async for chunk in request.stream():
                body += chunk
                if len(body) > limits.RECORD_FILE:
                    break
        except ClientDisconnect:
            # The reader has gone on to another page, and half a form must not be acted on.
            return Response(status_code=499)
        return await run_in_threadpool(_answer, page, request, visitor, bytes(body))

    return Route(page.path, endpoint, methods=[page.method])


def _answer(page: Page, request: Request, visitor: Visitor, body: bytes) -> Response:
    try:
        with desk_for(visitor.memory, visitor.scopes, local=visitor.local) as desk:
            visit = Visit(request, visitor, desk, FormData(), language())
            with speaking(render.chosen_language(request, desk.language)):
                return _handled(page, visit, body)
    except MemvetError as error:
        return render.failure(request, error)


def _handled(page: Page, visit: Visit, body: bytes) -> Response:
    try:
        visit = _posting(visit, body) if page.method == "POST" else visit
        result = page.handle(visit)
        if isinstance(result, Shown):
            return render.page(visit, result)
    except MemvetError as error:
        return render.failure(visit.request, error, visit)
    return render.sealed(JSONResponse(result)) if isinstance(result, dict) else render.done(visit, result)


def _posting(visit: Visit, body: bytes) -> Visit:
    """The visit with its form, if that came from this page and from someone who may decide."""
    request, visitor = visit.request, visit.visitor
    limits.within_bytes(tr("The form", "表单"), len(body), limits.RECORD_FILE)
    limits.within_items(tr("The form", "表单"), body.count(b"&"), _MOST_FIELDS)
    form = FormData([*parse_qsl(body.decode(errors="replace"), keep_blank_values=True)])
    token = str(form.get("csrf", ""))
    if (
        not same_origin(request)
        or not token
        or not hmac.compare_digest(token.encode(), visitor.csrf.encode())
    ):
        message = tr(
            "This form did not come from the page as it is now, so nothing was changed. Reload and try again.",
            "这个表单不是来自当前的页面，因此未作改动。请刷新后重试。",
        )
        raise MemvetError("forbidden", message)
    if not visitor.may_decide:
        message = tr(
            "You can read here, but not decide. Ask a reviewer.", "你只能查看，不能作决定。请联系审阅者。"
        )
        raise MemvetError("forbidden", message)
    return replace(visit, form=form)


def same_origin(request: Request) -> bool:
    """Browsers name the origin of every form. The scheme is left aside, since a proxy may end TLS."""
    origin = request.headers.get("origin")
    return origin is None or origin.partition("://")[2] == request.headers.get("host")
