"""The ids of what was forgotten, kept in the folder so that they outlive the ledger."""

import re
from collections.abc import Iterable

from memvet.model.scope import GLOBAL
from memvet.storage.atomic import write_file
from memvet.storage.store import Store

FILE = "forgotten.txt"
# For each person who was forgotten, one of those ids, by which another machine may know them. Never a name.
PEOPLE = "forgotten-people.txt"


def read(store: Store, file: str = FILE) -> set[str]:
    path = store.folder / file
    text = path.read_text(encoding="utf-8", errors="replace") if path.is_file() else ""
    return ids_in(text)


def ids_in(text: str) -> set[str]:
    return set(re.findall(r"\b[0-9a-f]{12}\b", text))


def add(store: Store, ids: Iterable[str], file: str = FILE) -> None:
    before = read(store, file)
    if (after := before.union(ids)) != before:
        write_file(store.folder / file, render(after))


def render(ids: Iterable[str]) -> str:
    return "".join(f"{id}\n" for id in sorted(ids))


def restore(store: Store) -> None:
    """Give a new or an older ledger the tombstones that it lacks."""
    records = store.ledger.records
    if lacking := [id for id in read(store) if not records.forgotten(id)]:
        with store.ledger.transaction():
            for id in lacking:
                records.entomb(id, GLOBAL)
