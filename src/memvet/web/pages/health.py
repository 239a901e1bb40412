"""What `doctor` and `check` find, and the paused agents."""

from dataclasses import replace

from memvet.core.guard import strikes
from memvet.hosts import doctor
from memvet.hosts.adapters import HOSTS
from memvet.language.messages import tr
from memvet.model import values
from memvet.web.visit import PAGE_SIZE, Done, Page, Shown, Visit, within


def _health(visit: Visit) -> Shown:
    checkup = doctor.checkup(visit.visitor.memory)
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
    strikes.resume(
        replace(within(visit.store, visit.checked_scope(visit.posted("scope"))), named=True), agent
    )
    return Done(tr(f"{agent} may propose again", f"{agent} 可以继续提议了"))


PAGES = (
    Page("/health", _health),
    Page("/health", _resume, "POST"),
    Page("/health/check", _check),
)
