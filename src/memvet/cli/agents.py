"""The commands that agents run: mcp and propose."""

import gc
import sys
from typing import Any

import click

from memvet.cli.base import Call, Reply, command, option
from memvet.cli.results import show_outcome
from memvet.language.messages import tr
from memvet.model import limits
from memvet.model.errors import MemvetError


@command(
    "Serve memory to an agent over MCP (stdio).\n\n"
    "The agent's host starts this; `memvet setup` tells it how. No tool lets the agent decide.",
    "通过标准输入输出，以 MCP 向智能体提供记忆。\n\n由智能体的宿主程序启动，`memvet setup` 会完成配置。"
    "没有任何工具能让智能体自行决定。",
    examples=["memvet mcp", "memvet mcp --project atlas"],
)
def mcp(call: Call) -> None:
    # Importing the SDK is most of the start, and collecting garbage meanwhile would add a third to it.
    gc.disable()
    from memvet.mcp.server import build

    server = build(call.memory)
    gc.freeze()
    gc.enable()
    server.run()


@command(
    "Propose a memory, as an agent without MCP.\n\n"
    "Standard input is one JSON object with the arguments of the MCP tool `propose`. It passes the same gates. "
    "A refusal lists every problem, and the exit status is 1.",
    "以没有 MCP 的智能体的身份提议一条记忆。\n\n"
    "标准输入是一个 JSON 对象，内容与 MCP 工具 `propose` 的参数相同，也要通过同样的检查。"
    "被拒收时会列出全部问题，退出码为 1。",
    examples=["memvet propose --agent drafter --json < proposal.json"],
)
@option(
    "--agent", default="agent", metavar="NAME", show_default=True, help=("Who proposes.", "提议者的名称。")
)
def propose(call: Call, agent: str) -> Reply:
    from memvet.agent import in_turn
    from memvet.hosts.turns import turn_of

    turn = turn_of(call.memory, {})
    outcome = in_turn(call.memory.agent(agent), turn).propose(**_arguments())
    return Reply(outcome, lambda: show_outcome(outcome), failed=outcome.status == "refused")


def _arguments() -> dict[str, Any]:
    from memvet.handles.authoring import read_piped

    if not sys.stdin or sys.stdin.isatty():
        raise click.UsageError(tr("Pipe the proposal in, as JSON.", "请通过管道传入 JSON 格式的提议。"))
    name, data = tr("Standard input", "标准输入"), sys.stdin.buffer.read(limits.RECORD_FILE + 1)
    limits.within_bytes(name, len(data), limits.RECORD_FILE)
    given = read_piped(data, name)
    if not isinstance(given, dict):
        message = tr(
            'Give one JSON object, such as {"text": "..."}.', '请给出一个 JSON 对象，例如 {"text": "..."}。'
        )
        raise MemvetError("bad_json", message)
    return given
