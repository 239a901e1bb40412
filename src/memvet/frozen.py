"""Frozen dataclasses that are quick to load.

Importing `dataclasses`, and the six methods that it compiles for each class, would be a third of a hook's time.
Here all classes share their methods, and `dataclasses` describes a class only when something asks what it is made of.
"""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar, dataclass_transform, overload

__all__ = ["field", "field_names", "frozen", "replace"]

T = TypeVar("T")


class _Field(dict[str, Any]):
    """The arguments for `dataclasses.field`: `default`, `default_factory`, `compare` or `kw_only`."""


if TYPE_CHECKING:
    from dataclasses import field, replace
else:
    field = _Field

    def replace(old, /, **changes):
        return type(old)(**{name: getattr(old, name) for name in field_names(type(old))} | changes)


@cache
def field_names(model: type) -> tuple[str, ...]:
    """Of any dataclass. Other types have none."""
    declaring = [base for base in reversed(model.__mro__) if "__dataclass_fields__" in vars(base)]
    return tuple({name: None for base in declaring for name in base.__annotations__})


@overload
def frozen(model: type[T], /) -> type[T]: ...
@overload
def frozen(*, kw_only: bool) -> Callable[[type[T]], type[T]]: ...
@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(model: Any = None, /, *, kw_only: bool = False) -> Any:
    """As `dataclass(frozen=True)`."""
    if model is None:
        return lambda model: _freeze(model, kw_only)
    return _freeze(model, kw_only)


def _freeze(model: Any, kw_only: bool) -> Any:
    fields = model._declared = dict(getattr(model, "_declared", {}))
    for name, hint in model.__annotations__.items():
        options = getattr(model, name, _Field())
        options = options if isinstance(options, _Field) else {"default": options}
        fields[name] = hint, {"kw_only": kw_only} | options
        if "default" in options:
            setattr(model, name, options["default"])
        elif name in vars(model):
            delattr(model, name)
    positional = tuple(name for name, (_, options) in fields.items() if not options["kw_only"])
    model.__match_args__ = positional  # type: ignore[misc]
    model._compared = tuple(name for name, (_, options) in fields.items() if options.get("compare", True))
    model.__init__ = _initialiser(model)
    model.__dataclass_fields__ = _Described(lambda _: _twin(model).__dataclass_fields__)
    model.__dataclass_params__ = _Described(lambda _: _twin(model).__dataclass_params__)
    model.__signature__ = _Described(_signature)
    model.__eq__, model.__hash__, model.__repr__, model.__replace__ = _equal, _hash, _repr, replace
    model.__setattr__ = model.__delattr__ = _refuse
    return model


def _initialiser(model: Any) -> Callable[..., None]:
    fields = {name: options for name, (_, options) in model._declared.items()}
    defaults = {name: options.get("default") for name, options in fields.items()}
    made = {
        name: options["default_factory"] for name, options in fields.items() if "default_factory" in options
    }
    required = {name for name, options in fields.items() if "default" not in options and name not in made}

    def __init__(self: object, /, *args: Any, **kwargs: Any) -> None:
        given = dict(zip(model.__match_args__, args, strict=False), **kwargs) if args else kwargs
        values = defaults | given
        if (
            len(given) < len(args) + len(kwargs)
            or len(values) > len(defaults)
            or not given.keys() >= required
        ):
            _twin(model)(*args, **kwargs)  # raises the usual TypeError
        for name, make in made.items():
            if name not in given:
                values[name] = make()
        vars(self).update(values)

    return __init__


class _Described:
    """A class attribute that is worked out when it is read."""

    def __init__(self, describe: Callable[[type], object]) -> None:
        self._describe = describe

    def __get__(self, instance: object, owner: type) -> object:
        return self._describe(owner)


@cache
def _twin(model: Any) -> Any:
    """The same fields, as `dataclasses` makes them."""
    import dataclasses

    fields = [(name, hint, dataclasses.field(**options)) for name, (hint, options) in model._declared.items()]
    return dataclasses.make_dataclass(model.__name__, fields, frozen=True)


def _signature(model: Any) -> object:
    from inspect import signature

    # A program's own subclass may have another `__init__`, which then speaks for itself.
    return signature(_twin(model)) if "_declared" in vars(model) else None


def _key(self: Any) -> tuple[object, ...]:
    return tuple(map(vars(self).__getitem__, self._compared))


def _equal(self: object, other: object) -> Any:
    return _key(self) == _key(other) if type(other) is type(self) else NotImplemented


def _hash(self: object) -> int:
    return hash(_key(self))


def _repr(self: Any) -> str:
    shown = ", ".join(f"{name}={getattr(self, name)!r}" for name in self._declared)
    return f"{type(self).__qualname__}({shown})"


def _refuse(self: object, name: str, *value: object) -> None:
    from dataclasses import FrozenInstanceError

    raise FrozenInstanceError(f"cannot {'assign to' if value else 'delete'} field {name!r}")
