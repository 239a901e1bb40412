"""Basic Memory's notes: observations, relations and the prose around them."""

import re
from collections.abc import Iterator

from memvet.features.transfer.drafting import File, Item, titled, when
from memvet.model import limits
from memvet.sources.outline import Entry, outline

_OBSERVATION = re.compile(r"\[(?![ xX-]\])([^\[\]()]{1,60})\]\s+(?=\S)")
_RELATION = re.compile(r"\"?([\w -]{0,60}?)\"? ?\[\[([^\[\]]+)\]\](\s*\(.*\))?")
_TAG = re.compile(r"(?<!\S)#(?!\d+\b)(\w[\w/-]*)")
_CLOSING_TAGS = re.compile(r"(?<!\s)(?:\s+#(?!\d+\b)\w[\w/-]{0,60}){1,20}(?=(?:\s+\([^()]*\))?$)")
_OWN_HEADINGS = ("observations", "relations", "观察", "关系")


def detect(file: File) -> bool:
    listed = r"^[-*+] (?:\[[a-z][\w -]{1,30}\] |\w+ \[\[)"
    return "permalink" in file.header or bool(file.field("title") and re.search(listed, file.text, re.M))


def read(file: File) -> Iterator[Item]:
    entries, loose = outline(file.text)
    yield from file.skip_loose(loose)
    heading = entries[0].headings[0] if entries and entries[0].headings else None
    title = file.field("title") or (heading if file.content.lstrip().startswith("# ") else None)
    listed = file.header.get("tags") or []
    tags = re.split(r"[,\s]+", listed) if isinstance(listed, str) else list(map(str, listed))
    for entry in entries:
        text, own_tags = _statement(entry, title or file.path.stem)
        yield file.draft(
            entry.first,
            text=f"{text}\n{entry.nested}",
            subject=title or file.path.stem,
            thread=file.field("permalink") or file.path.name,
            tags=[*own_tags, *tags][: limits.LIST],
            observed_at=when(file.field("created", "date")),
        )


def _statement(entry: Entry, title: str) -> tuple[str, list[str]]:
    text, tags = entry.text, []
    if entry.form == "bullet" and (relation := _RELATION.fullmatch(text)):
        verb = relation[1].replace("_", " ").strip() or "links to"
        return f"{title} {verb} {relation[2]}{relation[3] or ''}", []
    if entry.form == "bullet" and (observation := _OBSERVATION.match(text)):
        tags = [observation[1], *_TAG.findall(text)]
        text = _CLOSING_TAGS.sub("", text[observation.end() :])
    headings = (each for each in entry.headings if each.lower() not in (*_OWN_HEADINGS, title.lower()))
    above = " › ".join((title, *headings))
    text = re.sub(r"\[\[([^\[\]]+)\]\]", r"\1", text)
    return above if entry.form == "block" else titled(above, text), tags
