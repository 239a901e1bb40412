"""A page's text as lines: one for each record, among the owner's own headings, comments and notes."""

import re

from memvet.frozen import frozen, replace
from memvet.language.dates import parse_day
from memvet.language.fold import CONTROL, fold
from memvet.language.patterns import regex
from memvet.model.record import Record
from memvet.model.scope import GLOBAL
from memvet.model.time import day_of

HISTORY = "history"
# section -> (English heading, Chinese heading)
HEADINGS = {
    "preference": ("Preferences", "偏好"),
    "goal": ("Current goals", "当前目标"),
    "collaboration": ("Key people", "关键的人与协作"),
    "ongoing": ("In progress", "进行中的事"),
    "topic": ("Conclusions", "结论"),
    HISTORY: ("History", "历史记录"),
}

_SECTIONS = {fold(title): section for section, titles in HEADINGS.items() for title in titles}
_ENDINGS = {"archived": "归档", "expired": "过期"}
_BULLET = (
    r"[ \t\u3000]*+(?:(?:[-*+]|\d{1,3}[.)])(?: \[[ x]\])?(?:[ \t\u3000]+|$)"
    r"|[-•](?=[^\x00-\x7f]|(?-i:[A-Z][a-z ]))|• |\d\d?[、．](?!\d) ?)"
)
_ENDING = "|".join((*_ENDINGS, *_ENDINGS.values()))
# Whether what the brackets hold is a day is for `parse_day` to say.
_BRACKETED = r"([^()（）\[\]\n]{8,24}?) ?"
_DATE = rf"[(（\[]{_BRACKETED}(?:({_ENDING})|updated|更新)?[)）\]][ \t]*"
_ENDED = rf"{_BRACKETED}(?:{_ENDING})[)）]"
# What could hide text, load something, or pass for a retirement.
_ACTIVE = rf"<|!(?=\[)|~(?=\\*+~)|[(（](?=[^()（）]{{0,12}}\d)(?={_ENDED})"
_CODE_POINT = r"<U\+(?:[02]0|E00)[0-9A-F]{2}>"
_COMMENT = r"(?<!\\)<!--(?:(?!<!--).)*?-->"
_MARKER = r"<!-- ([0-9a-f]{12})(?: (?:project|role):[^<>]{1,70})? -->"
# As a slip of the hand or an editor's smart dashes leave it.
_DAMAGED_MARKER = r"(?<!\\)<!?[-–—]{0,2} ?([0-9a-f]{12})(?: ?[-–—]{0,2}>| ?-{0,2}$)"
_JOINED = r"(?<!\\)(<!-- [0-9a-f]{12} -->) ?(?=- [(（]\d)"
_STAMP = r"<!-- memvet: ([0-9a-f]{8}) -->"
_NO_STATEMENT = r"[>|<]|[-*_= ]{3,}$|\[[^\]]*\]:|!\["


@frozen
class Line:
    raw: str
    form: str = "own"  # or fact, heading, stamp
    section: str = ""  # empty under the owner's own headings
    number: int = 0
    id: str = ""  # a fact's record, or the stamp itself
    text: str = ""
    day: str | None = None
    ended: bool = False
    bullet: str = "- "
    comment: str = ""


def section_named(title: str) -> str | None:
    return _SECTIONS.get(" ".join(re.findall(r"[^\W_]+", fold(title))))


def parse(text: str) -> list[Line]:
    rows, lines = regex(_JOINED).sub("\\1\n", text).rstrip("\n").split("\n"), []
    at, section, level = 0, "", 0
    while at < len(rows):
        end = _block_end(rows, at)
        if end:
            line = Line("\n".join(rows[at:end]))
        elif depth := _depth(rows[at]):
            known = section_named(regex(_COMMENT).sub("", rows[at]))
            if known or depth <= level:
                section, level = known or "", depth
            line = Line(rows[at], "heading", text=known or "")
        else:
            end = _item_end(rows, at)
            line = _item(rows[at:end], section)
        lines.append(replace(line, section=section, number=at + 1))
        at = end or at + 1
    return lines


def _depth(row: str) -> int:
    """0 if it is no heading. One of memvet's is still one in bold, or when it has lost its marks."""
    if marks := regex(r" {0,3}(#{1,6})(?:[ \t]|(?<=##)(?=[^#]))").match(row):
        return len(marks[1])
    return 2 if not regex(rf"{_BULLET}|[\s>|<]").match(row) and section_named(row) else 0


def _block_end(rows: list[str], at: int) -> int | None:
    """Where the front matter, fence or comment that opens here ends. One that never does is just a line."""
    row = rows[at].strip()
    fence = regex("`{3,}|~{3,}").match(row)
    is_comment = row.startswith("<!--") and "-->" not in row
    closing = "-->" if is_comment else fence[0][:3] if fence else "---" if (at, row) == (0, "---") else None
    if not closing:
        return None
    for end in range(at + 1, len(rows)):
        if "<!--" in rows[end] and (is_comment or regex(_MARKER).search(rows[end])):
            break
        if closing in rows[end] if is_comment else rows[end].strip().startswith(closing):
            return end + 1
    return at + 1


def _item_end(rows: list[str], at: int) -> int:
    """An editor may wrap a bullet over several lines."""
    end = at + 1
    while regex(_BULLET).match(rows[at]) and end < len(rows) and not rows[end - 1].endswith("-->"):
        row = rows[end]
        if not (row[:1].isspace() and row.strip()) or regex(rf"{_BULLET}|\s*(?:```|~~~|>|\|)").match(row):
            break
        end += 1
    return end


def _item(rows: list[str], section: str) -> Line:
    raw, joined = "\n".join(rows), " ".join([rows[0].rstrip(), *map(str.strip, rows[1:])])
    bullet = regex(_BULLET).match(joined)
    if not bullet and (stamp := regex(_STAMP).search(joined)):
        return Line(raw, "stamp", id=stamp[1])
    if regex("<!--(?:(?!-->).)*<!--").match(joined.lstrip()):
        return Line(raw)  # commented out, marker and all
    rest = regex(_DAMAGED_MARKER).sub(r"<!-- \1 -->", joined[bullet.end() :] if bullet else joined)
    comments = regex(_COMMENT).findall(rest)
    ids = [marker[1] for each in comments if (marker := regex(_MARKER).fullmatch(each))]
    text, day, ended = _dated(" ".join(filter(None, map(str.strip, regex(_COMMENT).split(rest)))))
    if not text or not (ids or _is_statement(joined.strip(), text, bool(bullet), section)):
        return Line(raw)
    mark = bullet[0].rstrip() if bullet and bullet[0].rstrip()[-1].isascii() else "-"
    unticked = regex(r"\[x\]").sub("[ ]", mark)
    return Line(
        raw,
        "fact",
        id=ids[0].lower() if ids else "",
        text=text,
        day=day,
        ended=ended or unticked != mark,
        bullet=f"{unticked} ",
        comment="".join(f" {each}" for each in comments if not regex(_MARKER).fullmatch(each)),
    )


def _dated(words: str) -> tuple[str, str | None, bool]:
    """A line's text, its day and whether it has ended. The owner may mark that at either end, or strike it out."""
    day, ended = None, False
    struck = regex(rf"((?:{_DATE})?)~~(?P<words>.+)~~").fullmatch(words)
    words = struck[1] + struck["words"] if struck else words
    if (first := regex(_DATE).match(words)) and (day := parse_day(first[1])):
        words, ended = words[first.end() :], bool(first[2])
    if (last := regex(rf"(?<!\\)[(（]{_ENDED}$").search(words)) and (end := parse_day(last[1])):
        words, day, ended = words[: last.start()], end, True
    return _unescaped(words).strip(), day.isoformat() if day else None, ended or bool(struck)


def _is_statement(row: str, text: str, bulleted: bool, section: str) -> bool:
    """Prose counts only under memvet's headings; a label or a remark in brackets counts nowhere."""
    if (
        regex(_NO_STATEMENT).match(row)
        or text.endswith((":", "："))
        or regex(r"[(（][^()（）]*[)）]").fullmatch(text)
    ):
        return False
    return bulleted or section not in ("", HISTORY)


def _escaped(text: str) -> str:
    """Little is escaped, so that the line reads as it was written."""

    def escape(found: re.Match[str]) -> str:
        if re.match(CONTROL, found[2]):
            return found[1] * 2 + f"<U+{ord(found[2]):04X}>"
        return found[1] * 2 + ("<br>" if found[2] == "\n" else f"\\{found[2]}")

    return regex(rf"(?<!\\)(\\*+)(\n|{CONTROL}|{_ACTIVE})").sub(escape, text)


def _unescaped(text: str) -> str:
    def unescape(found: re.Match[str]) -> str:
        pairs, odd = divmod(len(found[1]), 2)
        if odd or len(found[2]) == 1:
            return "\\" * pairs + found[2]
        return "\\" * pairs + ("\n" if found[2] == "<br>" else chr(int(found[2][3:-1], 16)))

    return regex(rf"(?<!\\)(\\*+)((?-i:<br>|{_CODE_POINT})|{_ACTIVE})").sub(unescape, text)


def fact(record: Record, language: str, like: Line | None = None) -> Line:
    """The record's line, with the bullet and comments of the one whose place it takes."""
    ended = record.status != "active"
    when = record.valid_until if record.status == "expired" else record.ended_at if ended else None
    day = day_of(when or record.starts)
    note = f"{day} {_ENDINGS[record.status] if language == 'zh' else record.status}" if ended else day
    date = f"（{note}）" if language == "zh" else f"({note}) "
    marker = record.id if record.scope == GLOBAL else f"{record.id} {record.scope}"
    like = like or Line("")
    raw = f"{like.bullet}{date}{_escaped(record.text)} <!-- {marker} -->{like.comment}"
    return replace(like, raw=raw, form="fact", id=record.id, text=record.text, day=day, ended=ended)


def heading(section: str, language: str) -> Line:
    return Line(f"## {HEADINGS[section][language == 'zh']}", "heading", section, text=section)


def stamp(id: str, remark: str = "") -> Line:
    return Line(f"{remark}<!-- memvet: {id} -->", "stamp", id=id)


def render(lines: list[Line]) -> str:
    return "\n".join(line.raw for line in lines).rstrip("\n") + "\n"
