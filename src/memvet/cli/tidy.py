"""`memvet tidy`: the table, with what is wrong first and the merely unsourced folded away."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import click

from memvet.cli.base import Call, Reply, command, option
from memvet.cli.drift import show_drift
from memvet.cli.results import show_receipt
from memvet.cli.terminal import progress_bar, say, say_beside
from memvet.language.fold import one_line
from memvet.language.messages import label, tr
from memvet.model.describe import count, tidy_action
from memvet.model.tidying import ACTIONS, UNSOURCED, Check, Gap, Row, Tidied

_COLOURS = {"replace": "red", "history": "blue", "confirm": "yellow", "keep": "green"}
_UNDER_LINE = " " * 7
_SHOWN, _FOLDED = 10, 3


@command(
    "Check CLAUDE.md against the code, or a MEMORY.md against its sources.\n\n"
    "With no file, it takes the repository's instruction files, and reports each line that names a path, a "
    "target, a function or a version which git shows to be gone. Only lines with an exact mend are ever changed."
    "\n\nEach entry of an index, such as MEMORY.md, gets one action with its evidence: keep, replace, history or "
    "confirm. Nothing changes until you accept the card.",
    "对照代码核对 CLAUDE.md，或对照来源审阅 MEMORY.md。\n\n"
    "不指定文件时，核对本仓库的指令文件：哪一行提到的路径、命令、函数或版本在 git 历史中已不存在，就报告哪一行。"
    "只有能精确修正的行才会被改动。\n\n"
    "MEMORY.md 等索引文件的每个条目得到一项附有依据的处理建议：保留、替换、转入历史或待确认。采纳卡片之前不作任何改动。",
    examples=["memvet tidy --check", "memvet tidy --apply", "memvet tidy MEMORY.md --source docs/policies"],
)
@click.argument("file", type=click.Path(), nargs=-1)
@option(
    "--check",
    is_flag=True,
    help=(
        "Report and change nothing. Exit with 1 if anything is wrong.",
        "只报告，不作改动。有问题时退出状态为 1。",
    ),
)
@option(
    "--source",
    "sources",
    multiple=True,
    type=click.Path(readable=False),
    metavar="PATH",
    help=("A file or folder to check against. Repeats.", "用于核对的文件或文件夹，可重复。"),
)
@option(
    "--accepted",
    multiple=True,
    type=click.Path(readable=False),
    metavar="PATH",
    help=(
        "A source that you vouch for, so that it may replace entries. Repeats.",
        "由你认定有效的来源，可据以替换条目。可重复。",
    ),
)
@option("--apply", is_flag=True, help=("Accept the card, and change the file.", "采纳卡片，并修改文件。"))
@option("--all", "unfolded", is_flag=True, help=("Show every row.", "显示所有行。"))
def tidy(
    call: Call,
    file: tuple[str, ...],
    check: bool,
    sources: tuple[str, ...],
    accepted: tuple[str, ...],
    apply: bool,
    unfolded: bool,
) -> Reply:
    if check and apply:
        raise click.UsageError(tr("Give --check or --apply, not both.", "--check 和 --apply 只能选一个。"))
    with progress_bar() as progress:
        tidied = call.memory.tidy(
            file, sources, accepted=accepted, apply=apply, check=check, progress=progress
        )
    if check or tidied.files or len(file) != 1 or Path(file[0]).is_dir():
        is_wanting = bool(tidied.gaps) or any(row.is_wrong for row in tidied.entries)
        return Reply(tidied, lambda: show_drift(tidied), failed=check and is_wanting)
    return Reply(tidied, lambda: _show(file[0], tidied, unfolded))


def _show(file: str, tidied: Tidied, unfolded: bool) -> None:
    rows = [row for row in tidied.entries if row.finding != "gap"]
    _summary(file, tidied, rows)
    for warning in () if tidied.receipt else tidied.warnings:
        say_beside(("! ", "yellow"), (warning.message, "yellow"))
    groups: dict[tuple[int, str, str], list[Row]] = {}
    for row in rows:
        groups.setdefault(_group(row, bool(tidied.gaps)), []).append(row)
    for (_, action, title), members in sorted(groups.items()):
        say()
        say((title, "bold"), (f" ({len(members):,})", _COLOURS[action]))
        _rows(members, unfolded)
    _gaps(tidied.gaps, unfolded)
    if tidied.receipt:
        _checks(tidied.checks)
        say()
        show_receipt(tidied.receipt, tr("Accepted.", "已采纳。"))
    elif tidied.proposal_id:
        _next_steps(tidied, rows)
    if rows and not tidied.sources and not tidied.gaps:
        hint = tr(
            "To check the entries against your own documents, add --source PATH.",
            "如要对照你自己的文档核对，请加上 --source 路径。",
        )
        say((hint, "dim"))


def _summary(file: str, tidied: Tidied, rows: Sequence[Row]) -> None:
    sources = count(len(tidied.sources), "source", "个来源")
    if not rows:
        say((file, "bold"), tr(": nothing to propose.", "：没有需要处理的条目。"))
        return
    entries = tr(f"{len(rows):,} {'entry' if len(rows) == 1 else 'entries'}", f"{len(rows):,} 个条目")
    against = tr(f", checked against {sources}", f"，已对照 {sources}") if tidied.sources else ""
    say((file, "bold"), tr(": ", "："), entries, against)
    totals = Counter(row.action for row in rows)
    say(*((f"  {totals[each]:,} {tidy_action(each)}", _COLOURS[each]) for each in ACTIONS if totals[each]))


def _group(row: Row, has_gaps: bool) -> tuple[int, str, str]:
    titles = {
        "secret": tr("Confirm: holds a secret", "待确认：含有机密"),
        "replace": tr("Replace: an accepted source says otherwise", "替换：已批准的来源另有规定"),
        "confirm": tr("Confirm: someone must decide", "待确认：需要有人决定"),
        "unaccepted": tr(
            "Confirm: a source says otherwise. Does it count?", "待确认：来源另有说法，它算数吗？"
        ),
        "unclear": tr("Confirm: read the closest passage", "待确认：请对照最接近的原文"),
        "drift": tr("Confirm: the code has moved on", "待确认：代码已经变了"),
        "dead_link": tr("Confirm: points to a file that is gone", "待确认：指向的文件已不存在"),
        "history": tr("History: no longer holds", "转入历史：已不再适用"),
        "duplicate": tr("History: said twice", "转入历史：重复的条目"),
        "finished": tr("History: finished work", "转入历史：已完成的事项"),
        "keep": tr("Keep: a source backs it", "保留：有来源支持"),
        "unread": tr(
            "Confirm: its source may be one that could not be read", "待确认：来源可能在无法读取的文件中"
        ),
        "alone": tr("Left as it is: nothing wrong found", "保持原样：未发现问题"),
        "unsourced": tr("Confirm: nothing wrong found, but no source", "待确认：未发现问题，但没有来源"),
    }
    name = "unsourced" if row.finding in UNSOURCED else row.finding if row.finding in titles else row.action
    if name == "unsourced" and (row.action == "keep" or has_gaps):
        name = "alone" if row.action == "keep" else "unread"
    return list(titles).index(name), row.action, titles[name]


def _rows(rows: Sequence[Row], unfolded: bool) -> None:
    # These rows all have the reason that their group's title gives.
    is_plain = rows[0].finding in ("finished", *UNSOURCED)
    limit = len(rows) if unfolded else _FOLDED if is_plain else _SHOWN
    # A flagged row is never folded away.
    rest = [row for row in rows[limit:] if not row.flags]
    for row in (*rows[:limit], *(row for row in rows[limit:] if row.flags)):
        text = one_line(row.text.replace("**", ""), 70 if is_plain and not unfolded else 300)
        say_beside((f"{row.line:>5}  ", "dim"), text)
        if row.new_text:
            say_beside((f"{'→':>5}  ", "green"), (one_line(row.new_text), "green"))
        if row.flags:
            flagged = tr("Flagged: ", "请留意：") + tr(", ", "、").join(map(label, row.flags))
            say_beside(_UNDER_LINE, (flagged, "yellow"))
        if unfolded or not is_plain:
            _aside(one_line(row.reason) + (f" [{row.id}]" if unfolded and row.id else ""))
    if rest:
        lines = _lines([row.line for row in rest])
        more = tr(
            f"and {len(rest):,} more ({lines}); --all shows them",
            f"另有 {len(rest):,} 条（{lines}），可用 --all 查看",
        )
        _aside(more)


def _lines(numbers: Sequence[int]) -> str:
    lines = list(dict.fromkeys(numbers))
    listed = tr(", ", "、").join(map(str, lines[:6])) + ("…" if len(lines) > 6 else "")
    return tr(f"line{'s' if len(lines) > 1 else ''} {listed}", f"第 {listed} 行")


def _gaps(gaps: Sequence[Gap], unfolded: bool) -> None:
    if not gaps:
        return
    say()
    title = tr("Gaps: sources that could not be read", "缺口：无法读取的来源")
    say((title, "bold"), (f" ({len(gaps):,})", "yellow"))
    shown = sorted(gaps, key=lambda gap: not gap.lines)[: None if unfolded else _SHOWN]
    for gap in shown:
        say_beside(_UNDER_LINE, gap.reason if gap.path in gap.reason else f"{gap.path}: {gap.reason}")
        if gap.lines:
            _aside(tr(f"Left alone: {_lines(gap.lines)}.", f"{_lines(gap.lines)}保持原样。"))
    if more := len(gaps) - len(shown):
        _aside(tr(f"and {more:,} more; --all shows them", f"另有 {more:,} 个，可用 --all 查看"))


def _aside(text: str) -> None:
    say_beside(_UNDER_LINE, (text, "dim"))


def _next_steps(tidied: Tidied, rows: Sequence[Row]) -> None:
    card = tidied.proposal_id
    steps = {
        "memvet review": tr("decide row by row", "逐行决定"),
        f"memvet accept {card}": tr(
            "accept every row: those to confirm stop being served", "采纳每一行：待确认的行将不再提供"
        ),
    }
    if any(row.action == "confirm" for row in rows):
        steps[f"memvet confirm {card}"] = tr(
            "the same, and vouch for every confirm row", "同上，并由你确认全部待确认条目"
        )
    if any(row.finding in ("unaccepted", "unclear", "narrower") for row in rows):
        steps["memvet review"] = tr(
            "decide row by row; t takes the source's words", "逐行决定；按 t 采用来源原文"
        )
    say()
    say(tr("Nothing has changed yet. Next:", "目前尚未改动任何内容。下一步："))
    for typed, does in steps.items():
        say((f"  {typed:<29}", "cyan"), does)


def _checks(checks: Sequence[Check]) -> None:
    if checks:
        say()
        say((tr("Trace checks, from a fresh process", "追溯检查（在新进程中进行）"), "bold"))
    for check in checks:
        say_beside((f"{'✓':>5}  ", "green"), check.question)
        opened = tr(" Opened: ", "已打开：") + ", ".join(check.sources) if check.sources else ""
        _aside(check.answer + opened)
