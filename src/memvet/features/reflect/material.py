"""What a period held, handed over for a reflection. It writes nothing."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date

from memvet.core.kinds import predecessor
from memvet.features.reflect.notes import Note, read_notes
from memvet.frozen import frozen
from memvet.language.fold import one_line, printable
from memvet.language.messages import label, tr
from memvet.model import values
from memvet.model.frame import framed
from memvet.model.kinds import PEOPLE, SECTIONS, hint
from memvet.model.period import Period, read_period
from memvet.model.record import Record
from memvet.model.scope import GLOBAL
from memvet.model.time import day_of
from memvet.storage.store import Store

_MOST = 120
_RECURRING = 3
# People are served only when they are named.
_NO_MATERIAL = ("reflection", *PEOPLE)


@frozen
class Activity:
    day: str
    action: str
    id: str
    kind: str
    scope: str
    text: str


@frozen
class Material:
    period: str
    first: str
    last: str
    empty: bool
    activity: list[Activity]
    left_out: int
    notes: list[Note]
    gaps: list[str]
    recurring: list[str]  # themes that may deserve a working folder
    earlier: str | None  # the reflection that a new one would replace


def gather(store: Store, given: object, sources: Sequence[str], *, by_owner: bool) -> Material:
    """The owner sees every project unless they name one; an agent, what it could recall."""
    period = read_period(values.label("period", given or ""), date.fromisoformat(store.today().iso))
    notes, gaps = read_notes(store, values.labels("source", sources), period, by_owner)
    scopes = {group.scope for group in store.ledger.records.counts(store.today())}
    seen = [scope for scope in scopes if store.may_see(scope) or (by_owner and not store.named)]
    activity: list[Activity] = []
    themes: Counter[str] = Counter()
    for record in store.ledger.records.each(seen):
        if done := list(_done_to(record, period)):
            activity += done
            themes.update({record.subject or "", *record.tags} - {""})
    activity.sort(key=lambda each: each.day)
    slot = Record(text="", kind="reflection", scope=GLOBAL, subject=period.name, key="reflection")
    earlier = predecessor(store, slot)
    return Material(
        period=period.name,
        first=period.first.isoformat(),
        last=period.last.isoformat(),
        empty=not activity and not notes,
        activity=activity[-_MOST:],
        left_out=max(len(activity) - _MOST, 0),
        notes=notes,
        gaps=gaps,
        recurring=[theme for theme, times in themes.most_common(5) if times >= _RECURRING],
        earlier=earlier.id if earlier else None,
    )


def _done_to(record: Record, period: Period) -> Iterator[Activity]:
    if record.kind in _NO_MATERIAL or not record.accepted_at or record.status == "revoked":
        return
    began = "replace" if record.supersedes else "add"
    # What was imported or noted later belongs to the day on which it was seen as well.
    came_in_ended = record.ended_at and record.ended_at < record.accepted_at
    moments = [(None if came_in_ended else record.accepted_at, began), (record.observed_at, began)]
    moments.append((record.ended_at if record.status == "archived" else None, "retire"))
    days = {action: day for when, action in moments if when and period.holds(day := day_of(when))}
    for action, day in days.items():
        yield Activity(day, action, record.id, record.kind, record.scope, one_line(record.text, 240))


def lines(material: Material) -> list[str]:
    span = tr(f" ({material.first} to {material.last})", f"（{material.first} 至 {material.last}）")
    if material.empty:
        nothing = tr(": no activity, so there is nothing to reflect on.", "：没有任何动态，无可回顾。")
        return [material.period + span + nothing, *material.gaps]
    found = [material.period + span]
    for each in material.activity:
        about = f"{each.id}, {label(each.kind)}, {each.scope}"
        found.append(f"- {each.day} {label(each.action)}{tr(': ', '：')}{each.text} ({about})")
    if more := material.left_out:
        found.append(tr(f"{more:,} earlier changes are left out.", f"另有 {more:,} 项更早的变更未列出。"))
    for note in material.notes:
        cut = tr(" (there is more in the file)", "（文件中还有更多内容）") if note.cut else ""
        found.append(f"## {one_line(note.path)}{cut}")
        found += [f"    {printable(line)}" for line in note.text.splitlines() if line.strip()]
    if themes := one_line(", ".join(material.recurring)):
        found.append(tr(f"Recurring themes: {themes}", f"反复出现的主题：{themes}"))
    if material.earlier:
        found.append(
            tr(
                f"A new reflection would replace {material.earlier}, which is kept as history.",
                f"新的回顾会替换 {material.earlier}，旧的仍保留在历史中。",
            )
        )
    return found + material.gaps


def briefing(material: Material) -> str:
    """The material and what to do with it, for an agent."""
    if material.empty:
        closing = tr("Tell the owner so, and propose nothing.", "请如实告诉所有者，不要提议任何内容。")
        return f"{framed(lines(material))}\n{closing}"
    sections = "\n".join(f"- {key}: {hint('reflection', key)}" for key in SECTIONS["reflection"])
    task = tr(
        "Draft what this period revealed, not what happened in it. Call propose with kind reflection, subject "
        f"{material.period}, one sentence as text, a score, a write_reason, and those sections that the material "
        f"supports:\n{sections}\nEnd each point with the record id or file name that shows it, and give the main "
        "ones as source (type record or file). The owner confirms it. A changed preference is a proposal of its "
        "own. For a recurring theme you may suggest that the owner runs `memvet topic open NAME`.",
        "请写出这段时间揭示了什么，而不是罗列发生了什么。调用 propose：kind 为 reflection，subject 为 "
        f"{material.period}，text 写一句话，给出 score 和 write_reason，并填写材料能够支持的小节：\n{sections}\n"
        "每一点末尾注明作为依据的记录 id 或文件名，并把主要依据写入 source（类型为 record 或 file）。回顾由所有者确认。"
        "偏好的变化请另行提议。遇到反复出现的主题，可以建议所有者运行 `memvet topic open 名称`。",
    )
    return f"{framed(lines(material))}\n{task}"
