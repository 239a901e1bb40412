"""`memvet init` and `memvet project`."""

from pathlib import Path

import click

from memvet.cli import complete
from memvet.cli.base import Call, Group, Reply, command, option
from memvet.cli.results import show_receipt
from memvet.cli.terminal import say, table
from memvet.language.messages import tr
from memvet.model.describe import count, dotted
from memvet.model.results import Receipt
from memvet.model.scope import Project

_name = click.argument("name", required=False, shell_complete=complete.projects)


def _done(receipt: Receipt, english: str, chinese: str) -> Reply:
    return Reply(receipt, lambda: show_receipt(receipt, tr(english, chinese)))


@command(
    "Keep this project's records in its repository too.\n\n"
    "It writes .memvet/ with a marker and records/, fit for git. Your profile, people and messages never go there. "
    "memvet works without this step.",
    "把本项目的记录同时保存在它的仓库里。\n\n会创建 .memvet/，内含项目标记和 records/，可以提交到 git。"
    "个人情况、人物和消息绝不会写入其中。不执行这一步也能使用 memvet。",
    examples=["memvet init", "memvet init --project atlas"],
)
def init(call: Call) -> Reply:
    return _done(
        call.memory.init(),
        "This project's records are now kept in .memvet/ too. Commit that folder to share them.",
        "本项目的记录今后也会保存在 .memvet/ 中。提交该文件夹即可共享。",
    )


project = Group(
    "project",
    (
        "List, rename, link, trust, switch off or close projects.\n\n"
        "A git repository is a project, with all its clones and worktrees. Where NAME is left out, it is this one.",
        "列出、改名、关联、信任、停用或关闭项目。\n\n一个 git 仓库连同它的克隆和工作树就是一个项目。"
        "省略 NAME 时指当前项目。",
    ),
    examples=["memvet project list", "memvet project close atlas"],
    default="list",
)


@project.subcommand(
    "List the projects; * marks this one.", "列出项目，* 表示当前项目。", examples=["memvet project list"]
)
def list_(call: Call) -> Reply:
    here = call.memory.project()
    projects = call.memory.projects()
    return Reply(
        {"projects": projects, "current": here and here.name}, lambda: _show_projects(projects, here)
    )


def _show_projects(projects: list[Project], here: Project | None) -> None:
    if not projects:
        say(
            tr(
                "No projects yet. Use memvet in a git repository, or add --project NAME.",
                "还没有项目。请在 git 仓库中使用 memvet，或加上 --project 名称。",
            )
        )
        return
    rows = [
        (("* " if here and each.id == here.id else "  ") + each.name, _state(each), each.root or "")
        for each in projects
    ]
    table((tr("  Project", "  项目"), tr("State", "状态"), tr("Folder", "文件夹")), rows)


def _state(each: Project) -> str:
    state = tr("closed", "已关闭") if each.closed_at else tr("open", "进行中")
    gone = tr("folder missing", "文件夹不存在") if each.root and not Path(each.root).is_dir() else None
    return dotted(
        state,
        tr("off", "已停用") if each.off else None,
        tr("trusted", "已信任") if each.trusted else None,
        gone,
    )


@project.subcommand(
    "Give a project a new name.\n\nIts records, cards and messages follow.",
    "给项目改名。\n\n它的记录、卡片和消息会随之转移。",
    examples=["memvet project rename atlas", "memvet project rename api billing-api"],
)
@click.argument("names", nargs=-1, required=True, metavar="[NAME] NEW_NAME", shell_complete=complete.projects)
def rename(call: Call, names: tuple[str, ...]) -> Reply:
    if len(names) > 2:
        raise click.UsageError(
            tr("Give the new name, or the old and the new.", "请给出新名称，或依次给出旧名称和新名称。")
        )
    receipt = call.memory.rename_project(*reversed(names))
    return _done(receipt, f"The project is now called {names[-1]}.", f"项目已改名为 {names[-1]}。")


@project.subcommand(
    "Make this repository part of an existing project.",
    "把当前仓库关联到一个已有的项目。",
    examples=["memvet project link atlas"],
)
@_name
def link(call: Call, name: str | None) -> Reply:
    if not (name := name or call.project):
        raise click.UsageError(tr("Name the project to link to.", "请给出要关联的项目名称。"))
    return _done(
        call.memory.link_project(name),
        f"This repository now belongs to {name}.",
        f"当前仓库现在属于 {name}。",
    )


@project.subcommand(
    "Accept the project's committed records without a card.\n\nFor a team that reviews memory in pull requests.",
    "直接采纳项目中已提交的记录，不再生成卡片。\n\n适合在合并请求中审阅记忆的团队。",
    examples=["memvet project trust", "memvet project trust atlas --remove"],
)
@_name
@option("--remove", is_flag=True, help=("Stop trusting it.", "取消信任。"))
def trust(call: Call, name: str | None, remove: bool) -> Reply:
    receipt = call.memory.trust_project(name, trusted=not remove)
    if remove:
        return _done(
            receipt, "Its committed records need your review again.", "它已提交的记录今后仍需你审阅。"
        )
    return _done(
        receipt,
        "Its committed records now need no card. To take them in: `memvet sync`.",
        "它已提交的记录今后无需卡片。运行 `memvet sync` 即可采纳。",
    )


@project.subcommand(
    "Close a project, and archive its records.\n\nThey can still be traced, but are served nowhere.",
    "关闭项目，并归档它的记录。\n\n这些记录仍可追溯，但不会在任何地方提供。",
    examples=["memvet project close atlas"],
)
@_name
def close(call: Call, name: str | None) -> Reply:
    receipt = call.memory.close_project(name)
    records = count(len(receipt.records), "record", "条记录")
    return _done(receipt, f"Closed, with {records} archived.", f"项目已关闭，归档了 {records}。")


@project.subcommand(
    "Reopen a project, with the records that closing archived.",
    "重新开启项目，并恢复关闭时归档的记录。",
    examples=["memvet project reopen atlas"],
)
@_name
def reopen(call: Call, name: str | None) -> Reply:
    receipt = call.memory.reopen_project(name)
    records = count(len(receipt.records), "record", "条记录")
    return _done(receipt, f"Reopened, with {records} back.", f"项目已重新开启，恢复了 {records}。")


@project.subcommand(
    "Stop capture and serving in a project.\n\nIts records are kept. For one conversation, set MEMVET_OFF=1 instead.",
    "在项目中停止捕获消息和提供记忆。\n\n已有记录会保留。只想对一次对话停用，请改为设置 MEMVET_OFF=1。",
    examples=["memvet project off"],
)
@_name
def off(call: Call, name: str | None) -> Reply:
    receipt = call.memory.switch_project(name, on=False)
    return _done(
        receipt, "memvet is off here until `memvet project on`.", "已在此停用，`memvet project on` 可恢复。"
    )


@project.subcommand(
    "Resume capture and serving in a project.",
    "在项目中恢复捕获消息和提供记忆。",
    examples=["memvet project on"],
)
@_name
def on(call: Call, name: str | None) -> Reply:
    return _done(call.memory.switch_project(name, on=True), "memvet is on here.", "已在此启用。")
