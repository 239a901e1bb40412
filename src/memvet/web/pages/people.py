"""The owner's profile, other people, and their deferrals."""

from memvet.handles.page import Done
from memvet.language.messages import tr
from memvet.model import values
from memvet.model.kinds import PROFILE
from memvet.web.visit import Moved, Page, Shown, Visit


def _profile(visit: Visit) -> Shown:
    sections = {kind: visit.desk.newest("active", kind) for kind in PROFILE}
    return Shown("profile.html", {"sections": sections, "history": visit.desk.newest("archived", *PROFILE)})


def _people(visit: Visit) -> Shown:
    return Shown("people.html", {"directory": visit.visitor.memory.people()})


def _person(visit: Visit) -> Shown:
    return Shown("person.html", {"person": visit.visitor.memory.person(visit.id)})


def _deferral(visit: Visit) -> Done | Moved:
    memory, verb = (
        visit.visitor.memory,
        values.one_of(("confirm", "withdraw", "draft"))("do", visit.posted("do")),
    )
    if verb == "confirm":
        memory.confirm(visit.posted("id"))
        return Done(tr("Confirmed as accurate", "已确认无误"))
    if verb == "draft":
        made = len(memory.clerk())
        return Moved(Done(tr(f"Cards made: {made}", f"已生成 {made} 张卡片")), "/")
    visit.desk.withdraw(visit.posted("id"))
    return Done(tr("Withdrawn", "已撤回"))


PAGES = (
    Page("/profile", _profile),
    Page("/people", _people),
    Page("/people", _deferral, "POST"),
    Page("/people/{id}", _person),
)
