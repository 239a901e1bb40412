"""A tidy from end to end: read, judge, file the card and, if the owner says so, accept it."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from memvet.gates import authority
from memvet.gates.evidence import readable_path
from memvet.model import limits
from memvet.model.cards import Change
from memvet.model.errors import MemvetError, Problem, refuse
from memvet.model.record import digest_of
from memvet.model.results import Progress, no_progress
from memvet.model.serial import to_json
from memvet.model.time import day_of
from memvet.review import decide
from memvet.store import Store
from memvet.store.identity import REPO_FOLDER
from memvet.text.language import tr
from memvet.text.secrets import mask
from memvet.tidy import card as cards
from memvet.tidy.improve import improve
from memvet.tidy.index import Index
from memvet.tidy.judge import Judge, Judged, closures_in
from memvet.tidy.lane import TidyLane
from memvet.tidy.links import Links
from memvet.tidy.projects import Closure, Closures
from memvet.tidy.rewrite import too_long
from memvet.tidy.rows import Drafter, row_of
from memvet.tidy.sources import Source, files_under, read_source
from memvet.tidy.table import Check, Gap, Tidied, shown_path
from memvet.tidy.weigh import Library

StrPath = str | os.PathLike[str]


@dataclass
class _Read:
    index: Index
    sources: list[Source] = field(default_factory=list)
    unread: dict[Path, str] = field(default_factory=dict)


def tidy(
    store: Store,
    path: StrPath,
    sources: Sequence[StrPath],
    *,
    apply: bool = False,
    progress: Progress = no_progress,
) -> Tidied:
    refuse(authority.open_scope(store, store.scope))
    tidied = _propose(store, None, _read(store, path, sources, True, progress), progress)
    if not apply or not tidied.proposal_id:
        return tidied
    receipt = decide.accept(store, lambda _: TidyLane(), [tidied.proposal_id], decide.Terms(), progress)
    origin = cards.origin_of(store, tidied.proposal_id)
    return replace(
        tidied,
        receipt=receipt,
        warnings=receipt.warnings,
        checks=[Check(**each) for each in origin["checks"]],
        original=origin["original"],
        review=origin["review"],
    )


def tidy_for_agent(
    store: Store, agent: str, path: str, sources: Sequence[str], rows: Sequence[Mapping[str, Any]]
) -> Tidied:
    """It only proposes, and reads only what the owner allowed."""
    refuse(authority.authority(store, agent, store.scope))
    tidied = _propose(store, agent, _read(store, path, sources, False, no_progress), no_progress)
    if not rows:
        return tidied
    improved = improve(store, agent, tidied.proposal_id, rows)
    return replace(tidied, entries=[improved.get(each.id or "", each) for each in tidied.entries])


def _read(
    store: Store, path: StrPath, sources: Sequence[StrPath], by_owner: bool, progress: Progress
) -> _Read:
    index = readable_path(store, os.fspath(path), by_owner=by_owner)
    if index.is_relative_to(store.folder) or (store.root and index.is_relative_to(store.root / REPO_FOLDER)):
        message = tr(
            f"memvet writes {index} itself, so it needs no tidy. Run `memvet check`.",
            f"{index} 由 memvet 生成，无需整理。请运行 `memvet check`。",
        )
        raise MemvetError("own_file", message)
    found = _Read(Index.read(index))
    listed = [sources] if isinstance(sources, str | os.PathLike) else sources
    given = [readable_path(store, os.fspath(each), by_owner=by_owner) for each in listed]
    files = dict.fromkeys(each for place in given for each in files_under(place, found.unread.__setitem__))
    # Memory cannot vouch for itself.
    wanted = [each for each in files if each != index and not each.is_relative_to(store.home)]
    for done, each in enumerate(wanted, 1):
        try:
            found.sources.append(
                read_source(readable_path(store, each, by_owner=by_owner), shown_path(store, each))
            )
        except MemvetError as error:
            found.unread[each] = str(error).replace(str(each), shown_path(store, each))
        progress("sources", done, len(wanted))
    return found


def _propose(store: Store, agent: str | None, read: _Read, progress: Progress) -> Tidied:
    index = read.index
    judged = _judge(store, agent, read).all(index.claims, progress)
    drafter = Drafter(store, index, cards.weighed(store, index))
    counts, changes, alone = Counter[int](), [], []
    for each in judged:
        part = counts[each.claim.line]
        counts[each.claim.line] += 1
        if (change := drafter.change(each)) and not each.gap:
            changes.append(replace(change, origin=change.origin | {"part": part}))
        elif change and not each.claim.section:
            alone.append(change)
    digests = sorted(source.digest for source in read.sources)
    gaps = _gaps(store, read, judged)
    filed = cards.file(
        store,
        agent,
        index,
        [each for each in changes if not cards.was_rejected(store, each)],
        name=shown_path(store, index.path),
        sources=digests,
        gaps=to_json(gaps),
        parts=_parts(judged, counts),
        basis=digest_of(index.digest, *(_gist(each) for each in changes)),
    )
    rows = sorted(filed + alone, key=lambda each: (each.origin["line"], each.origin.get("part", 0)))
    return Tidied(
        proposal_id=filed[0].proposal_id if filed else None,
        entries=[row_of(each) for each in rows],
        gaps=gaps,
        warnings=_warnings(index),
        sources=[source.name for source in read.sources],
    )


def _gist(change: Change) -> str:
    return repr((change.origin, change.target))


def _judge(store: Store, agent: str | None, read: _Read) -> Judge:
    today, index = store.today().iso, read.index
    library = Library(read.sources, today)
    # Which other projects exist is not an agent's to learn.
    projects = [] if agent else store.ledger.projects.all()
    on_record = [Closure(each.name, day_of(each.closed_at)) for each in projects if each.closed_at]
    closures = Closures([*library.closures(), *on_record, *closures_in(index.claims, today)])
    allowed = [each for each in (store.root, *map(Path, store.config.allowed)) if each]
    links = Links(
        index.path.parent,
        list(dict.fromkeys(filter(None, (store.root, None if agent else store.cwd)))),
        (source.path for source in read.sources),
        read.unread,
        lambda path: not agent or any(path.is_relative_to(each) for each in allowed),
    )
    return Judge(library, closures, links, today, mask(index.title or ""))


def _parts(judged: Sequence[Judged], counts: Counter[int]) -> dict[str, list[tuple[str, str]]]:
    """The parts of each entry that was split, for writing back those that are not accepted."""
    parts: dict[str, list[tuple[str, str]]] = {}
    for claim in (each.claim for each in judged if counts[each.claim.line] > 1):
        parts.setdefault(str(claim.line), []).append((claim.text, claim.body))
    return parts


def _gaps(store: Store, read: _Read, judged: Sequence[Judged]) -> list[Gap]:
    gaps = {path: Gap(shown_path(store, path), mask(reason)) for path, reason in read.unread.items()}
    for each in judged:
        if each.gap:
            gaps[each.gap].lines.append(each.claim.line)
    return list(gaps.values())


def _warnings(index: Index) -> list[Problem]:
    if index.claims or len(index.lines) > limits.INDEX_LINES:
        return too_long(index.text)
    return (
        []
        if index.parsed.entries
        else [Problem("no_entries", tr("The file has no entries.", "文件中没有条目。"))]
    )
