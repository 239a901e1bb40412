"""The marks in an index that tidy rewrote, which a later tidy and an import both read."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from memvet.sources.outline import Entry

SECTIONS = {
    "current": ("Current rules", "当前规则"),
    "history": ("History", "历史入口"),
    "confirm": ("To confirm", "待确认"),
    "left": ("Left as it was", "保持原样"),
}
# A tidied line is its text, this, a note on its source, and a comment that names its record.
BEFORE_NOTE = " — "
OURS = "<!-- memvet -->"

_MARK = re.compile(r"<!-- memvet:([0-9a-f]{12}) -->")


def is_ours(entry: "Entry") -> bool:
    """A line that introduces a section, and is no memory."""
    return entry.raw[-1].endswith(OURS)


def without_note(entry: "Entry") -> tuple[str, str | None]:
    """Its own text, and the record that it names."""
    mark = _MARK.search("\n".join(entry.raw))
    return (entry.text.rpartition(BEFORE_NOTE)[0] or entry.text, mark[1]) if mark else (entry.text, None)
