"""How an imported record knows its entry again: its evidence's digest is `entry:FILE:ENTRY`, and has no quote."""

from typing import TYPE_CHECKING, NamedTuple

from memvet.language.fold import squeeze
from memvet.model.record import Evidence, digest_of

if TYPE_CHECKING:
    from memvet.sources.outline import Entry

MARK = "entry:"


class Pin(NamedTuple):
    file: str  # the whole file's digest: while that is the same, the file need not be parsed
    entries: tuple[str, ...]  # the entry's; for a record that was mended, also that of the entry once it is

    def __str__(self) -> str:
        return MARK + ":".join((self.file, *self.entries))


def pin_of(evidence: Evidence) -> Pin | None:
    if evidence.type != "file" or evidence.quote or not (evidence.digest or "").startswith(MARK):
        return None
    _, file, *entries = (evidence.digest or "").split(":")
    return Pin(file, tuple(entries))


def entry_digest(entry: "Entry") -> str:
    """Its words and what stands straight above it. Its place in the file and its wrapping do not count."""
    return digest_of(*map(squeeze, (*entry.headings[-1:], entry.lead, entry.text, entry.nested)))[:12]
