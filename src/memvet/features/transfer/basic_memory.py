"""Basic Memory's notes: observations, relations and the prose around them."""

import re
from collections.abc import Iterator

from memvet.features.transfer.drafting import File, Item, titled, when
from memvet.language.terms import search_terms
from memvet.model import limits
from memvet.sources.blocks import STOPS
from memvet.sources.outline import Entry, outline

_OBSERVATION = re.compile(r"\[(?![ xX-]\])([^\[\]()]{1,60})\]\s+(?=\S)")
# A label of several words must be quoted. Anything else is prose with a link in it.
_RELATION = re.compile(r"(\"[\w -]{1,60}\"|'[\w -]{1,60}'|[\w-]{0,60}) ?\[\[([^\[\]]+)\]\](\s*\(.*\))?")
_TAG = re.compile(r"(?<!\S)#(?!\d+\b)(\w[\w/-]*)")
_CLOSING_TAGS = re.compile(
    r"(?<!\s)(?:\s+#(?![\da-fA-F]{3,8}\b)[^\W\d][\w/-]{0,60}){1,20}(?=(?:\s+\([^()]*\))?$)"
)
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
    for entry in (each for each in entries if not each.only_leads):
        text, own_tags = _statement(entry, title or file.path.stem)
        yield file.draft(
            entry.first,
            text=f"{text}\n{entry.nested}",
            subject=title or file.path.stem,
            thread=file.field("permalink") or file.path.name,
            tags=[*own_tags, *tags][: limits.LIST],
            observed_at=when(file.field("created", "date")),
        )


def _untagged(text: str) -> str:
    """Without its closing tags, unless the sentence needs them: "ask in #general", "is #2e8b57"."""
    tags = _CLOSING_TAGS.search(text)
    last = text[: tags.start()].rpartition(" ")[2] if tags else ""
    is_whole = last.endswith((*STOPS, ")")) or (
        search_terms(last) and not last.endswith(tuple(":：=是为在到用"))
    )
    return _CLOSING_TAGS.sub("", text) if is_whole else text


def _statement(entry: Entry, title: str) -> tuple[str, list[str]]:
    text, tags = entry.text, []
    if entry.form == "bullet" and (relation := _RELATION.fullmatch(text)):
        verb = relation[1].replace("_", " ").strip("\"' ") or "links to"
        return f"{title} {verb} {relation[2]}{relation[3] or ''}", []
    if entry.form == "bullet" and (observation := _OBSERVATION.match(text)):
        tags = [observation[1], *_TAG.findall(text)]
        text = _untagged(text[observation.end() :])
    headings = (each for each in entry.headings if each.lower() not in (*_OWN_HEADINGS, title.lower()))
    above = " › ".join((title, *headings))
    above = titled(above, entry.lead) if entry.lead else above
    text = re.sub(r"\[\[([^\[\]]+)\]\]", r"\1", text)
    return above if entry.form == "block" else titled(above, text), tags
