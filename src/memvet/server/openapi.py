"""The JSON API's description, from the operations' signatures."""

from functools import cache
from typing import Any, Literal, get_type_hints

from pydantic import TypeAdapter

from memvet import __version__
from memvet.frozen import frozen
from memvet.model.access import Token
from memvet.model.cards import Change
from memvet.model.drafts import DESCRIPTIVE
from memvet.model.errors import Problem
from memvet.model.record import Record
from memvet.model.serial import to_json
from memvet.server.operations import OPERATIONS
from memvet.server.schemas import request_model

Schema = dict[str, Any]

_AIM = {name: {"type": "string"} for name in ("action", "target", "request_id")}
# Only memvet's own client sends it.
_PRIVATE = "pins"


@frozen
class Refusal:
    status: Literal["refused"]
    problems: list[Problem]


@cache
def openapi() -> Schema:
    public = {name: each for name, each in OPERATIONS.items() if each.public}
    results = {name: get_type_hints(each.function)["return"] for name, each in public.items()}
    answers, named = _schemas(results | {"me": Token, "refusal": Refusal})

    def described(name: str, description: str) -> Schema:
        responses = {
            "200": {"description": "Done", **_content(answers[name])},
            "default": {"description": "Refused or failed", **_content(answers["refusal"])},
        }
        return {"operationId": name, "description": " ".join(description.split()), "responses": responses}

    paths = {"/v1/me": {"get": described("me", "The caller's token.")}}
    for name, each in public.items():
        operation = described(name, f"{each.function.__doc__} Least access: {each.access}.")
        operation["parameters"] = [
            {"name": "project", "in": "path", "required": True, "schema": {"type": "string"}}
        ]
        operation["requestBody"] = _content(_request(name, named["Record"]["properties"]))
        paths[f"/v1/projects/{{project}}/{name}"] = {"post": operation}
    return {
        "openapi": "3.1.0",
        "info": {"title": "memvet", "version": __version__},
        "security": [{"token": []}],
        "paths": paths,
        "components": {"schemas": named, "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}},
    }


def _schemas(results: dict[str, Any]) -> tuple[dict[str, Schema], dict[str, Schema]]:
    """Each result's schema, and the named ones that they refer to, in the form that `to_json` gives."""
    found, shared = TypeAdapter.json_schemas(
        [(name, "validation", TypeAdapter(result)) for name, result in results.items()],
        ref_template="#/components/schemas/{model}",
    )
    named = shared["$defs"]
    del named["Proposal"]["properties"]["origin"]
    known = named["Record"]["properties"] | named["Change"]["properties"]
    named["Change"]["properties"] = {name: known[name] for name in to_json(Change(draft=Record(text="")))}
    return {name: schema for (name, _), schema in found.items()}, named


def _request(name: str, record_fields: Schema) -> Schema:
    model = request_model(OPERATIONS[name].function)
    schema = model.model_json_schema()
    if model.model_config["extra"] != "forbid":
        fields = {field: each for field, each in record_fields.items() if field in DESCRIPTIVE}
        fields |= (_AIM if name == "propose" else {}) | schema["properties"]
        del fields[_PRIVATE]
        schema |= {"properties": fields, "additionalProperties": False}
    return schema


def _content(schema: Schema) -> Schema:
    return {"content": {"application/json": {"schema": schema}}}
