"""The public interface, one name a line. Run this file to add new names to interface.txt."""

import asyncio
import dataclasses
import inspect
import typing
from pathlib import Path
from tempfile import TemporaryDirectory

import click

import memvet
from memvet.cli.app import app
from memvet.features.transfer.transfer import Exported
from memvet.handles.team_server import TeamServer
from memvet.mcp.server import build
from memvet.model import reports, results
from memvet.model.cards import Change
from memvet.model.config import Config
from memvet.model.people import Directory, Exit, Timeline
from memvet.model.record import Message, digest_of
from memvet.model.reports import Forgotten
from memvet.model.scope import Project
from memvet.model.serial import to_json
from memvet.model.tidying import Tidied
from memvet.server import app as server
from memvet.server.openapi import openapi
from memvet.server.operations import OPERATIONS

LIST = Path(__file__).with_name("interface.txt")
RETURNED = [
    *(memvet.Proposal, Message, Project, Config, Exported, Directory, Timeline, Exit, Forgotten, Tidied),
    *(
        each
        for module in (results, reports)
        for each in vars(module).values()
        if dataclasses.is_dataclass(each)
    ),
]


def python_names():
    yield from (f"python {name}" for name in memvet.__all__)
    for handle in (memvet.Memory, memvet.Agent):
        for name, member in inspect.getmembers(handle):
            if not name.startswith("_") or (handle, name) == (memvet.Memory, "__init__"):
                yield f"python {handle.__name__}.{name}"
                parameters = (
                    list(inspect.signature(member).parameters.values())[1:] if callable(member) else []
                )
                for place, each in enumerate(parameters):
                    by_place = f" at {place}" if each.kind == each.POSITIONAL_OR_KEYWORD else ""
                    yield f"python {handle.__name__}.{name} {each.name}{by_place}"


def fields(model):
    if model is Change:
        names = to_json(Change(draft=memvet.Record(text="")))
        yield from (f"field Change.{name}" for name in names)
    elif dataclasses.is_dataclass(model):
        for each in dataclasses.fields(model):
            if each.name != "origin":
                yield f"field {model.__name__}.{each.name}"
                for inner in (each.type, *typing.get_args(each.type)):
                    yield from fields(inner)


def commands(command, path):
    yield f"command {path}"
    for each in command.params:
        yield from (f"command {path} {name}" for name in each.opts if isinstance(each, click.Option))
    if isinstance(command, click.Group):
        ctx = click.Context(command)
        for name in command.list_commands(ctx):
            yield from commands(command.get_command(ctx, name), f"{path} {name}")


def properties(schema, path):
    yield path
    yield from (f"{path}={choice}" for choice in schema.get("enum", ()))
    for name, inner in schema.get("properties", {}).items():
        yield from properties(inner, f"{path}.{name}")
    if "items" in schema:
        yield from properties(schema["items"], path)


def tools_and_routes():
    with TemporaryDirectory() as folder, memvet.Memory(folder) as memory:
        mcp, team = build(memory), TeamServer(f"{folder}/team.db")
        for tool in asyncio.run(mcp.list_tools()):
            yield from properties(tool.input_schema, f"tool {tool.name}")
        yield from (f"prompt {each.name}" for each in asyncio.run(mcp.list_prompts()))
        yield from (f"resource {each.uri}" for each in asyncio.run(mcp.list_resources()))
        yield from (f"resource {each.uri_template}" for each in asyncio.run(mcp.list_resource_templates()))
        yield from (f"route {each.path}" for each in server.build(team, 1).routes if each.path)
        team.close()
    # Clients of earlier releases also call what the API's description leaves out.
    for name, operation in OPERATIONS.items():
        taken = list(inspect.signature(operation.function).parameters)[1:]
        yield from (f"operation {name} {argument}".strip() for argument in ("", *taken))
    for path, methods in openapi()["paths"].items():
        for method, operation in methods.items():
            body = operation.get("requestBody", {}).get("content", {}).get("application/json", {})
            yield from properties(body.get("schema", {}), f"route {method.upper()} {path}")


def migrations():
    """A database that has run one would never get an edit to it."""
    for path in Path(memvet.__file__).parent.glob("storage/ledger/migrations/*.sql"):
        yield f"migration {path.name} {digest_of(path.read_text(encoding='utf-8'))}"


def surface():
    returned = (line for model in RETURNED for line in fields(model))
    return {*python_names(), *returned, *commands(app, "memvet"), *tools_and_routes(), *migrations()}


def promised():
    return set(LIST.read_text(encoding="utf-8").splitlines())


if __name__ == "__main__":
    LIST.write_text("\n".join(sorted(surface() | promised())) + "\n", encoding="utf-8")
