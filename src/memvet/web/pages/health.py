"""What `doctor` and `check` find, and the paused agents."""

from memvet.handles.page import PAGE_SIZE, Done
from memvet.hosts import doctor
from memvet.hosts.adapters import HOSTS
from memvet.language.messages import tr
from memvet.model import values
from memvet.web.visit import Page, Shown, Visit


def _health(visit: Visit) -> Shown:
    checkup = doctor.checkup(visit.visitor.memory)
    return Shown(
        "health.html",
        {
            "hosts": [(HOSTS[each.name].title, each) for each in checkup.hosts],
            "troubles": visit.desk.troubles(
                [each for each in checkup.findings if each.code != "agent_paused"]
            ),
            "notes": checkup.notes,
            "paused": visit.desk.paused(),
        },
    )


def _check(visit: Visit) -> Shown:
    """This reads every file, so the health page shows first and asks for it then."""
    findings = visit.desk.check()
    return Shown(
        "check.html", {"troubles": visit.desk.troubles(findings[: 4 * PAGE_SIZE]), "total": len(findings)}
    )


def _resume(visit: Visit) -> Done:
    agent = values.text("agent", visit.posted("agent"))
    visit.desk.resume(visit.posted("scope"), agent)
    return Done(tr(f"{agent} may propose again", f"{agent} 可以继续提议了"))


PAGES = (
    Page("/health", _health),
    Page("/health", _resume, "POST"),
    Page("/health/check", _check),
)
