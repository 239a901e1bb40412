"""An MCP server whose tools hand their arguments to the core as they came.

The core then reports every problem at once, with its code. The SDK's own validation would stop at
types, ignore unknown arguments, and repeat a rejected value that may be a secret.
"""

import json
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import anyio.to_thread
from mcp.server import MCPServer
from mcp.server.mcpserver import Context
from mcp.types import CallToolResult, InputRequiredResult, TextContent, Tool, ToolAnnotations

from memvet.language.frames import defuse
from memvet.language.messages import tr
from memvet.model import values
from memvet.model.errors import MemvetError, all_of, refuse, shown
from memvet.model.results import Outcome, Receipt
from memvet.model.serial import to_json

Schema = dict[str, Any]
Ctx = Context[Any, Any]
Handler = Callable[[Ctx, dict[str, Any]], CallToolResult]


class Server(MCPServer[Any]):
    def __init__(
        self, *arguments: Any, after_call: Callable[[], None] = lambda: None, **options: Any
    ) -> None:
        super().__init__(*arguments, **options)
        self._after_call = after_call
        self.before_call: Callable[[Ctx], Awaitable[None]] | None = None
        self._offered: dict[str, tuple[Tool, Handler]] = {}

    def offer(
        self,
        name: str,
        description: str,
        properties: Mapping[str, Schema],
        *,
        required: Sequence[str] = (),
        read_only: bool = False,
        always_load: bool = False,
    ) -> Callable[[Handler], Handler]:
        """Register a tool. Its handler runs on a worker thread, and may raise `MemvetError`."""
        schema = {"type": "object", "properties": dict(properties), "additionalProperties": False}
        tool = Tool(
            name=name,
            description=description,
            input_schema=schema | ({"required": list(required)} if required else {}),
            annotations=ToolAnnotations(
                read_only_hint=read_only, destructive_hint=False, open_world_hint=False
            ),
            # Claude Code keeps the other tools behind a search.
            _meta={"anthropic/alwaysLoad": True} if always_load else None,
        )

        def register(handler: Handler) -> Handler:
            self._offered[name] = tool, handler
            return handler

        return register

    async def list_tools(self) -> list[Tool]:
        return [tool for tool, _ in self._offered.values()] + await super().list_tools()

    async def call_tool(
        self, name: str, arguments: dict[str, Any], context: Ctx | None = None
    ) -> CallToolResult | InputRequiredResult:
        try:
            if context and self.before_call:
                await self.before_call(context)
            for tool in await self.list_tools():
                if tool.name == name:
                    _refuse_misfits(tool, arguments)
                    arguments = _decoded(tool.input_schema, arguments)
            if name not in self._offered or context is None:
                return await super().call_tool(name, arguments, context)
            given = {key: value for key, value in arguments.items() if value is not None}
            return await anyio.to_thread.run_sync(self._offered[name][1], context, given)
        except MemvetError as error:
            return outcome_result(Outcome("refused", problems=error.problems))
        finally:
            self._after_call()


def _decoded(schema: Mapping[str, Any], value: Any) -> Any:
    """Some hosts send a list or an object as a string of JSON, at any depth."""
    types = {each.get("type") for each in (schema, *schema.get("anyOf", ()))}
    if isinstance(value, str) and "string" not in types and value.lstrip()[:1] in ("[", "{"):
        # A lone glob such as [ab]*.py is no JSON, and stays as it is.
        with suppress(ValueError, RecursionError):
            value = json.loads(value) if types & {"array", "object"} else value
    if isinstance(value, list):
        return [_decoded(schema.get("items", {}), each) for each in value] if "items" in schema else value
    if isinstance(value, dict) and (known := schema.get("properties")):
        return {name: _decoded(known.get(name, {}), each) for name, each in value.items()}
    return value


def _refuse_misfits(tool: Tool, arguments: Mapping[str, Any]) -> None:
    known = dict.fromkeys(tool.input_schema.get("properties", ()), lambda name, value: value)
    problems = all_of(values.read_fields(arguments, known)[1])
    refuse(problems)
    for name in tool.input_schema.get("required", ()):
        if arguments.get(name) is None:
            raise MemvetError(
                "missing_field", tr(f"{tool.name} needs {name}.", f"{tool.name} 需要 {name} 参数。")
            )


def can_ask(ctx: Ctx) -> bool:
    """Whether the host shows the owner a form."""
    offered = ctx.client_capabilities.elicitation if ctx.client_capabilities else None
    return offered is not None and (offered.form is not None or offered.url is None)


def result(text: str, structured: Any, *, error: bool = False) -> CallToolResult:
    """Each form is complete, since a host shows the model only one of them."""
    return CallToolResult(
        content=[TextContent(text=text)], structured_content=to_json(structured), is_error=error
    )


def outcome_result(outcome: Outcome) -> CallToolResult:
    answer = to_json(outcome) | {"message": " ".join((_what_happened(outcome), *_to_pass_on(outcome)))}
    return result(defuse(json.dumps(answer, ensure_ascii=False)), answer, error=outcome.status == "refused")


def acknowledgement(receipt: Receipt) -> str:
    done = {"replace": tr("Replaced", "已替换"), "retire": tr("Retired", "已归档")}.get(receipt.action)
    undo = f"`memvet undo {receipt.id}`"
    return tr(f"🧠 {done or 'Saved'}. To take it back: {undo}", f"🧠 {done or '已保存'}。如需撤回：{undo}")


def _to_pass_on(outcome: Outcome) -> list[str]:
    """What the owner should hear of, and what only the agent, who has read both records, can judge."""
    warnings = outcome.receipt.warnings if outcome.receipt else []
    return [each.message for each in warnings if each.code != "may_replace"] + [
        tr(
            f"Does it replace {other.id}, {shown(other.text)}? If so, propose it again with target: {other.id}. "
            "If you cannot tell, ask the owner.",
            f"它是否取代 {other.id}{shown(other.text)}？若是，请带上 target: {other.id} 再提议一次；拿不准就问所有者。",
        )
        for other in outcome.related
        if other.unclear or other.relation == "conflict"
    ]


def _what_happened(outcome: Outcome) -> str:
    if outcome.receipt:
        return acknowledgement(outcome.receipt)
    if outcome.status == "pending":
        return tr(
            "Not saved yet: it waits for review. If the owner asked for it and you have the review tool, call it now.",
            "尚未保存：正等待审阅。如果这是所有者要求记下的，而你有 review 工具，请现在调用它。",
        )
    if outcome.status == "duplicate":
        return tr(
            "Nothing new: it is on record, or was proposed before.", "没有新内容：已有记录，或此前已提议过。"
        )
    return tr(
        "Refused, so nothing was done. Each problem names its mend.",
        "请求被拒绝，没有任何改动。每个问题都写明了处理办法。",
    )
