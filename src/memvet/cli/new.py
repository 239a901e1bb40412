"""`new`: writing a project record or a reflection in an editor."""

import os
import shlex
import stat
import sys
from contextlib import suppress
from pathlib import Path

import click

from memvet.cli import complete
from memvet.cli.base import Call, Reply, command, option
from memvet.cli.results import show_outcome
from memvet.frozen import replace
from memvet.handles.authoring import Authoring
from memvet.language.fold import printable
from memvet.language.messages import tr
from memvet.model.errors import MemvetError, Problem, refuse
from memvet.model.kinds import SECTIONS, confirmations
from memvet.model.kinds.lesson import is_eligible
from memvet.model.results import Outcome


@command(
    "Write a project record or a reflection from a template.\n\n"
    f"KIND is one of {', '.join(SECTIONS)}. The template opens in $EDITOR; with none set, it is printed. "
    "A refused draft is kept for mending.",
    "用模板撰写项目记录或回顾。\n\n"
    f"KIND 是 {'、'.join(SECTIONS)} 之一。模板会在 $EDITOR 中打开；未设置编辑器时则直接输出。被拒绝的草稿会保留，供你修改。",
    examples=[
        "memvet new decision",
        "memvet new handoff --print > draft.md",
        "memvet new handoff --file draft.md",
    ],
)
@click.argument("kind", type=click.Choice(list(SECTIONS)), metavar="KIND")
@option("--print", "only_print", is_flag=True, help=("Only print the template.", "只输出模板。"))
@option(
    "--file", type=click.Path(path_type=Path), help=("Save this filled-in draft.", "保存这份已填好的草稿。")
)
@option(
    "--replaces",
    metavar="ID",
    shell_complete=complete.record_ids,
    help=("Revise this record; the template starts from it.", "修订这条记录，模板以它为底稿。"),
)
def new(call: Call, kind: str, only_print: bool, file: Path | None, replaces: str | None) -> Reply:
    if file:
        return _submit(call, kind, file.expanduser().resolve(), replaces)
    authoring = Authoring(call.memory, kind, replaces)
    blank = authoring.template()
    if only_print or call.json or not _can_edit():
        return Reply({"kind": kind, "template": blank}, lambda: click.echo(printable(blank), nl=False))
    draft = authoring.begin(blank)
    problems = _edit(draft)
    if draft.read_bytes() == blank.encode():
        draft.unlink()
        refuse(problems or [_nothing_written()])
    if problems:
        refuse([*problems, _kept(call, kind, draft, replaces)])
    return _submit(call, kind, draft, replaces)


def _can_edit() -> bool:
    """Output that goes to a file wants the template itself."""
    with suppress(OSError, ValueError):
        if stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode):
            return False
    return bool(os.environ.get("VISUAL") or os.environ.get("EDITOR"))


def _edit(draft: Path) -> list[Problem]:
    try:
        click.edit(filename=str(draft))
    except (click.ClickException, ValueError):
        message = tr(
            "The editor failed, so nothing was saved. Check $EDITOR, or use --print and --file.",
            "编辑器运行失败，未保存任何内容。请检查 $EDITOR，或改用 --print 和 --file。",
        )
        return [Problem("editor_failed", message)]
    return []


def _nothing_written() -> Problem:
    message = tr(
        "Nothing was written, so nothing was saved. An editor that returns at once needs its --wait option.",
        "没有填写任何内容，因此未保存。若编辑器一启动就返回，请为它加上 --wait 选项。",
    )
    return Problem("nothing_written", message)


def _submit(call: Call, kind: str, draft: Path, replaces: str | None) -> Reply:
    outcome = Authoring(call.memory, kind, replaces).submit(draft)
    if outcome.status == "refused":
        outcome = replace(outcome, problems=[*outcome.problems, _kept(call, kind, draft, replaces)])
    if outcome.status == "saved" and not call.json:
        outcome = _with_confirmations(call, outcome)
    return Reply(outcome, lambda: show_outcome(outcome), failed=outcome.status == "refused")


def _kept(call: Call, kind: str, draft: Path, replaces: str | None) -> Problem:
    options = {"--file": str(draft), "--replaces": replaces, "--project": call.project}
    again = shlex.join(
        ["memvet", "new", kind, *(word for pair in options.items() if pair[1] for word in map(str, pair))]
    )
    message = tr(f"The draft is kept. Mend it, then run: {again}", f"草稿已保留。修改后请运行：{again}")
    return Problem("draft_kept", message)


def _with_confirmations(call: Call, outcome: Outcome) -> Outcome:
    id = outcome.record_id or ""
    if is_eligible(call.memory.show(id)):
        try:
            for point in confirmations().values():
                call.confirm(point + tr("?", "？"))
        except MemvetError:
            return outcome  # it stays a candidate, as its receipt says
        return replace(outcome, receipt=call.memory.confirm(id))
    return outcome
