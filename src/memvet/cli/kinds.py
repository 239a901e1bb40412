"""`new`, `reflect` and `topic`."""

import shlex
from dataclasses import replace
from pathlib import Path

import click

from memvet.cli import complete
from memvet.cli.base import Call, Group, Reply, command, option
from memvet.cli.editor import chosen_editor, edit
from memvet.cli.output import say, table
from memvet.cli.views import show_outcome, show_receipt
from memvet.model.errors import MemvetError, Problem
from memvet.model.kinds import SECTIONS, confirmations
from memvet.model.record import new_id
from memvet.model.results import Outcome
from memvet.model.serial import to_json
from memvet.recall.lookup import explain
from memvet.store.reading import read_text
from memvet.store.writing import write_file
from memvet.team import routed
from memvet.text.fold import printable
from memvet.text.language import tr
from memvet.text.secrets import mask

_DRAFTS = "drafts"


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
    from memvet.review.templates import template

    if file:
        return _submit(call, kind, file.expanduser().resolve(), replaces)
    with call.memory._store() as store:
        blank = template(store, kind, replaces, routed(explain))
    editor = None if only_print or call.json else chosen_editor()
    if not editor:
        return Reply({"kind": kind, "template": blank}, lambda: click.echo(printable(blank), nl=False))
    draft = call.memory.home / _DRAFTS / f"{kind}-{new_id()}.md"
    write_file(draft, blank)
    try:
        edit(editor, draft)
    except MemvetError as error:
        if draft.read_bytes() != blank.encode():
            error.problems.append(_kept(call, kind, draft, replaces))
        raise
    finally:
        if untouched := draft.read_bytes() == blank.encode():
            draft.unlink()
    if untouched:
        message = tr(
            "Nothing was written, so nothing was saved. An editor that returns at once needs its --wait option.",
            "没有填写任何内容，因此未保存。若编辑器一启动就返回，请为它加上 --wait 选项。",
        )
        raise MemvetError("nothing_written", message)
    return _submit(call, kind, draft, replaces)


def _submit(call: Call, kind: str, draft: Path, replaces: str | None) -> Reply:
    from memvet.review.owner import remember
    from memvet.review.templates import submit

    text, ours = read_text(draft), draft.parent == call.memory.home / _DRAFTS
    with call.memory._store() as store:
        outcome = submit(store, kind, text, replaces, routed(explain), routed(remember))
    if outcome.status == "refused":
        if ours:
            write_file(draft, mask(text))
        outcome = replace(outcome, problems=[*outcome.problems, _kept(call, kind, draft, replaces)])
    elif ours:
        draft.unlink()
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
    from memvet.gates.lessons import is_eligible

    id = outcome.record_id or ""
    if is_eligible(call.memory.show(id)):
        try:
            for point in confirmations().values():
                call.confirm(point + tr("?", "？"))
        except MemvetError:
            return outcome  # it stays a candidate, as its receipt says
        return replace(outcome, receipt=call.memory.confirm(id))
    return outcome


@command(
    "Gather a week or a month for a reflection.\n\n"
    "PERIOD is a week (2026-W30, last-week) or a month (2026-07, last-month); by default, this week. "
    "It lists the changes to memory and the notes that you give, and writes nothing.",
    "汇集一周或一个月的材料，用于回顾。\n\n"
    "PERIOD 可以是某一周（2026-W30、上周）或某个月（2026-07、上月），默认为本周。"
    "它列出记忆的变更和你给出的笔记，不写入任何内容。",
    examples=[
        "memvet reflect",
        ("memvet reflect last-month --source journal/", "memvet reflect 上月 --source 日记/"),
    ],
)
@click.argument("period", required=False)
@option(
    "--source",
    "sources",
    multiple=True,
    metavar="PATH",
    help=("A note, or a folder of notes. Repeats.", "一篇笔记或一个笔记文件夹。可重复。"),
)
def reflect(call: Call, period: str | None, sources: tuple[str, ...]) -> Reply:
    from memvet.reflect.material import briefing, gather, lines

    with call.memory._store() as store:
        material = gather(store, period, sources, by_owner=True)

    def show() -> None:
        for line in lines(material):
            say(line)
        if not material.empty:
            ask = tr(
                f"Next: ask your agent to reflect on {material.period}, or write it with `memvet new reflection`.",
                f"下一步：让智能体回顾 {material.period}，或用 `memvet new reflection` 自己写。",
            )
            say((ask, "dim"))

    return Reply(to_json(material) | {"text": briefing(material)}, show)


topic = Group(
    "topic",
    (
        "Keep conclusions on a subject, or open a working folder.",
        "记下某个主题的结论，或为它开一个工作文件夹。",
    ),
    examples=[
        (
            'memvet topic add pricing "Teams prefer a price per seat"',
            'memvet topic add 定价 "团队客户更愿意按席位付费"',
        ),
        ("memvet topic open pricing --in ~/notes", "memvet topic open 定价 --in ~/笔记"),
    ],
    default="list",
)


@topic.subcommand("List the topics in memory.", "列出记忆中的主题。", name="list")
def _list(call: Call) -> Reply:
    from memvet.reflect.topics import topics

    with call.memory._store() as store:
        found = topics(store)
    headings = (tr("Topic", "主题"), tr("Conclusions", "结论数"), tr("File", "文件"))
    rows = [(each.name, str(len(each.records)), each.path) for each in found]
    none = tr(
        "No topics yet. Start one: memvet topic add NAME TEXT",
        "还没有主题。可以这样开始：memvet topic add 名称 内容",
    )
    return Reply({"topics": found}, lambda: table(headings, rows) if rows else say(none))


@topic.subcommand("Save a conclusion in topics/NAME.md.", "把一条结论保存到 topics/名称.md。", name="add")
@click.argument("name")
@click.argument("text")
@option(
    "--scope",
    help=("By default this project, or global outside one.", "默认为当前项目；不在项目中则为 global。"),
)
def _add(call: Call, name: str, text: str, scope: str | None) -> Reply:
    outcome = call.memory.remember(text, kind="topic", subject=name, scope=scope)
    return Reply(outcome, lambda: show_outcome(outcome), failed=outcome.status == "refused")


@topic.subcommand(
    "Make CATEGORY/YYYY-NAME/topic.md among your notes.\n\nIt is a place to work in, and no part of memory.",
    "在你的笔记中建立 分类/年份-名称/topic.md。\n\n这是用来做事的地方，不属于记忆。",
    name="open",
)
@click.argument("name")
@option("--category", help=("The folder above it; by default, topics.", "上一级文件夹，默认为“专题”。"))
@option(
    "--in",
    "notes",
    type=click.Path(path_type=Path),
    default=".",
    help=("Your notes; by default, the working directory.", "你的笔记所在的文件夹，默认为当前目录。"),
)
@option("--yes", is_flag=True, help=("Do not ask first.", "不作询问。"))
def _open(call: Call, name: str, category: str | None, notes: Path, yes: bool) -> Reply:
    from memvet.reflect.topics import open_topic, working_file

    with call.memory._store() as store:
        path = working_file(store, name, category or tr("topics", "专题"), notes)
        call.confirm(printable(tr(f"Make {path}?", f"要建立 {path} 吗？")), yes=yes)
        receipt = open_topic(store, name, path)
    return Reply(receipt, lambda: show_receipt(receipt, tr(f"Made {path}.", f"已建立 {path}。")))
