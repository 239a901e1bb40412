"""The kinds of record. A plain one is a line here; one with sections or rules has a file of its own."""

from memvet.language.messages import LABELS, tr
from memvet.model.kinds.decision import Decision
from memvet.model.kinds.handoff import Handoff
from memvet.model.kinds.kind import FIELD_HINTS, Kind, ProjectKind
from memvet.model.kinds.lesson import Lesson, confirmations
from memvet.model.kinds.person import Alias, Person
from memvet.model.kinds.project_fact import ProjectFact
from memvet.model.kinds.reflection import Reflection
from memvet.model.kinds.research_summary import ResearchSummary

__all__ = [
    "KINDS",
    "PEOPLE",
    "PRIVATE",
    "PROFILE",
    "PROJECT",
    "SECTIONS",
    "confirmations",
    "heading",
    "hint",
    "kind_named",
]

_PROFILE = (
    Kind("preference", "偏好", private=True, may_end=True),
    Kind("goal", "目标", private=True, is_work=True),
    Kind("collaboration", "协作", private=True, may_end=True, needs_a_card=True),
    Kind("ongoing", "进行中", private=True, may_end=True, is_work=True),
)
_PEOPLE = (Person(), Alias())
_ALL = (
    *_PROFILE,
    Kind("rule", "规则", may_end=True),
    Kind("note", "笔记", may_end=True),
    ProjectFact(),
    Decision(),
    Lesson(),
    ResearchSummary(),
    Handoff(),
    *_PEOPLE,
    Reflection(),
    Kind("topic", "主题", only_when_asked=True),
)
_BY_NAME = {kind.name: kind for kind in _ALL}
LABELS.update({kind.name: kind.chinese for kind in _ALL})

DEFAULT = "note"
KINDS = tuple(_BY_NAME)
PROFILE = tuple(kind.name for kind in _PROFILE)
PEOPLE = tuple(kind.name for kind in _PEOPLE)  # served only when they are named
PROJECT = tuple(kind.name for kind in _ALL if isinstance(kind, ProjectKind))
PRIVATE = tuple(kind.name for kind in _ALL if kind.private)
SECTIONS = {kind.name: kind.sections for kind in _ALL if kind.sections}


def kind_named(name: str) -> Kind:
    return _BY_NAME.get(name) or _BY_NAME[DEFAULT]


def heading(kind: str, section: str, language: str) -> str:
    known = kind_named(kind).sections.get(section)
    return known.heading[language == "zh"] if known else section


def hint(name: str, section: str | None = None) -> str:
    """What belongs in a header field, in a kind's text, or in one of its sections."""
    if section:
        return tr(*_BY_NAME[name].sections[section].hint)
    return tr(*FIELD_HINTS.get(name) or _BY_NAME[name].hint)
