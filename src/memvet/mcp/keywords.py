"""The `keywords` tool, for the records that have none."""

import json
from typing import Any

from mcp.types import CallToolResult

from memvet.language.messages import tr
from memvet.mcp.base import Ctx, Server, result
from memvet.mcp.door import Door
from memvet.model.frame import framed
from memvet.model.keywords import KeywordsAdded
from memvet.model.serial import to_json


def register(server: Server, door: Door) -> None:
    @server.offer(
        "keywords",
        "When the owner asks for keywords on their records. Lists records that lack them; call again with add until "
        "none is left. All go on one card.",
        {"add": {"type": "object", "description": "Record id: its keywords, as for propose"}},
    )
    def keywords(ctx: Ctx, arguments: dict[str, Any]) -> CallToolResult:
        added = door.agent(ctx).add_keywords(arguments.get("add"))
        answer = {"message": _next_step(added), **to_json(added)}
        return result(framed([json.dumps(answer, ensure_ascii=False)]), answer)


def _next_step(added: KeywordsAdded) -> str:
    if added.lacking:
        return tr(
            "For each record in lacking, give twelve other words that the owner would type when it matters: the task, the "
            "symptom, a common instance, a synonym, one or two in their other language. Keep each to one or two words, "
            "and leave out those that unrelated work would hold too.",
            "请为 lacking 中的每条记录给出十二个所有者在用得上它时会输入的其他说法：相关任务、现象、常见的例子、同义词，"
            "以及一两个另一种语言的说法。每个只用一两个词，不要给在无关工作中也常出现的词。",
        )
    if added.proposal_id:
        return tr("That is all. The card waits for the owner's review.", "已全部给出。卡片正等待所有者审阅。")
    return tr("No record lacks keywords.", "所有记录都已有关键词。")
