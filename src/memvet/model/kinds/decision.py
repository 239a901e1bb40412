"""A decision is a choice among options, and what was rejected is kept through every revision."""

from memvet.frozen import replace
from memvet.language.fold import fold
from memvet.language.messages import language_of, tr
from memvet.language.patterns import narrow, regex
from memvet.model import limits
from memvet.model.errors import Problem
from memvet.model.kinds.kind import ProjectKind, Section
from memvet.model.record import Record

_SEVERAL = (
    r"[\n;,、/|。]\s*\S|\. \S|\b(?:or|vs|versus|and|over|than|not|instead|against|rejected)\b"
    r"|或|还是|[和与及]|而非|对比|否决|\(?[b2][.):]"
)
_EARLIER = {"en": "From earlier versions:", "zh": "此前版本中的内容："}


class Decision(ProjectKind):
    name, chinese = "decision", "决策"
    needs_a_card = True
    hint = ("the choice, in one sentence", "用一句话写出最终的选择")
    sections = {
        "context": Section(
            ("Context", "背景"),
            ("the problem, its constraints, and who decided when", "问题与约束，由谁在何时决定"),
        ),
        "options": Section(
            ("Options", "备选方案"),
            (
                "each option with its benefit, cost and evidence, the rejected ones too",
                "每个方案的收益、代价和依据，包括被否决的方案",
            ),
        ),
        "reasons": Section(
            ("Reasons", "理由"), ("why this one, and why not the others", "为什么选它，为什么不选其他方案")
        ),
        "consequences": Section(
            ("Consequences", "影响"),
            ("artifacts, migration, and when to reopen it", "产物、迁移，以及何时重新讨论"),
        ),
    }

    def problems(self, draft: Record) -> list[Problem]:
        return super().problems(draft) + _one_option(draft)

    def as_saved(self, draft: Record, earlier: Record | None) -> Record:
        return _with_earlier_options(draft, earlier) if earlier and earlier.kind == self.name else draft


def _one_option(draft: Record) -> list[Problem]:
    options = narrow(draft.sections.get("options", "")).strip()
    if not options or regex(_SEVERAL).search(options) or len(options) > 60:
        return []
    message = tr(
        "sections.options names one option. Add those that were rejected, even if one is to do nothing.",
        "sections.options 只写了一个方案。请补上被否决的方案，哪怕只是“维持现状”。",
    )
    return [Problem("one_option", message)]


def _with_earlier_options(draft: Record, target: Record) -> Record:
    sections = dict(draft.sections)
    for key in ("options", "reasons"):
        if dropped := _dropped(target.sections.get(key, ""), sections.get(key, "")):
            parts = (sections.get(key), _EARLIER[language_of(draft.text)], dropped)
            sections[key] = "\n\n".join(filter(None, parts))
    limits.within_bytes("sections", sum(len(each.encode()) for each in sections.values()), limits.BODY)
    return replace(draft, sections=sections)


def _dropped(earlier: str, now: str) -> str:
    from memvet.language.points import points

    said, before = fold(now), [each for each in points(earlier) if each not in _EARLIER.values()]
    lost = {at for at, point in enumerate(before) if fold(point) not in said}
    # A table's rows need its heading and the rule under it.
    rule = None
    for at, point in enumerate(before):
        rule = at if regex(r"\|[-|: ]+").fullmatch(point) else rule if point[0] == "|" else None
        if rule and at in lost:
            lost |= {rule - 1, rule}
    kept = ""
    for point in (before[at] for at in sorted(lost)):
        continues = point[0] in "|-*" and kept.rpartition("\n")[2][:1] == point[0]
        kept += ("\n" if continues else "\n\n") + point
    return kept.lstrip("\n")
