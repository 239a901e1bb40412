"""Print docs/reference.md, from the commands and the MCP tools themselves."""

import asyncio
import re
from collections.abc import Iterator
from tempfile import TemporaryDirectory
from typing import Any

import click

from memvet import Memory
from memvet.cli.app import TASKS, app
from memvet.language.messages import speaking
from memvet.mcp.server import build

PREFACE = """\
# Reference

Generated from the commands and tools by `make reference`. `memvet COMMAND --help` says the same, in English
or Chinese.

Every command takes `--project NAME` and `--json`. With `--json`, standard output is one JSON object and
nothing prompts. A failure is `{"status": "refused", "problems": [{"code", "message"}]}`. The exit status is
0 when done, 1 when refused or failed, 2 for wrong usage and 130 after Ctrl-C. The start of an id stands for
the id. Dates are printed as `2026-10-01`; `2026/10/1` and `2026年10月1日` are read too.

`MEMVET_HOME` (by default `~/.memvet`) holds the store. The language is the `language` setting, else
`MEMVET_LANG`, else the locale."""

SHARED = {"project", "json", "help"}


def table(headings: list[str], rows: list[list[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join("| " + " | ".join(re.sub(r"\|", r"\\|", cell) for cell in line) + " |" for line in lines)


def command_blocks(command: Any, parent: click.Context) -> Iterator[str]:
    ctx = click.Context(command, parent, command.name)
    arguments = [piece for piece in command.collect_usage_pieces(ctx) if piece != "[OPTIONS]"]
    grouped = isinstance(command, click.Group)
    yield f"{'####' if parent.parent else '###'} {ctx.command_path}"
    if arguments and not grouped:
        yield f"`{' '.join([ctx.command_path, *arguments])}`"
    yield command.help
    options = (each for each in command.params if isinstance(each, click.Option) and each.name not in SHARED)
    if rows := list(filter(None, (each.get_help_record(ctx) for each in options))):
        yield table(["Option", "Meaning"], [[f"`{names}`", meaning] for names, meaning in rows])
    if grouped:
        for each in command.commands.values():
            yield from command_blocks(each, ctx)
    elif command.examples:
        yield "\n".join(["```sh", *command.examples, "```"])


def commands() -> Iterator[str]:
    ctx = click.Context(app, info_name="memvet")
    for (task, _), modules in TASKS.items():
        found = [app.get_command(ctx, name) for names in modules.values() for name in names.split()]
        if any(found):
            yield f"## {task}"
        for command in filter(None, found):
            yield from command_blocks(command, ctx)


def type_of(schema: dict[str, Any]) -> str:
    if "enum" in schema:
        return ", ".join(f"`{value}`" for value in schema["enum"])
    if "items" in schema:
        return f"list of {type_of(schema['items'])}"
    if "properties" in schema:
        return f"`{{{', '.join(schema['properties'])}}}`"
    kinds = schema.get("type") or [type_of(each) for each in schema.get("anyOf", ())]
    return kinds if isinstance(kinds, str) else " or ".join(kinds)


def tools() -> Iterator[str]:
    with TemporaryDirectory() as home, Memory(home) as memory:
        offered = asyncio.run(build(memory).list_tools())
    yield "## MCP tools"
    yield "`memvet mcp` offers these. None lets the agent decide, and unknown arguments are refused."
    for tool in offered:
        yield f"### {tool.name}"
        yield tool.description or ""
        required = tool.input_schema.get("required", ())
        rows = [
            [f"`{name}`" + " (required)" * (name in required), type_of(each), each.get("description", "")]
            for name, each in tool.input_schema.get("properties", {}).items()
        ]
        if rows:
            yield table(["Argument", "Type", "Meaning"], rows)


if __name__ == "__main__":
    with speaking("en"):
        click.echo("\n\n".join([PREFACE, *commands(), *tools()]).encode())
