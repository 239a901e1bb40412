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

from memvet.core.cards import type_of
from memvet.core.cards.side_by_side import is_only_origin
from memvet.core.kinds.lessons import is_eligible
from memvet.core.serve import describe
from memvet.core.serve.people import particulars
from memvet.language.fold import printable
from memvet.language.messages import LANGUAGES, label, language, tr
from memvet.model.errors import MemvetError
from memvet.model.kinds import KINDS, PRIVATE, confirmations
from memvet.model.record import STATUSES
from memvet.model.scope import GLOBAL
from memvet.model.time import day_of
from memvet.web.markdown import markdown
from memvet.web.visit import Done, Shown, Visit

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
_STATUS = {"forbidden": 403, "unknown_id": 404, "too_large": 413} | dict.fromkeys(_OVERTAKEN, 409)
_WARNINGS = 3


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
        PRIVATE=PRIVATE,
        STATUSES=STATUSES,
        bulk_choices=lambda card: type_of(card).bulk_choices(card),
        confirmations=confirmations,
        describe=describe,
        is_eligible=is_eligible,
        is_only_origin=is_only_origin,
        language=language,
        particulars=particulars,
        type_of=type_of,
        tr=tr,
        zip=zip,
    )
    templates.filters.update(
        basename=os.path.basename,
        day=day_of,
        # Without the context, Jinja would work out a constant's label once, in the first visitor's language.
        label=pass_context(lambda _, word: label(word)),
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
    around = {"visit": visit, "root": _root(request), "changed": changed, "theme": theme}
    return sealed(HTMLResponse(_templates().get_template(template).render(around | values), status))


def page(visit: Visit, shown: Shown) -> Response:
    return html(visit.request, shown.template, visit, **shown.values)


def _root(request: Request) -> str:
    return str(request.scope.get("root_path", ""))


def _from_script(request: Request) -> bool:
    return request.headers.get("accept") == "application/json"


def done(request: Request, result: Done) -> Response:
    go = result.go and _root(request) + result.go
    if not _from_script(request):
        return sealed(RedirectResponse(go or f"{_root(request)}/", 303))
    warnings = [each.message for each in result.receipt.warnings] if result.receipt else []
    notes = result.notes + warnings[:_WARNINGS]
    if (more := len(warnings) - _WARNINGS) > 0:
        notes.append(tr(f"And {more:,} more like these.", f"另有 {more:,} 条类似的提醒。"))
    receipt = result.receipt and ",".join(each.id for each in (result.receipt, *result.other_receipts))
    details = result.details and _root(request) + result.details
    answer = {"message": result.message, "receipt": receipt, "go": go, "details": details}
    return sealed(JSONResponse(answer | {"notes": list(map(printable, notes))}))


def failure(request: Request, error: MemvetError, visit: Visit | None = None) -> Response:
    status = _STATUS.get(error.code, 400)
    if _from_script(request):
        return sealed(JSONResponse({"message": printable(str(error)), "code": error.code}, status))
    return html(request, "failure.html", visit, status, error=error)
