"""A Markdown file with memvet's own header fields."""

import re
from collections.abc import Iterator
from contextlib import suppress

from memvet.features.transfer.drafting import File, Found, Item, titled
from memvet.frozen import replace
from memvet.model.kinds import KINDS
from memvet.model.serial import compact
from memvet.sources.blocks import heading_of
from memvet.sources.header import header_lines
from memvet.sources.text import BadSyntax
from memvet.storage.folder import record_file

_TELLING = {"write_reason", "read_trigger", "revision_or_revocation", "valid_from", "accepted_by"}
_LINKS = ("supersedes", "superseded_by")


def detect(file: File) -> bool:
    return file.field("kind") in KINDS or bool(_TELLING & file.header.keys())


def read(file: File) -> Iterator[Item]:
    line = header_lines(file.text) + 1
    if "created_at" in file.header and not _is_path(file.field("id") or "-"):
        with suppress(BadSyntax):
            yield file.draft(line, **compact(record_file.parse(file.text)))
            return
    yield _written_by_hand(file, line)


def _written_by_hand(file: File, line: int) -> Item:
    fields, odd = record_file.set_aside(file.header)
    fields.pop("text", None)
    fields["kind"] = fields.get("kind") or _kind(file)
    paths = {name: fields.pop(name) for name in _LINKS if _is_path(file.field(name))}
    if "status" in odd and file.field("status") not in ("accepted", "已采纳"):
        fields["status"] = "candidate"
    text, body = _statement(file)
    fields["body"] = "\n\n".join(filter(None, (body, *odd.values())))
    found = file.draft(line, text=text, **fields)
    if isinstance(found, Found):
        found = replace(found, replaces=paths.get("supersedes"), replaced_by=paths.get("superseded_by"))
    return found


def _kind(file: File) -> str | None:
    named = (file.field("type", "memory_type") or "").replace("-", "_")
    return named if named in KINDS else None


def _statement(file: File) -> tuple[str, str]:
    """The first paragraph that is no heading, under the title, and the rest."""
    if text := file.field("text"):
        return text, file.content
    title, rest = "", file.content.strip()
    for _ in range(2):
        line, _, below = rest.partition("\n")
        if heading := heading_of(line):
            title, rest = title or heading[1], below.strip()
    text, _, body = rest.partition("\n\n")
    return titled(title, text) if text else title, body


def _is_path(value: str | None) -> bool:
    return bool(value and not re.fullmatch("[0-9a-f]{12}", value))
