"""A topmind workspace: its profile, reflections and topics."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Any

from memvet.features.transfer.bullets import OTHERS, read_bullet, write_bullet
from memvet.features.transfer.drafting import File, Item, when
from memvet.language.fold import fold, one_line
from memvet.language.messages import tr
from memvet.model.errors import MemvetError
from memvet.model.kinds import PROFILE
from memvet.model.record import Record, digest_of
from memvet.model.scope import GLOBAL
from memvet.model.time import day_of
from memvet.sources.blocks import fence_end
from memvet.sources.header import header_lines
from memvet.sources.outline import Entry, outline
from memvet.sources.text import BadSyntax, load_yaml, read_text
from memvet.storage.folder.layout import WINDOWS_RESERVED, slug
from memvet.storage.folder.page_file import HEADINGS, HISTORY, section_named

CONFIG = "topmind.yaml"

_SECTIONS = (*PROFILE, HISTORY)
_PROFILES = ("profile.md", "我的情况.md")
_TO_DO = re.compile(r"to-?dos?\b|待办", re.IGNORECASE)
_PERIOD = re.compile(r"\d{4}-(?:W\d\d|\d\d(?:-\d\d)?|Q[1-4])")


def detect(file: File) -> bool:
    if "memory_layer" in file.header:
        return True
    headings = re.findall(r"^## +(.{1,30})$", file.text, re.MULTILINE) if file.path.name in _PROFILES else []
    return any(map(_section, headings))


def _section(heading: str) -> str | None:
    section = section_named(heading)
    return section if section in _SECTIONS else None


def places(root: Path, encoding: str | None) -> tuple[Path, dict[str, list[Path]]]:
    """The memory folder that `topmind.yaml` names, and where each layer is in it."""
    try:
        config = load_yaml(read_text(root / CONFIG, encoding=encoding))
    except BadSyntax as error:
        raise MemvetError(error.code, f"{root / CONFIG}:{error.line}: {error}") from None
    folder = root / (_setting(config, "memory", "dir") or "memory")
    named = _setting(config, "memory", "layers", "global", "file")
    layers = {
        "global": [folder / name for name in filter(None, (named, *_PROFILES))],
        "periodic": [folder / (_setting(config, "memory", "layers", "periodic", "dir") or "periodic")],
        "topic": [folder / (_setting(config, "memory", "layers", "topics", "dir") or "topics")],
    }
    return folder, layers


def _setting(value: Any, *names: str) -> str | None:
    for name in names:
        value = value.get(name) if isinstance(value, dict) else None
    return value.replace("\\", "/").replace("\0", "") if isinstance(value, str) else None


def read(file: File, layer: str | None = None) -> Iterator[Item]:
    if layer is None:
        layer = file.field("memory_layer") or "global"
        if layer == "global" and (_TO_DO.match(file.path.name) or _TO_DO.search(file.field("title") or "")):
            yield file.skip(1, tr("A to-do list, not a profile.", "这是待办清单，不是个人情况。"))
            return
    entries, loose = outline(_as_bullets(file.text) if layer == "global" else file.text)
    yield from file.skip_loose(loose)
    for entry in entries:
        if layer == "global" and _is_placeholder(entry):
            reason = tr("The template's placeholder.", "模板的占位文字。")
            yield from (file.skip(line, reason) for line in range(entry.first, entry.last + 1))
        else:
            title, fields = _in_profile(entry) if layer == "global" else _in_note(file, entry, layer)
            thread = one_line(" › ".join((file.path.name, *entry.headings)), 300)
            yield read_bullet(file, entry, title, scope=GLOBAL, thread=thread, **fields)


def _as_bullets(text: str) -> str:
    """In a profile each line of bare prose is a fact, even straight below another."""
    lines, at = text.split("\n"), header_lines(text)
    while at < len(lines):
        if re.match(r"[(（]|[^\W\d_a-z]", lines[at]) and "|" not in lines[at]:
            lines[at] = f"- {lines[at]}"
        at = fence_end(lines, at) or at + 1
    return "\n".join(lines)


def _is_placeholder(entry: Entry) -> bool:
    sectioned = any(map(_section, entry.headings))
    bracketed = re.fullmatch(r"[(（](?:[^()（）]|[(（][^()（）]*[)）])*[)）]", entry.text)
    return not entry.nested and bool(bracketed or (entry.form == "quote" and not sectioned))


def _in_profile(entry: Entry) -> tuple[str, dict[str, Any]]:
    sections = [_section(heading) for heading in entry.headings]
    section = next(filter(None, sections), None)
    start = sections.index(section) + 1 if section else min(1, len(sections) - 1)
    titles = (each for each in entry.headings[start:] if fold(each) not in ("我的情况", "my situation"))
    fields = {"kind": "ongoing", "status": "archived"} if section == HISTORY else {"kind": section or "note"}
    return " › ".join(titles), fields


def _in_note(file: File, entry: Entry, layer: str) -> tuple[str, dict[str, Any]]:
    periodic = layer == "periodic"
    subject = file.path.stem if periodic else file.field("title") or file.path.stem
    headings = (each for each in entry.headings if each not in (subject, file.field("title")))
    return " › ".join((subject, *headings)), {
        "kind": "reflection" if periodic else "topic",
        "subject": subject,
        "observed_at": when(file.field("generated_at", "created_at")),
    }


def write(records: list[Record], language: str) -> dict[str, str]:
    """The files of a workspace, by their paths in it."""
    chinese = language == "zh"
    headings = {section: HEADINGS[section] for section in _SECTIONS}
    profile: dict[str, list[str]] = defaultdict(list)
    notes: dict[tuple[str, str], list[str]] = defaultdict(list)
    for record in records:
        if record.status != "active":
            profile[HISTORY].append(write_bullet(record, language, kind="ongoing", scope=GLOBAL))
        elif record.kind in PROFILE:
            profile[record.kind].append(write_bullet(record, language, kind=record.kind, scope=GLOBAL))
        elif record.kind in ("reflection", "topic"):
            notes[_note_of(record)].append(write_bullet(record, language))
        else:
            headings["other"] = OTHERS
            profile["other"].append(write_bullet(record, language, scope=GLOBAL))
    sections = [
        "\n".join((f"## {names[chinese]}", "", *profile[key])).strip() for key, names in headings.items()
    ]
    files = {
        CONFIG: "contract_version: 4\nmemory:\n  dir: memory\n  layers:\n    global:\n      file: profile.md\n",
        "memory/profile.md": _page(
            "我的情况" if chinese else "My situation", "global", "\n\n".join(sections)
        ),
    }
    for (layer, title), bullets in notes.items():
        name = f"periodic/{title[:4]}/{title}" if layer == "periodic" else f"topics/{_slug(title)}"
        files[f"memory/{name}.md"] = _page(title, layer, "\n".join(bullets))
    return files


def _note_of(record: Record) -> tuple[str, str]:
    if record.kind == "topic":
        return "topic", one_line(record.subject or "topic", 200)
    if _PERIOD.fullmatch(record.subject or ""):
        return "periodic", record.subject or ""
    return "periodic", f"{date.fromisoformat(day_of(record.starts)):%G-W%V}"


def _slug(title: str) -> str:
    # Two titles must never share a file, and Windows reserves some names.
    if slug(title) == title and not WINDOWS_RESERVED.fullmatch(title):
        return title
    return f"{slug(title) or 'topic'}-{digest_of(title)[:6]}"


def _page(title: str, layer: str, content: str) -> str:
    header = (
        f"title: {json.dumps(title, ensure_ascii=False)}\nsource_type: user-original\nmemory_layer: {layer}"
    )
    return f"---\n{header}\n---\n\n# {title}\n\n{content}\n"
