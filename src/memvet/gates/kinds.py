"""What each kind of record requires, and what memvet can fill in."""

from dataclasses import replace

from memvet.model.errors import Problem
from memvet.model.kinds import PRIVATE, SECTIONS
from memvet.model.record import Record
from memvet.model.scope import GLOBAL
from memvet.store import Store
from memvet.text.language import tr

# A replacement is about the same thing, unless it says otherwise.
_INHERITED = ("kind", "scope", "subject", "key", "tags", "paths", "task", "owner", "read_trigger", "details")


def completed(store: Store, draft: Record, target: Record | None = None) -> Record:
    """The draft with all that can be derived."""
    if target:
        draft = replace(draft, **{name: getattr(draft, name) or getattr(target, name) for name in _INHERITED})
    kind = draft.kind or "note"
    scope = draft.scope or (GLOBAL if kind in PRIVATE else store.scope)
    if scope.casefold() == store.scope.casefold() or (scope == "project" and store.project):
        scope = store.scope
    elif known := store.project_in(scope):
        scope = known.scope
    return draft if (kind, scope) == (draft.kind, draft.scope) else replace(draft, kind=kind, scope=scope)


def required(draft: Record) -> list[Problem]:
    """What an agent's draft lacks for its kind."""
    if draft.kind == "person":
        message = tr(
            "Use propose_person for what concerns a person.", "有关某个人的内容请使用 propose_person。"
        )
        return [Problem("wrong_tool", message)]
    sections = SECTIONS.get(draft.kind, {})
    unknown = ", ".join(key for key in draft.sections if key not in sections)
    if unknown:
        message = tr(f"A {draft.kind} has no section {unknown}.", f"{draft.kind} 没有 {unknown} 小节。")
        return [Problem("unknown_section", message)]
    return []
