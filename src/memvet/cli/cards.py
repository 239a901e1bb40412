"""A card as the owner sees it: claim, quote and what it would replace, side by side."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from rich import box
from rich.table import Table
from rich.text import Text

from memvet.cli.drawing import Cell, plain
from memvet.cli.output import console, fields, say, say_beside
from memvet.cli.views import show_lesson_points
from memvet.cli.wrapping import cells
from memvet.gates.checklist import checklist
from memvet.gates.lessons import is_eligible
from memvet.model.cards import WRITING, Change, Related
from memvet.model.record import Record
from memvet.people.card import lines as person_lines
from memvet.recall.describe import (
    acceptance,
    action_of,
    card_rows,
    content_rows,
    dotted,
    field_rows,
    not_recorded,
    sources,
)
from memvet.recall.frame import source_of
from memvet.text.differences import Difference, differences
from memvet.text.fold import one_line
from memvet.text.language import label, tr

_MARK = "bold black on yellow"
_WIDEST = 120
_ON_THE_CARD_ALREADY = ("proposed_by", "created_at", "verified_at", "supersedes")
_OF_ONE_VERSION = (
    "write_reason",
    "score",
    "thread",
    "observed_at",
    "valid_from",
    "owner",
    "superseded_by",
    "ended_at",
    "reason",
)

# The heading, the words, and what is known about them.
Column = tuple[str, list[Text], list[Text]]


def draw_heading(title: str) -> None:
    screen = console()
    rule = "-" if screen.options.ascii_only else "─"
    say("\n", (rule * min(screen.width, _WIDEST), "dim"))
    say_beside("", (title, "bold"))


def draw_change(change: Change, target: Record | None, card_type: str) -> None:
    quoted = "\n".join(each.quote for each in change.source if each.quote)
    found = differences(change.text, quoted) if quoted and change.action in WRITING else []
    if card_type == "person":
        _draw_person(change)
    else:
        _draw_claim(change, target, found, card_type)
    for check in checklist(change):
        lead = (f"{_tick()} ", "green") if check.passed else ("! ", "yellow")
        say_beside(lead, (check.message, "dim" if check.passed else "yellow"))
    for other in change.related:
        if other.relation != "conflict":
            say_beside(("~ ", "dim"), (dotted(label(other.relation), other.id, other.text), "dim"))
    for caution in _cautions(change, found):
        say_beside(("! ", "yellow"), (caution, "yellow"))
    if change.blocked:
        say_beside(("! ", "red"), (change.blocked, "red"))
    elif is_eligible(change.draft):
        show_lesson_points()


def _draw_claim(change: Change, target: Record | None, found: list[Difference], card_type: str) -> None:
    others = [Related.to(target, "target"), *change.conflicts] if target else change.conflicts
    third = [_other(change, other) for other in others[:1]] or _entry(change, card_type)
    _draw_columns([_claim(change, found, card_type), _quotes(change, found, card_type), *third])
    _draw_others(change, others[1:])
    replaced = target if change.action == "replace" else None
    own = card_rows(change, card_type)
    said = [text for _, text in own]
    fields(own + [row for row in _field_rows(change.draft, replaced) if row[1] not in said])


def _draw_person(change: Change) -> None:
    say()
    for line in person_lines(change):
        say_beside("  ", (line, "bold" if line == one_line(change.text) else ""))
    _draw_others(change, change.conflicts)


def _draw_others(change: Change, others: Sequence[Related]) -> None:
    for start in range(0, len(others), 3):
        _draw_columns([_other(change, other) for other in others[start : start + 3]])


def _tick() -> str:
    return "+" if console().options.ascii_only else "✓"


def _draw_columns(columns: Sequence[Column]) -> None:
    screen = console()
    grid = Table(box=box.ROUNDED, border_style="dim", width=min(screen.width, _WIDEST), expand=True)
    for title, _, _ in columns:
        grid.add_column(title, ratio=1, overflow="fold")
    grid.add_row(*(Cell(*words) for _, words, _ in columns), end_section=True)
    grid.add_row(*(Cell(*about) for _, _, about in columns))
    screen.print(grid)


def _marked(text: str, found: Iterable[Difference], side: str) -> Text:
    marked = plain(text)
    for each in found:
        if each.side == side:
            # "no" is not marked inside "note", nor 7 inside 17.
            before = "(?<![A-Za-z])" if each.text[0].isalpha() and each.text[0].isascii() else r"(?<!\d)"
            after = "(?![A-Za-z0-9])" if each.text[-1].isascii() else ""
            marked.highlight_regex(before + re.escape(each.text) + after, _MARK)
    return marked


def _field_rows(draft: Record, target: Record | None) -> list[tuple[str, str]]:
    """Whatever a replacement would alter or drop is shown with what it was."""
    rows = dict(field_rows(draft, never=_ON_THE_CARD_ALREADY) + content_rows(draft))
    before = (
        field_rows(target, never=_ON_THE_CARD_ALREADY + _OF_ONE_VERSION) + content_rows(target)
        if target
        else []
    )
    for name, was in before:
        if (now := rows.get(name, not_recorded())) != was:
            rows[name] = now + tr(f"  (was: {one_line(was, 200)})", f"（原为：{one_line(was, 200)}）")
    return list(rows.items())


def _claim(change: Change, found: list[Difference], card_type: str) -> Column:
    action = action_of(change, card_type)
    said = {
        "retire": tr("This is finished.", "这件事已经结束。"),
        "revoke": tr("This was wrong.", "这条记录有误。"),
        "restore": tr("This holds again.", "这条记录重新成立。"),
    }
    status = None if change.draft.status == "active" else label(change.draft.status)
    about = [dotted(label(change.kind), status), change.scope]
    if change.conflicts:
        about.append(tr("accepted: not yet", "采纳：尚未"))
    words = _marked(said.get(change.action, change.text), found, "claim")
    return tr(f"Claim ({action})", f"主张（{action}）"), [words], [plain(line, "dim") for line in about]


def _quotes(change: Change, found: list[Difference], card_type: str) -> Column:
    words, about = [], []
    for number, evidence in enumerate(change.source, 1):
        lead = f"{number}. " if len(change.source) > 1 else ""
        quote = (
            _marked(evidence.quote, found, "quote")
            if evidence.quote
            else plain(tr("no quote", "没有引文"), "dim")
        )
        words.append(Text(lead) + quote)
        verdict = f"{_tick()} {label('verified')}" if evidence.verified else f"? {label('unverified')}"
        about.append(plain(lead + verdict, "bold green" if evidence.verified else "bold yellow"))
        place = source_of(replace(evidence, verified=True))
        about.append(plain(dotted(place, evidence.command, label(evidence.basis)), "dim"))
    if card_type in ("edit", "page"):
        # Anyone may have changed the file, whatever source it names.
        about = [
            plain(tr("? edited outside memvet", "? 在 memvet 之外被修改"), "bold yellow"),
            plain(sources(change.source), "dim"),
        ]
    elif not change.source:
        about.append(plain(tr("? source not recorded", "? 来源未记录"), "bold yellow"))
    return tr("Quote", "引文"), words, about


def _entry(change: Change, card_type: str) -> list[Column]:
    """The line of an index that tidy would rewrite, which is no record yet."""
    if card_type != "tidy" or change.origin.get("action") != "replace":
        return []
    old = change.origin["text"]
    return [(tr("Would replace", "将被替换"), [_marked(old, differences(change.text, old), "quote")], [])]


def _other(change: Change, other: Related) -> Column:
    if other in change.conflicts:
        number = f" ({change.conflicts.index(other) + 1})" if change.conflicts[1:] else ""
        title = tr("Conflicts with", "与此冲突") + number
    else:
        title = tr(f"Would {change.action}", f"将被{label(change.action)}")
    words = _marked(other.text, differences(change.text, other.text), "quote")
    origin = tr("source: ", "来源：") + sources(other.source)
    about = (other.id, other.scope or "", origin, tr("accepted: ", "采纳：") + acceptance(other))
    return title, [words], [plain(line, "dim") for line in about]


def _kind_of(difference: Difference) -> str:
    # `label` knows "link" as the project command.
    return label(difference.kind) if difference.kind != "link" else tr("link", "链接")


def _cautions(change: Change, found: list[Difference]) -> list[str]:
    leads = {
        "claim": tr("Only in the claim: ", "仅主张中有："),
        "quote": tr("Only in the quote: ", "仅引文中有："),
    }
    cautions = []
    for side, lead in leads.items():
        if only := [f"{one_line(each.text)} ({_kind_of(each)})" for each in found if each.side == side]:
            cautions.append(lead + ", ".join(only))
    if change.flags:
        cautions.append(tr("Flagged: ", "请留意：") + ", ".join(map(label, change.flags)))
    return cautions


def draw_keys(offered: Mapping[str, str]) -> None:
    """A key is never parted from its meaning."""
    line: list[str | tuple[str, str]] = []
    used, width = 0, min(console().width, _WIDEST)
    say()
    for key, meaning in offered.items():
        needed = cells(f"[{key}] {meaning}")
        if used and used + needed > width:
            say(*line[:-1])
            line, used = [], 0
        line += [(f"[{key}]", "cyan"), f" {meaning}", "  "]
        used += needed + 2
    say(*line[:-1])
