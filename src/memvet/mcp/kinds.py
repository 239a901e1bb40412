"""The `reflect` tool, and the `reflect` and `handoff` prompts."""

from typing import Any

from mcp.types import CallToolResult

from memvet.handles.reflecting import Reflecting
from memvet.language.fold import one_line
from memvet.language.messages import speaking, tr
from memvet.mcp.base import Ctx, Server, result
from memvet.mcp.door import Door
from memvet.mcp.schemas import array, text
from memvet.model.errors import MemvetError
from memvet.model.kinds import SECTIONS, hint
from memvet.model.serial import to_json


def register(server: Server, door: Door) -> None:
    @server.offer(
        "reflect",
        "A week's or month's activity, with how to draft a reflection for propose. Saves nothing.",
        {
            "period": text("2026-W30, 2026-07, last-week or last-month. Default: this week"),
            "source": array(
                text(), "Notes or folders. Outside a project the owner allows them once: memvet allow PATH"
            ),
        },
        read_only=True,
    )
    def reflect(ctx: Ctx, arguments: dict[str, Any]) -> CallToolResult:
        period, sources = arguments.get("period"), arguments.get("source", [])
        material, _, said = Reflecting(door.memory(ctx)).look_back(period, sources, by_owner=False)
        # Notes and records are given once, inside their frame.
        facts = {
            name: value for name, value in to_json(material).items() if name not in ("activity", "notes")
        }
        return result(said, facts | {"text": said})

    @server.prompt("reflect", description="Reflect on a week or a month")
    def reflect_prompt(ctx: Ctx, period: str = "") -> str:
        try:
            return Reflecting(door.memory(ctx)).look_back(period, [], by_owner=False).briefing
        except MemvetError as error:
            return str(error)

    @server.prompt("handoff", description="Write a handoff for the next conversation, in any host")
    def handoff_prompt(ctx: Ctx, task: str = "") -> str:
        with speaking(door.memory(ctx).config().language, unless_chosen=True):
            return _handoff(one_line(task, 200))


def _handoff(task: str) -> str:
    sections = "\n".join(f"- {key}: {hint('handoff', key)}" for key in SECTIONS["handoff"])
    named = (
        f'"{task}"'
        if task
        else tr("the open handoff's, if this continues one", "所接续的那份交接的任务名（如有）")
    )
    return tr(
        f"Write a handoff for whoever takes this work up next. Call memvet's propose with kind handoff; task {named}; "
        f"text: {hint('handoff')}; a score and a write_reason; a source that quotes the owner or a file; and these "
        f"sections:\n{sections}\nName files by their path in the project, so that the reader is told which have "
        "changed since. Report only checks that were run. Leave out reasoning, logs and guesses. Then tell the owner "
        "whether it was saved or waits for their review.",
        f"请写一份交接，给接下来接手这项工作的人。调用 memvet 的 propose：kind 为 handoff；task 为{named}；"
        f"text {hint('handoff')}；给出 score 和 write_reason；source 引用所有者的话或某个文件；并填写这些小节：\n"
        f"{sections}\n文件请写项目内的路径，这样接手的人会被告知哪些文件后来有变动。只写真正做过的验证，"
        "不要写推理过程、日志和猜测。最后告诉所有者：交接是已经保存，还是在等待审阅。",
    )
