"""`import` and `export`."""

import re
import sys
from collections import defaultdict
from collections.abc import Sequence

import click

from memvet.cli.base import Call, Reply, command, option
from memvet.cli.results import show_receipt
from memvet.cli.terminal import progress_bar, say, warn
from memvet.language.fold import one_line
from memvet.language.messages import label, tr
from memvet.model.cards import Change
from memvet.model.describe import count
from memvet.model.reports import Imported, Skipped

_SHOWN = 20
_REPEAT = re.compile(r"[0-9a-f]{12}|It repeats|重复。")
_IMPORTS = ("jsonl", "markdown", "topmind", "promptx", "adr", "record", "mcp", "basic-memory", "mem0")
_EXPORTS = _IMPORTS[:4]


@command(
    "Bring in a memory file or folder.\n\nThe entries wait on one card until you accept them. "
    "The files are not changed, and running it again adds nothing.",
    "导入记忆文件或文件夹。\n\n所有条目放在一张卡片上，等你采纳。原文件不会改动，重复运行也不会重复添加。",
    examples=[
        "memvet import MEMORY.md --dry-run",
        "memvet import docs/adr",
        "memvet import all.jsonl --accept",
    ],
)
@click.argument("path", type=click.Path(readable=False))
@option(
    "--format",
    type=click.Choice(_IMPORTS, case_sensitive=False),
    metavar="NAME",
    help=(f"Detected unless given: {', '.join(_IMPORTS)}.", f"默认自动识别。可选：{'、'.join(_IMPORTS)}。"),
)
@option(
    "--encoding",
    metavar="NAME",
    help=("Detected unless given, such as big5.", "默认自动识别，也可指定，如 big5。"),
)
@option("--accept", is_flag=True, help=("Save at once, with one undo.", "直接保存，可一次撤回。"))
@option("--dry-run", is_flag=True, help=("List every entry and save nothing.", "列出所有条目，不作保存。"))
def import_(
    call: Call, path: str, format: str | None, encoding: str | None, accept: bool, dry_run: bool
) -> Reply:
    with progress_bar() as progress:
        imported = call.memory.import_file(
            path, format=format, encoding=encoding, accept=accept, dry_run=dry_run, progress=progress
        )
    return Reply(imported, lambda: _show(imported, dry_run))


@command(
    "Hand the records out in an open format.\n\nJSON Lines hold the whole store with its history, or one "
    "project with --project. The other formats hold what applies here.",
    "以开放格式导出记录。\n\nJSON Lines 包含全部记录及其历史；加 --project 则只含该项目。其他格式包含在此处适用的记录。",
    examples=[
        "memvet export > all.jsonl",
        "memvet export --into AGENTS.md",
        "memvet export --format topmind --to workspace",
    ],
)
@option(
    "--format",
    type=click.Choice(_EXPORTS, case_sensitive=False),
    default="jsonl",
    metavar="NAME",
    help=(
        "jsonl (the default), markdown, topmind or promptx.",
        "jsonl（默认）、markdown、topmind 或 promptx。",
    ),
)
@option(
    "--to",
    type=click.Path(readable=False),
    help=("A new file or folder, in place of standard output.", "写入新的文件或文件夹，而不是标准输出。"),
)
@option(
    "--into",
    metavar="FILE",
    type=click.Path(readable=False),
    help=(
        "Keep the project's current rules in a marked block of this instruction file.",
        "把本项目的当前规则写入这个指令文件中带标记的一段。",
    ),
)
def export(call: Call, format: str, to: str | None, into: str | None) -> Reply:
    with progress_bar() as progress:
        exported = call.memory.export(to, format=format, into=into, progress=progress)

    def show() -> None:
        if exported.text is None:
            records = count(exported.count, "record", "条记录")
            say(tr(f"Exported {records} to {to or into}.", f"已导出 {records}到 {to or into}。"))
        elif sys.stdout.isatty():
            say(exported.text.rstrip("\n"))
        else:
            # A file is UTF-8 whatever the locale.
            click.echo(exported.text.encode(), nl=False)
        if into and exported.left_out:
            warn(
                tr(
                    f"Left out as private: {exported.left_out:,}.",
                    f"有 {exported.left_out:,} 条属于私人内容，未写入。",
                )
            )
        elif left := exported.left_out:
            warn(
                tr(
                    f"Left out {count(left, 'record', '')} that this format has no place for. JSON Lines hold all.",
                    f"有 {left:,} 条记录无法用这种格式表示，未导出。JSON Lines 可包含全部记录。",
                )
            )

    return Reply(exported, show)


def _show(imported: Imported, dry_run: bool) -> None:
    _show_entries(imported.entries, None if dry_run else _SHOWN)
    _show_skipped(imported.skipped, None if dry_run else _SHOWN)
    total, card = len(imported.entries), imported.proposal_id
    entries = tr(
        f"{total:,} {'entry' if total == 1 else 'entries'} ({imported.format})",
        f"{total:,} 条（{imported.format}）",
    )
    if imported.receipt:
        show_receipt(imported.receipt, tr(f"Imported {entries}.", f"已导入 {entries}。"))
    elif card:
        say(
            tr(
                f"Card {card} holds {entries}. Nothing is served yet.",
                f"卡片 {card} 上有 {entries}，采纳前不会生效。",
            )
        )
        say(
            tr(
                f"Next: memvet review, or memvet accept {card}",
                f"下一步：memvet review，或 memvet accept {card}",
            )
        )
    elif total:
        say(tr(f"Would import {entries}. Nothing was saved.", f"将导入 {entries}。本次未保存任何内容。"))
    else:
        say(tr("Nothing new to import.", "没有可导入的新内容。"))


def _show_entries(entries: Sequence[Change], limit: int | None) -> None:
    for change in entries[:limit]:
        source, draft = change.source[0], change.draft
        place = f"{source.path.rpartition('/')[2]}:{source.line or 1}" if source.path else label(source.type)
        notes = [label(draft.kind), *([label(draft.status)] if draft.status != "active" else [])]
        say((f"{place}  {' · '.join(notes)}  ", "dim"), one_line(change.text, 0 if limit is None else 160))
        for other in change.conflicts:
            say(
                (
                    tr("  conflicts with ", "  与此冲突：") + f"{other.id} {one_line(other.text, 100)}",
                    "yellow",
                )
            )
    if limit and (more := len(entries) - limit) > 0:
        say((tr(f"… and {more:,} more", f"……另有 {more:,} 条"), "dim"))


def _show_skipped(skipped: Sequence[Skipped], limit: int | None) -> None:
    """By reason, the rarest first: one line with a secret matters more than forty dividing lines."""
    places: dict[str, list[str]] = defaultdict(list)
    for each in skipped:
        places[each.reason].append(f"{(each.path or '').rpartition('/')[2]}:{each.line}")
    # Each repeat names another record or line, so repeats would crowd out the rest.
    groups = sorted(places.items(), key=lambda group: (bool(_REPEAT.search(group[0])), len(group[1])))
    if groups:
        say((tr(f"Skipped: {len(skipped):,}", f"已跳过：{len(skipped):,} 处"), "bold"))
    for reason, where in groups[:limit]:
        more = f" +{len(where) - 5:,}" if limit and len(where) > 5 else ""
        say((f"  {', '.join(where[: 5 if limit else None])}{more}  ", "dim"), reason)
    if limit and len(groups) > limit:
        say((tr("  … --dry-run lists them all", "  ……用 --dry-run 可列出全部"), "dim"))
