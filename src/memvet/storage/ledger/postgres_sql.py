"""The ledger's SQL and parameters in the form that PostgreSQL takes."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple


class Statement(NamedTuple):
    text: str
    places: list[int | slice]  # which of the given parameters each numbered one takes

    def arranged(self, parameters: Sequence[Any]) -> list[Any]:
        return [_array(parameters[at]) if isinstance(at, slice) else parameters[at] for at in self.places]


@lru_cache(maxsize=512)
def translated(sql: str) -> Statement:
    """With numbered parameters. An IN list becomes one array, so that one plan serves every length."""
    if sql.lstrip().startswith(("CREATE TABLE", "ALTER TABLE")):
        # Prefix look-ups and dates need the order of code points, whatever the database's locale.
        sql = re.sub(r"\bTEXT\b", 'TEXT COLLATE "C"', sql)
    places: list[int | slice] = []
    at = 0

    def numbered(found: re.Match[str]) -> str:
        nonlocal at
        first, at = at, at + found[0].count("?")
        places.append(first if found[0] == "?" else slice(first, at))
        form = "{}" if found[0] == "?" else "<> ALL({})" if found[1] else "= ANY({})"
        return form.format(f"${len(places)}")

    return Statement(re.sub(r"(NOT )?IN \(\?(?:, \?)*\)|\?", numbered, sql), places)


def _array(items: Sequence[Any]) -> object:
    # Searches pass hundreds of numbers and words, which psycopg would examine one by one.
    types = {*map(type, items)}
    if types == {int}:
        return f"{{{','.join(map(str, items))}}}"
    if types == {str}:
        escaped = '","'.join([each.replace("\\", "\\\\").replace('"', '\\"') for each in items])
        return f'{{"{escaped}"}}'
    return list(items)
