"""The operations' signatures, as a check on requests and as an OpenAPI description."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints, is_typeddict

from memvet import __version__
from memvet.language.messages import tr
from memvet.model import values
from memvet.model.cards import Change
from memvet.model.drafts import DESCRIPTIVE
from memvet.model.errors import MemvetError, Problem, all_of, refuse
from memvet.model.record import Record
from memvet.model.serial import to_json
from memvet.server.operations import OPERATIONS
from memvet.storage.ledger.tokens import Token

Schema = dict[str, Any]

_TYPES: dict[object, str] = {
    str: "string",
    int: "integer",
    float: "number",
    bool: "boolean",
    list: "array",
    dict: "object",
    NoneType: "null",
}
_LARGEST = 2**31 - 1
_AIM = {"action": str, "target": str, "request_id": str}
# Fields that only memvet's own client sends.
_PRIVATE = ("asked", "pins")


@cache
def _parameters(function: Callable[..., object]) -> tuple[dict[str, Any], list[str], bool]:
    """Their types, those that are required, and whether the core reads further fields."""
    listed = list(inspect.signature(function).parameters.values())[1:]
    named = [each for each in listed if each.kind != each.VAR_KEYWORD]
    required = [each.name for each in named if each.default is each.empty]
    return {each.name: each.annotation for each in named}, required, len(named) < len(listed)


def _fits(hint: Any, value: object) -> bool:
    if isinstance(hint, UnionType):
        return any(_fits(each, value) for each in get_args(hint))
    if type(value) is not (get_origin(hint) or hint):
        return False
    if isinstance(value, list):
        return all(_fits(get_args(hint)[0], each) for each in value)
    return 0 <= value <= _LARGEST if isinstance(value, int) else True


def _named(hint: Any) -> str:
    if isinstance(hint, UnionType):
        return _named(get_args(hint)[0])
    if get_origin(hint) is list:
        return f"array of {_named(get_args(hint)[0])}s"
    return f"integer (0 to {_LARGEST})" if hint is int else _TYPES[get_origin(hint) or hint]


def checked(function: Callable[..., object], given: object) -> dict[str, Any]:
    """The request's fields, if the function can be called with them."""
    if not isinstance(given, dict):
        raise values.bad_value(
            tr("The request", "请求"), "a JSON object of its fields", "由各字段组成的 JSON 对象"
        )
    hints, required, takes_more = _parameters(function)
    given = {name: value for name, value in given.items() if value is not None}
    if not takes_more:
        unknown = values.read_fields(given, dict.fromkeys(hints, lambda name, value: value))[1]
        refuse(all_of(unknown))
    for name, hint in hints.items():
        if name in required and name not in given:
            raise MemvetError("missing_field", tr(f"The request needs {name}.", f"请求缺少 {name}。"))
        if name in given and not _fits(hint, given[name]):
            wanted = _named(hint)
            raise values.bad_value(name, f"a JSON {wanted}", f" JSON 的 {wanted} 类型")
        value = given.get(name)
        for each in value if isinstance(value, list) else [value]:
            if isinstance(each, str):
                values.text(name, each)
    return given


def _schema(hint: Any, named: dict[str, Schema]) -> Schema:
    if isinstance(hint, UnionType):
        return {"anyOf": [_schema(each, named) for each in get_args(hint)]}
    if get_origin(hint) is list:
        return {"type": "array", "items": _schema(get_args(hint)[0], named)}
    if isinstance(hint, type) and (is_dataclass(hint) or is_typeddict(hint)):
        if hint.__name__ not in named:
            named[hint.__name__] = _object(_fields(hint), named)
        return {"$ref": f"#/components/schemas/{hint.__name__}"}
    kind = _TYPES.get(get_origin(hint) or hint)
    return {"type": kind} if kind else {}


def _fields(model: type) -> dict[str, Any]:
    hints = get_type_hints(model)
    if model is Change:
        hints |= {name: get_type_hints(Record)[name] for name in ("text", "kind", "scope", "source")}
        return {name: hints[name] for name in to_json(Change(draft=Record(text="")))}
    return {name: hint for name, hint in hints.items() if name != "origin"}


def _object(hints: Mapping[str, Any], named: dict[str, Schema]) -> Schema:
    return {"type": "object", "properties": {name: _schema(hint, named) for name, hint in hints.items()}}


def _content(schema: Schema) -> Schema:
    return {"content": {"application/json": {"schema": schema}}}


def _responses(result: Any, named: dict[str, Schema]) -> Schema:
    failure = _object({"status": str, "problems": list[Problem]}, named)
    return {
        "200": {"description": "Done", **_content(_schema(result, named))},
        "default": {"description": "Refused or failed", **_content(failure)},
    }


def _path(name: str, named: dict[str, Schema]) -> Schema:
    access, function = OPERATIONS[name].access, OPERATIONS[name].function
    hints, required, takes_more = _parameters(function)
    if takes_more:
        described = {field: hint for field, hint in get_type_hints(Record).items() if field in DESCRIPTIVE}
        hints = described | (_AIM if name == "propose" else {}) | hints
    public = {field: hint for field, hint in hints.items() if field not in _PRIVATE}
    body = _object(public, named) | {"required": required, "additionalProperties": False}
    operation = {
        "operationId": name,
        "description": f"{' '.join((function.__doc__ or '').split())} Least access: {access}.",
        "parameters": [{"name": "project", "in": "path", "required": True, "schema": {"type": "string"}}],
        "requestBody": _content(body),
        "responses": _responses(get_type_hints(function)["return"], named),
    }
    return {"post": operation}


@cache
def openapi() -> Schema:
    named: dict[str, Schema] = {}
    me = {"operationId": "me", "description": "The caller's token.", "responses": _responses(Token, named)}
    paths = {
        f"/v1/projects/{{project}}/{name}": _path(name, named)
        for name, each in OPERATIONS.items()
        if each.public
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "memvet", "version": __version__},
        "security": [{"token": []}],
        "paths": {"/v1/me": {"get": me}, **paths},
        "components": {"schemas": named, "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}},
    }
