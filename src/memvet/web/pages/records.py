"""Browsing and searching, one record's page, and what the owner does to a record."""

import re
from typing import Any

from memvet.core.admit.people import called
from memvet.core.cards.choices import require_confirmations
from memvet.core.decide import decide, owner
from memvet.core.serve import lookup
from memvet.core.serve.answer import day_asked
from memvet.core.serve.freshness import Freshness
from memvet.core.serve.people import known
from memvet.core.serve.rank import ranked
from memvet.language.fold import one_line
from memvet.language.messages import language, tr
from memvet.model import limits, values
from memvet.model.cards import Related
from memvet.model.errors import refuse
from memvet.model.kinds import KINDS, PRIVATE, SECTIONS, heading
from memvet.model.record import STATUSES, Record
from memvet.model.scope import GLOBAL, View
from memvet.model.time import Day
from memvet.web.quotes import Sources
from memvet.web.timeline import timeline
from memvet.web.visit import PAGE_SIZE, Done, Page, Shown, Visit, confined, within

_TYPED = ("text", "kind", "body", "subject", "key", "valid_from", "valid_until", "write_reason")
# The form has no place for these, and a new version must not lose them.
_CARRIED = ("validity", "revision_or_revocation", "review_by")


def _browse(visit: Visit) -> Shown:
    day = day_asked(visit.store, visit.asked("as_of"))
    status = values.one_of((*STATUSES, "all"))("status", visit.asked("status") or "active")
    kind = visit.asked("kind") and values.one_of(KINDS)("kind", visit.asked("kind"))
    scopes = (visit.scope,) if visit.scope else tuple(visit.scopes)
    view = View(scopes, day, status not in ("active", "candidate"), kind or None, visit.asked("tag") or None)
    find = _search if visit.asked("q") else _list
    found = [each.on(day) for each in find(visit, view, None if status == "all" else status)]
    shown, freshness = found[:PAGE_SIZE], Freshness(visit.store)
    current = [each for each in shown if each.status == "active" and visit.visitor.local]
    stale = {each.id for each in current if not visit.asked("as_of") and freshness.is_stale(each)}
    return Shown(
        "records.html", {"records": shown, "more": len(found) > PAGE_SIZE, "stale": stale, "status": status}
    )


def _list(visit: Visit, view: View, status: str | None) -> list[Record]:
    begun = bool(visit.asked("as_of"))
    return visit.listings.records(view, status, begun=begun, limit=PAGE_SIZE + 1, offset=visit.offset)


def _search(visit: Visit, view: View, status: str | None) -> list[Record]:
    if by_id := visit.seen(visit.asked("q")):
        return [by_id]
    end = visit.offset + PAGE_SIZE + 1
    for wanted in (min(end, limits.HITS), limits.HITS):
        found = ranked(visit.store, visit.asked("q"), view, wanted)
        kept = [
            each
            for each in found
            if status in (None, each.status_on(view.day)) and _begun(visit, each, view.day)
        ]
        if len(kept) >= end or len(found) < wanted:
            break
    return kept[visit.offset : end]


def _begun(visit: Visit, record: Record, day: Day) -> bool:
    return not visit.asked("as_of") or day.has_reached(record.starts)


def _record(visit: Visit) -> Shown:
    found = visit.record(visit.id)
    store = confined(visit.store, found.scope)
    record = lookup.explain(store, found.id)
    versions = [record, *(each for each in record.history if visit.visitor.sees(each.scope))]
    return Shown(
        "record.html",
        {
            "record": record,
            "stale": record.stale and visit.visitor.local,
            "backing": Sources(visit).backing(record, store.root_of(record.scope)),
            "steps": timeline(versions, store.today()),
            "events": [each for each in reversed(record.events) if visit.visitor.sees(each.scope)],
        },
    )


def _form(visit: Visit) -> Shown:
    target = visit.record(visit.asked("replaces")) if visit.asked("replaces") else None
    kind = visit.asked("kind") or "note"
    scope = GLOBAL if kind in PRIVATE and GLOBAL in visit.scopes else visit.scope or visit.own_scope
    draft = target or Record(text="", kind=kind, scope=scope, subject=_subject(visit))
    keys = dict.fromkeys((*SECTIONS.get(draft.kind, {}), *draft.sections))
    sections = {key: heading(draft.kind, key, language()) for key in keys}
    return Shown("write.html", {"target": target, "draft": draft, "sections": sections})


def _subject(visit: Visit) -> str | None:
    """The person whose page this came from: by name or, among namesakes, by id."""
    people = known(visit.store) if visit.asked("person") and visit.visitor.local else []
    person = next((each for each in people if each.id == visit.asked("person")), None)
    if person is None:
        return None
    return person.name if called(people, person.name) == [person] else person.id


def _save(visit: Visit) -> Done:
    target = visit.record(visit.posted("replaces")) if visit.posted("replaces") else None
    scope = visit.checked_scope(visit.posted("scope"))
    given: dict[str, Any] = {name: getattr(target, name) for name in _CARRIED if target}
    given |= {name: visit.posted(name) for name in _TYPED}
    given |= {"scope": scope, "tags": re.split("[,，、]", visit.posted("tags"))}
    sections = (name for name in visit.form if name.startswith("section."))
    given["sections"] = {name.removeprefix("section."): visit.posted(name) for name in sections}
    outcome = owner.remember(within(visit.store, scope), given, target.id if target else None)
    refuse(outcome.problems)
    message = tr("Saved", "已保存") if outcome.receipt else tr("This is on record already", "已有相同的记录")
    return Done(
        message, outcome.receipt, f"/records/{outcome.record_id}", _conflict_notes(visit, outcome.related)
    )


def _conflict_notes(visit: Visit, others: list[Related]) -> list[str]:
    texts = (
        one_line(each.text, 120) for each in others if each.relation == "conflict" and visit.seen(each.id)
    )
    return [
        tr(
            f"It conflicts with “{text}”. Both are served until you retire one.",
            f"它与“{text}”冲突。在你归档其中一条之前，两条都会被提供。",
        )
        for text in texts
    ]


def _change(visit: Visit) -> Done:
    record = visit.record(visit.id)
    store, id, reason = confined(visit.store, record.scope), record.id, visit.posted("reason")
    verb = values.one_of(("retire", "revoke", "restore", "confirm"))("do", visit.posted("do"))
    if verb == "retire":
        return Done(tr("Retired", "已归档"), owner.end(store, id, "archived", reason))
    if verb == "revoke":
        return Done(tr("Marked as wrong", "已标为错误"), owner.end(store, id, "revoked", reason))
    if verb == "restore":
        return Done(tr("Restored", "已恢复"), owner.restore(store, id))
    require_confirmations(record, visit.all_posted("confirmed"))
    return Done(tr("Confirmed", "已确认"), decide.confirm(store, [id]))


PAGES = (
    Page("/records", _browse),
    Page("/records/{id}", _record),
    Page("/records/{id}", _change, "POST"),
    Page("/write", _form),
    Page("/write", _save, "POST"),
)
