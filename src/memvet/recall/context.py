"""What an agent should know at the start, within a budget."""

from collections.abc import Iterator

from memvet.model import values
from memvet.model.kinds import KINDS, PROFILE
from memvet.model.record import Record
from memvet.model.results import Context, Notice
from memvet.model.scope import View
from memvet.recall.frame import defuse, framed, nothing_recorded, notice_line, record_line, record_lines
from memvet.recall.serve import serve
from memvet.store import Store
from memvet.text.language import tr
from memvet.text.tokens import tokens

_FIRST = (*PROFILE, "rule")
# People are served when they are named, never in the opening context.
_REST = [kind for kind in KINDS if kind not in (*_FIRST, "handoff", "person", "alias", "reflection")]
_SHORTEST_LINE = 50
_NOTICES = 3


def context(
    store: Store, *, role: str | None = None, task: str | None = None, budget: int | None = None
) -> Context:
    budget = (
        store.config.context_budget if budget is None else int(values.number("budget", budget, 200, 10**6))
    )
    task = values.text("task", task or "")
    view = View(store.visible(role), store.today())
    current, history = _totals(store, view)
    room = budget - len(framed([_closing(current, history)]))
    lines: list[str] = []
    served: list[str] = []
    notices: list[Notice] = []
    for title, found in _groups(store, view, task, budget // _SHORTEST_LINE):
        answer = serve(store, found, view, len(found))
        notices += answer.notices
        heading = [f"## {title}"]
        for record in (hit for hit in answer.hits if hit.id not in served):
            more = heading + (record_lines(record) if record.kind == "handoff" else [record_line(record)])
            if _cost(more) <= room:
                lines, heading, room = lines + more, [], room - _cost(more)
                served.append(record.id)
    for line in map(notice_line, notices[:_NOTICES]):
        if _cost([line]) <= room:
            lines, room = [*lines, line], room - _cost([line])
    left_out = max(current - len(served), 0)
    closing = _closing(left_out, history) or ("" if lines else nothing_recorded())
    return Context(framed([*lines, closing] if closing else lines), served, notices, left_out)


def _cost(lines: list[str]) -> int:
    return sum(len(defuse(line)) + 1 for line in lines)


def _groups(store: Store, view: View, task: str, most: int) -> Iterator[tuple[str, list[Record]]]:
    def newest(*kinds: str) -> list[Record]:
        return store.ledger.records.newest(view.scopes, view.day, kinds=kinds, status="active", limit=most)

    yield tr("Profile", "个人情况"), newest(*PROFILE)
    yield tr("Rules", "规则"), newest("rule")
    yield tr("Open handoff", "待接手的工作"), newest("handoff")[:1]
    asked, rest = set(tokens(task)), newest(*_REST)
    triggered = [
        each for each in rest if asked.intersection(tokens(" ".join(each.read_trigger + each.paths)))
    ]
    yield tr("For this task", "与本任务相关"), triggered
    yield (
        tr("Also on record", "其他记录"),
        [each for each in rest if not (each.read_trigger or each.paths or each.task)],
    )


def _totals(store: Store, view: View) -> tuple[int, int]:
    counts = store.ledger.records.counts(view.day, view.scopes).items()
    current, history = (
        sum(total for group, total in counts if group.standing == standing and group.kind != "person")
        for standing in ("current", "history")
    )
    return current, history


def _closing(left_out: int, history: int) -> str:
    parts = (
        tr(f"{left_out} more: use recall.", f"另有 {left_out} 条，可用 recall 查询。") if left_out else "",
        tr(f"{history} in history.", f"历史记录 {history} 条。") if history else "",
    )
    return " ".join(filter(None, parts))
