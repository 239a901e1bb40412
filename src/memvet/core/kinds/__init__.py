"""Filling in a draft as its kind says (see model/kinds), where that needs the ledger or the caller's project."""

from datetime import date
from pathlib import Path

from memvet.core.kinds import replacing
from memvet.core.serve.handoff import pinned_files
from memvet.frozen import replace
from memvet.language.fold import one_line
from memvet.language.messages import label, tr
from memvet.language.terms import search_terms
from memvet.model.errors import Problem
from memvet.model.kinds import DEFAULT, PROFILE, PROJECT, kind_named
from memvet.model.kinds.kind import with_details
from memvet.model.record import Record
from memvet.model.scope import GLOBAL, View
from memvet.model.time import day_of, days_after
from memvet.storage.folder.layout import BY_ID_ALONE
from memvet.storage.store import Store

_ALIKE = 10
_OPEN_AT_ONCE = 200


def completed(store: Store, draft: Record, target: Record | None = None) -> Record:
    """The draft with its kind and scope, and what it takes over from the record that it replaces."""
    if target:
        draft = replacing.inheriting(draft, target)
    kind = kind_named(draft.kind)
    scope = draft.scope or (GLOBAL if kind.private else store.scope)
    if scope.casefold() == store.scope.casefold() or (scope == "project" and store.project):
        scope = store.scope
    elif known := store.project_in(scope):
        scope = known.scope
    if kind.lives and not draft.id:
        last_day = days_after(day_of(draft.starts or store.now()), kind.lives)
        draft = replace(draft, valid_until=min(draft.valid_until or last_day, last_day))
    name = draft.kind or DEFAULT
    return draft if (name, scope) == (draft.kind, draft.scope) else replace(draft, kind=name, scope=scope)


def prepared(store: Store, draft: Record, target: Record | None) -> tuple[Record, Record | None]:
    """A newly written draft with all that can be derived, and the record that it replaces."""
    draft = completed(store, draft, target)
    if target and replacing.says_the_same(draft.text, target):
        draft = replacing.amended(draft, target, store.today().iso)
    else:
        draft = _with_its_own_end(store, draft)
    kind = kind_named(draft.kind)
    if draft.paths:
        draft = replace(draft, paths=_from_root(draft.paths, store.root_of(draft.scope)))
    if draft.kind in PROFILE and not target:
        draft = _as_listed(store, draft)
    if draft.kind in PROJECT:
        draft = _with_header(store, replacing.revised(draft, target) if target else draft)
    draft = kind.filled(draft, date.fromisoformat(store.today().iso))
    if kind.names_files_in:
        draft = replace(draft, details=pinned_files(store, draft))
    return draft, target or predecessor(store, draft)


def reworded(store: Store, draft: Record, text: str) -> Record:
    """A card's draft in the owner's words. An end that came from the old words goes with them."""
    edited = replacing.reworded(draft, text)
    if draft.valid_until and draft.valid_until == _own_end(store, draft):
        edited = replace(edited, valid_until=None)
    return _with_its_own_end(store, edited)


def _with_its_own_end(store: Store, draft: Record) -> Record:
    """An end such as "this week" is fixed now, since it means another day once the week is over."""
    end = None if draft.valid_until else _own_end(store, draft)
    is_ahead = end and end >= max(store.today().iso, draft.valid_from or "")
    return replace(draft, valid_until=end) if is_ahead else draft


def _own_end(store: Store, draft: Record) -> str | None:
    from memvet.language.ends import end_of

    said = date.fromisoformat(day_of(draft.observed_at or store.now()))
    end = end_of(draft.text, said) if kind_named(draft.kind).may_end else None
    return end.day.isoformat() if end else None


def _from_root(paths: list[str], root: Path | None) -> list[str]:
    """Relative to the project's root, so that they hold in every clone and worktree."""
    top = f"{root.as_posix()}/" if root else ""
    relative = (path.replace("\\", "/").removeprefix(top).removeprefix("./") for path in paths)
    return list(dict.fromkeys(path for path in relative if path not in ("", ".") and f"{path}/" != top))


def _as_listed(store: Store, draft: Record) -> Record:
    """What another section of the profile says already is a duplicate, whatever subject either was given."""
    alike = store.ledger.search.matching(
        search_terms(draft.text), View((draft.scope,), store.today()), _ALIKE
    )
    for other in (each for each in alike if each.kind in PROFILE and each.kind != draft.kind):
        if (same := replace(draft, subject=other.subject)).digest == other.digest:
            return same
    return draft


def _with_header(store: Store, draft: Record) -> Record:
    refresh = [one_line(draft.sections["refresh"], 500)] if "refresh" in draft.sections else []
    order = {key: at for at, key in enumerate(kind_named(draft.kind).sections)}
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
    kind, records = kind_named(draft.kind), store.ledger.records
    if (series := kind.series(draft)) is None:
        return None
    found = records.in_slot(series) or records.newest(
        [draft.scope], store.today(), kinds=[draft.kind], status="active", limit=_OPEN_AT_ONCE
    )
    ours = (each for each in found if (each.status, each.kind) == ("active", draft.kind))
    return next((each for each in ours if kind.series(each) == series), None)


def as_saved(store: Store, draft: Record, target: Record | None) -> Record:
    """The rules that hold whichever way a new record comes. One with an id was written elsewhere, under them."""
    if draft.id:
        return draft
    if target:
        draft = replacing.keeping_its_past(store, draft, target)
    return _named_discreetly(kind_named(draft.kind).as_saved(draft, target))


def _named_discreetly(record: Record) -> Record:
    """A file's name shows in listings, backups and commits. The choice is stored, since a path must never change."""
    from memvet.language.personal import may_be_about_someone
    from memvet.language.privacy import privacy_flags

    text = record.text
    is_private = record.kind != "person" and (privacy_flags(text) or may_be_about_someone(text) is not None)
    if bool(is_private) == (BY_ID_ALONE in record.details):
        return record
    return with_details(record, {BY_ID_ALONE: "-" if is_private else None})


def required(store: Store, draft: Record) -> list[Problem]:
    """What an agent's draft lacks for its kind."""
    kind = kind_named(draft.kind)
    ids = () if kind.cites_its_kind else (each.record_id for each in draft.source if each.record_id)
    if not any(each and each.kind == kind.name for each in map(store.ledger.records.get, ids)):
        return kind.problems(draft)
    message = tr(
        f"A {kind.name} is no material for another. Cite the records and notes of the period.",
        f"{label(kind.name)}不能作为另一篇{label(kind.name)}的材料。请引用这段时间的记录和笔记。",
    )
    return [*kind.problems(draft), Problem(f"cites_{kind.name}", message)]
