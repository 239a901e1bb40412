"""What memvet fills in for each kind of record, and what an agent's draft must bring itself."""

from dataclasses import replace
from datetime import date
from pathlib import Path

from memvet.core.kinds import decisions, facts, handoffs, lessons, reflections
from memvet.core.kinds.placeholders import placeholders
from memvet.language.fold import fold, one_line
from memvet.language.messages import label, tr
from memvet.language.terms import tokens
from memvet.model.errors import Problem
from memvet.model.guidance import hint
from memvet.model.kinds import PRIVATE, PROFILE, PROJECT, SECTIONS
from memvet.model.record import Record
from memvet.model.scope import GLOBAL, View
from memvet.model.time import day_of
from memvet.storage.store import Store

# A replacement is about the same thing, unless it says otherwise.
_INHERITED = ("kind", "scope", "subject", "key", "tags", "paths", "task", "owner", "read_trigger", "details")
_END_CONDITIONS = ("validity", "revision_or_revocation")
_ALIKE = 10
# A goal's date is a deadline, and the other kinds tell of what happened.
_MAY_END = ("note", "rule", "preference", "ongoing", "collaboration", "project_fact")

_RULES = {
    "project_fact": facts.not_a_fact,
    "research_summary": facts.long_copies,
    "decision": decisions.problems,
    "lesson_candidate": lessons.problems,
    "handoff": handoffs.problems,
}


def completed(store: Store, draft: Record, target: Record | None = None) -> Record:
    """The draft with its kind and scope, and what it takes over from the record that it replaces."""
    if target:
        draft = _inheriting(draft, target, _INHERITED)
    kind = draft.kind or "note"
    scope = draft.scope or (GLOBAL if kind in PRIVATE else store.scope)
    if scope.casefold() == store.scope.casefold() or (scope == "project" and store.project):
        scope = store.scope
    elif known := store.project_in(scope):
        scope = known.scope
    if kind == "handoff" and not draft.id:
        draft = handoffs.short_lived(store, draft)
    return draft if (kind, scope) == (draft.kind, draft.scope) else replace(draft, kind=kind, scope=scope)


def prepared(store: Store, draft: Record, target: Record | None) -> tuple[Record, Record | None]:
    """A newly written draft with all that can be derived, and the record that it replaces."""
    if target and fold(draft.text) == fold(target.text):
        draft = completed(store, _amended(store, draft, target), target)
    else:
        draft = _with_its_own_end(store, completed(store, draft, target))
    if draft.paths:
        draft = replace(draft, paths=_from_root(draft.paths, store.root_of(draft.scope)))
    if draft.kind == "reflection":
        draft = reflections.on_its_period(store, draft)
    if draft.kind in PROFILE and not target:
        draft = _as_listed(store, draft)
    if draft.kind in PROJECT:
        draft = _with_header(store, _revised(draft, target) if target else draft)
    if draft.kind == "handoff":
        draft = handoffs.filled(store, draft)
    if draft.kind == "lesson_candidate":
        draft = lessons.staged(draft)
    return draft, target or predecessor(store, draft)


def _amended(store: Store, draft: Record, target: Record) -> Record:
    """With the same text it is an amendment, such as a new tag or a lesson's result, and keeps the rest."""
    first = max(store.today().iso, draft.valid_from or "")
    dates = () if target.kind == "handoff" else ("valid_until", "review_by")
    kept = ("body", *_END_CONDITIONS, *(name for name in dates if (getattr(target, name) or "") >= first))
    sections = target.sections if draft.kind in ("", target.kind) and target.kind in PROJECT else {}
    return replace(_inheriting(draft, target, kept), sections=sections | draft.sections)


def _with_its_own_end(store: Store, draft: Record) -> Record:
    """An end such as "this week" is fixed now, since it means another day once the week is over."""
    from memvet.language.ends import end_of

    if draft.valid_until or draft.kind not in _MAY_END:
        return draft
    end = end_of(draft.text, date.fromisoformat(day_of(draft.observed_at or store.now())))
    ahead = end and end.day.isoformat() >= max(store.today().iso, draft.valid_from or "")
    return replace(draft, valid_until=end.day.isoformat()) if end and ahead else draft


def _inheriting(draft: Record, target: Record, names: tuple[str, ...]) -> Record:
    return replace(draft, **{name: getattr(draft, name) or getattr(target, name) for name in names})


def _from_root(paths: list[str], root: Path | None) -> list[str]:
    """Relative to the project's root, so that they hold in every clone and worktree."""
    top = f"{root.as_posix()}/" if root else ""
    relative = (path.replace("\\", "/").removeprefix(top).removeprefix("./") for path in paths)
    return list(dict.fromkeys(path for path in relative if path not in ("", ".") and f"{path}/" != top))


def _as_listed(store: Store, draft: Record) -> Record:
    """What another section of the profile says already is a duplicate, whatever subject either was given."""
    alike = store.ledger.search.matching(tokens(draft.text), View((draft.scope,), store.today()), _ALIKE)
    for other in (each for each in alike if each.kind in PROFILE and each.kind != draft.kind):
        if (same := replace(draft, subject=other.subject)).digest == other.digest:
            return same
    return draft


def _revised(draft: Record, target: Record) -> Record:
    if draft.kind != target.kind:
        return draft
    return decisions.with_earlier_options(_inheriting(draft, target, _END_CONDITIONS), target)


def _with_header(store: Store, draft: Record) -> Record:
    refresh = [one_line(draft.sections["refresh"], 500)] if "refresh" in draft.sections else []
    order = {key: at for at, key in enumerate(SECTIONS[draft.kind])}
    return replace(
        draft,
        owner=draft.owner or store.owner,
        subject=draft.subject or draft.key or draft.task,
        validity=draft.validity or refresh,
        revision_or_revocation=draft.revision_or_revocation or refresh,
        sections=dict(sorted(draft.sections.items(), key=lambda each: order.get(each[0], len(order)))),
    )


def predecessor(store: Store, draft: Record) -> Record | None:
    """What the draft replaces without naming it: its task's last handoff, or its period's reflection."""
    if draft.kind == "handoff":
        found = handoffs.for_same_task(store, draft)
    else:
        found = store.ledger.records.in_slot(draft.slot_in(draft.scope)) if draft.kind == "reflection" else []
    return next((each for each in found if each.status == "active" and each.kind == draft.kind), None)


def as_saved(draft: Record, target: Record | None) -> Record:
    """The rules that hold whichever way a new record comes. One with an id was written elsewhere, under them."""
    if draft.id:
        return draft
    if draft.kind == "lesson_candidate":
        return lessons.withheld(draft)
    return decisions.with_earlier_options(draft, target) if target else draft


def required(draft: Record) -> list[Problem]:
    """What an agent's draft lacks for its kind."""
    if draft.kind == "person":
        message = tr(
            "Use propose_person for what concerns a person.", "有关某个人的内容请使用 propose_person。"
        )
        return [Problem("wrong_tool", message)]
    problems = _unknown_sections(draft)
    if draft.kind == "reflection":
        problems += placeholders(draft) + reflections.problems(draft)
    if draft.kind in PROJECT:
        problems += _missing_header(draft) + _missing_sections(draft) + placeholders(draft)
        problems += _RULES[draft.kind](draft)
    return problems


def _unknown_sections(draft: Record) -> list[Problem]:
    sections = SECTIONS.get(draft.kind, {})
    unknown, known = ", ".join(key for key in draft.sections if key not in sections), ", ".join(sections)
    cause = tr(f"A {draft.kind} has no section {unknown}. ", f"{label(draft.kind)}没有 {unknown} 小节。")
    mend = tr(f"Use {known}.", f"请使用 {known}。") if known else tr("Use body.", "请写在 body 中。")
    return [Problem("unknown_section", cause + mend)] if unknown else []


def _missing_header(draft: Record) -> list[Problem]:
    if draft.kind == "handoff":
        return []
    return [
        Problem("missing_field", tr(f"Give {name}: {hint(name)}.", f"请填写 {name}：{hint(name)}。"))
        for name in ("subject", "read_trigger", *_END_CONDITIONS)
        if not getattr(draft, name)
    ]


def _missing_sections(draft: Record) -> list[Problem]:
    return [
        Problem(
            "missing_section",
            tr(
                f"Give sections.{key}: {hint(draft.kind, key)}.",
                f"请填写 sections.{key}：{hint(draft.kind, key)}。",
            ),
        )
        for key in SECTIONS[draft.kind]
        if key not in draft.sections
    ]
