"""Finding the forgotten in the files that memvet wrote."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from memvet.features.forget.traces import Traces, without
from memvet.features.people.rejections import KEY
from memvet.language.fold import unix_lines
from memvet.model import limits
from memvet.model.errors import MemvetError
from memvet.model.tidying import HISTORY
from memvet.sources.text import decode, file_digest
from memvet.storage import cache, config
from memvet.storage.folder import page_writer, record_file, tombstones
from memvet.storage.folder.layout import INDEX, base_of, record_files, repository_of
from memvet.storage.home import LEDGER, TEAM
from memvet.storage.identity import MARKER
from memvet.storage.ledger.erase import Eraser
from memvet.storage.store import Store

# What a file is to become; None if it goes.
Rewrites = dict[Path, str | None]

_NO_MEMORY = (
    config.FILE,
    KEY,
    MARKER,
    tombstones.FILE,
    tombstones.PEOPLE,
    ".gitignore",
    LEDGER,
    f"{LEDGER}-wal",
    f"{LEDGER}-shm",
)


def roots(store: Store) -> dict[str, str]:
    """The scope of each repository that keeps records."""
    projects = store.ledger.projects.all()
    found = {repository_of(store, each.scope): each.scope for each in projects}
    # The caller may stand in another worktree than the one on record.
    found |= {each.root: each.scope for each in projects if each.root and each.scope in found.values()}
    return {root: scope for root, scope in found.items() if root and not _is_linked(base_of(store, root))}


def _is_linked(base: Path) -> bool:
    return not base.is_dir() or base.is_symlink() or (base / "records").is_symlink()


def rewrites(store: Store, traces: Traces) -> Rewrites:
    bases = [store.folder, *(base_of(store, root) for root in roots(store))]
    own = {path for base in bases for path in record_files(base) if not path.parent.is_symlink()}
    found: Rewrites = {path: None for path in own if _record_file_goes(store, path, traces)}
    generated = {base / INDEX for base in bases}
    for path in filter(Path.is_file, set(_other_files(store, bases)) - own - generated):
        is_spare = path.suffix == ".partial" or path.parent == store.home / cache.FOLDER
        if is_spare or (path.parent == store.home and path.name.startswith("damaged-")):
            found[path] = None
        elif path.name not in _NO_MEMORY and path.suffix != ".json":
            found |= _rewritten(store, path, traces)
    return dict(sorted(found.items()))


def _other_files(store: Store, bases: list[Path]) -> Iterator[Path]:
    """The whole home, and each tidied file with the originals and review tables beside it."""
    paths: list[Path] = []
    for top in {store.home, store.folder if store.folder.is_symlink() else store.home}:
        for folder, inner, names in os.walk(top):
            # The owner may keep the home under git, whose files are not ours to change.
            inner[:] = set(inner) - {".git"}
            paths += map(Path(folder).joinpath, set(names) - {".git"})
    paths += [path for base in bases for path in base.rglob(".*.partial")]
    for tidied, original in (map(Path, each) for each in Eraser(store.ledger.db).touched_files()):
        history = tidied.parent / HISTORY
        paths += [tidied, original, *history.rglob("*")] if original.is_relative_to(history) else []
    team = store.home / TEAM
    return (path for path in paths if path.parent != team)


def _record_file_goes(store: Store, path: Path, traces: Traces) -> bool:
    """A record that stays has its file written again by the ledger."""
    data = path.read_bytes() if path.is_file() else b""
    text = data.decode(errors="replace")
    if traces.names_file(path) or traces.ids.intersection(re.findall(r"(?m)^id:\W*(\w+)", text)[:1]):
        return True
    version = store.ledger.files.version(file_digest(data))
    if version and version.state == "known" and not traces.names.are_in(text):
        return version.id in traces.ids
    if version and (record := store.ledger.records.get(version.id)):
        # An older form of it may hold what its latest no longer does.
        return traces.names.are_in(text) and record_file.render(record) != text
    return bool(version and version.id in traces.ids) or traces.said_in(_text(path) or "")


def _text(path: Path) -> str | None:
    if not path.is_file() or path.stat().st_size > limits.IMPORT_FILE:
        return None
    try:
        text = decode(path.read_bytes(), path)
    except MemvetError:
        return None
    return None if "\0" in text else text


def _rewritten(store: Store, path: Path, traces: Traces) -> Rewrites:
    def stays(entry: str) -> bool:
        # On a page, a line that is gone would ask for its record to be retired.
        listed = tombstones.ids_in(entry) - traces.ids
        return path.is_relative_to(store.folder) and any(map(store.ledger.records.get, listed))

    text = _text(path) or ""
    if path.is_relative_to(store.home) and traces.said_in(path.stem) and not stays(text):
        return {path: None}
    kept = without(text, traces.listed_in, stays)
    return {path: kept} if kept != text else {}


def carry_out(store: Store, found: Rewrites) -> None:
    for path, text in found.items():
        if text is None:
            path.unlink(missing_ok=True)
            continue
        mode, before = path.stat().st_mode, file_digest(path.read_bytes())
        page_writer.save(path, unix_lines(text))
        path.chmod(mode)
        Eraser(store.ledger.db).follow(str(path), before, file_digest(text))
