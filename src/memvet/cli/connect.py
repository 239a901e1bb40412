"""Connecting a project to a team's server."""

import os
import sys
from typing import TYPE_CHECKING

import click

from memvet.cli.base import Call, Reply, command, option
from memvet.cli.terminal import say, warn
from memvet.language.messages import tr
from memvet.model.access import access_label
from memvet.model.describe import count

if TYPE_CHECKING:
    from memvet.handles.membership import Connected


@command(
    "Share this project's memory through a team's server.\n\n"
    "Profile, people and captured messages stay on this machine. Hooks and MCP have an agent's access alone, so "
    "whatever an agent proposes for the project becomes a card for the team's reviewers. "
    "Without a URL it checks, or changes, the connection that there is.",
    "通过团队服务器共享本项目的记忆。\n\n个人情况、人物和捕获的消息仍留在本机。钩子和 MCP 只有智能体权限，"
    "因此智能体为本项目提议的内容都会成为卡片，由团队的审阅者决定。不给地址时，检查或修改现有的连接。",
    examples=[
        "memvet connect https://memory.example.com",
        "memvet connect --move",
        "memvet connect --remove --move",
    ],
)
@click.argument("url", required=False)
@option(
    "--token",
    metavar="TOKEN",
    help=(
        "Else MEMVET_TOKEN, or it is asked for. With a reviewer's, you can also decide from the terminal.",
        "也可用 MEMVET_TOKEN，或按提示输入。若是审阅者令牌，还可以在终端里作决定。",
    ),
)
@option(
    "--move",
    is_flag=True,
    help=(
        "Move the project's records up to the team or, with --remove, copy the team's back.",
        "把本项目的记录迁移到团队；与 --remove 同用时，把团队的记录复制回本机。",
    ),
)
@option(
    "--remove", is_flag=True, help=("Disconnect, and drop the token.", "断开连接，并删除本机保存的令牌。")
)
@option(
    "--insecure", is_flag=True, help=("Allow plain http to another machine.", "允许用 http 连接其他机器。")
)
def connect(
    call: Call, url: str | None, token: str | None, move: bool, remove: bool, insecure: bool
) -> Reply:
    from memvet.handles.membership import Membership

    membership = Membership(call.memory)
    if remove:
        done = membership.disconnect(move=move)
    elif url:
        done = membership.connect(url, lambda: token or _token_given(call), insecure=insecure, move=move)
    else:
        done = membership.reconnect(token, move=move)
    return Reply(
        done, lambda: _show_left(done) if remove else _show_joined(done, explained=bool(url or token))
    )


def _token_given(call: Call) -> str:
    token = os.environ.get("MEMVET_TOKEN", "")
    if token or call.json or not (sys.stdin and sys.stdin.isatty()):
        return token
    return str(click.prompt(tr("Token", "令牌"), "", hide_input=True, show_default=False, err=True))


def _show_joined(done: "Connected", *, explained: bool) -> None:
    who, moved, local = (
        f"{done.member} ({access_label(done.access or '')})",
        _records(done.moved),
        _records(done.local),
    )
    joined = tr(
        f"{done.project} is connected to {done.url} as {who}.",
        f"{done.project} 已连接到 {done.url}，身份：{who}。",
    )
    say((joined, "green"))
    if explained:
        _explain(done)
    if done.moved:
        say(tr(f"Now with the team: {moved}.", f"{moved}现由团队保存。"))
    for each in done.skipped:
        warn(f"{each.path}: {each.reason}")
    if done.local:
        share = "`memvet connect --move`"
        say(
            tr(
                f"On this machine alone: {local}. To share them: {share}.",
                f"有 {local}只在本机。如要共享：{share}。",
            )
        )


def _explain(done: "Connected") -> None:
    cards = tr(
        "What agents propose for it, even on your request, becomes a card for the team's reviewers. "
        "Profile, people and messages stay here.",
        "智能体为本项目提议的内容，即使出自你的要求，也会成为卡片，由团队的审阅者决定。个人情况、人物和消息仍留在本机。",
    )
    kept = tr(
        " The reviewer's token is kept in your home. Hooks and MCP never use it.",
        "审阅者令牌保存在你的主目录中。钩子和 MCP 不会使用它。",
    )
    say(cards if done.access == "agent" else cards + kept)


def _show_left(done: "Connected") -> None:
    say((tr(f"{done.project} is no longer connected.", f"{done.project} 已断开连接。"), "green"))
    moved = _records(done.moved)
    say(
        tr(f"Copied {moved} back. The team keeps its own.", f"已复制回 {moved}。团队的记录保持不变。")
        if done.moved
        else tr("The team's records stay on its server.", "团队的记录仍保存在服务器上。")
    )


def _records(number: int) -> str:
    return count(number, "record", "条记录")
