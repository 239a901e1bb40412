"""The `memvet` command: what it offers, and how a run ends."""

import io
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import Any

import click

from memvet import __version__
from memvet.cli import usage
from memvet.cli.base import Group, Words, option
from memvet.cli.results import show_problems
from memvet.cli.terminal import print_json, warn
from memvet.handles import peek
from memvet.language.messages import speaking, tr
from memvet.model.errors import MemvetError, Problem
from memvet.model.failures import storage_failure

# Task -> module -> its commands. A module is imported only when one of its commands is needed.
TASKS: dict[Words, dict[str, str]] = {
    ("Start here", "常用命令"): {
        "tidy": "tidy",
        "hosts": "setup",
        "learn": "learn",
        "save": "remember",
        "read": "recall",
        "review.command": "review",
    },
    ("Look things up", "查看"): {"read": "context list show log"},
    ("Decide and change", "决定与修改"): {
        "inbox": "inbox accept reject confirm undo",
        "save": "retire revoke restore",
    },
    ("Templates, reflections and people", "模板、回顾与人物"): {
        "new": "new",
        "reflect": "reflect topic",
        "people": "person clerk",
        "forget": "forget",
    },
    ("Files", "文件"): {"transfer": "import export", "folder": "sync check rebuild backup"},
    ("Projects and settings", "项目与设置"): {
        "projects": "init project",
        "settings": "config allow embed completion",
    },
    ("Connect agents", "接入智能体"): {"hosts": "doctor resume hook", "agents": "mcp propose"},
    ("Web page and teams", "网页与团队"): {"ui": "ui", "server": "serve token", "connect": "connect"},
}


def _commands(modules: dict[str, str]) -> dict[str, str]:
    return {name: f"memvet.cli.{module}" for module, names in modules.items() for name in names.split()}


_MODULES = {name: module for modules in TASKS.values() for name, module in _commands(modules).items()}
# What people type out of habit, and the commands that they mean.
_USUAL_NAMES = {
    **dict.fromkeys(("add", "save"), "remember"),
    **dict.fromkeys(("edit", "update"), "remember --replaces"),
    **dict.fromkeys(("search", "find", "query"), "recall"),
    **dict.fromkeys(("delete", "remove", "rm"), "retire"),
    "status": "doctor",
    "help": "--help",
}


class App(Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        found = vars(import_module(_MODULES[cmd_name]))
        return found.get(f"{cmd_name}_") or found.get(cmd_name)

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        try:
            return super().resolve_command(ctx, args)
        except click.NoSuchCommand:
            if meant := _USUAL_NAMES.get(args[0]):
                ctx.fail(
                    tr(
                        f"No such command {args[0]!r}. Use {meant!r}.",
                        f"没有 {args[0]!r} 这个命令。请用 {meant!r}。",
                    )
                )
            raise click.NoSuchCommand(args[0], possibilities=self.list_commands(ctx), ctx=ctx) from None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for task, modules in TASKS.items():
            commands = {name: self.get_command(ctx, name) for name in _commands(modules)}
            rows = [(name.ljust(10), each.get_short_help_str()) for name, each in commands.items() if each]
            if rows:
                with formatter.section(tr(*task)):
                    formatter.write_dl(rows)

    def main(self, args: Sequence[str] | None = None, *more: Any, **extra: Any) -> Any:
        given = list(sys.argv[1:] if args is None else args)
        as_json = "--json" in (given[: given.index("--")] if "--" in given else given)
        extra["standalone_mode"] = False
        status: int | None
        _prepare_streams(as_json)
        usage.translate_click()
        with speaking(peek.language()):
            try:
                status = super().main(given, *more, **extra)
            except click.UsageError as error:
                status = _wrong_usage(error, as_json)
            except MemvetError as error:
                status = _refuse(error.problems, as_json, 1)
            except OSError as error:
                failure = storage_failure(
                    "io_error", error.filename or tr("the output", "输出"), error.strerror or str(error)
                )
                status = _refuse(failure.problems, as_json, 1)
            except (click.Abort, KeyboardInterrupt):
                status = _refuse([Problem("interrupted", tr("Stopped.", "已中止。"))], as_json, 130)
        sys.exit(status or 0)


def _prepare_streams(as_json: bool) -> None:
    """A stream may be closed, or unable to encode Chinese."""
    sys.stdin = sys.stdin or io.StringIO()
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives a pipe its old code page, though what reads it expects UTF-8. JSON has its own escapes.
            is_legacy = stream.encoding.startswith("cp12") and not (as_json or stream.isatty())
            stream.reconfigure(encoding="utf-8" if is_legacy else None, errors="backslashreplace")


def _wrong_usage(error: click.UsageError, as_json: bool) -> int:
    _refuse([Problem("usage", usage.message(error))], as_json, 2)
    if error.ctx and not as_json:
        warn(error.ctx.get_usage(), style="")
        ask = f"{error.ctx.command_path} --help"
        warn(tr(f"Run `{ask}` for help.", f"运行 `{ask}` 查看帮助。"), style="")
    return 2


def _refuse(problems: list[Problem], as_json: bool, status: int) -> int:
    with suppress(OSError):
        if as_json:
            print_json({"status": "refused", "problems": problems})
        else:
            show_problems(problems)
    return status


def _version(ctx: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted and not ctx.resilient_parsing:
        click.echo(f"memvet {__version__}")
        ctx.exit()


app = App(
    "memvet",
    (
        "Long-term memory for AI agents that its owner can vouch for.\n\n"
        "Agents propose, you decide, and only what holds now is served. "
        "The memory lives in MEMVET_HOME (by default ~/.memvet).",
        "给智能体用的长期记忆，每一条都经你认可。\n\n"
        "智能体提议，由你决定，只提供当下有效的内容。记忆存放在 MEMVET_HOME（默认为 ~/.memvet）。",
    ),
    examples=[
        "memvet tidy --check",
        "memvet setup",
        (
            'memvet remember "Quotes are valid for 14 days" --kind rule',
            'memvet remember "报价有效期为 14 天" --kind rule',
        ),
        ('memvet recall "how long is a quote valid?"', 'memvet recall "报价多久有效"'),
        "memvet review",
    ],
)
option(
    "--version",
    help=("Show the version.", "显示版本。"),
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_version,
)(app)
