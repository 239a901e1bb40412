"""What an agent should know at the start, within a budget."""

import re
from itertools import chain
from typing import NamedTuple

from memvet.core.serve.budget import Section, cost, fit
from memvet.core.serve.freshness import Freshness
from memvet.core.serve.loaded import Loaded
from memvet.core.serve.serve import serve
from memvet.core.serve.switch import switched_off
from memvet.core.serve.triggers import Occasion
from memvet.language.messages import tr
from memvet.language.negation import is_negated
from memvet.language.terms import search_terms
from memvet.model import values
from memvet.model.frame import framed, nothing_recorded, notice_line
from memvet.model.kinds import KINDS, PEOPLE, PROFILE, kind_named
from memvet.model.kinds.person import is_discreet
from memvet.model.record import Record
from memvet.model.results import Context, Notice
from memvet.model.scope import View
from memvet.storage.store import Store, TeamRecords

_RULE = ("rule",)
_HANDOFF = tuple(kind for kind in KINDS if kind_named(kind).is_a_report)
_REST = tuple(kind for kind in KINDS if kind not in (*PROFILE, *_RULE, *_HANDOFF, *PEOPLE, "reflection"))
_SHORTEST_LINE = 50
_SEARCHED = 200
_HANDOFFS = 20
_NOTICES = 3
_SORTED = 500  # rules that are read, so that an early prohibition is among them


class _Newest(NamedTuple):
    profile: list[Record]
    rules: list[Record]
    handoffs: list[Record]
    rest: list[Record]


def context(
    store: Store, *, role: str | None = None, task: str | None = None, budget: int | None = None
) -> Context:
    budget, task = read_budget(store, budget), values.text("task", task or "")
    if off := switched_off(store):
        return Context(off.message, notices=[Notice("", off.code, off.message)])
    view, most = View(store.visible(role), store.today()), _most_records(budget)
    current, history = _totals(store, view)
    loaded = Loaded(store.loaded, store.root)
    newest = _newest(store, view, most + min(len(loaded.lines), _SORTED))
    known = {each.id for each in chain(*newest) if loaded.says(each)} if loaded.lines else set()
    candidates = {
        title: [each for each in found if each.id not in known]
        for title, found in _candidates(store, view, task, newest).items()
    }
    sections, notices = _sections(store, view, candidates, most)
    room = fit(sections, budget - len(framed([_closing(current, history)])))
    lines = [line for section in sections for line in section.lines()]
    for line in map(notice_line, notices[:_NOTICES]):
        if cost(line) <= room:
            lines, room = [*lines, line], room - cost(line)
    served = [id for section in sections for id in section.ids()]
    # What has not begun, or is withheld, is not to be had from recall either.
    unserved = {each.id for each in chain(*newest) if not each.holds(view.day)} | known
    unserved |= {notice.id for notice in notices if notice.reason != "candidate"}
    left_out = max(current - len(served) - len(unserved), 0)
    closing = _closing(left_out, history) or ("" if lines or known else nothing_recorded())
    text = framed([*lines, closing] if closing else lines)
    return Context(text if len(text) <= budget else "", served, notices, left_out)


def read_budget(store: Store, budget: int | None) -> int:
    return store.config.context_budget if budget is None else int(values.number("budget", budget, 0, 10**6))


def for_a_member(store: Store, task: str, budget: int) -> TeamRecords:
    """On a team's server: what a member's client needs to make its context."""
    view, most = View(store.visible(), store.today()), _most_records(budget)
    newest = _newest(store, view, most)
    groups = (*newest, *_candidates(store, view, task, newest).values())
    records = {each.id: each for group in groups for each in group[:most]}
    return TeamRecords(list(records.values()), *_totals(store, view))


def _most_records(budget: int) -> int:
    return max(budget // _SHORTEST_LINE, _HANDOFFS)


def _newest(store: Store, view: View, most: int) -> _Newest:
    def of(kinds: tuple[str, ...], limit: int) -> list[Record]:
        own = store.ledger.records.newest(view.scopes, view.day, kinds=kinds, status="active", limit=limit)
        return [each for each in store.from_team.records if each.kind in kinds] + own

    return _Newest(of(PROFILE, most), of(_RULE, max(most, _SORTED)), of(_HANDOFF, _HANDOFFS), of(_REST, most))


def _candidates(store: Store, view: View, task: str, newest: _Newest) -> dict[str, list[Record]]:
    """Each section's records, the most wanted first. One may stand in several."""
    occasion = Occasion(store, task)
    words = search_terms(" ".join((task, *occasion.paths)))
    matching = store.ledger.search.matching(words, view, _SEARCHED) if words else []
    # The narrower a record's scope, the more it has to do with this reader.
    by_scope = sorted(chain(*newest), key=lambda each: -view.scopes.index(each.scope))
    pool = [*{each.id: each for each in matching + by_scope}.values()]
    called = sorted(filter(occasion.calls_for, pool), key=occasion.calls_for, reverse=True)
    standing = [each for each in pool if not (each.paths or each.task or is_discreet(each))]
    rules = sorted((each for each in standing if each.kind in _RULE), key=_urgency)
    named = [
        each for each in newest.handoffs if task and occasion.is_for(each.task or each.subject or each.text)
    ]
    return {
        tr("Profile", "个人情况"): [each for each in called + standing if each.kind in PROFILE],
        tr("Rules", "规则"): [each for each in called if each.kind in _RULE] + rules,
        tr("Open handoff", "待接手的工作"): named or list(filter(occasion.may_continue, newest.handoffs)),
        tr("For this task", "与本任务相关"): [each for each in called if each.kind in _REST],
        tr("Also on record", "其他记录"): [
            each for each in standing if each.kind in _REST and not each.read_trigger
        ],
    }


def _urgency(rule: Record) -> int:
    """What must not be done comes first, and of that, what says so at its start, as under a heading "Never"."""
    opening = re.match(r"(?s)(.{1,200}?)(?:: |：| › (?!.*(?:: |：)))", rule.text)
    if rule.enforce == "block" or _forbids(opening[1] if opening else rule.text[:20]):
        return 0
    return 1 if _forbids(rule.text) else 2


def _forbids(words: str) -> bool:
    return is_negated(words) or any(sign in words for sign in "❌🚫⛔")


def _sections(
    store: Store, view: View, candidates: dict[str, list[Record]], most: int
) -> tuple[list[Section], list[Notice]]:
    sections: list[Section] = []
    notices: dict[str, Notice] = {}
    freshness = Freshness(store, view.day)
    # Git answers for all the sections in the time that it takes for one.
    freshness.git.cautioned([each for found in candidates.values() for each in found[:most]])
    for title, found in candidates.items():
        answer = serve(store, found[:most], view, most, freshness)
        notices |= {notice.id: notice for notice in answer.notices}
        taken = {record.id for section in sections for record in section.records}
        sections.append(Section(f"## {title}", [hit for hit in answer.hits if hit.id not in taken]))
    return sections, list(notices.values())


def _totals(store: Store, view: View) -> tuple[int, int]:
    counts = store.ledger.records.counts(view.day, view.scopes).items()
    current, history = (
        sum(total for group, total in counts if group.standing == standing and group.kind not in PEOPLE)
        for standing in ("current", "history")
    )
    return current + store.from_team.current, history + store.from_team.history


def _closing(left_out: int, history: int) -> str:
    parts = (
        tr(f"{left_out} more: use recall.", f"另有 {left_out} 条，可用 recall 查询。") if left_out else "",
        tr(f"{history} in history.", f"历史记录 {history} 条。") if history else "",
    )
    return " ".join(filter(None, parts))
