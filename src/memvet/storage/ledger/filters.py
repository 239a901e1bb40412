"""Conditions on the records table, which queries call `r`. They mirror `Record.status_on` and `holds`."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from memvet.language.fold import fold
from memvet.model.scope import View
from memvet.model.time import Day
from memvet.storage.ledger.database import marks


class Sql(NamedTuple):
    text: str
    parameters: tuple[Any, ...] = ()

    def __and__(self, other: "Sql") -> "Sql":
        return Sql(f"({self.text}) AND ({other.text})", self.parameters + other.parameters)

    def __or__(self, other: "Sql") -> "Sql":
        return Sql(f"(({self.text}) OR ({other.text}))", self.parameters + other.parameters)

    def __invert__(self) -> "Sql":
        return Sql(f"NOT ({self.text})", self.parameters)


_ALL = Sql("1 = 1")


def tag_column(tags: Sequence[str]) -> str:
    return "".join(f"\n{fold(tag)}\n" for tag in tags)


def in_scopes(scopes: Sequence[str] | None) -> Sql:
    return _ALL if scopes is None else Sql(f"r.scope IN ({marks(scopes)})", tuple(scopes))


def has_tag(tag: str | None) -> Sql:
    return Sql("replace(r.tags, ?, '') <> r.tags", (tag_column([tag.lstrip("#")]),)) if tag else _ALL


def _reached(column: str, day: Day) -> Sql:
    return Sql(f"CASE WHEN length({column}) = 10 THEN {column} <= ? ELSE {column} < ? END", day)


def with_status(status: str | None, day: Day, stored: str | None = None) -> Sql:
    """Records with that status on that day. Knowing their `stored` status lets an index answer."""
    if status is None:
        return _ALL
    ending = Sql(
        "r.status IN ('superseded', 'archived') AND r.ended_at IS NOT NULL AND r.ended_at > ?", (day.iso,)
    )
    ending &= ~_reached("r.ended_at", day)
    if status not in ("active", "expired") or stored == "expired":
        return Sql("r.status = ?", (status,)) & ~ending
    unended = (
        Sql("r.status = 'active'") | ending if stored is None else _ALL if stored == "active" else ending
    )
    ran_out = Sql("r.valid_until IS NOT NULL AND r.valid_until < ?", (day.iso,))
    if status == "active":
        return unended & ~ran_out
    return unended & ran_out if stored else Sql("r.status = 'expired'") | (unended & ran_out)


def in_view(view: View) -> Sql:
    where = in_scopes(view.scopes) & has_tag(view.tag)
    if view.kind:
        where &= Sql("r.kind = ?", (view.kind,))
    if view.history:
        return where
    holds = with_status("active", view.day) & _reached("r.starts", view.day)
    return where & (holds | Sql("r.status = 'candidate'"))
