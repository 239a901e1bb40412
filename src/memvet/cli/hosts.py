"""Connecting agents: setup, doctor, resume and hook."""

import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from memvet.cli.base import Call, Reply, command, option
from memvet.cli.results import show_findings
from memvet.cli.terminal import say, table, warn
from memvet.hosts.adapters import HOSTS
from memvet.language.messages import tr
from memvet.model.describe import count
from memvet.model.errors import MemvetError
from memvet.model.scope import read_name

if TYPE_CHECKING:
    from memvet.hosts.doctor import Checkup
    from memvet.hosts.setup import Edit


@command(
    "Connect the agents on this machine, or the one that you name.\n\n"
    f"HOST is one of {', '.join(HOSTS)}. "
    "Adds the MCP server, hooks, the skill and deny rules. It shows the changes first, keeps your other "
    "settings, and can be run again. Naming a project sets up this folder alone, for that project.",
    "接入这台机器上的智能体，或你指定的那一个。\n\n"
    f"HOST 可选 {'、'.join(HOSTS)}。"
    "添加 MCP 服务器、钩子、技能和禁止规则。会先展示改动，保留你的其他设置，可以重复运行。"
    "指定项目名时，只为当前文件夹配置，并固定使用该项目。",
    examples=[
        "memvet setup",
        "memvet setup codex --scope project",
        "memvet setup gemini --remove",
    ],
)
@click.argument("host", type=click.Choice(list(HOSTS)), required=False, metavar="[HOST]")
@option(
    "--scope",
    type=click.Choice(["user", "project"]),
    help=(
        "For all your projects (the default), or for this one.",
        "用于你的所有项目（默认），或只用于当前项目。",
    ),
)
@option(
    "--dry-run",
    is_flag=True,
    help=("Show every change, and write nothing.", "展示每一项改动，不写入。"),
)
@option(
    "--remove",
    is_flag=True,
    help=("Take out what setup added. Memory stays.", "移除 setup 添加的内容，记忆保留。"),
)
@option("--yes", "-y", is_flag=True, help=("Do not ask.", "不作询问。"))
def setup(call: Call, host: str | None, scope: str | None, dry_run: bool, remove: bool, yes: bool) -> Reply:
    from memvet.hosts import setup as wiring

    where = (call.memory.home, scope, call.project)
    sites = [wiring.site_for(host, *where)] if host else wiring.sites_found(*where)
    edits = {site: wiring.plan(site, remove) for site in sites}
    changing = any(edit.action != "keep" for each in edits.values() for edit in each)
    for site in [] if call.json else sites:
        if not host:
            say((HOSTS[site.host].title, "bold"))
        _preview(edits[site], whole=dry_run)
    if changing and not dry_run:
        call.confirm(tr("Make these changes?", "要执行这些改动吗？"), yes=yes)
        edits = {site: wiring.apply(site, remove) for site in sites}
    installed = {} if remove or dry_run else edits
    found, steps = wiring.memory_files(list(installed)), wiring.next_steps(installed)
    steps += [_learning_step()] if installed else []
    status = "preview" if dry_run else "unchanged" if not changing else "removed" if remove else "installed"
    files = [
        {"path": e.file.path, "action": e.action, "diff": e.diff} for each in edits.values() for e in each
    ]
    hosts = [site.host for site in sites]

    def show() -> None:
        say((_headline(status, tr(", ", "、").join(HOSTS[each].title for each in hosts)), "bold"))
        for path in found:
            _offer_import(call, path, ask=changing and not yes)
        for step in steps:
            say(step)
        question = tr("Read this project's past conversations now?", "现在就读取本项目过去的对话吗？")
        if installed and changing and not yes and sys.stdin.isatty() and _agrees(call, question):
            from memvet.cli.learn import learn

            click.get_current_context().invoke(learn)

    result = {"status": status, "hosts": hosts, "files": files, "memory_files": found, "next_steps": steps}
    return Reply(result, show)


def _learning_step() -> str:
    return tr(
        'To start from what you have already told your agents, say "learn from my corrections" in a project, '
        "or run `memvet learn` there.",
        "想从你已对智能体说过的话开始，请在项目中说“从我的纠正中学习”，或在那里运行 `memvet learn`。",
    )


def _preview(edits: "list[Edit]", whole: bool) -> None:
    actions = {"create": "新建", "change": "修改", "delete": "删除", "keep": "不变"}
    for edit in edits:
        say(
            (tr(edit.action.ljust(6), actions[edit.action]), "bold"),
            f"  {edit.file.path}  ",
            (edit.file.holds, "dim"),
        )
        # A file that is all ours has nothing of the owner's to check.
        for line in edit.diff.splitlines() if whole or edit.action == "change" else []:
            say((f"    {line}", "green" if line.startswith("+") else "red"))


def _headline(status: str, title: str) -> str:
    return {
        "preview": tr("This was a preview: nothing was written.", "以上只是预览，未写入任何内容。"),
        "unchanged": tr("Nothing to change.", "无需改动。"),
        "removed": tr(
            f"memvet is out of {title}. Your memory stays.", f"已从 {title} 移除 memvet，记忆仍然保留。"
        ),
        "installed": tr(f"memvet is connected to {title}.", f"已接入 {title}。"),
    }[status]


def _offer_import(call: Call, path: Path, ask: bool) -> None:
    later = f"memvet import {shlex.quote(str(path))}"
    if not ask or not _agrees(
        call, tr(f"Import {path} as a card to review?", f"要把 {path} 导入为待审卡片吗？")
    ):
        say(tr("Memory found. To import it: ", "发现已有的记忆文件，导入方法：") + later)
        return
    try:
        entries = count(len(call.memory.import_file(path).entries), "change", "项变更")
        say(tr(f"To review with `memvet review`: {entries}.", f"有 {entries}待审，请运行 `memvet review`。"))
    except MemvetError as error:
        warn(str(error))


def _agrees(call: Call, question: str) -> bool:
    try:
        call.confirm(question)
    except MemvetError:
        return False
    return True


@command(
    "Check the hosts, the hooks and the store.\n\nEach finding names its mend. Exits 1 if something is broken.",
    "检查宿主、钩子和记忆库。\n\n每个问题都附有处理办法。发现故障时退出码为 1。",
    examples=["memvet doctor"],
)
def doctor(call: Call) -> Reply:
    from memvet.hosts.doctor import checkup

    found = checkup(call.memory)
    return Reply(found, lambda: _show_checkup(found), failed=found.status != "ok")


def _show_checkup(found: "Checkup") -> None:
    from datetime import datetime

    places = {"user": "用户级", "project": "项目级", "plugin": "插件"}
    rows = [
        (
            HOSTS[host.name].title,
            ", ".join(tr(place, places[place]) for place in host.wired) or tr("no", "否"),
            f"{datetime.fromisoformat(host.last_hook).astimezone():%Y-%m-%d %H:%M}"
            if host.last_hook
            else "-",
        )
        for host in found.hosts
    ]
    if rows:
        table([tr("Host", "宿主"), tr("Wired", "已接入"), tr("Last hook", "上次钩子运行")], rows)
    if found.team:
        say(tr(f"This project's team server: {found.team}", f"本项目的团队服务器：{found.team}"))
    show_findings(found.findings)
    for note in found.notes:
        say((note, "dim"))
    if found.status == "ok":
        say(tr("A test write read back, and the store is private.", "写入测试通过，记忆库仅你本人可访问。"))


@command(
    "Let an agent that the guard paused write again.",
    "让被防护暂停的智能体恢复写入。",
    examples=["memvet resume claude-code"],
)
@click.argument("agent")
def resume(call: Call, agent: str) -> Reply:
    from memvet.handles.oversight import Oversight

    agent = read_name(agent)
    scopes = Oversight(call.memory).resume(agent)
    where = ", ".join(scopes)
    resumed = tr(f"{agent} may write again in {where}.", f"{agent} 已在 {where} 恢复写入。")
    line = resumed if scopes else tr(f"{agent} is not paused.", f"{agent} 未被暂停。")
    return Reply({"agent": agent, "resumed": scopes}, lambda: say(line))


@command(
    "Answer a host's hook; the host runs this itself.\n\nReads the event as JSON on standard input, and always exits 0.",
    "响应宿主的钩子；由宿主自行调用。\n\n从标准输入读取 JSON 事件，退出码始终为 0。",
    examples=["memvet hook claude-code < event.json"],
)
@click.argument("host")
def hook(call: Call, host: str) -> None:
    from memvet.hosts.hook import main

    sys.exit(main(host, call.project))
