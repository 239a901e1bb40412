"""The model as JSON: whole for callers, and compact for the ledger."""

import json
from typing import Any

from memvet.frozen import field_names
from memvet.language.messages import tr
from memvet.model import limits
from memvet.model.cards import Change, Related
from memvet.model.errors import BadSyntax, Problem
from memvet.model.record import Evidence, Record
from memvet.model.results import Outcome, Receipt

_CHANGE_SHOWS = ("id", "action", "text", "kind", "scope", "target", "source", "related")
_CHANGE_ALSO_SHOWS = ("flags", "target_text", "dependents", "blocked", "checklist")
_NESTED = frozenset(
    ("source", "related", "problems", "warnings", "history", "events", "dependents", "draft", "receipt")
)


def to_json(value: Any) -> Any:
    """The public JSON form of any result."""
    if isinstance(value, list | tuple):
        return [to_json(item) for item in value]
    if isinstance(value, dict):
        return {name: to_json(item) for name, item in value.items()}
    if isinstance(value, Evidence):
        return {"type": value.type, "quote": value.quote, **compact(value), "verified": value.verified}
    if isinstance(value, Change):
        shown = {name: to_json(getattr(value, name)) for name in _CHANGE_SHOWS + _CHANGE_ALSO_SHOWS}
        return shown | {"draft": compact(value.draft)}
    model: type = type(value)
    if names := field_names(model):
        return {name: to_json(getattr(value, name)) for name in names if name != "origin"}
    return value


def compact(model: Any) -> dict[str, Any]:
    """The fields that have a value."""
    kind: type = type(model)
    values = vars(model)
    # Zero is a value; False, like an empty list, is the default.
    kept = {
        name: value for name in field_names(kind) if (value := values[name]) or type(value) in (int, float)
    }
    for name in _NESTED.intersection(kept):
        value = kept[name]
        kept[name] = [_compact_one(item) for item in value] if type(value) is list else _compact_one(value)
    return kept


def _compact_one(value: object) -> object:
    kind: type = type(value)
    return compact(value) if field_names(kind) else value


_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def dump(model: Any) -> str:
    return _encode(compact(model))


def load_record(doc: str) -> Record:
    return _record(json.loads(doc))


def load_change(doc: str) -> Change:
    data = json.loads(doc)
    return Change(**data | {"draft": _record(data["draft"]), "related": _related(data)})


def load_outcome(doc: str) -> Outcome:
    data = json.loads(doc)
    if receipt := data.get("receipt"):
        warnings = [Problem(**each) for each in receipt.get("warnings", ())]
        data["receipt"] = Receipt(**{"records": [], "files": []} | receipt | {"warnings": warnings})
    problems = [Problem(**each) for each in data.get("problems", ())]
    return Outcome(**data | {"related": _related(data), "problems": problems})


def _record(data: dict[str, Any]) -> Record:
    data.setdefault("text", "")
    data["source"] = _source(data)
    return Record(**data)


def _source(data: dict[str, Any]) -> list[Evidence]:
    return [Evidence(**each) for each in data.get("source", ())]


def _related(data: dict[str, Any]) -> list[Related]:
    return [Related(**each | {"source": _source(each)}) for each in data.get("related", ())]


def load_json(text: str) -> Any:
    """JSON from outside, which may be broken or nested without end."""
    try:
        value = json.loads(text)
    except RecursionError:
        raise limits.too_deep(1) from None
    except ValueError as error:
        cause, line = getattr(error, "msg", str(error)), getattr(error, "lineno", 1)
        message = tr(f"This is not valid JSON: {cause}.", f"这不是有效的 JSON：{cause}。")
        raise BadSyntax("bad_json", message, line) from None
    level = [value]
    for _ in range(limits.NESTING + 1):
        nested = [each for each in level if isinstance(each, dict | list)]
        if not nested:
            return value
        level = [item for each in nested for item in (each.values() if isinstance(each, dict) else each)]
    raise limits.too_deep(1)
