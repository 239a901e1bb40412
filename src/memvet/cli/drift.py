"""What `memvet tidy` prints for instruction files, and for any file with `--check`: `file:line: what happened`."""

from typing import TYPE_CHECKING

from memvet.cli.terminal import say
from memvet.language.fold import one_line
from memvet.language.messages import tr

if TYPE_CHECKING:
    from memvet.model.tidying import Tidied


def show_drift(tidied: "Tidied") -> None:
    rows = [row for row in tidied.entries if row.is_wrong]
    for row in rows:
        say((f"{row.file}:{row.line}:", "bold"), " ", one_line(row.reason))
        if row.new_text:
            say((f"  - {_shown(row.text)}", "red"))
            say((f"  + {_shown(row.new_text)}", "green"))
    for gap in tidied.gaps:
        say((f"{gap.path}:", "bold"), " ", gap.reason)
    for warning in tidied.warnings:
        say((f"! {warning.message}", "yellow"))
    files = list(dict.fromkeys([*tidied.files, *(row.file or "" for row in tidied.entries)]))
    where = files[0] if len(files) == 1 else tr(f"{len(files)} files", f"{len(files)} 个文件")
    if not rows:
        if files and all(each.code != "no_git" for each in tidied.warnings):
            say(tr(f"Nothing outdated found in {where}.", f"{where} 中未发现过时的内容。"))
        return
    say()
    lines = f"{len(rows)} line{'s' * (len(rows) > 1)}"
    say(tr(f"{lines} to look at in {where}. ", f"{where} 中有 {len(rows)} 行需要处理。") + _next(tidied))


def _shown(line: str) -> str:
    """Without its bullet, which would read as the diff's own mark."""
    return one_line(line, 300).removeprefix("- ")


def _next(tidied: "Tidied") -> str:
    filed = sum(bool(row.id) for row in tidied.entries)
    if tidied.receipt:
        left, undo = len(tidied.entries) - filed, f"`memvet undo {tidied.receipt.id}`"
        return tr(
            f"Mended {filed}; {left} left for you to edit. To take it back: {undo}",
            f"已修正 {filed} 行，另有 {left} 行需要你来修改。撤回：{undo}",
        )
    if tidied.proposal_id:
        accept = f"`memvet accept {tidied.proposal_id}`"
        return tr(
            f"Nothing has changed yet. {accept} mends {filed}; `memvet review` goes line by line.",
            f"目前尚未改动任何内容。{accept} 可修正其中 {filed} 行；`memvet review` 可逐行决定。",
        )
    exact = sum(
        row.finding == "drift" and row.file in tidied.files and bool(row.new_text) for row in tidied.entries
    )
    if exact:
        return tr(f"`memvet tidy --apply` mends {exact}.", f"`memvet tidy --apply` 可修正其中 {exact} 行。")
    return ""
