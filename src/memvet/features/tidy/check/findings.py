"""What a check can find, the action that each finding calls for, and its reason in words."""

from collections.abc import Sequence
from typing import NamedTuple

from memvet.features.tidy.read.index import Entry
from memvet.features.tidy.read.prose import essence
from memvet.features.tidy.read.sources import Statement
from memvet.frozen import frozen
from memvet.language.fold import one_line
from memvet.language.messages import tr
from memvet.language.numbers import values
from memvet.model.tidying import UNSOURCED

# Any other finding is for the owner to confirm.
_ACTIONS = {"backed": "keep", "changed": "replace", "adopted": "replace"}
_ACTIONS |= dict.fromkeys(("closed", "finished", "obsolete", "passed", "duplicate"), "history")
# These rest on more than a draft or a hint.
FIRM = ("backed", "changed", "disagree")
# Somebody has to read a passage, or to say whether its source counts.
UNJUDGED = ("unclear", "narrower", "unaccepted", "not_given")


@frozen
class Finding:
    code: str
    evidence: Sequence[Statement] = ()
    new_text: str | None = None
    beside: Statement | None = None  # where the old rule came from, or the draft that would change this one
    offer: str | None = None  # the closest passage, which the owner may take in the entry's place
    stays: bool = False  # it gets no row on the card, and its line is left alone
    may_be_backed: bool = False  # by a passage that tidy could not match, so it is unjudged too
    # What the reason names:
    name: str = ""  # a project, a kind of secret, the other line's words, or what git shows
    day: str | None = None
    line: int | None = None
    paths: Sequence[str] = ()

    @property
    def action(self) -> str:
        return "keep" if self.stays and self.code in UNSOURCED else _ACTIONS.get(self.code, "confirm")


class Checked(NamedTuple):
    entry: Entry
    sort: str | None
    finding: Finding


def cause(finding: Finding) -> str:
    words = (
        _by_sources(finding)
        if finding.evidence and finding.code not in ("closed", "suggestion")
        else _otherwise(finding)
    )
    return words.replace("） ", "）")


def _by_sources(finding: Finding) -> str:
    first = finding.evidence[0]
    cited, others = (
        _cited(first),
        tr("; ", "；").join(dict.fromkeys(each.where for each in finding.evidence[1:])),
    )
    also = others and tr(f" Also close: {others}.", f"相近的还有：{others}。")
    match finding.code:
        case "backed":
            draft = finding.beside.where if finding.beside else None
            said = [
                tr(f"Backed by {cited}.", f"有 {cited} 为据。"),
                draft
                and tr(f"{draft} would change it, but is not accepted.", f"{draft} 另有说法，但未获批准。"),
                _gone(finding.paths) if finding.paths else None,
            ]
            return tr(" ", "").join(filter(None, said))
        case "changed":
            return tr(f"Changed by {cited}.", f"已由 {cited} 修改。")
        case "adopted":
            return tr(f"The suggestion was settled in {cited}.", f"这条建议已有定论：{cited}。")
        case "disagree":
            both = tr("; ", "；").join(map(_saying, finding.evidence))
            return tr(
                f"Sources disagree, and neither replaces the other: {both}.",
                f"来源互相矛盾，且都未声明取代对方：{both}。",
            )
        case "draft":
            return _saying(first) + tr(", but it is only a draft.", "，但它只是草案。")
        case "draft_only":
            return tr(f"It rests only on a draft, {first.where}.", f"它的依据只有草案 {first.where}。")
        case "unclear":
            return _saying(first) + tr(", which may not be the same rule.", "，但未必是同一条规则。") + also
        case "narrower":
            return (
                _saying(first)
                + tr(", which may cover only some of its cases.", "，但可能只涉及其中一部分情形。")
                + also
            )
        case "unaccepted":
            return _saying(first) + tr(
                ", but nobody is known to have accepted that. If that source counts, give it with --accepted.",
                "，但看不出有人批准过。如果该来源算数，请用 --accepted 指定。",
            )
    return tr(f"Its source, {first.where}, no longer holds.", f"它的来源 {first.where} 已失效。")


def _otherwise(finding: Finding) -> str:
    name, day, line, paths = finding.name, finding.day, finding.line, _listed(finding.paths)
    if finding.code == "dead_link":
        return _gone(finding.paths)
    if finding.code == "drift":
        return name
    if finding.code == "no_source" and finding.paths:
        return tr(
            f"No source that could be read backs it, but {paths} could not be read.",
            f"能读取的来源都不支持它，但 {paths} 无法读取。",
        )
    if finding.code == "no_source" and finding.may_be_backed:
        return tr(
            "No passage matches it, though a source may say it in other words.",
            "没有找到对应的原文，但来源中可能另有措辞。",
        )
    if finding.code == "no_source" and finding.stays:
        return tr("Nothing wrong was found, and no source was given.", "未发现问题，也没有给出来源。")
    if finding.code == "closed":
        in_index = tr(f"line {line}", f"第 {line} 行") if line else "memvet project"
        place = finding.evidence[0].where if finding.evidence else in_index
        return tr(
            f"Its project, {name}, closed{f' on {day}' if day else ''} ({place}), so this does not carry over.",
            f"所属项目“{name}”已{f'于 {day} ' if day else ''}结束（{place}），此条不再沿用。",
        )
    words = {
        "backed": (f"The code has {name}, in {paths}.", f"代码中有 {name}，见 {paths}。"),
        "finished": ("It is finished work.", "这是已完成的事项。"),
        "obsolete": ("It is marked as no longer holding.", "此条已标明不再适用。"),
        "passed": (f"Its date, {day}, has passed.", f"日期 {day} 已过。"),
        "duplicate": (f"A duplicate of line {line}.", f"与第 {line} 行重复。"),
        "contradiction": (
            f"It contradicts line {line}, “{_short(name, 80)}”.",
            f"与第 {line} 行“{_short(name, 80)}”矛盾。",
        ),
        "suggestion": ("A suggestion that nobody accepted.", "这条建议还没有人采纳。"),
        "no_source": ("No source backs it.", "没有来源支持。"),
        "not_given": (
            f"It points to {paths}, which was not given as a source.",
            f"它指向 {paths}，但该文件未作为来源给出。",
        ),
        "gap": (
            f"{paths} could not be read, so this entry is left alone.",
            f"无法读取 {paths}，此条保持原样。",
        ),
        "secret": (f"It holds a secret ({name}), which should be changed.", f"含有机密（{name}），请更换。"),
    }
    return tr(*words[finding.code])


def next_step(checked: Checked) -> str:
    """For an entry to confirm: who should decide, and what depends on it."""
    finding = checked.finding
    if finding.action != "confirm" or finding.stays:
        return ""
    if finding.code == "secret":
        return tr(
            " Every agent that loads this file can read it; accepting takes it out.",
            "加载此文件的智能体都能读到它；采纳后会将它从文件中去掉。",
        )
    people = [
        name
        for each in finding.evidence[: 1 if finding.code in UNJUDGED else None]
        if (name := each.acceptance.acceptor or each.acceptance.owner)
    ]
    named = tr(f" {' and '.join(dict.fromkeys(people))} should decide.", f"应由{_listed(people)}决定。")
    return (named if people else tr(" You decide.", "由你决定。")) + _what_depends(checked)


def _what_depends(checked: Checked) -> str:
    if checked.sort == "suggestion":
        return tr(
            " Nothing should depend on it yet: agents will not act on it.", "确认之前，智能体不会照此执行。"
        )
    text = essence(checked.entry.text)
    if amount := next((each for each in values(text) if each.unit), None):
        asked = _short(f"{text[: amount.start]}…{text[amount.end :]}", 80)
        return tr(
            f" Any task that needs the figure in “{asked}” depends on it.",
            f"凡要用到“{asked}”这个数值的任务，都取决于它。",
        )
    if checked.sort == "progress":
        return tr(" Whoever picks up this task depends on it.", "接手这项任务时要用到它。")
    if checked.sort == "preference":
        return tr(" How agents work for you depends on it.", "它会影响智能体为你做事的方式。")
    about = _short(checked.entry.topic or text, 40)
    return tr(f" Work that involves “{about}” depends on it.", f"涉及“{about}”的工作取决于它。")


def accepted_by(acceptor: str | None, effective: str | None) -> str:
    said = [
        acceptor and tr(f"accepted by {acceptor}", f"采纳人：{acceptor}"),
        effective and tr(f"from {effective}", f"{effective} 起生效"),
    ]
    return tr(", ", "，").join(filter(None, said))


def _cited(statement: Statement) -> str:
    said = accepted_by(statement.acceptance.acceptor, statement.acceptance.effective)
    return statement.where + (tr(f" ({said})", f"（{said}）") if said else "")


def _saying(statement: Statement) -> str:
    words = _short(statement.text, 120)
    return _cited(statement) + tr(f" says “{words}”", f" 写的是“{words}”")


def _gone(paths: Sequence[str]) -> str:
    return tr(f"{_listed(paths)} no longer exist{'s' * (len(paths) == 1)}.", f"{_listed(paths)} 已不存在。")


def _listed(words: Sequence[str]) -> str:
    return tr(", ", "、").join(dict.fromkeys(words))


def _short(text: str, width: int) -> str:
    return one_line(text, width).rstrip(".。")
