"""The records, what the agent sees of them, and what the owner does to one."""

import re
from typing import Any

from memvet.handles.page import Done, Wanted, not_found
from memvet.language.messages import language, tr
from memvet.model import values
from memvet.model.errors import MemvetError
from memvet.model.kinds import PRIVATE, SECTIONS, heading
from memvet.model.record import Record
from memvet.model.scope import GLOBAL
from memvet.web.visit import Moved, Page, Shown, Visit

_TYPED = ("text", "kind", "scope", "body", "subject", "key", "valid_from", "valid_until", "write_reason")
# Each with what parts its items. A glob or a command may hold a comma.
_LISTS = {"tags": "[,，、]", "keywords": "[,，、]", "paths": "[\r\n]+", "commands": "[\r\n]+"}


def _browse(visit: Visit) -> Shown:
    wanted = Wanted(*map(visit.asked, Wanted._fields))
    return Shown("records.html", visit.desk.browse(visit.scope, wanted, visit.offset)._asdict())


def _record(visit: Visit) -> Shown:
    return Shown("record.html", vars(visit.desk.whole(visit.id)))


def _context(visit: Visit) -> Shown:
    scope = visit.scope or visit.desk.own_scope
    budget = int(values.number("budget", visit.asked("budget"), 0, 10**6)) if visit.asked("budget") else None
    # The page's own switch of language does not change what an agent is given.
    opening = visit.desk.opening(
        scope, visit.asked("role"), visit.asked("task"), budget, visit.agents_language
    )
    return Shown("context.html", opening._asdict() | {"scope": scope})


def _form(visit: Visit) -> Shown:
    desk = visit.desk
    target = desk.record(visit.asked("replaces")) if visit.asked("replaces") else None
    (kinds, scopes), kind = desk.offered(target), visit.asked("kind") or "note"
    project = visit.scope or desk.own_scope
    scope = GLOBAL if kind in PRIVATE and GLOBAL in scopes else project
    draft = target or Record(text="", kind=kind, scope=scope, subject=desk.subject_for(visit.asked("person")))
    keys = dict.fromkeys((*SECTIONS.get(draft.kind, {}), *draft.sections))
    sections = {key: heading(draft.kind, key, language()) for key in keys}
    choices = {"kinds": kinds, "scopes": scopes, "project": project if project in scopes else GLOBAL}
    return Shown("write.html", {"target": target, "draft": draft, "sections": sections} | choices)


def _save(visit: Visit) -> Moved:
    fields: dict[str, Any] = {name: visit.posted(name) for name in _TYPED}
    fields |= {name: re.split(parting, visit.posted(name)) for name, parting in _LISTS.items()}
    fields["enforce"] = visit.posted("enforce")
    sections = (name for name in visit.form if name.startswith("section."))
    fields["sections"] = {name.removeprefix("section."): visit.posted(name) for name in sections}
    done = visit.desk.save(fields, visit.posted("replaces"))
    return Moved(done, f"/records/{done.record}")


def _change(visit: Visit) -> Done | Moved:
    done = visit.desk.change(
        visit.id, visit.posted("do"), visit.posted("reason"), visit.all_posted("confirmed")
    )
    return Moved(done, f"/records/{done.record}") if done.record else done


def _may_forget(visit: Visit, person: str) -> None:
    if not visit.visitor.may_forget or (person and not visit.visitor.local):
        raise not_found("/forget")


def _forget_preview(visit: Visit) -> Shown:
    id, person = visit.asked("record"), visit.asked("person")
    _may_forget(visit, person)
    name = visit.visitor.memory.person(person).name if person else visit.desk.record(id).text
    return Shown("forget.html", {"name": name, "preview": visit.desk.forget(id, person, dry_run=True)})


def _forget(visit: Visit) -> Moved:
    id, person = visit.posted("record"), visit.posted("person")
    _may_forget(visit, person)
    if not visit.posted("sure"):
        message = tr("Tick the box first. Nothing was erased.", "请先勾选确认。未抹除任何内容。")
        raise MemvetError("not_confirmed", message)
    visit.desk.forget(id, person, dry_run=False)
    return Moved(Done(tr("Forgotten", "已抹除")), "/people" if person else "/records")


PAGES = (
    Page("/records", _browse),
    Page("/records/{id}", _record),
    Page("/records/{id}", _change, "POST"),
    Page("/context", _context),
    Page("/write", _form),
    Page("/write", _save, "POST"),
    Page("/forget", _forget_preview),
    Page("/forget", _forget, "POST"),
)
