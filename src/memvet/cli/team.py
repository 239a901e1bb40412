"""Teams: running a server, its tokens, and connecting a project to it."""

import json
import os
import sys
from contextlib import closing
from typing import TYPE_CHECKING

import click

from memvet.cli.base import Call, Group, Option, Reply, command, option
from memvet.cli.terminal import say, table, warn
from memvet.ledger.tokens import ACCESS, Token, Tokens
from memvet.model.serial import to_json
from memvet.recall.describe import count
from memvet.text.language import tr

if TYPE_CHECKING:
    from memvet.team.connect import Connected

_database = option(
    "--database",
    metavar="URL",
    envvar="MEMVET_DATABASE",
    help=(
        "postgresql://… or a SQLite file; also MEMVET_DATABASE. By default, team/server.db in the home.",
        "postgresql://… 或 SQLite 文件，也可用 MEMVET_DATABASE。默认为主目录下的 team/server.db。",
    ),
)


@command(
    "Run a team's server.\n\n"
    "It offers a JSON API at /v1, MCP at /mcp, the review page, /healthz and /metrics. "
    "Several can share one PostgreSQL database. Beyond this machine, put TLS in front of it.",
    "运行团队服务器。\n\n它提供 /v1 的 JSON API、/mcp 的 MCP、审阅页面、/healthz 和 /metrics。"
    "多个实例可共用一个 PostgreSQL 数据库。若要对外提供服务，请在前面加上 TLS。",
    examples=["memvet serve", "memvet serve --database postgresql://memvet@localhost/memvet --port 8420"],
)
@_database
@option(
    "--host", default="127.0.0.1", metavar="ADDRESS", show_default=True, help=("Listen here.", "监听的地址。")
)
@option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8420,
    metavar="NUMBER",
    show_default=True,
    help=("Listen on this port; 0 is any free one.", "监听的端口，0 表示任选空闲端口。"),
)
@option(
    "--rate",
    type=click.IntRange(1, 10**6),
    default=200,
    metavar="N",
    show_default=True,
    help=("Requests a second that each token may make.", "每个令牌每秒可发出的请求数。"),
)
def serve(call: Call, database: str | None, host: str, port: int, rate: int) -> None:
    from memvet.server.app import build, listen, run
    from memvet.server.database import open_ledger

    with closing(open_ledger(database)) as ledger:
        app = build(ledger, rate)
        with listen(host, port) as listener:
            url = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
            run(app, listener, lambda: click.echo(json.dumps({"url": url}) if call.json else url))


token = Group(
    "token",
    ("Create, list and revoke a team server's tokens.", "创建、列出和吊销团队服务器的令牌。"),
    ["memvet token create ada --access agent --project atlas", "memvet token list"],
)


@token.subcommand(
    "Create a token for a member, and show it once.\n\n"
    "An agent's token proposes and recalls, a reviewer's also decides, and an admin's also forgets records and "
    "closes projects.",
    "为成员创建令牌，只显示这一次。\n\n智能体（agent）令牌可以提议和查询；审阅者（reviewer）令牌还可以作决定；"
    "管理员（admin）令牌还可以抹除记录、关闭项目。",
    examples=["memvet token create ada --access reviewer --project atlas --project borealis"],
)
@click.argument("name")
@_database
@option(
    "--access",
    type=click.Choice(ACCESS),
    default="agent",
    metavar="LEVEL",
    help=("agent (the default), reviewer or admin.", "agent（默认）、reviewer 或 admin。"),
)
def create(call: Call, name: str, database: str | None, access: str, projects: tuple[str, ...]) -> Reply:
    from memvet.server.database import default_database, open_ledger
    from memvet.server.tokens import create_token

    named = [*projects, *filter(None, [call.project])]
    if not named and access != "admin":
        if not (here := call.memory.project()):
            raise click.UsageError(tr("Name its projects with --project.", "请用 --project 指明适用的项目。"))
        named = [here.name]
    with closing(open_ledger(database)) as ledger:
        made, secret = create_token(ledger, name, access, named)

    def show() -> None:
        click.echo(secret)
        about = f"{made.id}, {made.member}, {_access(made.access)}, {_projects(made)}"
        warn(tr(f"It is shown only this once ({about}).", f"令牌只显示这一次（{about}）。"), style="dim")
        if not database:
            path = default_database()
            where = tr(
                f"It opens the server on {path}. For another, give --database.",
                f"它适用于使用 {path} 的服务器。其他服务器请用 --database 指定。",
            )
            warn(where, style="dim")

    return Reply({"token": secret, **to_json(made)}, show)


# Here alone, --project may be repeated.
create.params = [each for each in create.params if each.name != "project"]
create.params.insert(
    -1,
    Option(
        ["--project", "projects"],
        (
            "A project that it covers; may be repeated. By default this project, or every project for an admin.",
            "适用的项目，可重复给出。默认为当前项目；管理员令牌默认适用于全部项目。",
        ),
        metavar="NAME",
        multiple=True,
    ),
)


def _access(level: str) -> str:
    return tr(level, {"agent": "智能体", "reviewer": "审阅者", "admin": "管理员"}[level])


def _projects(shown: Token) -> str:
    return ", ".join(shown.projects) or tr("every project", "全部项目")


def _tokens(tokens: list[Token]) -> Reply:
    def row(each: Token) -> tuple[str, ...]:
        state = tr("revoked", "已吊销") if each.revoked_at else tr("valid", "有效")
        return each.id, each.member, _access(each.access), state, _projects(each)

    headings = ("Id", tr("Member", "成员"), tr("Access", "权限"), tr("State", "状态"), tr("Projects", "项目"))
    none = tr("There are no tokens yet.", "还没有任何令牌。")
    return Reply({"tokens": tokens}, lambda: table(headings, map(row, tokens)) if tokens else say(none))


@token.subcommand(
    "List the tokens, without their secrets.",
    "列出令牌，不含令牌本身的内容。",
    examples=["memvet token list"],
)
@_database
def list_(call: Call, database: str | None) -> Reply:
    from memvet.server.database import open_ledger

    with closing(open_ledger(database)) as ledger:
        return _tokens(
            [each for each in Tokens(ledger.db).all() if not call.project or each.covers(call.project)]
        )


@token.subcommand(
    "Revoke a token by its id, or all of a member's.\n\nIt stops working at once, and its sessions on the page end.",
    "按 id 吊销一个令牌，或吊销某位成员的全部令牌。\n\n立即生效，页面上的登录也随之失效。",
    examples=["memvet token revoke ada"],
)
@click.argument("which", metavar="ID|NAME")
@_database
def revoke(call: Call, which: str, database: str | None) -> Reply:
    from memvet.server.database import open_ledger
    from memvet.server.tokens import revoke_tokens

    with closing(open_ledger(database)) as ledger:
        return _tokens(revoke_tokens(ledger, which))


@command(
    "Share this project's memory through a team's server.\n\n"
    "Profile, people and captured messages stay on this machine. Hooks and MCP use the agent's token alone, so "
    "whatever an agent proposes for the project becomes a card for the team's reviewers. "
    "Without a URL it checks, or changes, the connection that there is.",
    "通过团队服务器共享本项目的记忆。\n\n个人情况、人物和捕获的消息仍留在本机。钩子和 MCP 只使用智能体令牌，"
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
    "agent_token",
    metavar="TOKEN",
    help=(
        "An agent's token. Else MEMVET_TOKEN, or it is asked for.",
        "智能体令牌。也可用 MEMVET_TOKEN，或按提示输入。",
    ),
)
@option(
    "--reviewer-token",
    metavar="TOKEN",
    help=(
        "To decide from this terminal too; also MEMVET_REVIEWER_TOKEN. It is kept in the home.",
        "用于在终端里作决定，也可用 MEMVET_REVIEWER_TOKEN。它会保存在主目录中。",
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
    "--remove", is_flag=True, help=("Disconnect, and drop the tokens.", "断开连接，并删除本机保存的令牌。")
)
@option(
    "--insecure", is_flag=True, help=("Allow plain http to another machine.", "允许用 http 连接其他机器。")
)
def connect(
    call: Call,
    url: str | None,
    agent_token: str | None,
    reviewer_token: str | None,
    move: bool,
    remove: bool,
    insecure: bool,
) -> Reply:
    from memvet.team import connect as joining

    with call.store() as store:
        if remove:
            done = joining.disconnect(store, move=move)
        elif url:
            url = joining.read_url(url, insecure)
            done = joining.connect(store, url, *_tokens_given(call, agent_token, reviewer_token), move=move)
        else:
            done = joining.reconnect(store, agent_token, reviewer_token, move=move)
    return Reply(done, lambda: _show_left(done) if remove else _show_joined(done, explained=bool(url)))


def _tokens_given(call: Call, agents: str | None, reviewers: str | None) -> tuple[str, str]:
    agents = agents or os.environ.get("MEMVET_TOKEN", "")
    reviewers = reviewers or os.environ.get("MEMVET_REVIEWER_TOKEN", "")
    if agents or call.json or not (sys.stdin and sys.stdin.isatty()):
        return agents, reviewers
    agents = _ask(tr("Agent's token", "智能体令牌"))
    return agents, reviewers or _ask(tr("Reviewer's token, or Enter for none", "审阅者令牌（没有则回车）"))


def _ask(question: str) -> str:
    return str(click.prompt(question, "", hide_input=True, show_default=False, err=True))


def _show_joined(done: "Connected", *, explained: bool) -> None:
    who, moved, local = (
        f"{done.member} ({_access(done.access or '')})",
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
