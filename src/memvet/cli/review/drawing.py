"""A card in the terminal: claim, quote and what it would replace, side by side."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rich import box
from rich.columns import Columns
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from memvet.cli.results import show_lesson_points
from memvet.cli.terminal import console, fields, plain, say, say_beside
from memvet.cli.wrapping import Cell
from memvet.frozen import replace
from memvet.handles.review import CardDisplay
from memvet.language.differences import Difference
from memvet.language.fold import one_line
from memvet.language.highlights import Piece, against, marked
from memvet.language.messages import label, tr
from memvet.model.cards import WRITING, Change, Proposal, Related
from memvet.model.checklist import checklist
from memvet.model.describe import (
    FIELDS,
    acceptance,
    content_rows,
    dotted,
    not_recorded,
    scope_label,
    sources,
    value_of,
)
from memvet.model.frame import source_of
from memvet.model.kinds.lesson import is_eligible
from memvet.model.record import Evidence, Record
from memvet.model.side_by_side import compared_fields, is_only_origin, quote_differences
from memvet.model.views import RowView

_MARK = "bold black on yellow"
_WIDEST = 120
_NARROWEST_COLUMN = 22


class Column(NamedTuple):
    heading: str
    words: list[Text]
    about: list[Text]


def draw_heading(title: str) -> None:
    say()
    console().print(Rule(style="dim"), width=_WIDEST)
    say_beside("", (title, "bold"))


def draw_keys(offered: Mapping[str, str]) -> None:
    say()
    keys = (Text.assemble((f"[{key}] ", "cyan"), meaning) for key, meaning in offered.items())
    console().print(Columns(keys, padding=(0, 2)), width=_WIDEST)


def draw_change(card: Proposal, change: Change, target: Record | None) -> None:
    found = quote_differences(change.draft) if change.action in WRITING else []
    rivals = [_rival(change, number, other) for number, other in enumerate(change.conflicts, 1)]
    row = CardDisplay(card.type).row(change)
    rivals = rivals or [
        _neighbour(change, number, other) for number, other in enumerate(change.neighbours, 1)
    ]
    if row.prose:
        say()
        for line in row.prose:
            say_beside("  ", (line, "bold" if line == one_line(change.text) else ""))
        _draw_columns(rivals)
    else:
        _draw_columns(
            [
                _claim(row, change, found),
                _quotes(row, change, found),
                *_target(row, change, target),
                *rivals,
            ]
        )
        fields(_field_rows(row, change, target))
    _draw_cautions(change, found)


def _draw_columns(columns: Sequence[Column]) -> None:
    """As many side by side as can be read, and the rest underneath."""
    screen = console()
    width = min(screen.width, _WIDEST)
    abreast = max(min(width // _NARROWEST_COLUMN, 3), 1)
    for start in range(0, len(columns), abreast):
        shown = columns[start : start + abreast]
        grid = Table(box=box.ROUNDED, border_style="dim", width=width, expand=True)
        for column in shown:
            grid.add_column(column.heading, ratio=1, overflow="fold")
        grid.add_row(*(Cell(*column.words) for column in shown), end_section=True)
        grid.add_row(*(Cell(*column.about) for column in shown))
        screen.print(grid)


def _text(pieces: Sequence[Piece]) -> Text:
    return Text.assemble(*(plain(piece.text, _MARK if piece.mark else "") for piece in pieces))


def _dim(*lines: str) -> list[Text]:
    return [plain(line, "dim") for line in lines if line]


def _tick() -> str:
    return "+" if console().options.ascii_only else "✓"


def _claim(row: RowView, change: Change, found: list[Difference]) -> Column:
    action = row.action_words
    claim = {
        "retire": tr("This is finished.", "这件事已经结束。"),
        "revoke": tr("This was wrong.", "这条记录有误。"),
        "restore": tr("This holds again.", "这条记录重新成立。"),
    }.get(change.action, change.text)
    status = None if change.draft.status == "active" else label(change.draft.status)
    not_yet = tr("accepted: not yet", "采纳：尚未") if change.conflicts else ""
    return Column(
        tr(f"Claim ({action})", f"内容（{action}）"),
        [_text(marked(claim, found, "claim"))],
        _dim(dotted(label(change.kind), status), scope_label(change.scope), not_yet),
    )


def _quotes(row: RowView, change: Change, found: list[Difference]) -> Column:
    words, about = [], []
    for number, evidence in enumerate(change.source, 1):
        lead = f"{number}. " if len(change.source) > 1 else ""
        quote = _text(marked(evidence.quote or "", found, "quote")) or plain(
            tr("no quote", "没有引文"), "dim"
        )
        words.append(Text(lead) + quote)
        about.append(Text(lead) + _verdict(evidence))
        about += _dim(
            dotted(source_of(replace(evidence, verified=True)), evidence.command, label(evidence.basis))
        )
    if row.source_caution:
        about = [plain(f"? {row.source_caution}", "bold yellow"), *_dim(sources(change.source))]
    elif not change.source:
        about = [plain(tr("? source not recorded", "? 来源未记录"), "bold yellow")]
    return Column(tr("Quote", "引文"), words, about)


def _verdict(evidence: Evidence) -> Text:
    if is_only_origin(evidence):
        return plain(tr("read from", "读取自"), "dim")
    if evidence.verified:
        return plain(f"{_tick()} {label('verified')}", "bold green")
    return plain(f"? {label('unverified')}", "bold yellow")


def _target(row: RowView, change: Change, target: Record | None) -> list[Column]:
    if target and change.action != "keywords":
        return [_other(tr(f"Would {change.action}", f"将被{label(change.action)}"), change, target)]
    if old := row.was:
        return [Column(tr("Would replace", "将被替换"), [_text(against(old, change.text))], [])]
    return []


def _rival(change: Change, number: int, other: Related) -> Column:
    heading = tr("Conflicts with", "与此冲突")
    return _other(f"{heading} ({number})" if len(change.conflicts) > 1 else heading, change, other)


def _neighbour(change: Change, number: int, other: Related) -> Column:
    heading = tr("Does it replace this?", "是否取代这条？")
    return _other(f"{heading} ({number})" if len(change.neighbours) > 1 else heading, change, other)


def _other(heading: str, change: Change, other: Record | Related) -> Column:
    origin = tr("source: ", "来源：") + sources(other.source)
    accepted = tr("accepted: ", "采纳：") + acceptance(other)
    return Column(
        heading,
        [_text(against(other.text, change.text))],
        _dim(other.id, scope_label(other.scope), origin, accepted),
    )


def _field_rows(row: RowView, change: Change, target: Record | None) -> list[tuple[str, str]]:
    worth = {"write_reason": row.reason, "score": value_of(change.draft, "score")}
    rows = [*row.facts, *((tr(*FIELDS[name]), value) for name, value in worth.items() if value)]
    rows += [(name, _with_past(value, was)) for name, value, was in compared_fields(change, target)]
    now = dict(content_rows(change.draft))
    before = dict(content_rows(target)) if target and change.action == "replace" else {}
    return list(dict.fromkeys(rows)) + [
        (name, _with_past(now.get(name, not_recorded()), before.get(name))) for name in now | before
    ]


def _with_past(value: str, was: str | None) -> str:
    if was in (None, value):
        return value
    short = one_line(was or "", 200)
    return value + tr(f"  (was: {short})", f"（原为：{short}）")


def _draw_cautions(change: Change, found: list[Difference]) -> None:
    for check in checklist(change):
        if check.passed:
            say_beside((f"{_tick()} ", "green"), (check.message, "dim"))
        else:
            _caution(check.message)
    for other in change.related:
        if other.relation != "conflict" and (change.conflicts or not other.unclear):
            say_beside(("~ ", "dim"), (dotted(label(other.relation), other.id, other.text), "dim"))
    leads = {
        "claim": tr("Only in the claim: ", "仅内容中有："),
        "quote": tr("Only in the quote: ", "仅引文中有："),
    }
    for side, lead in leads.items():
        if only := [f"{one_line(each.text)} ({label(each.kind)})" for each in found if each.side == side]:
            _caution(lead + ", ".join(only))
    if change.flags:
        _caution(tr("Flagged: ", "请留意：") + ", ".join(map(label, change.flags)))
    if change.blocked:
        _caution(change.blocked, "red")
    elif is_eligible(change.draft):
        show_lesson_points()


def _caution(text: str, colour: str = "yellow") -> None:
    say_beside(("! ", colour), (text, colour))
