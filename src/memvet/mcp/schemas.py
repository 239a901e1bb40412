"""Parts of the tools' input schemas. They are terse, since every conversation pays for them."""

from collections.abc import Iterable

from memvet.mcp.base import Schema
from memvet.model.record import BASES, EVIDENCE_TYPES


def text(description: str = "") -> Schema:
    return {"type": "string", "description": description} if description else {"type": "string"}


def choice(choices: Iterable[str]) -> Schema:
    return {"type": "string", "enum": list(choices)}


def array(items: Schema, description: str = "") -> Schema:
    return {"type": "array", "items": items} | ({"description": description} if description else {})


def record(required: Iterable[str] = (), **properties: Schema) -> Schema:
    return {"type": "object", "properties": properties, "required": list(required)}


EVIDENCE = record(
    ["type"],
    type=choice(each for each in EVIDENCE_TYPES if each != "owner"),
    quote=text("Exact words"),
    basis=choice(BASES),
    path=text(),
    record_id=text(),
    url=text(),
    command=text(),
    speaker=text("The third party quoted"),
)
