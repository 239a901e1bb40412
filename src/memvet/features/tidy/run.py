"""A tidy from end to end: read, check, file the card and, if the owner says so, accept it."""

import os
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from memvet.core.admit import authority
from memvet.core.admit.evidence import readable_path
from memvet.core.decide import decide
from memvet.features.tidy.card.agent_rows import improve
from memvet.features.tidy.card.filing import file_card, vouched_sources
from memvet.features.tidy.card.news import News
from memvet.features.tidy.card.rows import row_of
from memvet.features.tidy.check.closures import Closure, Closures, in_index, in_source
from memvet.features.tidy.check.entries import Checker
from memvet.features.tidy.check.findings import Checked
from memvet.features.tidy.check.in_code import InCode
from memvet.features.tidy.check.library import Library
from memvet.features.tidy.check.links import Links
from memvet.features.tidy.payloads import TidyRow, TidyTable
from memvet.features.tidy.read.index import Index, too_long
from memvet.features.tidy.read.sources import Source, files_under, read_source
from memvet.features.tidy.results import shown_path
from memvet.features.transfer import decisions
from memvet.features.transfer.drafting import File
from memvet.frozen import replace
from memvet.language.messages import LANGUAGES, language, speaking, tr
from memvet.language.secrets import mask
from memvet.model.errors import MemvetError, Problem, refuse
from memvet.model.results import Progress, no_progress
from memvet.model.serial import to_json
from memvet.model.tidying import Check, Gap, Tidied
from memvet.model.time import day_of
from memvet.sources.instructions import is_instruction_file
from memvet.sources.reader import SourceFile
from memvet.storage.identity import REPO_FOLDER
from memvet.storage.store import Store

StrPath = str | os.PathLike[str]


def tidy(
    store: Store,
    path: StrPath,
    sources: Sequence[StrPath],
    *,
    accepted: Sequence[StrPath] = (),
    apply: bool = False,
    progress: Progress = no_progress,
) -> Tidied:
    refuse(authority.open_scope(store, store.scope))
    tidied = _propose(store, None, path, sources, progress, accepted)
    if not apply or not tidied.proposal_id:
        return tidied
    receipt = decide.accept(store, [tidied.proposal_id], decide.Terms(), progress, unread=True)
    if not receipt.files:
        return replace(tidied, warnings=tidied.warnings + receipt.warnings)
    card = store.ledger.cards.get(tidied.proposal_id)
    kept = TidyTable.of(card) if card else TidyTable()
    return replace(
        tidied,
        receipt=receipt,
        warnings=receipt.warnings,
        checks=[Check(**each) for each in kept.checks],
        original=kept.original,
        review=kept.review,
    )


def tidy_for_agent(
    store: Store, agent: str, path: str, sources: Sequence[str], rows: Sequence[Mapping[str, Any]]
) -> Tidied:
    """It only proposes, and reads only what the owner allowed."""
    refuse(authority.authority(store, agent, store.scope))
    tidied = _propose(store, agent, path, sources, no_progress)
    improved = improve(store, agent, tidied.proposal_id, rows) if rows else {}
    entries = [
        replace(improved.get(each.id or "", each), file=each.file, end_line=each.end_line)
        for each in tidied.entries
    ]
    return replace(tidied, entries=entries)


def look(
    store: Store,
    agent: str | None,
    path: StrPath,
    sources: Sequence[StrPath],
    accepted: Sequence[StrPath] = (),
) -> Tidied:
    """The table alone: no card is filed."""
    return _propose(store, agent, path, sources, no_progress, accepted, files=False)


def _propose(
    store: Store,
    agent: str | None,
    path: StrPath,
    given: Sequence[StrPath],
    progress: Progress,
    accepted: Sequence[StrPath] = (),
    files: bool = True,
) -> Tidied:
    by_owner = agent is None
    index = _read_index(store, path, by_owner)
    read = partial(_read_sources, store, index, given, accepted, by_owner)
    sources, gaps = read(progress)
    reasons = _in_each_language(gaps, lambda: read(no_progress, only=gaps)[1])
    checked = _checker(store, index, sources, gaps, by_owner).check(progress)
    for entry, _, finding in checked:
        if finding.code == "gap":
            gaps[finding.paths[0]].lines.append(entry.line)
    changes = list(News(store, index).changes(checked))
    left_alone = [each for each in changes if TidyRow.of(each).stays]
    rows = [each for each in changes if not TidyRow.of(each).stays]
    table = TidyTable(
        sources=sorted(source.digest for source in sources),
        gaps=[to_json(gap) | {"reasons": reasons[name]} for name, gap in gaps.items()],
        parts=_parts(checked),
        whole=[each.entry.line for each in checked if each.entry.written.steps],
    )
    filed = file_card(store, agent, index, rows, table) if files else rows
    name, ends = shown_path(store, index.path), {each.entry.line: each.entry.written.last for each in checked}
    ordered = map(row_of, sorted(filed + left_alone, key=lambda each: TidyRow.of(each).place))
    empty = Problem("no_entries", tr("The file has no entries.", "文件中没有条目。"))
    return Tidied(
        proposal_id=filed[0].proposal_id if filed and files else None,
        entries=[replace(row, file=name, end_line=ends.get(row.line, row.line)) for row in ordered],
        gaps=list(gaps.values()),
        warnings=too_long(index.text) + ([] if index.entries else [empty]),
        sources=[source.name for source in sources],
    )


def _read_index(store: Store, path: StrPath, by_owner: bool) -> Index:
    index = readable_path(store, os.fspath(path), by_owner=by_owner)
    if index.is_relative_to(store.folder) or (store.root and index.is_relative_to(store.root / REPO_FOLDER)):
        message = tr(
            f"memvet writes {index} itself, so it needs no tidy. Run `memvet check`.",
            f"{index} 由 memvet 生成，无需整理。请运行 `memvet check`。",
        )
        raise MemvetError("own_file", message)
    read = Index(index)
    if (
        index.name.upper() != "MEMORY.MD"
        and not is_instruction_file(index)
        and decisions.detect(File(index, index.name, read.text, "", ""))
    ):
        message = tr(
            f"{index.name} is a decision record, not an index. Give it with --source, or `memvet import` it.",
            f"{index.name} 是决策记录，不是索引。请用 --source 把它作为来源，或用 `memvet import` 导入。",
        )
        raise MemvetError("not_an_index", message)
    return read


def _in_each_language(gaps: dict[str, Gap], again: Callable[[], dict[str, Gap]]) -> dict[str, dict[str, str]]:
    """The card may be read in another language, and a failure is worded when it happens."""
    reasons = {name: {language(): gap.reason} for name, gap in gaps.items()}
    for other in set(LANGUAGES) - {language()} if gaps else ():
        with speaking(other):
            for name, gap in again().items():
                reasons.get(name, {})[other] = gap.reason
    return reasons


def _read_sources(
    store: Store,
    index: Index,
    given: Sequence[StrPath],
    accepted: Sequence[StrPath],
    by_owner: bool,
    progress: Progress,
    only: Collection[str] | None = None,
) -> tuple[list[Source], dict[str, Gap]]:
    sources, gaps = [], {}

    def skip(path: Path, reason: str) -> None:
        name = shown_path(store, path)
        gaps[name] = Gap(name, mask(reason.replace(str(path), name)))

    def real(paths: Sequence[StrPath]) -> list[Path]:
        listed = [paths] if isinstance(paths, str | os.PathLike) else paths
        return [readable_path(store, os.fspath(each), by_owner=by_owner) for each in listed]

    def counts(file: SourceFile) -> bool:
        return file.digest in vouched or any(map(file.path.is_relative_to, counting))

    counting, vouched = real(accepted), vouched_sources(store)
    places = real(given) + counting
    files = dict.fromkeys(each for place in places for each in files_under(place, skip))
    # Memory cannot vouch for itself.
    wanted = [each for each in files if each != index.path and not each.is_relative_to(store.home)]
    wanted = [each for each in wanted if only is None or shown_path(store, each) in only]
    for done, each in enumerate(wanted, 1):
        try:
            sources.append(
                read_source(readable_path(store, each, by_owner=by_owner), shown_path(store, each), counts)
            )
        except MemvetError as error:
            skip(each, str(error))
        progress("sources", done, len(wanted))
    return sources, gaps


def _checker(
    store: Store, index: Index, sources: list[Source], gaps: Mapping[str, Gap], by_owner: bool
) -> Checker:
    today = store.today().iso
    # Which other projects exist is not an agent's to learn.
    projects = store.ledger.projects.all() if by_owner else []
    closures = [
        *(each for source in sources for each in in_source(source, today)),
        *(Closure(each.name, day_of(each.closed_at)) for each in projects if each.closed_at),
        *in_index(index.entries, today),
    ]
    links = Links(store, index.path.parent, (source.path for source in sources), gaps, by_owner)
    return Checker(
        index, Library(sources, today), Closures(closures), links, InCode(store.root, index), today
    )


def _parts(checked: Sequence[Checked]) -> dict[str, list[tuple[str, str]]]:
    """The parts of each entry that was split, for writing back those that are not accepted."""
    parts = defaultdict(list)
    for entry, _, _ in checked:
        parts[str(entry.written.first)].append((entry.text, entry.body))
    return {line: each for line, each in parts.items() if len(each) > 1}
