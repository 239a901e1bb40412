"""What replaced what, with the days on which each version held as a bar."""

from datetime import date

from memvet.frozen import frozen
from memvet.language.highlights import Piece, word_diff
from memvet.model.record import Record
from memvet.model.time import Day

# In per cent of the width: the shortest bar, and the room after the last date for what still holds.
_LEAST = 1.5
_OPEN_END = 12


@frozen
class Step:
    record: Record
    status: str
    pieces: list[Piece]  # how it differs from the version before, if there is one
    first: str
    end: str | None  # None while it holds with no end in sight
    left: float
    width: float


def standing(record: Record, day: Day) -> str:
    """Its status on that day, or `planned` if it is accepted and its first day is still to come."""
    status = record.status_on(day)
    return "planned" if status == "active" and not day.has_reached(record.starts) else status


def timeline(versions: list[Record], today: Day) -> list[Step]:
    """Oldest first."""
    versions = sorted(versions, key=lambda each: each.created_at or "")
    texts = {each.id: each.text for each in versions}
    spans = [_span(each) for each in versions]
    days = [_ordinal(day) for span in spans for day in (*span, today.iso) if day]
    origin, scale = min(days), (100 - _OPEN_END) / max(max(days) - min(days), 1)
    steps = []
    for record, (first, end) in zip(versions, spans, strict=True):
        left = (_ordinal(first) - origin) * scale
        right = (_ordinal(end) - origin) * scale if end else 100
        earlier = texts.get(record.supersedes or "")
        pieces = word_diff(earlier, record.text) if earlier else []
        width = round(max(right - left, _LEAST), 1)
        steps.append(Step(record, standing(record, today), pieces, first, end, round(left, 1), width))
    return steps


def _span(record: Record) -> tuple[str, str | None]:
    first, end = record.span()
    if record.status == "expired" and record.valid_until:
        return first, record.valid_until
    return first, (
        record.valid_until if record.status == "active" and not record.ended_at else max(first, end)
    )


def _ordinal(day: str) -> int:
    return date.fromisoformat(day).toordinal()
