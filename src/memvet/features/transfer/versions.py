"""Links between files that are versions of one record."""

import re
from collections import Counter
from pathlib import PurePosixPath
from urllib.parse import unquote

from memvet.features.transfer.drafting import Found
from memvet.frozen import replace
from memvet.model.record import new_id


def link(found: list[Found]) -> None:
    """Turn `replaces` and `replaced_by` into ids, where the other file came too."""
    if not any(each.replaces or each.replaced_by for each in found):
        return
    entries = Counter(each.path for each in found)
    places: dict[tuple[str | None, str], int] = {}
    for index, each in enumerate(found):
        if entries[each.path] == 1:
            folder = str(PurePosixPath(each.path).parent)
            places |= {(where, name): index for where in (None, folder) for name in _names(each.path)}
    for index, each in enumerate(list(found)):
        folder = str(PurePosixPath(each.path).parent)
        for named, is_earlier in ((each.replaces, True), (each.replaced_by, False)):
            name = next(iter(_names(unquote(named))), "") if named else ""
            other = places.get((folder, name), places.get((None, name)) if ".md" in name else None)
            if other is not None and other != index:
                _join(found, *((other, index) if is_earlier else (index, other)))


def _names(path: str) -> list[str]:
    """What a file may be called by: its name, and its number."""
    name = PurePosixPath(path.replace("\\", "/")).name.lower()
    number = re.match(r"(?:adr|d)?[-_ ]?0*(\d{1,5})(?!\d|-\d\d-)", name)
    return ([name] if name.endswith(".md") else []) + ([number[1]] if number else [])


def _join(found: list[Found], earlier: int, later: int) -> None:
    old, new = (replace(found[at].draft, id=found[at].draft.id or new_id()) for at in (earlier, later))
    # A proposal that would replace a decision has not replaced it yet.
    if old.superseded_by or (new.status == "candidate" and old.status == "active"):
        return
    if old.supersedes == new.id or new.superseded_by == old.id:
        return
    ended_at = old.ended_at or new.valid_from or new.observed_at
    status = "superseded" if old.status in ("active", "candidate", "archived") else old.status
    old = replace(old, status=status, superseded_by=new.id, ended_at=ended_at)
    found[earlier] = replace(found[earlier], draft=old)
    found[later] = replace(found[later], draft=replace(new, supersedes=new.supersedes or old.id))
