"""An operation's signature as a pydantic model, which checks its requests."""

import inspect
from collections.abc import Callable
from functools import cache
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model

from memvet.language.messages import tr
from memvet.model import values
from memvet.model.errors import MemvetError, all_of, refuse

_LARGEST = 2**31 - 1
_Count = Annotated[int, Field(ge=0, le=_LARGEST)]
_STORABLE: dict[object, object] = {int: _Count, int | None: _Count | None}


@cache
def request_model(function: Callable[..., object]) -> type[BaseModel]:
    """A function that takes `**fields` leaves those to the core, which reports all their problems at once."""
    listed = list(inspect.signature(function).parameters.values())[1:]
    fields: dict[str, Any] = {
        each.name: (
            _STORABLE.get(each.annotation, each.annotation),
            ... if each.default is each.empty else each.default,
        )
        for each in listed
        if each.kind != each.VAR_KEYWORD
    }
    config = ConfigDict(strict=True, extra="ignore" if len(fields) < len(listed) else "forbid")
    return create_model(function.__name__, __config__=config, **fields)


def checked(function: Callable[..., object], request: object) -> dict[str, Any]:
    """The request's fields, if the function can be called with them."""
    if not isinstance(request, dict):
        raise values.bad_value(
            tr("The request", "请求"), "a JSON object of its fields", "由各字段组成的 JSON 对象"
        )
    model = request_model(function)
    given = {name: value for name, value in request.items() if value is not None}
    if model.model_config["extra"] == "forbid":
        refuse(
            all_of(values.read_fields(given, dict.fromkeys(model.model_fields, lambda name, value: value))[1])
        )
    for name in given.keys() & model.model_fields:
        for each in given[name] if isinstance(given[name], list) else [given[name]]:
            if isinstance(each, str):
                values.text(name, each)
    try:
        model.model_validate({name: given[name] for name in given.keys() & model.model_fields})
    except ValidationError as error:
        raise _refusal(model, error) from None
    return given


def _refusal(model: type[BaseModel], error: ValidationError) -> MemvetError:
    """In our own words: pydantic's are English alone, and repeat a value that may be a secret."""
    first = error.errors()[0]
    name = str(first["loc"][0])
    if first["type"] == "missing":
        return MemvetError("missing_field", tr(f"The request needs {name}.", f"请求缺少 {name}。"))
    wanted = _in_words(model.model_json_schema()["properties"][name])
    return values.bad_value(name, f"a JSON {wanted}", f" JSON 的 {wanted} 类型")


def _in_words(schema: dict[str, Any]) -> str:
    schema = schema.get("anyOf", [schema])[0]
    if "items" in schema:
        return f"array of {_in_words(schema['items'])}s"
    return f"integer (0 to {_LARGEST})" if "maximum" in schema else str(schema["type"])
