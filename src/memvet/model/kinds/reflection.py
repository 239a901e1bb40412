"""A reflection is about one week or month, and rests on what happened, not on other reflections."""

from datetime import date

from memvet.frozen import replace
from memvet.language.messages import tr
from memvet.model.errors import Problem
from memvet.model.kinds.kind import Kind, Section
from memvet.model.record import Record
from memvet.model.time import day_of


class Reflection(Kind):
    name, chinese = "reflection", "回顾"
    private = needs_a_card = True
    cites_its_kind = False
    header = {
        "subject": (
            "the week or month, such as 2026-W30 or 2026-07; if empty, this week",
            "哪一周或哪个月，如 2026-W30、2026-07；留空即本周",
        )
    }
    hint = ("what the period revealed, in one sentence", "用一句话写出这段时间揭示了什么")
    sections = {
        "focus": Section(("Focus", "关注焦点"), ("where attention went", "注意力放在了哪里")),
        "insights": Section(
            ("Insights", "知识与见解"), ("what was learned or understood", "学到或想明白了什么")
        ),
        "signals": Section(
            ("Behaviour signals", "行为信号"), ("patterns in how the owner works", "做事方式上显现出的规律")
        ),
        "preferences": Section(
            ("Preference changes", "偏好变化"), ("preferences that changed", "哪些偏好变了")
        ),
        "leads": Section(("Leads", "线索"), ("what is worth following up", "值得继续跟进的线索")),
    }

    def filled(self, draft: Record, today: date) -> Record:
        """The period is its subject. A draft that names none is about the week in which it is written."""
        from memvet.model.period import Period, bad_period, is_period

        its_own = Period.read(draft.subject or "")
        named = its_own or next(
            filter(None, map(Period.named_in, (draft.key or "", *draft.tags, draft.text))), None
        )
        if not its_own and is_period(draft.subject or ""):
            raise bad_period(draft.subject)
        period = named or Period.week_of(date.fromisoformat(day_of(draft.starts)) if draft.starts else today)
        other = [draft.subject] if draft.subject and not its_own else []
        return replace(
            draft, subject=period.name, key=self.name, tags=list(dict.fromkeys(draft.tags + other))
        )

    def problems(self, draft: Record) -> list[Problem]:
        from memvet.model.kinds.placeholders import placeholders

        keys = ", ".join(self.sections)
        message = tr(f"Give at least one of the sections {keys}.", f"请至少填写 {keys} 中的一个小节。")
        empty = [] if draft.sections else [Problem("missing_section", message)]
        return super().problems(draft) + placeholders(draft) + empty

    def series(self, record: Record) -> str | None:
        return record.slot_in(record.scope)
