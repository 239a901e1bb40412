"""The admission checklist that a card shows. It refuses nothing: it tells the owner where to look."""

from pathlib import PurePath

from memvet.language.fold import fold
from memvet.language.messages import label, tr
from memvet.language.patterns import regex
from memvet.language.points import points
from memvet.model.cards import WRITING, Change, Check
from memvet.model.kinds import PROJECT
from memvet.model.record import Record

# Past this many characters, words taken from a file are a copy of it.
_COPY = 300
_VERSION = r"\bv?\d+\.\d+|\bv\d|\b(?=[a-f]*\d)[0-9a-f]{7,40}\b|\d{4}[-/年]\d|\bversion\b|版本"


def checklist(change: Change) -> list[Check]:
    """For project records and reflections; other cards are read at a glance."""
    if change.action not in WRITING or change.kind not in (*PROJECT, "reflection"):
        return []
    if change.kind == "reflection":
        return [_verifiable(change.draft), _cited(change.draft), _privacy(change)]
    return [
        _verifiable(change.draft),
        _complete(change.draft),
        _privacy(change),
        _conflicts(change),
        _elsewhere(change),
    ]


def _check(code: str, faults: list[str], fine: str, otherwise: str) -> Check:
    return Check(code, not faults, otherwise + tr(", ", "、").join(faults) if faults else fine)


def _verifiable(draft: Record) -> Check:
    if any(each.verified for each in draft.source):
        return Check("verifiable", True, tr("Its evidence was checked", "依据已核实"))
    return Check("verifiable", False, tr("None of its evidence could be checked", "没有一条依据能够核实"))


def _complete(draft: Record) -> Check:
    pinned = (
        draft.observed_at or draft.valid_from or any(each.digest or each.message_id for each in draft.source)
    )
    described = "\n".join((draft.text, *draft.validity, *draft.sections.values()))
    present = {
        tr("source", "来源"): draft.source,
        tr("scope", "范围"): draft.scope,
        tr("version or date", "版本或日期"): pinned or regex(_VERSION).search(described),
        tr("owner", "负责人"): draft.owner,
        tr("end condition", "失效条件"): draft.validity or draft.valid_until or draft.review_by,
    }
    return _check(
        "complete",
        [name for name, value in present.items() if not value],
        tr(
            "It has source, scope, version, owner and end condition", "来源、范围、版本、负责人和失效条件齐全"
        ),
        tr("Not recorded: ", "未记录："),
    )


def _privacy(change: Change) -> Check:
    fine = tr("No personal data or logs were found", "未发现个人信息或日志")
    return _check("privacy", [label(flag) for flag in change.flags], fine, tr("Look out for: ", "请留意："))


def _conflicts(change: Change) -> Check:
    fine, otherwise = tr("No conflict was found", "未发现冲突"), tr("It conflicts with ", "与这些记录冲突：")
    return _check("conflicts", [other.id for other in change.conflicts], fine, otherwise)


def _elsewhere(change: Change) -> Check:
    copied = [
        each.path
        for each in change.source
        if each.path
        and len(each.quote or "") > _COPY
        and fold(each.quote or "") in fold(_content(change.draft))
    ]
    return _check(
        "elsewhere",
        [other.id for other in change.related if other.relation != "conflict"] + copied,
        tr("It was not found on record elsewhere", "未发现别处已有记录"),
        tr("A link and a summary may do, as it resembles ", "与已有内容相近，也许只需链接和摘要："),
    )


def _content(draft: Record) -> str:
    return "\n".join((draft.text, draft.body or "", *draft.sections.values()))


def _cited(draft: Record) -> Check:
    files = [PurePath(each.path).name for each in draft.source if each.path]
    said = [point for content in draft.sections.values() for point in points(content)]
    bare = sum(
        not regex(r"\b[a-f][0-9a-f]{11}\b|\[\d\]|\w\.(?:md|txt)\b").search(point)
        and not any(name in point for name in files)
        for point in said
    )
    fine = tr("Each point cites its evidence", "每一点都注明了依据")
    otherwise = tr("Points that cite no evidence: ", "未注明依据的要点数：")
    return _check("cited", [str(bare)] if bare else [], fine, otherwise)
