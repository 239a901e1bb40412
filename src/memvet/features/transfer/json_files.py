"""memvet's JSON Lines, the MCP reference memory server's, and mem0's JSON."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from memvet.features.transfer.drafting import File, Item, titled, when
from memvet.language.messages import tr
from memvet.model import limits
from memvet.model.errors import MemvetError, shown
from memvet.model.serial import load_json
from memvet.sources.text import BadSyntax

_Object = dict[str, Any]
_BETWEEN = re.compile(r"[\s,:]*")
_LISTS = ("results", "memories", "relations", "records", "entities")
_LOOKED_AT = 200
# An object to a line, or spread over indented lines as `jq` prints it.
_PIECE = re.compile(r"^\{\n(?:[ \t].*\n)++\}|\S.*", re.MULTILINE)
_SEVERAL = re.compile(r'\A\s*\{.*\}[, \t]*$|^\{".*\}[ \t]*$|^\}\n\{$', re.MULTILINE)


def detect(file: File) -> str:
    first: _Object | BadSyntax | None = None
    for _, value in islice(_values(file.text), _LOOKED_AT):
        if isinstance(value, dict):
            if "text" in value:
                return "jsonl"
            if _graph_type(value):
                return "mcp"
            if "memory" in value:
                return "mem0"
            first = first if isinstance(first, dict) else value
        elif isinstance(value, BadSyntax):
            first = first or value
    if isinstance(first, BadSyntax):
        mend = tr(" Mend it.", "请修正。") if first.code == "bad_json" else ""
        raise MemvetError(first.code, f"{file.path}:{first.line}: {first}{mend}")
    if not any(_values(file.text)):
        return "jsonl"
    fields = shown(", ".join(first or ()))
    raise MemvetError(
        "unknown_format",
        tr(
            f"{file.path} is JSON, but not in a format that memvet reads: its entries have the fields {fields}. "
            'memvet needs "text"; the MCP memory server has the "type" entity or relation; mem0 has "memory". '
            'Rename the field that holds the statement to "text", and drop the others.',
            f"{file.path} 是 JSON，但不是 memvet 能读的格式：其条目的字段为 {fields}。"
            'memvet 需要 "text"；MCP 记忆服务器的 "type" 是 entity 或 relation；mem0 用 "memory"。'
            '请把存放内容的字段改名为 "text"，并去掉其他字段。',
        ),
    )


def read_jsonl(file: File) -> Iterator[Item]:
    return _each(file, lambda file, line, given: [file.draft(line, **given)])


def read_mcp(file: File) -> Iterator[Item]:
    return _each(file, _graph_entry)


def read_mem0(file: File) -> Iterator[Item]:
    yield from _each(file, _mem0_entry)
    if more := re.search(r'"(?:next|previous)"\s*:\s*"(?:http|/|\?)', file.text):
        reason = tr(
            "This is one page of several, and the other pages are missing. Export and import each of them.",
            "这只是多页中的一页，其他页不在其中。请逐页导出并导入。",
        )
        yield file.skip(file.text.count("\n", 0, more.start()) + 1, reason)


def _each(file: File, read: Callable[[File, int, _Object], Iterable[Item]]) -> Iterator[Item]:
    for line, value in _values(file.text):
        if isinstance(value, dict):
            yield from read(file, line, value)
        elif isinstance(value, BadSyntax):
            yield file.skip(line, str(value))
        else:
            yield file.skip(line, tr("This is not a JSON object.", "这不是 JSON 对象。"))


def _values(text: str) -> Iterator[tuple[int, Any]]:
    """Each entry with its line, whether the file is one document or many. What cannot be parsed is its error."""
    try:
        return _entries(text, load_json(text), 1)
    except BadSyntax as error:
        return _pieces(text) if _SEVERAL.search(text) or not text.strip() else iter([(error.line, error)])


def _pieces(text: str) -> Iterator[tuple[int, Any]]:
    line, counted = 1, 0
    for match in _PIECE.finditer(text):
        line, counted = line + text.count("\n", counted, match.start()), match.start()
        # Files joined with `cat` have a byte-order mark in the middle.
        piece = match[0].removeprefix("\ufeff").rstrip(", \t")
        try:
            yield from _entries(piece, load_json(piece), line)
        except BadSyntax as error:
            error.line += line - 1
            yield error.line, error


def _entries(text: str, document: Any, line: int) -> Iterator[tuple[int, Any]]:
    """The items of a list, or of an object that only wraps lists; else the document itself."""
    opening = len(text) - len(text.lstrip())
    if isinstance(document, list):
        starts = [opening]
    elif _wraps_lists(document):
        members = list(_members(text, opening))
        pairs = zip(members[::2], members[1::2], strict=True)
        starts = [at for (_, name), (at, value) in pairs if name in _LISTS and isinstance(value, list)]
    else:
        yield line + text.count("\n", 0, opening), document
        return
    counted = 0
    for start in starts:
        for at, value in _members(text, start):
            line, counted = line + text.count("\n", counted, at), at
            yield line, value


def _wraps_lists(document: Any) -> bool:
    is_entry = (
        not isinstance(document, dict) or "text" in document or "memory" in document or _graph_type(document)
    )
    return not is_entry and any(isinstance(document.get(name), list) for name in _LISTS)


def _members(text: str, opening: int) -> Iterator[tuple[int, Any]]:
    """The values directly inside a valid list or object, with their offsets."""
    decode, at = json.JSONDecoder().raw_decode, opening + 1
    while (gap := _BETWEEN.match(text, at)) and text[gap.end()] not in "]}":
        value, at = decode(text, gap.end())
        yield gap.end(), value


def _words(given: _Object, *names: str) -> list[str]:
    """The named values, if they all are text."""
    values = [given.get(name) for name in names]
    words = [value.strip() for value in values if isinstance(value, str) and value.strip()]
    return words if len(words) == len(names) else []


def _graph_type(given: _Object) -> str | None:
    if given.get("type", "entity") == "entity" and _words(given, "name"):
        return "entity" if "type" in given or "observations" in given else None
    return "relation" if _words(given, "from", "relationType", "to") else None


def _relation(file: File, line: int, source: str, relation: str, target: str) -> Item:
    text = f"{source} {relation.replace('_', ' ')} {target}"
    return file.draft(line, text=text, subject=source, thread=source)


def _graph_entry(file: File, line: int, given: _Object) -> Iterator[Item]:
    found = _graph_type(given)
    if found == "relation":
        yield _relation(file, line, *_words(given, "from", "relationType", "to"))
    elif found is None:
        yield file.skip(line, tr("Neither a whole entity nor a whole relation.", "不是完整的实体或关系。"))
    else:
        name, sort = given["name"].strip(), _words(given, "entityType")
        listed = given.get("observations") or sort or [None]
        about = {"subject": name, "thread": name, "tags": sort, "observed_at": when(given.get("createdAt"))}
        for each in listed if isinstance(listed, list) else [listed]:
            said = each.get("content", each.get("text")) if isinstance(each, dict) else each
            if isinstance(said, str) and said.strip():
                yield file.draft(line, text=said if said.startswith(name) else titled(name, said), **about)
            else:
                yield file.skip(line, tr("An observation with no text.", "这条 observation 没有文字。"))


def _mem0_entry(file: File, line: int, given: _Object) -> Iterator[Item]:
    # Its JavaScript client spells `created_at` as `createdAt`.
    given = {re.sub("[A-Z]", r"_\g<0>", name).lower(): value for name, value in given.items()}
    for target in ("target", "destination"):
        if relation := _words(given, "source", "relationship", target):
            yield _relation(file, line, *relation)
            return
    metadata, categories = given.get("metadata"), given.get("categories")
    body = None
    if metadata:
        body = f"```json\n{json.dumps(metadata, ensure_ascii=False, indent=2)}\n```"
    tags = [each for each in categories if isinstance(each, str)] if isinstance(categories, list) else []
    yield file.draft(
        line,
        text=given.get("memory"),
        body=body,
        subject=next(iter(_words(given, "user_id")), None),
        thread=next(iter(_words(given, "run_id")), None),
        tags=tags[: limits.LIST],
        # mem0 rewrites a memory in place, so these words date from its last update.
        observed_at=when(given.get("updated_at")) or when(given.get("created_at")),
        valid_until=when(given.get("expiration_date")),
    )
