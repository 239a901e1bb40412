"""Marks at the end of a text: `#tag #score:8 #valid:long #time:2024-03-20 15:30`, or their Chinese forms."""

from datetime import datetime
from typing import Any

from memvet.frozen import frozen
from memvet.language.dates import parse_instant
from memvet.language.patterns import narrow, regex


@frozen
class Marked:
    text: str
    tags: tuple[str, ...] = ()
    score: float | None = None
    days: int | None = None
    at: datetime | None = None


_FIELDS = {
    **dict.fromkeys(("评分", "score"), "score"),
    **dict.fromkeys(("有效期", "valid", "validity", "ttl", "expires"), "days"),
    **dict.fromkeys(("时间", "time", "at", "date"), "at"),
}
_TERMS = {
    **dict.fromkeys(("短期", "short", "short-term"), 30),
    **dict.fromkeys(("中期", "medium", "medium-term", "mid", "mid-term"), 180),
    **dict.fromkeys(("长期", "永久", "long", "long-term", "permanent", "forever", "never"), None),
}
_UNIT_DAYS = {"d": 1, "天": 1, "w": 7, "周": 7, "m": 30, "月": 30, "y": 365, "年": 365}
_LENGTH = r"([1-9]\d{0,3}) ?个?(d(?:ays?)?|w(?:eeks?)?|m(?:onths?)?|y(?:ears?)?|[天周月年])"
_TAG = r"(?!\d+$)(?u:\w[\w/+.-]{0,63})(?<!\.)"
_COLOUR = r"[\da-f]{3}|[\da-f]{6}|[\da-f]{8}"
# After these words a "#name" completes the sentence: "post it in #releases".
_UNFINISHED = (
    r"(?:\b(?:is|are|was|be|in|into|to|on|at|of|or|and|the|a|as|with|via|from|use|uses|join|see|channel|hashtag"
    r"|tag|tagged|called|named|colou?r)|[=,]|(?<!现)在|[是到]|(?<!行)为|[使采改]用|频道)$"
)


def read_marks(text: str) -> Marked:
    """Marks are read from the end, as far as they make sense; whatever else stays in the text."""
    if "#" not in text and "＃" not in text:
        return Marked(text)
    plain = narrow(text)
    end = len(text)
    tags: list[str] = []
    fields: dict[str, Any] = {}
    for found in reversed(list(regex(r"(?:^|(?<=[\s。]))#{1,2}").finditer(plain))):
        mark = plain[found.end() : end].rstrip()
        if field := _field(mark):
            fields = field | fields
        elif _is_tag(mark) and (fields or not _completes(plain[max(0, found.start() - 80) : found.start()])):
            tags.append(mark)
        else:
            break
        end = found.start()
    rest = text[:end].rstrip()
    if end == len(text) or not rest:
        return Marked(text)
    return Marked(rest, tuple(dict.fromkeys(reversed(tags))), **fields)


def _is_tag(mark: str) -> bool:
    return bool(regex(_TAG).fullmatch(mark)) and not regex(_COLOUR).fullmatch(mark)


def _completes(before: str) -> bool:
    before = before.rstrip()
    return not regex(r"#\S+$").search(before) and bool(regex(_UNFINISHED).search(before))


def _field(mark: str) -> dict[str, Any]:
    name, _, value = mark.partition(":")
    field, value = _FIELDS.get(name.lower()), value.strip().lower()
    if field == "score" and regex(r"10(?:\.0)?|\d(?:\.\d+)?").fullmatch(value):
        return {field: float(value)}
    if field == "days" and value in _TERMS:
        return {field: _TERMS[value]}
    if field == "days" and (length := regex(_LENGTH).fullmatch(value)):
        return {field: int(length[1]) * _UNIT_DAYS[length[2][0]]}
    if field == "at" and (instant := parse_instant(value.upper())):
        return {field: instant}
    return {}
