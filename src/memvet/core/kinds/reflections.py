"""A reflection is about one week or month, and rests on what happened, not on other reflections."""

from dataclasses import replace
from datetime import date

from memvet.language.messages import tr
from memvet.model.errors import Problem
from memvet.model.kinds import SECTIONS
from memvet.model.period import Period, bad_period, is_period
from memvet.model.record import Record
from memvet.model.time import day_of
from memvet.storage.store import Store


def on_its_period(store: Store, draft: Record) -> Record:
    """The period is its subject. A draft that names none is about the week in which it is written."""
    its_own = Period.read(draft.subject or "")
    named = its_own or next(
        filter(None, map(Period.named_in, (draft.key or "", *draft.tags, draft.text))), None
    )
    if not its_own and is_period(draft.subject or ""):
        raise bad_period(draft.subject)
    period = named or Period.week_of(date.fromisoformat(day_of(draft.starts or store.now())))
    other = [draft.subject] if draft.subject and not its_own else []
    return replace(draft, subject=period.name, key="reflection", tags=list(dict.fromkeys(draft.tags + other)))


def problems(draft: Record) -> list[Problem]:
    keys = ", ".join(SECTIONS["reflection"])
    message = tr(f"Give at least one of the sections {keys}.", f"请至少填写 {keys} 中的一个小节。")
    return [] if draft.sections else [Problem("missing_section", message)]


def circular(store: Store, draft: Record) -> list[Problem]:
    cited = (store.ledger.records.get(each.record_id) for each in draft.source if each.record_id)
    if draft.kind != "reflection" or not any(each and each.kind == "reflection" for each in cited):
        return []
    message = tr(
        "A reflection is no material for another. Cite the records and notes of the period.",
        "回顾不能作为另一篇回顾的材料。请引用这段时间的记录和笔记。",
    )
    return [Problem("cites_reflection", message)]
