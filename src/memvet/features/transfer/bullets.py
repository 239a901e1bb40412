"""One record as a Markdown bullet: `- (2026-07-01 archived) text <!-- memvet {…} -->`, read and written."""

import json
import re
from typing import Any

from memvet.features.transfer.drafting import File, Item, titled
from memvet.language.dates import parse_day, parse_instant
from memvet.language.fold import printable
from memvet.model.kinds import heading
from memvet.model.record import Record
from memvet.model.serial import compact, load_json
from memvet.model.time import day_of
from memvet.sources.outline import Entry, outline
from memvet.sources.text import BadSyntax

# The heading of an export's records that no other heading fits.
OTHERS = ("Other records", "其他记录")

_ENDINGS = {"archived": ("archived", "归档"), "superseded": ("updated", "更新")}
_MARK = re.compile(r"[(（]([^()（）]{0,40}?) ?(archived|已?归档|updated|已?更新)?[)）]\s*", re.IGNORECASE)
_DONE = re.compile(r"\[[xX]\]\s+(.+)|~~([^~]+)~~")
_COMMENT = "<!-- memvet "
# What a bullet cannot show, and a record needs in order to come back as it was.
_CARRIED = ("kind", "scope", "subject", "key", "task", "paths", "tags", "valid_from", "valid_until")


def read_bullet(file: File, entry: Entry, title: str, **defaults: Any) -> Item:
    """`title` is put before the text, so that it makes sense alone."""
    noted = _noted(entry)
    text, marks = _marked(entry.text, file.today)
    text = _whole(entry, text)
    if noted.get("escaped"):
        text = re.sub(r"&#(\d{1,6});", lambda match: chr(int(match[1])), text)
    body = None
    if isinstance(count := noted.get("lines"), int) and count > 0:
        lines = text.split("\n")
        text, body = "\n".join(lines[:count]), "\n".join(lines[count:])
    if entry.form == "block":
        text = f"{title or entry.text}\n{entry.nested}" if entry.headings or title else entry.nested
    elif not noted:
        text = titled(title, text)
    carried = {name: noted[name] for name in _CARRIED if name in noted}
    return file.draft(entry.first, text=text, body=body, **defaults | marks | carried)


def write_bullet(record: Record, language: str, **implied: str) -> str:
    """`implied` are the fields that the reader takes from the bullet's place."""
    given = compact(record)
    noted = {name: given[name] for name in _CARRIED if name in given and given[name] != implied.get(name)}
    if noted.get("scope", "").startswith("project:"):
        del noted["scope"]
    text = whole_text(record, language)
    if text != record.text:
        noted["lines"] = record.text.count("\n") + 1
    mark = _mark(record, language)
    plain = _bullet(mark, text, noted)
    # An open fence would swallow the bullet below.
    first, *below = outline(f"{plain}\n- x").entries
    is_safe = "<!--" not in text and printable(text) == text
    if is_safe and len(below) == 1 and _whole(first, _marked(first.text, "9999")[0]) == text:
        return plain
    escaped = "".join(
        f"&#{ord(each)};" if each in "\n`&<" or printable(each) != each else each for each in text
    )
    return _bullet(mark, escaped, noted | {"escaped": True})


def whole_text(record: Record, language: str) -> str:
    sections = (
        f"**{heading(record.kind, key, language)}**\n\n{each}" for key, each in record.sections.items()
    )
    return "\n\n".join(filter(None, (record.text, record.body, *sections)))


def _whole(entry: Entry, own: str) -> str:
    if not entry.nested:
        return own
    apart = len(entry.raw) > 1 and not entry.raw[1].strip()
    return own + ("\n\n" if apart else "\n") + entry.nested


def _bullet(mark: str, text: str, noted: dict[str, Any]) -> str:
    first, *rest = text.split("\n")
    fields = re.sub(
        "[<>`\x7f-\x9f]", lambda match: f"\\u{ord(match[0]):04x}", json.dumps(noted, ensure_ascii=False)
    )
    comment = f" {_COMMENT}{fields} -->" if noted else ""
    gap = " " if mark.endswith(")") else ""
    return "\n".join((f"- {mark}{gap}{first}{comment}", *(f"  {line}" if line else "" for line in rest)))


def _mark(record: Record, language: str) -> str:
    ending = _ENDINGS.get("archived" if record.status == "expired" else record.status)
    day = (record.ended_at or record.valid_until) if ending else record.starts
    words = " ".join(filter(None, (day and day_of(day), ending and ending[language == "zh"])))
    return f"（{words}）" if language == "zh" else f"({words})"


def _marked(text: str, today: str) -> tuple[str, dict[str, str | None]]:
    """The text without its leading mark, and the fields that the mark gives."""
    if done := _DONE.fullmatch(text):
        return done[1] or done[2], {"status": "archived"}
    mark = _MARK.match(text)
    if not mark or mark.end() == len(text):
        return text, {}
    moment = parse_instant(mark[1])
    day = parse_day(mark[1]) or (moment and moment.astimezone().date())
    if mark[2] and (day or not mark[1]):
        archived = mark[2].lower().lstrip("已") in _ENDINGS["archived"]
        ended = {
            "status": "archived" if archived else "superseded",
            "ended_at": day.isoformat() if day else None,
        }
        return text[mark.end() :], ended
    # A date still to come is part of what is said, not the day it was noted.
    if day and day.isoformat() <= today:
        return text[mark.end() :], {"observed_at": day.isoformat()}
    return text, {}


def _noted(entry: Entry) -> dict[str, Any]:
    _, opened, rest = entry.raw[0].rpartition(_COMMENT)
    try:
        noted = load_json(rest.rstrip().removesuffix("-->")) if opened else {}
    except BadSyntax:
        return {}
    return noted if isinstance(noted, dict) else {}
