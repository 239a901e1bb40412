"""Templates for the kinds that have sections, and saving one that the owner has filled in."""

from collections.abc import Callable
from typing import Any

from memvet.core import kinds
from memvet.core.decide.write import refused
from memvet.frozen import replace
from memvet.language.messages import language, tr
from memvet.language.patterns import regex
from memvet.model.drafts import DESCRIPTIVE
from memvet.model.errors import MemvetError, Problem
from memvet.model.kinds import SECTIONS, heading, hint, kind_named
from memvet.model.record import Record
from memvet.model.results import Outcome
from memvet.model.serial import compact
from memvet.sources.text import BadSyntax
from memvet.storage.folder import record_file
from memvet.storage.store import Store

# In a connected project, the team's.
Find = Callable[[str], Record]
Save = Callable[[dict[str, Any], str | None], Outcome]

_HINT = r"(?m)^<!-- (?:hint: |提示：)[^\n]*? -->"


def template(store: Store, kind: str, replaces: str | None, find: Find) -> str:
    """A blank one or, for a revision, the record as it is."""
    if replaces:
        record = find(replaces)
        past = ("observed_at", "valid_from", "valid_until", "review_by")
        kept = {name: getattr(record, name) for name in DESCRIPTIVE if name not in past}
        source = [each for each in record.source if each.type != "owner"]
        return record_file.render(replace(Record(**kept), source=source))
    header = [f"kind: {kind}"]
    for name, words in kind_named(kind).header.items():
        header += [f"# {tr(*words)}", f"{name}:"]
    header += [
        "source:",
        "  - type: file",
        f"    # {hint('path')}",
        "    path:",
        f"    # {hint('quote')}",
        "    quote:",
    ]
    parts = ["\n".join(("---", *header, "---")), _hint(kind)]
    for key in SECTIONS[kind]:
        parts += [f"## {heading(kind, key, language())} <!-- section: {key} -->", _hint(kind, key)]
    return "\n\n".join(parts) + "\n"


def _hint(*name: str) -> str:
    return f"<!-- {tr('hint: ', '提示：')}{hint(*name)} -->"


def submit(
    store: Store,
    kind: str,
    text: str,
    replaces: str | None,
    find: Find,
    save: Save,
) -> Outcome:
    """It is the owner's own word, so it is saved at once, but it must be complete."""
    try:
        draft = _read(kind, text)
        whole, _ = kinds.prepared(store, draft, find(replaces) if replaces else None)
    except BadSyntax as error:
        where = tr(f"Line {error.line}: ", f"第 {error.line} 行：")
        return Outcome("refused", problems=[Problem(error.code, where + str(error))])
    except MemvetError as error:
        return refused(error)
    if problems := kinds.required(store, whole):
        return Outcome("refused", problems=problems)
    given: dict[str, Any] = {name: value for name, value in compact(draft).items() if name in DESCRIPTIVE}
    return save(given, replaces)


def _read(kind: str, text: str) -> Record:
    draft = record_file.parse(regex(_HINT).sub("", text), by_hand=True)
    if draft.kind not in ("", kind):
        message = tr(
            f"The draft is a {draft.kind}, not a {kind}. Run `memvet new {draft.kind}`.",
            f"这份草稿是 {draft.kind}，不是 {kind}。请运行 `memvet new {draft.kind}`。",
        )
        raise MemvetError("bad_value", message)
    source = [each for each in draft.source if each.type != "file" or each.path or each.quote]
    return replace(draft, kind=kind, source=source)
