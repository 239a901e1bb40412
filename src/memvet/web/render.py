"""Responses: pages from templates, the results of actions, and failures."""

import os
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined, pass_context
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response

from memvet.handles.page import PAGE_SIZE, Done
from memvet.language.fold import printable
from memvet.language.messages import LANGUAGES, label, language, tr
from memvet.model import describe, triggers
from memvet.model.errors import MemvetError
from memvet.model.frame import particulars
from memvet.model.headings import split_headings
from memvet.model.kinds import KINDS, PRIVATE, confirmations
from memvet.model.record import STATUSES
from memvet.model.scope import GLOBAL
from memvet.model.time import day_of
from memvet.web.markdown import excerpt, inline, markdown
from memvet.web.visit import Moved, Shown, Visit

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_OVERTAKEN = ("already_decided", "new_conflict", "card_changed")
_STATUS = {"unauthorized": 401, "forbidden": 403, "unknown_id": 404, "too_large": 413} | dict.fromkeys(
    _OVERTAKEN, 409
)


def sealed(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response


def chosen_language(request: Request, setting: str | None) -> str:
    """The page's own switch, then the owner's setting, then Chinese if the browser or the terminal prefers it."""
    browser = "zh" if request.headers.get("accept-language", "").lower().startswith("zh") else None
    choices = (
        request.cookies.get("memvet-language"),
        setting,
        os.environ.get("MEMVET_LANG", "")[:2],
        browser,
    )
    return next((each for each in choices if each and each in LANGUAGES), language())


def _scope_name(scope: str) -> str:
    level, _, name = scope.partition(":")
    if level == "role":
        return tr(f"role {name}", f"角色 {name}")
    return tr("global", "全局") if scope == GLOBAL else name


def _minute(at: str) -> str:
    return datetime.fromisoformat(at).astimezone().strftime("%Y-%m-%d %H:%M")


def _as_text(value: object) -> object:
    # Direction marks could make a claim read as its opposite. Markup is a subclass, and is left alone.
    return printable(value) if type(value) is str else "" if value is None else value


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        finalize=_as_text,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(
        KINDS=KINDS,
        PAGE_SIZE=PAGE_SIZE,
        PRIVATE=PRIVATE,
        STATUSES=STATUSES,
        confirmations=confirmations,
        describe=describe,
        effect=triggers.in_words,
        language=language,
        particulars=particulars,
        split_headings=split_headings,
        tr=tr,
        zip=zip,
    )
    templates.filters.update(
        basename=os.path.basename,
        day=day_of,
        # Without the context, Jinja would work out a constant's label once, in the first visitor's language.
        label=pass_context(lambda _, word: label(word)),
        excerpt=excerpt,
        inline=inline,
        markdown=markdown,
        minute=_minute,
        number="{:,}".format,
        scope=_scope_name,
    )
    templates.tests["role"] = lambda scope: scope.startswith("role:")
    return templates


def html(
    request: Request, template: str, visit: Visit | None, status: int = 200, /, **values: Any
) -> Response:
    def changed(**query: object) -> str:
        return "?" + urlencode({**request.query_params, **query})

    theme = request.cookies.get("memvet-theme")
    scheme = request.headers.get("x-forwarded-proto") or request.url.scheme
    address = f"{scheme}://{request.url.netloc}{_root(request)}"
    around = {"visit": visit, "root": _root(request), "address": address, "changed": changed, "theme": theme}
    return sealed(HTMLResponse(_templates().get_template(template).render(around | values), status))


def page(visit: Visit, shown: Shown) -> Response:
    return html(visit.request, shown.template, visit, **shown.values)


def _root(request: Request) -> str:
    return str(request.scope.get("root_path", ""))


def from_script(request: Request) -> bool:
    return request.headers.get("accept") == "application/json"


def done(visit: Visit, result: Done | Moved) -> Response:
    root = _root(visit.request)
    did, go = (result.done, root + result.to) if isinstance(result, Moved) else (result, None)
    if not from_script(visit.request):
        return sealed(RedirectResponse(go or f"{root}/", 303))
    answer = {
        "message": printable(did.message),
        "notes": list(map(printable, did.notes)),
        "receipt": ",".join(did.receipts) or None,
        "go": go,
        "details": did.card and f"{root}/cards/{did.card}",
        "outcomes": visit.outcomes(),
    }
    return sealed(JSONResponse(answer))


def failure(request: Request, error: MemvetError, visit: Visit | None = None) -> Response:
    status = _STATUS.get(error.code, 400)
    lines = visit.desk.explained(error) if visit else [each.message for each in error.problems]
    if not from_script(request):
        return html(request, "failure.html", visit, status, code=error.code, lines=lines)
    message, *notes = map(printable, lines)
    outcomes = visit.outcomes() if visit and error.code == "already_decided" else {}
    answer = {"message": message, "notes": notes, "code": error.code, "outcomes": outcomes}
    return sealed(JSONResponse(answer, status))
