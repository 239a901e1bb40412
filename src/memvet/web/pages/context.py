"""What the agent sees: the exact opening context, and what is not in it."""

from memvet.core.serve.context import context
from memvet.language.messages import speaking, tr
from memvet.model import values
from memvet.model.record import Record
from memvet.model.results import Context, Notice
from memvet.model.scope import GLOBAL, role_scope
from memvet.storage.store import Store
from memvet.web.visit import PAGE_SIZE, Page, Shown, Visit, not_found, within


def _context(visit: Visit) -> Shown:
    scope = visit.scope or visit.own_scope
    store, role = within(visit.store, visit.checked_scope(scope)), visit.asked("role")
    budget = int(values.number("budget", visit.asked("budget") or store.config.context_budget, 0, 10**6))
    if role and not visit.visitor.sees(role_scope(role)):
        raise not_found(role)
    # The page's own switch of language does not change what an agent is given.
    with speaking(visit.agents_language):
        served = context(store, role=role or None, task=visit.asked("task"), budget=budget)
    if not all(map(visit.seen, (*served.records, *(notice.id for notice in served.notices)))):
        raise not_found(GLOBAL)
    scopes = [each for each in store.visible(role) if visit.visitor.sees(each)]
    counts = store.ledger.records.counts(store.today(), scopes)
    return Shown(
        "context.html",
        {
            "scope": scope,
            "budget": budget,
            "served": served,
            "withheld": _withheld(visit, store, scopes, served),
            "history": sum(total for group, total in counts.items() if group.standing == "history"),
            "waiting": sum(card.pending for card in visit.cards if card.scope in scopes),
        },
    )


def _withheld(visit: Visit, store: Store, scopes: list[str], served: Context) -> list[tuple[Record, str]]:
    """Those with a notice, then the newest of the others, each with the reason."""
    notices = {notice.id: notice for notice in served.notices}
    records, today = store.ledger.records, store.today()
    found = [
        *map(visit.record, notices),
        *records.newest(scopes, today, status="candidate", limit=PAGE_SIZE // 2),
        *records.newest(scopes, today, status="active", limit=PAGE_SIZE + len(served.records)),
    ]
    absent = {each.id: each for each in found if each.id not in served.records}
    return [(each, _why(store, each, notices.get(each.id))) for each in list(absent.values())[:PAGE_SIZE]]


def _why(store: Store, record: Record, notice: Notice | None) -> str:
    if record.status == "candidate":
        return tr("It is unconfirmed", "尚未确认")
    if notice:
        return {
            "stale": tr("Its file no longer holds its quote", "来源文件中已找不到它引用的原文"),
            "overridden": tr("A narrower record has the same key", "范围更小的记录占用了同一个键"),
        }.get(notice.reason, notice.message)
    if not record.holds(store.today()):
        return tr(f"It holds from {record.starts[:10]}", f"{record.starts[:10]} 起才生效")
    if record.kind in ("person", "alias"):
        return tr("People are served only when they are named", "人物只在被提到时才提供")
    if record.kind == "reflection":
        return tr("Reflections are served only when asked for", "回顾只在查询时才提供")
    if record.kind == "handoff":
        return tr("A handoff is served for its task, if there is room", "交接只在任务相符且预算有余时提供")
    if when := ", ".join(filter(None, (*record.read_trigger, *record.paths, record.task))):
        return tr(
            f"Served when it is called for and there is room: {when}", f"用到时且预算有余才提供：{when}"
        )
    return tr("The budget has no room for it; recall finds it", "预算放不下，可通过 recall 查到")


PAGES = (Page("/context", _context),)
