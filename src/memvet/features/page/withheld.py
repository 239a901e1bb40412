"""The exact opening context, and why each other record is not in it."""

from typing import NamedTuple

from memvet.core.serve.context import context, read_budget
from memvet.core.serve.freshness import stale_records
from memvet.core.serve.serve import serve
from memvet.core.serve.switch import switched_off
from memvet.features.page import records
from memvet.features.page.records import Line
from memvet.features.page.sight import PAGE_SIZE, Sight, not_found, within
from memvet.features.page.wording import with_texts
from memvet.language.messages import speaking, tr
from memvet.model.kinds import PEOPLE, kind_named
from memvet.model.results import Context, Notice
from memvet.model.scope import GLOBAL, View, role_scope
from memvet.model.time import day_of


class Opening(NamedTuple):
    served: Context
    budget: int
    withheld: list[Line]
    unlisted: int  # withheld too
    history: int
    waiting: int
    off: str = ""  # why nothing at all is served


def opening(sight: Sight, scope: str, role: str, task: str, budget: int | None, language: str) -> Opening:
    store = within(sight.store, sight.checked_scope(scope))
    if role and not sight.sees(role_scope(role)):
        raise not_found(role)
    with speaking(language):
        served = context(store, role=role or None, task=task, budget=budget)
    if off := switched_off(store):
        return Opening(served, read_budget(store, budget), [], 0, 0, 0, off.message)
    if not all(map(sight.seen, (*served.records, *(notice.id for notice in served.notices)))):
        raise not_found(GLOBAL)
    view = View(tuple(filter(sight.sees, store.visible(role))), store.today())
    withheld = _withheld(Sight(store, sight.allowed, sight.local), view, served)
    counts = store.ledger.records.counts(view.day, view.scopes).items()
    history = sum(total for group, total in counts if group.standing == "history")
    unlisted = sum(total for _, total in counts) - history - len(served.records) - len(withheld)
    waiting = sum(card.pending for card in sight.cards if card.scope in view.scopes)
    return Opening(served, read_budget(store, budget), withheld, max(unlisted, 0), history, waiting)


def _withheld(sight: Sight, view: View, served: Context) -> list[Line]:
    """The stale first, since they need the owner. Then those with a notice, and the newest of the others."""
    newest = sight.store.ledger.records.newest
    found = [
        *stale_records(sight.store, view.scopes),
        *(sight.record(notice.id) for notice in served.notices),
        *newest(view.scopes, view.day, status="candidate", limit=PAGE_SIZE // 2),
        *newest(view.scopes, view.day, status="active", limit=PAGE_SIZE + len(served.records)),
    ]
    absent = list({each.id: each for each in found if each.id not in served.records}.values())[:PAGE_SIZE]
    notices = {each.id: each for each in serve(sight.store, absent, view, 2 * PAGE_SIZE).notices}
    return [
        line._replace(note=line.note or with_texts(sight, _why(line, notices.get(line.record.id))))
        for line in records.lines(sight, absent)
    ]


def _why(line: Line, notice: Notice | None) -> str:
    record = line.record
    if line.status == "candidate":
        return tr("It is unconfirmed", "尚未确认")
    if line.status == "planned":
        return tr(f"It holds from {day_of(record.starts)}", f"{day_of(record.starts)} 起才生效")
    if notice:
        return notice.message
    if record.kind in PEOPLE:
        return tr("People are served only when they are named", "人物只在被提到时才提供")
    if record.kind == "reflection":
        return tr("Reflections are served only when asked for", "回顾只在查询时才提供")
    if kind_named(record.kind).is_a_report:
        return tr("A handoff is served for its task, if there is room", "交接只在任务相符且预算有余时提供")
    if when := ", ".join(filter(None, (*record.read_trigger, *record.paths, record.task))):
        return tr(
            f"Served when it is called for and there is room: {when}", f"用到时且预算有余才提供：{when}"
        )
    return tr("The budget has no room for it; recall finds it", "预算放不下，可通过 recall 查到")
