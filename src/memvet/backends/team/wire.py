"""The server's JSON as the model's objects. Fields that a newer server adds are passed over."""

from collections.abc import Callable
from dataclasses import is_dataclass
from functools import cache
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

T = TypeVar("T")

_hints: Callable[[Any], dict[str, Any]] = cache(get_type_hints)


def load(model: type[T], data: Any) -> T:
    hints = _hints(model)
    return model(**{name: _value(hints[name], value) for name, value in data.items() if name in hints})


def load_all(model: type[T], items: Any) -> list[T]:
    return [load(model, each) for each in items]


def _value(hint: Any, value: Any) -> Any:
    if get_origin(hint) is list:
        return [_value(get_args(hint)[0], each) for each in value]
    model = next((each for each in (hint, *get_args(hint)) if is_dataclass(each)), None)
    return load(model, value) if isinstance(model, type) and value is not None else value
