"""What many tests share: a clock, git, the real command and a real MCP client."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

MEMVET = [sys.executable, "-m", "memvet"]
WORTHY = {"score": 8, "write_reason": "Drafting a quote needs it"}
FAKE_KEY = "ghp_" + "Zq7x" * 3 + "R2d9Kp4mW8vB1nC6yH3tL5sJ"


class Clock:
    """Runs with the real clock, and can be moved on."""

    def __init__(self):
        self.ahead = timedelta()

    def __call__(self):
        return datetime.now(UTC) + self.ahead

    def advance(self, **span):
        self.ahead += timedelta(**span)


def day(offset=0):
    return (datetime.now(UTC).astimezone().date() + timedelta(offset)).isoformat()


def relayed(quote):
    return [{"type": "relayed", "quote": quote}]


def texts(records):
    return [record.text for record in getattr(records, "hits", records)]


def codes(outcome):
    return [problem.code for problem in outcome.problems]


def holds_all_of(found, expected):
    """Later versions may add fields."""
    if isinstance(expected, dict):
        return all(holds_all_of(found[name], value) for name, value in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(holds_all_of, found, expected))
    return found == expected


def files_holding(folder, words):
    """Every file under the folder whose name or bytes hold the words, in any letter case."""
    wanted = words.lower().encode()
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return [path for path in files if wanted in (os.fsencode(path.name) + path.read_bytes()).lower()]


def git(folder, *arguments):
    identity = [
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.invalid",
        "-c",
        "init.defaultBranch=main",
    ]
    subprocess.run(["git", *identity, *map(str, arguments)], cwd=folder, check=True, capture_output=True)


def repository(folder):
    folder.mkdir(parents=True, exist_ok=True)
    git(folder, "init")
    git(folder, "commit", "--allow-empty", "-m", "Start")
    return folder


def command(*arguments, **options):
    return subprocess.run(
        [*MEMVET, *map(str, arguments)], capture_output=True, text=True, check=False, timeout=300, **options
    )


def command_json(*arguments, **options):
    return json.loads(command(*arguments, "--json", **options).stdout)


class Session:
    """An MCP client that a plain test function can call."""

    def __init__(self, portal, client):
        self.client = client
        self.run = portal.call

    def call(self, tool, **arguments):
        return self.run(self.client.call_tool, tool, arguments)


@contextmanager
def mcp_session(*arguments, server=None, cwd=None, env=None, **options):
    """A client of `memvet mcp` over real stdio or, where the transport is not the point, of `server`."""
    stdio = StdioServerParameters(
        command=MEMVET[0], args=[*MEMVET[1:], "mcp", *arguments], cwd=cwd, env={**os.environ, **(env or {})}
    )
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(Client(server or stdio, **options)) as client,
    ):
        yield Session(portal, client)
