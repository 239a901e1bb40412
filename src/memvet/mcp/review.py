"""The `review` tool. The agent can open the form; only the human's answers decide."""

import json
from typing import Annotated, Any

from mcp.server.mcpserver import Elicit, ElicitationResult, Resolve
from mcp.types import CallToolResult, ToolAnnotations

from memvet.handles.review import Review
from memvet.language.messages import speaking, tr
from memvet.mcp import forms
from memvet.mcp.base import Ctx, Server, acknowledgement, can_ask, result
from memvet.mcp.door import Door
from memvet.mcp.forms import Row
from memvet.memory import Memory
from memvet.model.errors import MemvetError
from memvet.model.results import Receipt
from memvet.model.serial import to_json

_DESCRIPTION = (
    "Put waiting memory cards to the owner, in a form that only they answer. Call it when they ask to review "
    "memory, or when something they asked you to remember came back pending."
)


def register(server: Server, door: Door) -> None:
    def waiting(ctx: Ctx) -> list[Row]:
        cards, scope = Review(door.memory(ctx)).own_cards(forms.ROWS)
        return forms.rows_of(cards, scope) if can_ask(ctx) else []

    def ask(ctx: Ctx, rows: Annotated[list[Row], Resolve(waiting)]) -> Elicit[Any] | None:
        with speaking(door.memory(ctx).config().language, unless_chosen=True):
            return Elicit(forms.question(rows), forms.form(rows)) if rows else None

    @server.tool(
        description=_DESCRIPTION, annotations=ToolAnnotations(destructive_hint=False, open_world_hint=False)
    )
    def review(
        ctx: Ctx,
        rows: Annotated[list[Row], Resolve(waiting)],
        answer: Annotated[ElicitationResult[Any], Resolve(ask)],
    ) -> CallToolResult:
        memory, filled = door.memory(ctx), getattr(answer, "data", None)
        with speaking(memory.config().language, unless_chosen=True):
            answers = filled.model_dump() if filled else {}
            decided = [_decide(memory, row, number, answers) for number, row in enumerate(rows, 1)]
            left, news = Review(memory).still_waiting()
            summary = {"decisions": decided, "waiting": left, "message": _message(decided, left, news)}
            return result(json.dumps(to_json(summary), ensure_ascii=False), summary)


def _decide(memory: Memory, row: Row, number: int, answers: dict[str, Any]) -> dict[str, Any]:
    """Ids only go back to the agent: the card may be another project's."""
    decision, text = (answers.get(forms.field(name, number), "").strip() for name in ("decision", "text"))
    ticked = [answers.get(forms.field(code, number)) for code in row.confirmations]
    if decision in ("", "later"):
        return {"id": row.id, "decision": "later"}
    try:
        confirmed = decision == "vouch" or (decision == "accept" and ticked and all(ticked))
        receipt = (
            memory.confirm(row.id)
            if confirmed and not text
            else _carry_out(memory, row, decision, text or None)
        )
    except MemvetError as error:
        return {"id": row.id, "decision": "failed", "problems": error.problems}
    return {"id": row.id, "decision": decision, "receipt": receipt}


def _carry_out(memory: Memory, row: Row, decision: str, text: str | None) -> Receipt:
    if decision == "reject":
        return memory.reject(row.id, reason=text)
    text = text or (row.passage if decision == "take" else None)
    loser = row.replaceable if decision == "replace" else None
    return memory.accept(row.id, text=text, unconfirmed=decision == "unconfirmed", replaces=loser)


def _message(decided: list[dict[str, Any]], left: int, of_the_team: list[str]) -> str:
    parts = [
        acknowledgement(each["receipt"])
        for each in decided
        if each["decision"] in ("accept", "replace", "vouch", "take")
    ]
    parts += [
        warning.message for each in decided if "receipt" in each for warning in each["receipt"].warnings
    ]
    parts += of_the_team
    if not left:
        return "\n".join(parts if of_the_team else [*parts, tr("No cards wait.", "没有待审的卡片。")])
    if not any("receipt" in each for each in decided):
        parts.append(tr("Nothing was decided here.", "这里没有作出任何决定。"))
    how = tr(
        f"Cards waiting: {left}. The owner can decide them with `memvet review` in a terminal, or `memvet ui`.",
        f"还有 {left} 张卡片待审。所有者可在终端运行 `memvet review`，或用 `memvet ui` 在网页上处理。",
    )
    return "\n".join([*parts, how])
