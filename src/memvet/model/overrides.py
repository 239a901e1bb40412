"""A narrower record is served in place of a wider one whose slot it fills."""

from memvet.frozen import replace
from memvet.model.record import Record


def key_for(wider: Record) -> str:
    """The key that fills its slot. One that has no key is named by its id."""
    return wider.key or f"in place of {wider.id}"


def overriding(draft: Record, wider: Record) -> Record:
    return replace(draft, key=key_for(wider), subject=wider.subject)


def overrides(record: Record, wider: Record) -> bool:
    scope = record.scope
    return scope != wider.scope and record.slot_in(scope) == overriding(record, wider).slot_in(scope)
