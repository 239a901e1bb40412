"""What every command is made from: help in two languages, `--project`, `--json` and one reply."""

import re
import sys
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any, TypeVar

import click

from memvet.cli import complete, usage
from memvet.cli.terminal import print_json
from memvet.frozen import frozen
from memvet.language.messages import tr
from memvet.model.errors import MemvetError

if TYPE_CHECKING:
    from memvet.memory import Memory

# English, then Chinese. Help is declared on import, before the language is known.
Words = tuple[str, str]
Examples = Sequence[str | Words]
Decorated = TypeVar("Decorated", bound=Callable[..., Any])

_DASHED_TEXT = r"(?a)(?!--?(?:[A-Za-z][\w-]*)?(?:=|\Z))-"


@frozen
class Call:
    memory: "Memory"
    project: str | None
    json: bool

    def confirm(self, question: str, *, yes: bool = False) -> None:
        """Go on only with `--yes` or the owner's answer."""
        if yes or (not self.json and _agrees(question)):
            return
        raise MemvetError(
            "not_confirmed",
            tr(
                "Nothing was changed. To go ahead without being asked, add --yes.",
                "未作任何改动。如要跳过询问直接执行，请加上 --yes。",
            ),
        )


def _agrees(question: str) -> bool:
    # click.confirm would take only English for an answer.
    click.echo(f"{question} [y/N] ", nl=False, err=True)
    return sys.stdin.readline().strip().casefold() in ("y", "yes", "是", "好", "确认")


@frozen
class Reply:
    """With `--json`, `result` is printed; otherwise `show` is called. `failed` makes the exit status 1."""

    result: object
    show: Callable[[], object]
    failed: bool = False


class Option(click.Option):
    def __init__(self, names: Sequence[str], words: Words, **settings: Any) -> None:
        super().__init__(names, **settings)
        self.words = words

    @property
    def help(self) -> str:
        return tr(*self.words)

    @help.setter
    def help(self, _: str | None) -> None:
        """click assigns its own, in one language."""


def option(*names: str, help: Words, **settings: Any) -> Callable[[Decorated], Decorated]:
    return click.option(*names, cls=Option, words=help, **settings)


def _keep(ctx: click.Context, parameter: click.Parameter, value: object) -> None:
    # `meta` is shared along the chain, so these options may stand before or after a subcommand.
    if value not in (None, False):
        ctx.meta[f"memvet.{parameter.name}"] = value


def _shared_options() -> list[click.Parameter]:
    kept: dict[str, Any] = {"expose_value": False, "callback": _keep}
    project = ("Use this project, not the working directory's.", "使用这个项目，而不是当前目录所属的项目。")
    json = ("Print one JSON object, and never ask.", "只输出一个 JSON 对象，不再询问。")
    return [
        Option(["--project"], project, metavar="NAME", shell_complete=complete.projects, **kept),
        Option(["--json"], json, is_flag=True, **kept),
    ]


class _Context(click.Context):
    formatter_class = usage.Formatter


class Command(click.Command):
    context_class = _Context

    def __init__(self, name: str, words: Words, examples: Examples = (), **settings: Any) -> None:
        wanted = {"help_option_names": ["-h", "--help"]} | settings.pop("context_settings", {})
        super().__init__(name, context_settings=wanted, **settings)
        self.words = words
        self._examples = examples
        self.params += _shared_options()

    @property
    def help(self) -> str:
        return tr(*self.words)

    @help.setter
    def help(self, _: str | None) -> None:
        """click assigns its own, in one language."""

    @property
    def examples(self) -> list[str]:
        return [each if isinstance(each, str) else tr(*each) for each in self._examples]

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """A text may begin with a dash, as a pasted list item does, where no option could look like it."""
        valued = {
            name
            for each in self.params
            if isinstance(each, Option) and not each.is_flag
            for name in each.opts
        }
        places = [
            place
            for place, (before, arg) in enumerate(pairwise(["", *args]))
            if re.match(_DASHED_TEXT, arg) and before not in valued
        ]
        if places and "--" not in args and not isinstance(self, click.Group):
            options = [arg for place, arg in enumerate(args) if place not in places]
            args = [*options, "--", *(args[place] for place in places)]
        return super().parse_args(ctx, args)

    def get_short_help_str(self, limit: int = 0) -> str:
        return self.help.partition("\n")[0]

    def get_help_option(self, ctx: click.Context) -> click.Option | None:
        if found := super().get_help_option(ctx):
            found.help = tr("Show this help.", "显示本帮助。")
        return found

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        if self.examples:
            with formatter.section(tr("Examples", "示例")):
                formatter.write("".join(f"  {example}\n" for example in self.examples))


def command(
    english: str, chinese: str, *, name: str = "", examples: Examples = (), **settings: Any
) -> Callable[[Callable[..., Reply | None]], Command]:
    """The function takes a `Call` and its parameters. The help's first line is its summary."""

    def make(function: Callable[..., Reply | None]) -> Command:
        return Command(
            name or function.__name__.rstrip("_").replace("_", "-"),
            (english, chinese),
            examples,
            params=getattr(function, "__click_params__", [])[::-1],
            callback=lambda **given: _run(function, given),
            **settings,
        )

    return make


def _run(function: Callable[..., Reply | None], given: dict[str, Any]) -> None:
    from memvet.memory import Memory

    ctx = click.get_current_context()
    project = ctx.meta.get("memvet.project")
    with Memory(project=project) as memory:
        call = Call(memory, project, "memvet.json" in ctx.meta)
        reply = function(call, **given)
        if reply is None:
            return
        if call.json:
            print_json(reply.result)
        else:
            reply.show()
    ctx.exit(int(reply.failed))


class Group(Command, click.Group):
    """Commands under one name. On its own it runs `default`, or shows its help."""

    def __init__(self, name: str, words: Words, examples: Examples = (), default: str | None = None) -> None:
        super().__init__(name, words, examples, invoke_without_command=True, callback=self._alone)
        self._default = default

    def _alone(self) -> None:
        ctx = click.get_current_context()
        if ctx.invoked_subcommand:
            return
        if self._default:
            ctx.invoke(self.commands[self._default])
        elif "memvet.json" in ctx.meta:
            ctx.fail(tr("Missing command.", "缺少命令。"))
        else:
            click.echo(ctx.get_help())

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def subcommand(
        self, english: str, chinese: str, **settings: Any
    ) -> Callable[[Callable[..., Reply | None]], Command]:
        def make(function: Callable[..., Reply | None]) -> Command:
            made = command(english, chinese, **settings)(function)
            self.add_command(made)
            return made

        return make
