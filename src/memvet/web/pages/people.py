"""People, their deferrals, and forgetting."""

from memvet.features.people import deferrals
from memvet.language.messages import tr
from memvet.model import values
from memvet.model.errors import MemvetError
from memvet.web.visit import Done, Page, Shown, Visit


def _people(visit: Visit) -> Shown:
    return Shown("people.html", {"directory": visit.visitor.memory.people()})


def _person(visit: Visit) -> Shown:
    return Shown("person.html", {"person": visit.visitor.memory.person(visit.id)})


def _deferral(visit: Visit) -> Done:
    verb = values.one_of(("confirm", "withdraw", "draft"))("do", visit.posted("do"))
    if verb == "confirm":
        return Done(
            tr("Confirmed as accurate", "已确认无误"), visit.visitor.memory.confirm(visit.posted("id"))
        )
    if verb == "draft":
        made = len(visit.visitor.memory.clerk())
        return Done(tr(f"Cards made: {made}", f"已生成 {made} 张卡片"), go="/")
    with visit.store.ledger.transaction():
        deferrals.withdraw(visit.store, visit.posted("id"))
    return Done(tr("Withdrawn", "已撤回"))


def _forget_preview(visit: Visit) -> Shown:
    memory, id, person = visit.visitor.memory, visit.asked("record"), visit.asked("person")
    name = memory.person(person).name if person else visit.record(id).text
    return Shown(
        "forget.html",
        {"name": name, "preview": memory.forget(id or None, person=person or None, dry_run=True)},
    )


def _forget(visit: Visit) -> Done:
    id, person = visit.posted("record"), visit.posted("person")
    if not visit.posted("sure"):
        raise MemvetError(
            "not_confirmed", tr("Tick the box first. Nothing was erased.", "请先勾选确认。未抹除任何内容。")
        )
    visit.visitor.memory.forget(id or None, person=person or None)
    return Done(tr("Forgotten", "已抹除"), go="/people" if person else "/records")


PAGES = (
    Page("/people", _people),
    Page("/people", _deferral, "POST"),
    Page("/people/{id}", _person),
    Page("/forget", _forget_preview),
    Page("/forget", _forget, "POST"),
)
