"""What an agent should know at the start, within a budget."""

from dataclasses import dataclass, field, replace

from memvet.model import values
from memvet.model.kinds import KINDS, PROFILE
from memvet.model.record import Record
from memvet.model.results import Context, Notice
from memvet.model.scope import View
from memvet.recall.frame import defuse, framed, nothing_recorded, notice_line, record_line, record_lines
from memvet.recall.serve import serve
from memvet.recall.triggers import Occasion
from memvet.store import Store
from memvet.store.store import Lent
from memvet.text.fold import one_line
from memvet.text.language import tr
from memvet.text.tokens import tokens

_RULE, _HANDOFF = ("rule",), ("handoff",)
_FIRST = (*PROFILE, *_RULE)
# People are served when they are named, never in the opening context.
_PEOPLE = ("person", "alias")
_REST = tuple(kind for kind in KINDS if kind not in (*_FIRST, *_PEOPLE, *_HANDOFF, "reflection"))
_SHORTEST_LINE = 50
_SEARCHED = 200
_HANDOFFS = 20
_NOTICES = 3

Forms = list[list[str]]  # the ways to show one record, fullest first


@dataclass
class _Group:
    title: str
    entries: dict[str, Forms]
    shown: dict[str, list[str]] = field(default_factory=dict)

    def fill(self, room: int) -> int:
        """Show more of the entries, or show them more fully, and return the room that this took."""
        left = room
        for id, forms in self.entries.items():
            paid = _cost(self.shown[id]) if id in self.shown else 0 if self.shown else -_cost([self.title])
            if lines := next((form for form in forms if _cost(form) - paid <= left), None):
                self.shown[id] = lines
                left -= _cost(lines) - paid
        return room - left

    def lines(self) -> list[str]:
        entries = [line for id in self.entries for line in self.shown.get(id, ())]
        return [self.title, *entries] if entries else []


def context(
    store: Store, *, role: str | None = None, task: str | None = None, budget: int | None = None
) -> Context:
    budget = read_budget(store, budget)
    view = View(store.visible(role), store.today())
    current, history = _totals(store, view)
    room = budget - len(framed([_closing(current, history)]))
    most = max(budget // _SHORTEST_LINE, _HANDOFFS)
    newest = _newest(store, view, most)
    groups, notices = _groups(
        store, view, _candidates(store, view, values.text("task", task or ""), newest), most
    )
    # Each group has a share first, so that a long profile crowds out neither the rules nor the handoff.
    for group, share in zip(groups, [int(room * part) for part in (0.25, 0.3, 0.3, 0.15)], strict=False):
        room -= group.fill(share) if budget >= 20 * _SHORTEST_LINE else 0
    for group in groups:
        room -= group.fill(room)
    lines = [line for group in groups for line in group.lines()]
    for line in map(notice_line, notices[:_NOTICES]):
        if _cost([line]) <= room:
            lines, room = [*lines, line], room - _cost([line])
    served = [id for group in groups for id in group.entries if id in group.shown]
    # What has not begun, or is withheld, is not to be had from recall either.
    unserved = {each.id for found in newest.values() for each in found if not each.holds(view.day)}
    unserved |= {notice.id for notice in notices if notice.reason != "candidate"}
    left_out = max(current - len(served) - len(unserved), 0)
    closing = _closing(left_out, history) or ("" if lines else nothing_recorded())
    text = framed([*lines, closing] if closing else lines)
    return Context(text if len(text) <= budget else "", served, notices, left_out)


def read_budget(store: Store, budget: int | None) -> int:
    return store.config.context_budget if budget is None else int(values.number("budget", budget, 0, 10**6))


def _newest(store: Store, view: View, most: int) -> dict[tuple[str, ...], list[Record]]:
    return {
        kinds: [each for each in store.lent.records if each.kind in kinds]
        + store.ledger.records.newest(view.scopes, view.day, kinds=kinds, status="active", limit=limit)
        for kinds, limit in ((PROFILE, most), (_RULE, most), (_HANDOFF, _HANDOFFS), (_REST, most))
    }


def to_lend(store: Store, task: str, budget: int) -> Lent:
    """On a team's server: what a member's client needs to make its context."""
    view, most = View(store.visible(), store.today()), max(budget // _SHORTEST_LINE, _HANDOFFS)
    newest = _newest(store, view, most)
    groups = (*newest.values(), *_candidates(store, view, task, newest).values())
    return Lent(
        list({each.id: each for group in groups for each in group[:most]}.values()), *_totals(store, view)
    )


def _cost(lines: list[str]) -> int:
    return sum(len(defuse(line)) + 1 for line in lines)


def _groups(
    store: Store, view: View, candidates: dict[str, list[Record]], most: int
) -> tuple[list[_Group], list[Notice]]:
    groups: list[_Group] = []
    notices: dict[str, Notice] = {}
    for title, found in candidates.items():
        answer = serve(store, found[:most], view, most)
        notices |= {notice.id: notice for notice in answer.notices}
        hits = [hit for hit in answer.hits if not any(hit.id in group.entries for group in groups)]
        entries = {hit.id: _forms(hit, leads=at == 0) for at, hit in enumerate(hits)}
        groups.append(_Group(f"## {title}", entries))
    return groups, list(notices.values())


def _candidates(
    store: Store, view: View, task: str, newest: dict[tuple[str, ...], list[Record]]
) -> dict[str, list[Record]]:
    occasion = Occasion(store, task)
    profile, rules, handoffs, rest = newest.values()
    words = tokens(" ".join((task, *occasion.paths)))
    found = store.ledger.search.matching(words, view, _SEARCHED) if words else []
    pool = {each.id: each for each in (*found, *profile, *rules, *rest) if each.kind in (*_FIRST, *_REST)}
    calls = {id: occasion.calls_for(each) for id, each in pool.items()}
    called = [pool[id] for id in sorted(calls, key=lambda id: -calls[id]) if calls[id]]

    def standing(records: list[Record], kinds: tuple[str, ...]) -> list[Record]:
        # The narrower a record's scope, the more it has to do with this reader.
        everywhere = (each for each in records if not (each.paths or each.task))
        return [each for each in called if each.kind in kinds] + sorted(
            everywhere, key=lambda each: -view.scopes.index(each.scope)
        )

    return {
        tr("Profile", "个人情况"): standing(profile, PROFILE),
        tr("Rules", "规则"): standing(rules, _RULE),
        tr("Open handoff", "待接手的工作"): [
            each for each in handoffs if task and occasion.is_for(each.task or each.subject or each.text)
        ]
        or [each for each in handoffs if occasion.may_continue(each)],
        tr("For this task", "与本任务相关"): [each for each in called if each.kind in _REST],
        tr("Also on record", "其他记录"): [each for each in standing(rest, ()) if not each.read_trigger],
    }


def _forms(record: Record, leads: bool) -> Forms:
    if record.kind != "handoff" or not leads:
        return [[record_line(record)]]
    step = {key: one_line(content, 300) for key, content in record.sections.items() if key == "next_step"}
    short = record_lines(replace(record, body=None, sections=step))
    rest = tr(f"    The rest: explain {record.id}", f"    其余内容：explain {record.id}")
    return [record_lines(record), [*short, rest], [record_line(record)]]


def _totals(store: Store, view: View) -> tuple[int, int]:
    counts = store.ledger.records.counts(view.day, view.scopes).items()
    current, history = (
        sum(total for group, total in counts if group.standing == standing and group.kind not in _PEOPLE)
        for standing in ("current", "history")
    )
    return current + store.lent.current, history + store.lent.history


def _closing(left_out: int, history: int) -> str:
    parts = (
        tr(f"{left_out} more: use recall.", f"另有 {left_out} 条，可用 recall 查询。") if left_out else "",
        tr(f"{history} in history.", f"历史记录 {history} 条。") if history else "",
    )
    return " ".join(filter(None, parts))
