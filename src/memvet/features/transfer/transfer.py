"""Import and export, as every door calls them."""

import gc
import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from memvet.core.decide.imports import Place, bring_in
from memvet.features.transfer import notes, promptx, topmind
from memvet.features.transfer.following import as_replacements
from memvet.features.transfer.gather import Gathering
from memvet.frozen import frozen
from memvet.language.messages import language, language_of, tr
from memvet.model import values
from memvet.model.errors import MemvetError
from memvet.model.failures import disk_errors
from memvet.model.record import Record
from memvet.model.reports import Imported
from memvet.model.results import Progress, no_progress
from memvet.model.scope import GLOBAL
from memvet.model.serial import to_json
from memvet.storage.atomic import write_file
from memvet.storage.store import Store

EXPORTS = ("jsonl", "markdown", "topmind", "promptx")

_SELDOM = 200_000
_HISTORY = ("superseded", "archived", "expired")
# What each format can tell apart from the records that hold.
_STATUSES = {
    "markdown": ("active", "candidate", *_HISTORY),
    "topmind": ("active", *_HISTORY),
    "promptx": ("active",),
}


@frozen
class Exported:
    format: str
    count: int
    left_out: int  # records that the format has no place for
    files: list[str]
    text: str | None  # the export itself, if it was not written to a file


@contextmanager
def _collecting_seldom() -> Iterator[None]:
    """Nearly all that an import makes lives until it ends, so searching it for garbage is wasted."""
    usual, *older = gc.get_threshold()
    if not 0 < usual < _SELDOM:
        yield  # the program chose so, or another import is running
        return
    gc.set_threshold(_SELDOM, *older)
    try:
        yield
    finally:
        gc.set_threshold(usual, *older)


@_collecting_seldom()
def import_path(
    store: Store,
    path: Path,
    *,
    format: str | None = None,
    encoding: str | None = None,
    accept: bool = False,
    dry_run: bool = False,
    progress: Progress = no_progress,
    into: Callable[..., Imported] = bring_in,
) -> Imported:
    scope = GLOBAL if _is_the_owners(path) and not store.named else store.scope
    read = Gathering(store.today().iso, scope, store.root, format, encoding, progress)
    read.read(path)
    drafts = [each.draft for each in read.found]
    as_replacements(store, drafts, dry_run)
    entries = [(Place(each.path, each.line), draft) for each, draft in zip(read.found, drafts, strict=True)]
    read.found.clear()
    drafts.clear()
    title = os.fsencode(path.name).decode(errors="replace")
    brought = into(store, entries, title=title, accept=accept, dry_run=dry_run, progress=progress)
    skipped = sorted(read.skipped + brought.skipped, key=lambda each: (each.path or "", each.line))
    return Imported(read.format, brought.entries, skipped, brought.proposal_id, brought.receipt)


def _is_the_owners(path: Path) -> bool:
    """Whether a host loads it in every project. Claude Code's `projects/` holds each project's own memory."""
    homes = [
        *(
            Path.home() / name
            for name in (".claude", ".codex", ".gemini", ".qwen", ".copilot", ".config/opencode")
        ),
        *(Path(given) for name in ("CLAUDE_CONFIG_DIR", "CODEX_HOME") if (given := os.environ.get(name))),
    ]
    path = Path(os.path.normpath(path))
    return (
        any(path.parent == home or path.is_relative_to(home / "rules") for home in homes)
        and path.name != "projects"
    )


def export(
    store: Store, *, format: str = "jsonl", to: Path | None = None, progress: Progress = no_progress
) -> Exported:
    values.one_of(EXPORTS)("format", format)
    _check_place(format, to)
    if format == "jsonl":
        lines = [_json_line(each) for each in _records(store, None, progress)]
        count, left_out, files = len(lines), 0, {"": "".join(lines)}
    else:
        today = store.today()
        stored = [record.on(today) for record in _records(store, store.visible(), progress)]
        records = [
            record
            for record in stored
            if record.status in _STATUSES[format]
            and record.kind != "person"
            and today.has_reached(record.starts)
        ]
        count, left_out, files = len(records), len(stored) - len(records), _render(store, format, records)
    if to is None:
        return Exported(format, count, left_out, [], files[""])
    with disk_errors(to):
        for name, content in files.items():
            write_file(to / name, content)
    return Exported(format, count, left_out, [str(to / name) for name in files], None)


def _records(store: Store, scopes: tuple[str, ...] | None, progress: Progress) -> Iterator[Record]:
    scopes = (store.scope,) if store.named else scopes
    total = store.ledger.records.counts(store.today(), scopes).total()
    shared = {record.id: record for record in store.from_team.records}
    for done, record in enumerate(store.ledger.records.each(scopes), 1):
        progress("export", done, total)
        if record.id not in shared:
            yield record
    yield from shared.values()


def _json_line(record: Record) -> str:
    line = json.dumps(to_json(record), ensure_ascii=False)
    # Some readers take these for line ends.
    return line.replace("\x85", "\\u0085").replace("\u2028", "\\u2028").replace("\u2029", "\\u2029") + "\n"


def _render(store: Store, format: str, records: list[Record]) -> dict[str, str]:
    written_in = language_of(" ".join(record.text[:60] for record in records[:50])) if records else language()
    if format == "topmind":
        return topmind.write(records, written_in)
    if format == "promptx":
        return {"": promptx.write(records, written_in)}
    return {"": notes.write(records, store.scope, written_in)}


def _check_place(format: str, target: Path | None) -> None:
    if target is None and format == "topmind":
        message = tr(
            "A topmind export is a folder. Name one with --to.", "topmind 导出的是文件夹。请用 --to 指定。"
        )
        raise MemvetError("missing_path", message)
    if target is None:
        return
    with disk_errors(target):
        empty_folder = format == "topmind" and target.is_dir() and not any(target.iterdir())
    if os.path.lexists(target) and not empty_folder:
        raise MemvetError(
            "already_exists",
            tr(
                f"{target} is already there, and an export overwrites nothing. Choose another path.",
                f"{target} 已存在，导出不会覆盖任何内容。请换一个路径。",
            ),
        )
