"""What a card sets side by side: a claim and its quotes, and a draft and what it would replace."""

from typing import NamedTuple

from memvet.language.differences import Difference, differences
from memvet.model.cards import WRITING, Change
from memvet.model.describe import field_rows, not_recorded
from memvet.model.record import Evidence, Record

_SHOWN_ELSEWHERE = ("proposed_by", "created_at", "verified_at", "supersedes", "write_reason", "score")
# A new version does not inherit these, so it does not drop them either.
_OF_ONE_VERSION = ("thread", "observed_at", "valid_from", "owner", "superseded_by", "ended_at", "reason")


class Field(NamedTuple):
    name: str
    value: str
    was: str | None  # if a replacement would alter or drop it


def quote_differences(record: Record) -> list[Difference]:
    """The numbers, dates, links and negations in which a text differs from the quotes that back it."""
    if record.status == "archived":
        # Its quote may be the one that says it is over.
        return []
    for_text = (each for each in record.source if not each.supports or "text" in each.supports)
    # What a command printed is a result, and no wording of the claim.
    quoted = "\n".join(each.quote for each in for_text if each.quote and each.type != "command")
    return differences(record.text, quoted) if quoted not in ("", record.text) else []


def is_only_origin(evidence: Evidence) -> bool:
    """That an entry stands in the file it was read from says nothing of whether it is true."""
    return evidence.type == "file" and evidence.verified and not evidence.quote


def compared_fields(change: Change, target: Record | None) -> list[Field]:
    """Nothing is accepted unseen: every field of the draft, and every one that the target would lose."""
    if change.action not in (*WRITING, "update"):
        return []
    now = dict(field_rows(change.draft, never=_SHOWN_ELSEWHERE))
    before = dict(field_rows(target, never=_SHOWN_ELSEWHERE + _OF_ONE_VERSION)) if target else {}
    return [
        Field(
            name,
            now.get(name, not_recorded()),
            None if before.get(name) == now.get(name) else before.get(name),
        )
        for name in now | before
    ]
