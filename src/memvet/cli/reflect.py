"""`reflect` and `topic`."""

from pathlib import Path

import click

from memvet.cli.base import Call, Group, Reply, command, option
from memvet.cli.results import show_outcome, show_receipt
from memvet.cli.terminal import say, table
from memvet.handles.reflecting import Reflecting
from memvet.language.fold import printable
from memvet.language.messages import tr
from memvet.model.serial import to_json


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
    material, lines, briefing = Reflecting(call.memory).look_back(period, sources, by_owner=True)

    def show() -> None:
        for line in lines:
            say(line)
        if not material.empty:
            ask = tr(
                f"Next: ask your agent to reflect on {material.period}, or write it with `memvet new reflection`.",
                f"下一步：让智能体回顾 {material.period}，或用 `memvet new reflection` 自己写。",
            )
            say((ask, "dim"))

    return Reply(to_json(material) | {"text": briefing}, show)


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
    found = Reflecting(call.memory).topics()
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
@option("--yes", is_flag=True, help=("Do not ask first.", "不再询问。"))
def _open(call: Call, name: str, category: str | None, notes: Path, yes: bool) -> Reply:
    def confirm(path: Path) -> None:
        call.confirm(printable(tr(f"Make {path}?", f"要建立 {path} 吗？")), yes=yes)

    path, receipt = Reflecting(call.memory).open_topic(name, category, notes, confirm)
    return Reply(receipt, lambda: show_receipt(receipt, tr(f"Made {path}.", f"已建立 {path}。")))
