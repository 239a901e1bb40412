"""Waiting cards as one elicitation form: what the owner reads, and what they can answer."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, create_model

from memvet.handles.review import CardDisplay
from memvet.language.fold import one_line
from memvet.language.messages import label, tr
from memvet.model.cards import WRITING, Change, Proposal
from memvet.model.frame import record_lines, source_of
from memvet.model.kinds import confirmations
from memvet.model.kinds.lesson import is_eligible
from memvet.model.side_by_side import quote_differences
from memvet.model.time import day_of
from memvet.model.triggers import in_words

ROWS = 5
_BODY_LINES = 30


class Row(NamedTuple):
    """One decision: on a change, or with none on the whole of a card too long to go through here."""

    card: Proposal
    change: Change | None

    @property
    def id(self) -> str:
        return (self.change or self.card).id

    @property
    def confirmations(self) -> dict[str, str]:
        """What the owner must tick before it is served."""
        return confirmations() if self.change and is_eligible(self.change.draft) else {}

    @property
    def replaceable(self) -> str | None:
        """The record that "replace" means: the only one in conflict, or else the closest neighbour."""
        if self.change and self.change.conflicts:
            return self.change.conflicts[0].id if len(self.change.conflicts) == 1 else None
        return next((each.id for each in self.change.neighbours), None) if self.change else None

    @property
    def passage(self) -> str | None:
        """The words that "take" accepts it with."""
        offered = CardDisplay(self.card.type).choices(self.change) if self.change else []
        return next((each.text for each in offered if each.text), None)

    @property
    def choices(self) -> dict[str, str]:
        """Of those that the terminal and the page offer. Editing is the text field beside them."""
        offered = {"later": tr("Not now", "暂不处理")}
        if not self.change:
            whole = {
                "accept": tr("Accept all", "全部采纳"),
                "unconfirmed": tr("Leave unconfirmed", "留待确认"),
            }
            return offered | whole | {"reject": tr("Reject all", "全部拒绝")}
        for choice in CardDisplay(self.card.type).choices(self.change):
            if choice.replaces and choice.replaces == self.replaceable:
                offered["replace"] = choice.words
            elif not choice.replaces and choice.verb != "edit":
                # A lesson is vouched for by its ticks.
                offered["accept" if self.confirmations and choice.verb == "vouch" else choice.verb] = (
                    choice.words
                )
        return offered


def rows_of(cards: Sequence[Proposal], scope: str) -> list[Row]:
    """This project's first, and the newest first, since the agent may just have made one."""
    rows: list[Row] = []
    for card in sorted(cards, key=lambda card: (card.scope == scope, card.created_at), reverse=True):
        rows += (
            [Row(card, None)]
            if card.pending > ROWS and CardDisplay(card.type).is_asked_whole
            else [Row(card, change) for change in card.changes]
        )
    return rows[:ROWS]


def field(name: str, number: int) -> str:
    return f"{name}_{number}" if number > 1 else name


def form(rows: Sequence[Row]) -> type[BaseModel]:
    fields: dict[str, Any] = {}
    for number, row in enumerate(rows, 1):
        decision, text = field("decision", number), field("text", number)
        title = f"{number}. {one_line(row.change.text if row.change else _size(row.card), 60)}"
        names: dict[str, Any] = {"enumNames": list(row.choices.values())}
        fields[decision] = (Literal[tuple(row.choices)], Field("later", title=title, json_schema_extra=names))
        hint = tr("Optional: your own wording, or why you reject it", "可选：改写后的内容，或拒绝的理由")
        fields[text] = (str, Field("", title=f"{number}. {hint}"))
        for code, statement in row.confirmations.items():
            fields[field(code, number)] = (bool, Field(False, title=f"{number}. {statement}"))
    # The host is told to ask about every row, but a row that comes back unanswered only waits.
    required: dict[str, Any] = {"required": [name for name in fields if name.startswith("decision")]}
    return create_model("Review", __config__=ConfigDict(json_schema_extra=required), **fields)


def question(rows: Sequence[Row]) -> str:
    blocks = ["\n   ".join(_described(number, row)) for number, row in enumerate(rows, 1)]
    return "\n\n".join(
        [tr("memvet: make these changes to your memory?", "memvet：要对你的记忆作这些改动吗？"), *blocks]
    )


def _size(card: Proposal) -> str:
    name = card.title or label(card.type)
    return one_line(tr(f"{name}: {card.pending} changes", f"{name}：{card.pending} 项变更"))


def _described(number: int, row: Row) -> Iterator[str]:
    card, change = row
    origin = f"{one_line(card.agent)}, {day_of(card.created_at)}, {row.id}"
    if not change:
        yield f"{number}. {_size(card)} ({origin})"
        yield from (f"{label(each.action)}: {one_line(each.text, 120)}" for each in card.changes)
        yield tr("… `memvet review` shows them one by one.", "…… 用 `memvet review` 可逐项查看。")
        return
    shown = CardDisplay(card.type).row(change)
    if shown.prose:
        first, *rest = shown.prose
        yield from (f"{number}. {first}", *rest, origin)
    else:
        yield f"{number}. {label(change.action)}: {one_line(change.text)}"
        yield from _details(change, origin)
        yield from (one_line(f"{name}: {value}") for name, value in shown.facts)
        yield from _evidence(change)
    yield from _warnings(change)


def _details(change: Change, origin: str) -> Iterator[str]:
    draft = change.draft
    limits = [*draft.paths, draft.task, draft.valid_from and f"{draft.valid_from} →"]
    about = [
        label(change.kind),
        change.scope,
        *limits,
        draft.valid_until and f"→ {draft.valid_until}",
        origin,
    ]
    yield one_line(", ".join(filter(None, about)))
    yield from filter(None, [in_words(draft)])
    body = record_lines(draft)[1:]
    yield from (one_line(line, 400) for line in body[:_BODY_LINES])
    if len(body) > _BODY_LINES or any(len(line) > 400 for line in body):
        yield tr(f"… the rest: `memvet show {change.id}`", f"…… 其余内容：`memvet show {change.id}`")
    if change.action == "replace":
        yield tr("In place of: ", "将替换：") + one_line(change.target_text or "")


def _evidence(change: Change) -> Iterator[str]:
    for each in change.source:
        yield (
            tr("Source: ", "来源：") + source_of(each) + (f" “{one_line(each.quote)}”" if each.quote else "")
        )
    if change.action in WRITING and (found := quote_differences(change.draft)):
        listed = ", ".join(f"{label(each.kind)} {one_line(each.text)}" for each in found)
        yield tr("! Text and quote differ: ", "! 内容与引文不一致：") + listed
    if change.draft.write_reason:
        yield tr("Why: ", "理由：") + one_line(change.draft.write_reason)


def _warnings(change: Change) -> Iterator[str]:
    for other in change.conflicts:
        accepted = other.accepted_at and day_of(other.accepted_at)
        facts = [other.scope, *map(source_of, other.source), other.accepted_by, accepted]
        yield tr("! Conflicts with: ", "! 与此冲突：") + one_line(
            f"{other.text} ({', '.join(filter(None, facts))})"
        )
    for other in [] if change.conflicts else change.neighbours[:1]:
        yield tr("? Does it replace: ", "? 它是否取代：") + one_line(f"{other.text} ({other.scope})")
    yield from (f"! {label(flag)}" for flag in change.flags)
    yield from (f"{'✓' if check.passed else '!'} {one_line(check.message)}" for check in change.checklist)
    if change.blocked:
        yield f"! {one_line(change.blocked)}"
