"""The kinds of record, and the sections that some of them have."""

from dataclasses import dataclass

from memvet.language.messages import tr

PROFILE = ("preference", "goal", "collaboration", "ongoing")
PROJECT = ("project_fact", "decision", "lesson_candidate", "research_summary", "handoff")
KINDS = (*PROFILE, "rule", "note", *PROJECT, "person", "alias", "reflection", "topic")

# These default to the global scope, and are never written into a repository.
PRIVATE = (*PROFILE, "person", "alias", "reflection")
NEED_A_CARD = ("person", "collaboration", "alias", "decision", "lesson_candidate", "reflection")

# kind -> section key -> (English heading, Chinese heading)
SECTIONS: dict[str, dict[str, tuple[str, str]]] = {
    "project_fact": {
        "applies": ("Where it applies", "适用范围"),
        "check": ("How to check it", "核验方式"),
        "refresh": ("What outdates it", "失效与复核"),
    },
    "decision": {
        "context": ("Context", "背景"),
        "options": ("Options", "备选方案"),
        "reasons": ("Reasons", "理由"),
        "consequences": ("Consequences", "影响"),
    },
    "lesson_candidate": {
        "trace": ("What happened", "经过与证据"),
        "hypothesis": ("Hypothesis", "假设"),
        "change": ("Smallest change", "最小改动"),
        "check": ("Check", "验证方式"),
        "result": ("Result", "验证结果"),
    },
    "research_summary": {
        "question": ("Question", "问题"),
        "sources": ("Sources", "来源"),
        "findings": ("What the sources say", "来源所述"),
        "inference": ("Our inference", "我们的推断"),
        "unknown": ("Still unknown", "尚不清楚"),
        "used_in": ("Where it is used", "用于何处"),
    },
    "handoff": {
        "goal": ("Goal", "目标"),
        "changes": ("Changes", "改动"),
        "state": ("State", "当前状态"),
        "risks": ("Risks", "风险"),
        "read_first": ("Read first", "先读这些"),
        "next_step": ("Next step", "下一步"),
    },
    "reflection": {
        "focus": ("Focus", "关注焦点"),
        "insights": ("Insights", "知识与见解"),
        "signals": ("Behaviour signals", "行为信号"),
        "preferences": ("Preference changes", "偏好变化"),
        "leads": ("Leads", "线索"),
    },
}


def heading(kind: str, section: str, language: str) -> str:
    english, chinese = SECTIONS.get(kind, {}).get(section, (section, section))
    return chinese if language == "zh" else english


def confirmations() -> dict[str, str]:
    """What the owner confirms before a lesson is served."""
    return {
        "conflicts": tr("It conflicts with no rule that holds", "它与现行规则没有冲突"),
        "version": tr("It applies to the version in use", "它适用于当前使用的版本"),
        "responsibility": tr("Someone answers for it", "有人对它负责"),
        "rollback": tr("There is a way to roll it back", "出问题时可以回滚"),
    }


@dataclass(frozen=True)
class Check:
    """One line of the admission checklist."""

    code: str
    passed: bool
    message: str
