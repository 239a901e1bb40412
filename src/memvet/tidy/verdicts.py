"""Each finding, with its action and its reason in words."""

from collections.abc import Sequence
from dataclasses import dataclass

from memvet.model.record import Record
from memvet.text.fold import one_line
from memvet.text.language import label, tr
from memvet.text.numbers import values
from memvet.tidy.projects import Closure
from memvet.tidy.sources import Statement
from memvet.tidy.standing import UNKNOWN, Standing

# Nothing is wrong with these but that no source was found.
UNSOURCED = ("no_source", "not_given")


@dataclass(frozen=True)
class Verdict:
    action: str
    finding: str
    reason: str
    evidence: Sequence[Statement] = ()
    new_text: str | None = None
    former: Sequence[Statement] = ()  # where the old rule came from
    ended: str | None = None
    standing: Standing = UNKNOWN
    ask: str = ""  # who should decide, and what waits on it


def _listed(words: Sequence[str]) -> str:
    return tr(", ", "、").join(dict.fromkeys(words))


def acceptance(acceptor: str | None, effective: str | None) -> str:
    said = [
        acceptor and tr(f"accepted by {acceptor}", f"接受人：{acceptor}"),
        effective and tr(f"from {effective}", f"{effective} 起生效"),
    ]
    return tr(", ", "，").join(filter(None, said))


def _cited(statement: Statement) -> str:
    said = acceptance(statement.standing.acceptor, statement.standing.effective)
    return statement.place + (tr(f" ({said})", f"（{said}）") if said else "")


def _saying(statement: Statement) -> str:
    words = one_line(statement.text, 120).rstrip(".。")
    return tr(f"{_cited(statement)} says “{words}”", f"{_cited(statement)} 写的是“{words}”").replace(
        "） ", "）"
    )


def _to_confirm(finding: str, cause: str, evidence: Sequence[Statement] = ()) -> Verdict:
    people = [name for each in evidence if (name := each.standing.acceptor or each.standing.owner)]
    if people:
        ask = tr(f" {' and '.join(dict.fromkeys(people))} should decide.", f"应由{_listed(people)}决定。")
    else:
        ask = tr(" You decide.", "由你决定。")
    return Verdict("confirm", finding, cause, evidence, ask=ask)


def what_waits(text: str, sort: str | None, topic: str) -> str:
    """What depends on an entry that agents are not given until it is confirmed."""
    if sort == "suggestion":
        return tr(
            " Nothing should depend on it yet: agents will not act on it.",
            "目前不应有事情依赖它，智能体不会照此执行。",
        )
    if sort == "progress":
        return tr(" Whoever picks up this task depends on it.", "接手这项任务时要用到它。")
    if amount := next((each for each in values(text) if each.unit), None):
        asked = one_line(f"{text[: amount.start]}…{text[amount.end :]}", 80).rstrip(".。")
        return tr(
            f" Any task that needs the figure in “{asked}” waits on it.",
            f"凡要用到“{asked}”这个数值的任务，都要等它确认。",
        )
    if sort == "preference":
        return tr(" How agents work for you depends on it.", "智能体按什么方式为你工作取决于它。")
    about = one_line(topic or text, 40).rstrip(".。")
    return tr(f" Work that involves “{about}” waits on it.", f"涉及“{about}”的工作要等它确认。")


def backed(backing: Sequence[Statement], doubting: Sequence[Statement], dead: Sequence[str]) -> Verdict:
    reason = tr(f"Backed by {_cited(backing[0])}.", f"有 {_cited(backing[0])} 为据。").replace("） ", "）")
    if doubting:
        reason += tr(
            f" {doubting[0].place} would change it, but is not accepted.",
            f"{doubting[0].place} 另有说法，但未获接受。",
        )
    if dead:
        reason += tr(" ", "") + _gone(dead)
    return Verdict("keep", "backed", reason, backing[:3], standing=backing[0].standing)


def changed(statement: Statement, new_text: str, former: Sequence[Statement]) -> Verdict:
    reason = tr(f"Changed by {_cited(statement)}.", f"已由 {_cited(statement)} 修改。").replace("） ", "）")
    return Verdict(
        "replace", "changed", reason, [statement], new_text, former[:1], standing=statement.standing
    )


def adopted(statement: Statement, new_text: str) -> Verdict:
    reason = tr(
        f"The suggestion was settled in {_cited(statement)}.", f"这条建议已有定论：{_cited(statement)}。"
    )
    return Verdict("replace", "adopted", reason, [statement], new_text, standing=statement.standing)


def closed(closure: Closure) -> Verdict:
    name, day, where = closure.name, closure.day, closure.where
    evidence = [where] if isinstance(where, Statement) else []
    place = (
        evidence[0].place
        if evidence
        else tr(f"line {where}", f"第 {where} 行")
        if where
        else "memvet project"
    )
    reason = tr(
        f"Its project, {name}, closed{f' on {day}' if day else ''} ({place}), so this does not carry over.",
        f"所属项目“{name}”已{f'于 {day} ' if day else ''}结束（{place}），此条不再沿用。",
    )
    return Verdict("history", "closed", reason, evidence, ended=day)


def finished() -> Verdict:
    return Verdict("history", "finished", tr("It is finished work.", "这是已完成的事项。"))


def passed(day: str, ended: str) -> Verdict:
    return Verdict(
        "history", "passed", tr(f"Its date, {day}, has passed.", f"日期 {day} 已过。"), ended=ended
    )


def duplicate(line: int) -> Verdict:
    return Verdict("history", "duplicate", tr(f"A duplicate of line {line}.", f"与第 {line} 行重复。"))


def secret(kind: str) -> Verdict:
    reason = tr(
        f"It holds a secret ({kind}), which every agent that loads this file can read. "
        "You should change the secret; accepting takes it out of the file.",
        f"含有机密（{kind}），加载此文件的智能体都能读到。请更换该机密；采纳后会将它从文件中去掉。",
    )
    return Verdict("confirm", "secret", reason)


def gap(name: str) -> Verdict:
    reason = tr(f"{name} could not be read, so this entry is left alone.", f"无法读取 {name}，此条保持原样。")
    return Verdict("confirm", "gap", reason)


def disagreement(one: Statement, other: Statement) -> Verdict:
    cause = tr(
        f"Sources disagree, and neither replaces the other: {_saying(one)}; {_saying(other)}.",
        f"来源互相矛盾，且都未声明取代对方：{_saying(one)}；{_saying(other)}。",
    )
    return _to_confirm("disagree", cause, [one, other])


def doubted(statement: Statement) -> Verdict:
    if statement.standing.status == "draft":
        cause = tr(f"{_saying(statement)}, but it is only a draft.", f"{_saying(statement)}，但它只是草案。")
        return _to_confirm("draft", cause, [statement])
    cause = tr(
        f"{_saying(statement)}, but nobody is known to have accepted that.",
        f"{_saying(statement)}，但看不出有人接受过。",
    )
    return _to_confirm("unaccepted", cause, [statement])


def on_a_draft(statement: Statement) -> Verdict:
    cause = tr(f"It rests only on a draft, {statement.place}.", f"它的依据只有草案 {statement.place}。")
    return _to_confirm("draft", cause, [statement])


def outdated(statement: Statement) -> Verdict:
    cause = tr(f"Its source, {statement.place}, no longer holds.", f"它的来源 {statement.place} 已失效。")
    return _to_confirm("outdated", cause, [statement])


def suggestion(evidence: Sequence[Statement]) -> Verdict:
    return _to_confirm(
        "suggestion", tr("A suggestion that nobody accepted.", "这是无人接受过的建议。"), evidence[:1]
    )


def contradiction(line: int, text: str) -> Verdict:
    words = one_line(text, 80).rstrip(".。")
    return _to_confirm(
        "contradiction", tr(f"It contradicts line {line}, “{words}”.", f"与第 {line} 行“{words}”矛盾。")
    )


def _gone(paths: Sequence[str]) -> str:
    return tr(f"{_listed(paths)} no longer exist{'s' * (len(paths) == 1)}.", f"{_listed(paths)} 已不存在。")


def dead_link(paths: Sequence[str]) -> Verdict:
    ask = tr(" You decide whether the entry still holds.", "此条是否仍然成立，由你决定。")
    return Verdict("confirm", "dead_link", _gone(paths), ask=ask)


def unsourced(not_given: Sequence[str]) -> Verdict:
    if not not_given:
        return _to_confirm("no_source", tr("No source backs it.", "没有来源支持。"))
    paths = _listed(not_given)
    cause = tr(
        f"It points to {paths}, which was not given as a source.", f"它指向 {paths}，但该文件未作为来源给出。"
    )
    return _to_confirm("not_given", cause)


def on_record(record: Record, successor: Record | None) -> Verdict:
    """The ledger has moved on from what the line says, or knew it already."""
    status = label(record.status)
    reason = tr(f"It is on record as {record.id} ({status}).", f"已有记录 {record.id}（{status}）。")
    if successor:
        return Verdict("replace", "on_record", reason, new_text=successor.text)
    return Verdict(
        {"active": "keep", "candidate": "confirm"}.get(record.status, "history"), "on_record", reason
    )
