"""Reading a record from outside: a caller's arguments, a file's header or an imported line."""

import re
from collections.abc import Mapping
from typing import Any

from memvet.language.messages import tr
from memvet.model import limits, values
from memvet.model.errors import MemvetError, Problem, all_of, refuse
from memvet.model.kinds import KINDS
from memvet.model.record import BASES, EVIDENCE_TYPES, STATUSES, Evidence, Record
from memvet.model.scope import read_scope
from memvet.model.serial import compact
from memvet.model.time import read_day, read_when
from memvet.model.triggers import read_commands
from memvet.model.values import Reader

SCORE_WEIGHTS = {
    "importance": 0.3,
    "relevance": 0.2,
    "credibility": 0.2,
    "novelty": 0.1,
    "granularity": 0.1,
    "timeliness": 0.1,
}


def _id(name: str, value: object) -> str:
    # An id becomes part of a file's name.
    if not isinstance(value, str) or not re.fullmatch("[0-9a-f]{12}", value):
        raise values.bad_value(name, "an id of 12 hexadecimal digits", " 12 位十六进制的 id")
    return value


def _score(name: str, value: object) -> float:
    if not isinstance(value, Mapping):
        return values.number(name, value, 0, 10)
    if set(value) != set(SCORE_WEIGHTS):
        listed = ", ".join(SCORE_WEIGHTS)
        raise values.bad_value(name, f"one number, or all of {listed}", f"一个数，或 {listed} 六项")
    parts = (weight * values.number(part, value[part], 0, 10) for part, weight in SCORE_WEIGHTS.items())
    return round(sum(parts), 2)


def _tags(name: str, value: object) -> list[str]:
    return list(dict.fromkeys(tag.lstrip("# ") or tag for tag in values.labels(name, value)))


def _sections(name: str, value: object) -> dict[str, str]:
    sections: dict[str, str] = values.mapping_of(values.markdown)(name, value)
    limits.within_bytes(name, sum(len(each.encode()) for each in sections.values()), limits.BODY)
    return sections


_EVIDENCE: dict[str, Reader] = {
    "type": values.one_of(EVIDENCE_TYPES),
    "basis": values.one_of(BASES),
    "line": lambda name, value: int(values.number(name, value, 1, 10**9)),
    "supports": values.labels,
    **dict.fromkeys(("verified", "erased"), values.flag),
    **dict.fromkeys(("quote", "path", "digest", "message_id", "record_id"), values.label),
    **dict.fromkeys(("url", "command", "speaker", "checked_by", "place"), values.label),
}


def read_evidence(given: object) -> Evidence:
    if isinstance(given, Evidence):
        given = compact(given)
    if not isinstance(given, Mapping) or not given.get("type"):
        example = '[{"type": "message", "quote": "…"}]'
        raise values.bad_value("source", f"a list such as {example}", f"形如 {example} 的列表")
    if given["type"] == "record" and "id" in given:
        given = {"record_id" if name == "id" else name: value for name, value in given.items()}
    found, problems = values.read_fields(given, _EVIDENCE)
    refuse(all_of(problems))
    found.setdefault("basis", "document" if found["type"] == "file" else "reported_fact")
    return Evidence(**found)


def read_source(name: str, value: object) -> list[Evidence]:
    items = value if isinstance(value, list | tuple) else [value]
    limits.within_items(name, len(items), limits.EVIDENCE)
    return [read_evidence(item) for item in items]


# What whoever writes a record may say about it.
DESCRIPTIVE: dict[str, Reader] = {
    "text": values.text,
    "body": values.markdown,
    "sections": _sections,
    "kind": values.one_of(KINDS),
    "scope": lambda name, value: read_scope(values.text(name, value)),
    "source": read_source,
    "tags": _tags,
    "keywords": values.labels,
    "commands": read_commands,
    "enforce": values.one_of(("remind", "block")),
    "score": _score,
    "observed_at": read_when,
    **dict.fromkeys(("valid_from", "valid_until", "review_by"), read_day),
    **dict.fromkeys(("task", "subject", "key", "owner", "write_reason", "thread"), values.label),
    **dict.fromkeys(("paths", "read_trigger", "validity", "revision_or_revocation"), values.labels),
}

# With what memvet itself keeps, as found in a record file or an export.
STORED: dict[str, Reader] = {
    **DESCRIPTIVE,
    "status": values.one_of(STATUSES),
    "details": values.mapping_of(values.label),
    **dict.fromkeys(("id", "supersedes", "superseded_by"), _id),
    **dict.fromkeys(
        ("created_at", "verified_at", "accepted_at", "ended_at", "status_changed_at", "edited_at"), read_when
    ),
    **dict.fromkeys(("proposed_by", "accepted_by", "reason"), values.label),
}


def read_draft(
    given: Mapping[str, Any], readers: Mapping[str, Reader] = DESCRIPTIVE
) -> tuple[Record, dict[str, list[Problem]]]:
    """As much of a record as could be read, and the problems of each field that could not."""
    found, problems = values.read_fields(given, readers)
    if "text" not in found and "text" not in problems:
        message = tr("The text is empty. Say what to remember.", "内容为空。请写明要记住什么。")
        problems["text"] = [Problem("missing_text", message)]
    found.setdefault("text", "")
    draft = Record(**found)
    if draft.valid_from and draft.valid_until and draft.valid_until < draft.valid_from:
        problems["valid_until"] = _ends_before_it_starts(draft).problems
    return draft, problems


def read_record(given: Mapping[str, Any], readers: Mapping[str, Reader] = STORED) -> Record:
    draft, problems = read_draft(given, readers)
    refuse(all_of(problems))
    return draft


def _ends_before_it_starts(draft: Record) -> MemvetError:
    return MemvetError(
        "bad_date",
        tr(
            f"valid_until ({draft.valid_until}) is before valid_from ({draft.valid_from}). Correct one of them.",
            f"valid_until（{draft.valid_until}）早于 valid_from（{draft.valid_from}）。请更正其中之一。",
        ),
    )
