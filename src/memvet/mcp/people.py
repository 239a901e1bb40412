"""An agent's three tools for what concerns a person: propose, defer and abstain."""

import json
from typing import Any

from mcp.types import CallToolResult

from memvet.language.frames import defuse
from memvet.language.messages import tr
from memvet.mcp.base import Ctx, Server, outcome_result, result
from memvet.mcp.door import Door
from memvet.mcp.schemas import array, choice, record, text
from memvet.model.people import CONTINUITY, FIELDS, MOST, REASONS, SOURCES, TYPES, Exit
from memvet.model.serial import to_json

_EVIDENCE = record(
    ["type", "quote"],
    type=choice(("message", "relayed", "attachment")),
    quote=text("The owner's exact words"),
    basis=choice(("reported_fact", "user_assessment", "quoted_third_party")),
    speaker=text(),
    supports=array(choice(FIELDS)),
)
_ITEM = record(
    ["source"],
    type=choice(TYPES),
    text=text("For nickname or alias, just that name"),
    source=array(_EVIDENCE),
    occurred_at=text("As the owner said it"),
    duration=text(),
    target=text("Record to correct or retire"),
    action=choice(("replace", "retire")),
)
_PROPOSE = {
    "name": text(),
    "continuity": choice(CONTINUITY),
    "items": array(_ITEM) | {"maxItems": MOST},
    "person_id": text('For namesakes: an id, or "new"'),
    "replaces": text("Pending card to correct, whole"),
    "deferral": text(),
    "request_id": text(),
}
_DEFER = {
    "subject": text("Name or person_id"),
    "source": array(record(["type", "message_id"], type=choice(SOURCES), message_id=text())),
    "request_id": text(),
    "withdraw": text("Or: a deferral to take back"),
}


def register(server: Server, door: Door) -> None:
    @server.offer(
        "propose_person",
        "Propose a card on one named third party, once a turn. The owner always decides. Not for a bare name, "
        "taste, inference or background material. Time and duration each need a quote that supports them.",
        _PROPOSE,
    )
    def propose_person(ctx: Ctx, arguments: dict[str, Any]) -> CallToolResult:
        return outcome_result(door.agent(ctx, in_turn=True).propose_person(**arguments))

    @server.offer(
        "defer_person",
        "Put off a card on a known person when it would interrupt. Message ids only; not for weak evidence.",
        _DEFER,
    )
    def defer_person(ctx: Ctx, arguments: dict[str, Any]) -> CallToolResult:
        return _exit_result(door.agent(ctx).defer_person(**arguments))

    @server.offer(
        "abstain",
        "Record nothing on a person after weighing it. A code and nothing else.",
        {"reason_code": choice(REASONS)},
        required=["reason_code"],
    )
    def abstain(ctx: Ctx, arguments: dict[str, Any]) -> CallToolResult:
        return _exit_result(door.agent(ctx).abstain(**arguments))


def _exit_result(taken: Exit) -> CallToolResult:
    confirm = f"`memvet confirm {taken.deferral_id}`"
    message = {
        "deferred": tr("Nothing is saved yet. It will come back later.", "尚未保存任何内容，之后会再提起。"),
        "awaiting_confirmation": tr(
            f"It waits until the owner confirms that it is accurate: {confirm}",
            f"需等所有者确认内容无误：{confirm}",
        ),
        "drafted": tr("It has become a card.", "它已成为卡片。"),
    }.get(taken.status, tr("Nothing was recorded.", "没有记录任何内容。"))
    answer = to_json(taken) | {"message": message}
    return result(defuse(json.dumps(answer, ensure_ascii=False)), answer, error=taken.status == "refused")
