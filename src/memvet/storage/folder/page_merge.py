"""Bringing a page up to date around the owner's edits, which stay as they are until they are decided.

Three things are compared: the file, the ledger, and what the page listed under the file's stamp. So a
line that an editor's old copy never had is not taken for one that the owner removed.
"""

from typing import NamedTuple

from memvet.frozen import replace
from memvet.language.fold import fold, squeeze
from memvet.language.messages import speaking, tr
from memvet.model.record import Record, digest_of
from memvet.storage.folder import page_file, pages
from memvet.storage.folder.page_file import HEADINGS, HISTORY, Line
from memvet.storage.folder.page_match import identified
from memvet.storage.folder.pages import Page, section_of
from memvet.storage.store import Store

_BLANK = Line("")


class LineEdit(NamedTuple):
    """A new line has no record, and a removed one has no line."""

    digest: str
    line: Line | None
    record: Record | None


class Merged(NamedTuple):
    lines: list[Line]
    edits: list[LineEdit]
    stamp: str
    listed: dict[str, str]
    carried_out: set[str]  # the decisions that these lines reflect


def stamp_of(sections: dict[str, str]) -> str:
    return digest_of(*sorted(map(":".join, sections.items())))[:8]


def merge(store: Store, page: Page, lines: list[Line] | None) -> Merged:
    """`lines` is the file as it stands; None if there is none."""
    sections = {id: section_of(record) for id, record in page.records.items()}
    stamp = stamp_of(sections)
    seen = next((line.id for line in lines or () if line.form == "stamp"), None)
    base = {} if lines is None else store.ledger.pages.listed(page.name, seen)
    if seen == stamp:
        base = base or sections
    language = page.language(store, lines or ())
    merging = _Merging(store, page, base, language)
    merged = merging.run(page.template(language) if lines is None else lines)
    if store.config.language:
        merged = [_translated(line, language) for line in merged]
    # A file that the owner wrote is not touched just to be stamped.
    if seen or base != sections or [line.raw for line in merged] != [line.raw for line in lines or ()]:
        merged = _stamped(merged, page, stamp, language)
    in_order = {line.id: sections[line.id] for line in merged if line.form == "fact" and line.id in sections}
    return Merged(merged, list(merging.edits.values()), stamp, in_order | sections, merging.carried_out)


class _Merging:
    def __init__(self, store: Store, page: Page, base: dict[str, str], language: str) -> None:
        self.store, self.page, self.base, self.language = store, page, base, language
        self.decisions = store.ledger.pages.decisions(page.name)
        self.carried_out = set(self.decisions)
        self.edits: dict[str, LineEdit] = {}
        self.placed: set[str] = set()
        self.displaced: set[str] = set()  # in the file, but not where they belong
        self.headed: set[str] = set()  # the sections that have a heading
        self.live = {fold(each.text) for each in page.records.values() if each.status == "active"}

    def run(self, lines: list[Line]) -> list[Line]:
        kept: list[Line] = []
        dropped = False
        self.headed = {line.text for line in lines if line.form == "heading"}
        for line, record in identified(self.store, self.page, self.base, lines):
            now = self._fact(line, record) if line.form == "fact" else line
            # A section that loses its last line is not left with two blank ones.
            if now and (now.raw or not dropped or (kept and kept[-1].raw)):
                kept.append(now)
            dropped = now is None
        absent = [each for each in self.page.records.values() if self._is_due(each)]
        for section in (*self.page.kinds, HISTORY):
            due = [page_file.fact(each, self.language) for each in absent if section_of(each) == section]
            if due:
                _insert(kept, section, [replace(line, section=section) for line in due], self.language)
        return kept

    def _fact(self, line: Line, record: Record | None) -> Line | None:
        digest = digest_of(line.section, line.text)
        if line.id and not record and self.store.ledger.records.forgotten(line.id):
            return None
        if digest in self.decisions:
            became = self.store.ledger.records.get(self.decisions[digest]) or record
            if became or line.section:
                return self._place(line, became) if became else None
            # Rejected, but under the owner's own heading: it stays as a note of theirs.
            self.carried_out.discard(digest)
            return replace(line, form="own")
        if record and not self._is_edited(line, record):
            return self._place(line, record)
        if not record and self._is_a_copy(line):
            return None
        self.edits.setdefault(digest, LineEdit(digest, line, record))
        if record:
            self.placed.add(record.id)
        elif line.section in self.page.kinds and not line.ended:
            self.live.add(fold(line.text))
        return line

    def _is_a_copy(self, line: Line) -> bool:
        if not line.ended:
            return fold(line.text) in self.live
        original = self.page.records.get(line.id)
        return bool(original and original.status != "active" and original.text == line.text)

    def _is_edited(self, line: Line, record: Record) -> bool:
        if squeeze(line.text) != squeeze(record.text):
            # An editor may save again an edit that was accepted meanwhile.
            now = self._listed_version(record)
            return now is None or squeeze(line.text) != squeeze(now.text)
        moved = line.section in (*self.page.kinds, HISTORY) and line.section != section_of(record)
        # A line whose heading was deleted has not moved.
        moved = moved and section_of(record) in self.headed
        return self._stood_still(record.id) and (moved or (line.ended and record.status == "active"))

    def _stood_still(self, id: str) -> bool:
        """Whether the ledger has it where it was when the owner's copy was written."""
        return id in self.page.records and self.base.get(id) == section_of(self.page.records[id])

    def _place(self, line: Line, record: Record) -> Line | None:
        """The line of the record's present version, if this is the place for it."""
        now = self._listed_version(record)
        if now is None or now.id in self.placed:
            return None
        ended = now.status != "active"
        if line.section != section_of(now) and (line.section or ended != line.ended):
            self.displaced.add(now.id)
            return None
        self.placed.add(now.id)
        as_it_is = (
            line.day and (line.id, line.ended) == (now.id, ended) and squeeze(line.text) == squeeze(now.text)
        )
        return line if as_it_is else page_file.fact(now, self.language, line)

    def _listed_version(self, record: Record) -> Record | None:
        for link in ("superseded_by", "supersedes"):
            version: Record | None = record
            walked = set()
            while version and version.id not in walked:
                if version.id in self.page.records:
                    return self.page.records[version.id]
                walked.add(version.id)
                version = self.store.ledger.records.get(getattr(version, link) or "")
        return None

    def _is_due(self, record: Record) -> bool:
        """Whether its line must be added. If the owner removed it, that is an edit instead."""
        if record.id in self.placed:
            return False
        digest = digest_of("removed", record.id)
        if record.id in self.displaced or digest in self.decisions or not self._stood_still(record.id):
            return True
        if record.status == "active":
            self.edits[digest] = LineEdit(digest, None, record)
        return False


def _insert(lines: list[Line], section: str, new: list[Line], language: str) -> None:
    """At the end of the section's own list, which is given a heading if it has none."""
    headed = {line.text: at for at, line in reversed(list(enumerate(lines))) if line.form == "heading"}
    if section not in headed:
        at = headed.get(HISTORY, len(lines))
        before = [_BLANK] if at and lines[at - 1].raw else []
        lines[at:at] = [*before, page_file.heading(section, language), _BLANK, *new, _BLANK]
        return
    start = headed[section]
    end = next((at for at in range(start + 1, len(lines)) if lines[at].form == "heading"), len(lines))
    facts = [at for at in range(start, end) if lines[at].form == "fact"]
    at = 1 + (facts[-1] if facts else max(at for at in range(start, end) if lines[at].raw.strip()))
    while facts and at < end and lines[at].raw[:1].isspace():
        at += 1
    lines[at:at] = new if facts else [_BLANK, *new]


def _translated(line: Line, language: str) -> Line:
    if line.form == "heading" and line.text and line.raw.removeprefix("## ") in HEADINGS[line.text]:
        return page_file.heading(line.text, language)
    return line


def _stamped(lines: list[Line], page: Page, id: str, language: str) -> list[Line]:
    with speaking(language):
        remark = tr(
            f"Only the newest {pages.MOST} of each section are listed; `memvet list` has them all. ",
            f"每一节只列出最新的 {pages.MOST} 条；全部记录见 `memvet list`。",
        )
    stamp = page_file.stamp(id, remark if page.is_full else "")
    if any(line.form == "stamp" for line in lines):
        return [stamp if line.form == "stamp" else line for line in lines]
    at = next((at for at, line in enumerate(lines) if line.section or line.form == "fact"), len(lines))
    before = [_BLANK] if at and lines[at - 1].raw else []
    return [*lines[:at], *before, stamp, _BLANK, *lines[at:]]
