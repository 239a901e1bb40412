"""Running a team's server, and its tokens."""

import json
import os
from contextlib import closing
from typing import TYPE_CHECKING

import click

from memvet.cli.base import Call, Group, Option, Reply, command, option
from memvet.cli.terminal import say, table, warn
from memvet.language.messages import tr
from memvet.model.access import ACCESS, Token, access_label
from memvet.model.serial import to_json

if TYPE_CHECKING:
    from memvet.handles.team_server import TeamServer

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
    help=(
        "Requests a second that each token may make of each worker.",
        "每个令牌每秒可向每个进程发出的请求数。",
    ),
)
@option(
    "--workers",
    type=click.IntRange(1, 256),
    default=1,
    is_flag=False,
    flag_value=os.cpu_count() or 1,
    metavar="[N]",
    help=(
        "Run this many processes; with no number, one for each core.",
        "运行的进程数；不给数字时每个核心一个。",
    ),
)
def serve(call: Call, database: str | None, host: str, port: int, rate: int, workers: int) -> None:
    from memvet.server import process

    process.serve(
        database,
        host,
        port,
        rate,
        workers,
        lambda url: click.echo(json.dumps({"url": url}) if call.json else url),
    )


def _opened(database: str | None) -> "closing[TeamServer]":
    from memvet.handles.team_server import TeamServer

    return closing(TeamServer(database))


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
    from memvet.handles.team_server import default_database

    named = [*projects, *filter(None, [call.project])]
    if not named and access != "admin":
        if not (here := call.memory.project()):
            raise click.UsageError(tr("Name its projects with --project.", "请用 --project 指明适用的项目。"))
        named = [here.name]
    with _opened(database) as team:
        made, secret = team.create_token(name, access, named)

    def show() -> None:
        click.echo(secret)
        about = f"{made.id}, {made.member}, {access_label(made.access)}, {_projects(made)}"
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


def _projects(shown: Token) -> str:
    return ", ".join(shown.projects) or tr("every project", "全部项目")


def _tokens(tokens: list[Token]) -> Reply:
    def row(each: Token) -> tuple[str, ...]:
        state = tr("revoked", "已吊销") if each.revoked_at else tr("valid", "有效")
        return each.id, each.member, access_label(each.access), state, _projects(each)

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
    with _opened(database) as team:
        return _tokens([each for each in team.tokens() if not call.project or each.covers(call.project)])


@token.subcommand(
    "Revoke a token by its id, or all of a member's.\n\nIt stops working at once, and its sessions on the page end.",
    "按 id 吊销一个令牌，或吊销某位成员的全部令牌。\n\n立即生效，页面上的登录也随之失效。",
    examples=["memvet token revoke ada"],
)
@click.argument("which", metavar="ID|NAME")
@_database
def revoke(call: Call, which: str, database: str | None) -> Reply:
    with _opened(database) as team:
        return _tokens(team.revoke_tokens(which))
