"""The index as entries, with what an earlier tidy made of each."""

import re
from pathlib import Path

from memvet.features.tidy.read.prose import plain, regex, turns_round
from memvet.features.transfer.tidied import OURS, SECTIONS, is_ours, without_note
from memvet.frozen import frozen, replace
from memvet.language.dates import find_dates
from memvet.language.messages import language_of, tr
from memvet.language.patterns import narrow
from memvet.language.secrets import find_secret, mask
from memvet.model import limits
from memvet.model.errors import Problem
from memvet.sources import outline
from memvet.sources.blocks import BULLET, heading_of, unwrap
from memvet.sources.text import decode, file_digest, read_bytes

_STAMP = r"\W{0,3}(?:(?:last )?updated|最[后近]更新|更新[于日时][期间]?)\W.{0,40}"
_GENERIC = (
    r"\W*(?:(?:current|general|other|key|important|standing|user|my|open|misc\w*|long-term) )?"
    r"(?:rules?|notes?|preferences?|memory|facts?|ideas?|tasks?|progress|misc\w*|general|other|index|projects?)?\W*"
    r"|(?:当前|其他|用户|长期|个人)?(?:规则|笔记|偏好|记忆|备注|想法|任务|进度|其他|杂项|项目)"
)
_NOT_PROSE = r"`[^`\n]*`|\]\([^()\n]*\)|<!--[^\n<>]*>|(?<![\w/.-])[\w/.-]{1,200}\.md\b"
_CARRIED = 300  # characters of an introduction, if each item is to carry it
_SECTION_NAMED = {name: section for section, names in SECTIONS.items() for name in names}


@frozen
class Entry:
    """One entry, or a part of one. Its words are masked; those of `written` are not."""

    written: outline.Entry  # the whole of it, as the file has it
    line: int
    text: str
    body: str = ""
    headings: tuple[str, ...] = ()
    secret: str | None = None
    record_id: str | None = None  # what an earlier tidy made of it
    section: str | None = None  # and where it put it
    number: str = ""  # a step's, with its mark

    @property
    def topic(self) -> str:
        """The headings and the lead-in that say what it is about."""
        return " / ".join(each for each in self.headings if not regex(_GENERIC).fullmatch(each))

    @property
    def is_forbidden(self) -> bool:
        """What stands above it turns its words round: "Never do"."""
        return any(map(turns_round, self.headings))


class Index:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.data = read_bytes(path, limits.SOURCE_FILE)
        self.digest = file_digest(self.data)
        self.text = decode(self.data, path)
        self.lines = self.text.split("\n")
        self.language = language_of(re.sub(_NOT_PROSE, "", self.text))
        self._written, self._loose = outline.outline(self.text)
        self.title = self._title()
        # The day on which the file says that it was last updated.
        self.updated = next(filter(None, map(_updated, self._written)), None)
        self.own_lines = self._own_lines()
        self._is_tidied = OURS in self.text
        self.entries = [
            self._entry(each)
            for each in self._written
            if not (is_ours(each) or each.is_import or each.only_leads or _updated(each))
        ]

    def steps(self, entry: Entry) -> list[Entry]:
        """Each item of the list that it holds whole, after its introduction if that says something."""
        whole = entry.written
        if (
            entry.record_id
            or not whole.steps
            or (whole.steps[-1].nested and whole.form == "block" and _sums_up(whole))
        ):
            return []
        above = whole.raw[: whole.steps[0].first - whole.first]
        rest = whole.nested.partition(whole.steps[0].raw[0].strip())[0].strip("\n") if above else ""
        lead = unwrap([whole.text, rest]) if above else whole.lead
        if len(lead) > _CARRIED or "```" in rest:
            if turns_round(lead):
                return []
            lead = ""
        steps = [self._entry(replace(each, lead=lead)) for each in whole.steps]
        intro = replace(
            whole, nested=rest, steps=(), raw=above, last=whole.first + len(above) - 1, leads=bool(lead)
        )
        return [self._entry(intro), *steps] if above and not intro.only_leads else steps

    def _own_lines(self) -> set[int]:
        """The headings and notes of an earlier tidy."""
        named = (
            line for line, _ in self._loose if self.lines[line - 1].removeprefix("## ") in _SECTION_NAMED
        )
        notes = {each.last for each in self._written if is_ours(each)}
        return notes | set(named) if notes else set()

    def opening(self, untitled: str) -> list[str]:
        """What is no entry and must stay: front matter, title, comments and imports."""
        header = max((line for line, reason in self._loose if reason == "front_matter"), default=0)
        blocks = [
            "\n".join(self.lines[:header]),
            f"# {self.title or untitled}",
            "\n".join(self.lines[line - 1] for line, reason in self._loose if reason == "comment"),
            *("\n".join(each.raw) for each in self._written if each.is_import),
        ]
        return list(filter(None, blocks))

    def _title(self) -> str | None:
        """The one top heading, if the file opens with it."""
        headings = ((line, heading_of(self.lines[line - 1])) for line, _ in self._loose)
        tops = [(line, heading[1]) for line, heading in headings if heading and heading[0] == 1]
        opens = len(tops) == 1 and all(each.first > tops[0][0] for each in self._written[:1])
        return tops[0][1] if opens else None

    def _entry(self, written: outline.Entry) -> Entry:
        headings = written.headings[1:] if written.headings[:1] == (self.title,) else written.headings
        section = _SECTION_NAMED.get(headings[0]) if self._is_tidied and headings else None
        # Of tidy's own headings, only History says something about a line that was added under it.
        if section and section != "history":
            headings = headings[1:]
        text, record_id = without_note(written) if section else (written.text, None)
        if written.lead and not regex(_STAMP).fullmatch(written.lead):
            headings = (*headings, written.lead)
        if written.form == "block" and text not in written.headings:
            text = "如下" if self.language == "zh" else "As follows"
        bullet = BULLET.match(written.raw[0].strip()) if written.form == "bullet" else None
        return Entry(
            written,
            written.first,
            mask(text),
            mask(written.nested),
            tuple(mask(plain(each)) for each in headings),
            find_secret("\n".join(written.raw)),
            record_id,
            section,
            f"{bullet['number']}. " if bullet and bullet["number"] else "",
        )


def too_long(text: str) -> list[Problem]:
    lines = text.rstrip("\n").split("\n")
    size = len(text.encode())
    if len(lines) <= limits.INDEX_LINES and size <= limits.INDEX_BYTES:
        return []
    last = min(limits.INDEX_LINES, text.encode()[: limits.INDEX_BYTES].count(b"\n"))
    message = tr(
        f"The index has {len(lines):,} lines and {size / 1000:,.0f} KB. Hosts load only the first 200 lines or 25 KB, "
        f"so agents see nothing after line {last}.",
        f"索引有 {len(lines):,} 行、{size / 1000:,.0f} KB。宿主只加载前 "
        f"200 行或 25 KB，智能体看不到第 {last} 行之后的内容。",
    )
    return [Problem("index_too_long", message)]


def _sums_up(whole: outline.Entry) -> bool:
    """Whether prose below its last item is about them all."""
    return bool(re.search(r"\n\n[^\s`|]", "\n".join(whole.steps[-1].raw)))


def _updated(written: outline.Entry) -> str | None:
    text = narrow(written.text).strip("_* ")
    is_stamp = written.form != "bullet" and not written.nested and regex(_STAMP).fullmatch(text)
    return next((span.last.isoformat() for span in find_dates(text)), None) if is_stamp else None
