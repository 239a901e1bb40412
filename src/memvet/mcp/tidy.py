"""The `tidy` tool and prompt."""

import json
from typing import Any

from mcp.types import CallToolResult

from memvet.language.messages import tr
from memvet.mcp.base import Ctx, Server, result
from memvet.mcp.door import Door
from memvet.mcp.schemas import array, choice, record, text
from memvet.model import values
from memvet.model.frame import framed
from memvet.model.serial import compact, to_json
from memvet.model.tidying import ACTIONS

# Hosts cut a longer result short.
_PAGE = 60

_TIDY = {
    "file": text("An index, such as MEMORY.md. Default: the repository's CLAUDE.md, AGENTS.md and rules"),
    "source": array(text(), "Files or folders to check it against"),
    "rows": array(
        record(
            ["id", "action", "reason"],
            id=text(),
            action=choice(ACTIONS),
            reason=text(),
            new_text=text("For replace: no wider than the source"),
            effective=text("YYYY-MM-DD"),
            source=array({"type": "object"}, "Evidence as in propose; keep and replace need it"),
        ),
        "Better rows, by the ids of an earlier call with the same file and source",
    ),
    "offset": {"type": "integer"},
}


def register(server: Server, door: Door) -> None:
    @server.offer(
        "tidy",
        "Check instruction files against git, or a memory index against its sources. Files one card for the "
        "owner. Changes no file.",
        _TIDY,
    )
    def tidy(ctx: Ctx, arguments: dict[str, Any]) -> CallToolResult:
        start = int(values.number("offset", arguments.get("offset", 0), 0, 10**9))
        sources = values.labels("source", arguments.get("source", []))
        file = values.text("file", arguments["file"]) if "file" in arguments else None
        tidied = door.agent(ctx).tidy(file, sources, arguments.get("rows", ()))
        page, left = tidied.entries[start : start + _PAGE], len(tidied.entries) - start - _PAGE
        message = (_outdated if tidied.files and tidied.entries else _what_next)(tidied.proposal_id)
        if left > 0:
            message += tr(
                f" For more rows, call again with offset {start + _PAGE}.",
                f"还有更多行，请用 offset {start + _PAGE} 再次调用。",
            )
        answer = to_json(tidied) | {
            "entries": to_json(page),
            "total": len(tidied.entries),
            "message": message,
        }
        lines = [
            json.dumps(compact(each), ensure_ascii=False) for each in (*page, *tidied.gaps, *tidied.warnings)
        ]
        return result(f"{framed(lines)}\n{message}", answer)

    @server.prompt(name="tidy", description="Review a memory index, such as MEMORY.md, against its sources")
    def prompt(file: str = "MEMORY.md", source: str = "") -> str:
        given = json.dumps({"file": file, "source": source}, ensure_ascii=False)
        return f"{_steps()}\n\n{given}"


def _outdated(card: str | None) -> str:
    waits = tr(
        f"Card {card} has the exact mends, and waits for the owner. ",
        f"卡片 {card} 含有可精确修正的行，等待所有者审阅。",
    )
    return (waits if card else "") + tr(
        "For a row with no id, read the commit and suggest an edit to the owner.",
        "对没有 id 的行，请查看相应提交，再向所有者提出修改建议。",
    )


def _what_next(card: str | None) -> str:
    if card is None:
        return tr("Nothing to propose.", "没有需要处理的条目。")
    return tr(
        f"Card {card} waits for the owner, and the file is unchanged. Improve rows where you can quote a source.",
        f"卡片 {card} 等待所有者审阅，文件尚未改动。凡能引用来源的行，都可以改进。",
    )


def _steps() -> str:
    return tr(
        "Tidy the memory index named below. Read only it and its sources, and edit no file.\n"
        "1. Call tidy. Its rows come from mechanical checks, which miss paraphrases.\n"
        "2. Read the sources, and check each row, those with no source first. keep: a source backs it. replace: an "
        "accepted source says otherwise; write no wider than the source. history: finished, or its project closed. "
        "confirm: a suggestion, no source, a draft, or accepted sources disagree; say who should decide and what "
        "depends on it. A newer file wins only if it says that it replaces the other.\n"
        "3. Call tidy again with the rows that you can improve, quoting each source exactly.\n"
        "4. Tell me what is wrong and which sources could not be read, then call review.",
        "请整理下面给出的记忆索引。只读取它和它的来源，不要修改任何文件。\n"
        "1. 调用 tidy。返回的各行来自机械核对，认不出换了说法的内容。\n"
        "2. 阅读来源并逐行检查，先看没有来源的行。keep：有来源支持。replace：已批准的来源另有规定，新内容不得宽于来源。"
        "history：已完成，或所属项目已结束。confirm：是建议、没有来源、只有草案，或已批准的来源互相矛盾；"
        "请写明应由谁决定、哪些事取决于它。较新的文件只有声明取代另一份时才算数。\n"
        "3. 再次调用 tidy，在 rows 中给出能改进的行，并逐字引用来源。\n"
        "4. 告诉我发现了哪些问题、哪些来源无法读取，然后调用 review。",
    )
