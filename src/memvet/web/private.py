"""The pages that belong to one machine: the profile, people, forgetting and health."""

from dataclasses import replace

from memvet.gates import guard
from memvet.hosts import doctor
from memvet.hosts.adapters import HOSTS
from memvet.model import values
from memvet.model.errors import MemvetError
from memvet.model.kinds import PROFILE
from memvet.model.record import Record
from memvet.people import deferrals
from memvet.text.language import tr
from memvet.web.visit import PAGE_SIZE, Done, Page, Shown, Visit, within


def _profile(visit: Visit) -> Shown:
    store, today = visit.store, visit.store.today()

    def newest(status: str, *kinds: str) -> list[Record]:
        found = store.ledger.records.newest(None, today, kinds=kinds, status=status, limit=PAGE_SIZE + 1)
        return [each.on(today) for each in found]

    return Shown(
        "profile.html",
        {
            "sections": {kind: newest("active", kind) for kind in PROFILE},
            "history": newest("archived", *PROFILE)[:PAGE_SIZE],
            "most": PAGE_SIZE,
            "path": str(store.folder / store.config.profile_file),
        },
    )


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
    return Done(tr("Forgotten", "已遗忘"), go="/people" if person else "/records")


def _health(visit: Visit) -> Shown:
    checkup = doctor.checkup(visit.store)
    return Shown(
        "health.html",
        {
            "hosts": [(HOSTS[each.name].title, each) for each in checkup.hosts],
            "findings": [each for each in checkup.findings if each.code != "agent_paused"],
            "paused": visit.store.ledger.audit.paused(),
        },
    )


def _check(visit: Visit) -> Shown:
    """This reads every file, so the health page shows first and asks for it then."""
    findings = visit.visitor.memory.check()
    return Shown("check.html", {"findings": findings[: 4 * PAGE_SIZE], "total": len(findings)})


def _resume(visit: Visit) -> Done:
    agent = values.text("agent", visit.posted("agent"))
    guard.resume(replace(within(visit.store, visit.checked_scope(visit.posted("scope"))), named=True), agent)
    return Done(tr(f"{agent} may propose again", f"{agent} 可以继续提议了"))


PAGES = (
    Page("/profile", _profile),
    Page("/people", _people),
    Page("/people", _deferral, "POST"),
    Page("/people/{id}", _person),
    Page("/forget", _forget_preview),
    Page("/forget", _forget, "POST"),
    Page("/health", _health),
    Page("/health", _resume, "POST"),
    Page("/health/check", _check),
)
