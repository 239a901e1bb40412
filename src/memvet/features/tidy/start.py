"""Where every tidy starts: which files are meant, and whether they are instruction files or an index."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from memvet.features.tidy.instructions.report import Outdated, instruction_files, report
from memvet.frozen import replace
from memvet.language.messages import speaking, tr
from memvet.model import limits
from memvet.model.errors import MemvetError, refuse
from memvet.model.failures import disk_errors
from memvet.model.record import Record
from memvet.model.results import Progress, no_progress
from memvet.model.tidying import Row, Tidied
from memvet.sources.block import has_block
from memvet.sources.code.check import Code
from memvet.sources.git import root_of
from memvet.sources.instructions import is_named_like_one
from memvet.sources.loaded import with_imports
from memvet.sources.text import read_bytes
from memvet.storage import config
from memvet.storage.home import LEDGER, Home
from memvet.storage.store import Store

StrPath = str | os.PathLike[str]
Given = StrPath | Sequence[StrPath] | None
# The table that a file would get as an index.
Look = Callable[[Path], Tidied]


def check(
    home: Home,
    cwd: Path,
    given: Given,
    sources: Sequence[StrPath],
    accepted: Sequence[StrPath],
    records: Callable[[], list[Record]],
) -> Tidied:
    """Reports and changes nothing. A home is neither needed nor made; `records` reads one that is there."""
    settings = config.load(home.path)

    def look(path: Path) -> Tidied:
        from memvet.features.tidy import run

        with home.with_scratch_ledger() as scratch:
            store = Store(home.path, scratch.ledger, home.clock, settings, cwd, None, root_of(cwd))
            return run.look(store, None, path, sources, accepted)

    with speaking(settings.language, unless_chosen=True), disk_errors(cwd):
        instructions, indexes = _sorted(cwd, [_found(cwd, each) for each in _listed(given)])
        reports = [
            _report(code, files, look if sources or accepted else None)[0] for code, files in instructions
        ]
        blocks = Tidied(
            proposal_id=None, gaps=[], entries=list(_blocks_behind(home, cwd, instructions, records))
        )
        return _joined([*reports, blocks, *map(look, indexes)])


def _blocks_behind(
    home: Home, cwd: Path, instructions: list[tuple[Code, list[Path]]], records: Callable[[], list[Record]]
) -> Iterator[Row]:
    for code, path in ((code, path) for code, files in instructions for path in files):
        if (
            (home.path / LEDGER).exists()
            and code.repository.root == (root_of(cwd) or cwd)
            and has_block(path)
        ):
            from memvet.features.transfer.rules_block import line_behind

            try:
                current = records()
            except MemvetError:
                return  # with no rules to compare it with, a block is not known to be behind
            with home.store(None, cwd) as store:
                line = line_behind(store, path, current)
            if line:
                file = os.path.relpath(path, code.repository.root)
                reason = tr(
                    f"memvet's block is behind the project's rules. Run `memvet export --into {file}`.",
                    f"memvet 写入的这一段落后于项目的当前规则。请运行 `memvet export --into {file}`。",
                )
                yield Row(
                    file=file,
                    line=line,
                    text="",
                    sort="fact",
                    action="confirm",
                    finding="behind",
                    reason=reason,
                )


def tidy(
    store: Store,
    given: Given,
    sources: Sequence[StrPath],
    *,
    accepted: Sequence[StrPath] = (),
    apply: bool = False,
    agent: str | None = None,
    rows: Sequence[Mapping[str, Any]] = (),
    progress: Progress = no_progress,
) -> Tidied:
    """An agent only proposes, and reads only what the owner allowed."""
    from memvet.core.admit import authority
    from memvet.core.admit.evidence import readable_path
    from memvet.core.decide import decide
    from memvet.features.tidy import run
    from memvet.features.tidy.instructions.filing import file_mends

    refuse(
        authority.authority(store, agent, store.scope) if agent else authority.open_scope(store, store.scope)
    )
    listed = _listed(given)
    real = [readable_path(store, each, by_owner=not agent) for each in listed or (["."] if agent else [])]
    # A link's own name says what it is.
    named = [
        _found(store.cwd, each) if (store.cwd / each).is_symlink() else path
        for each, path in zip(listed, real, strict=False)
    ]
    instructions, indexes = _sorted((store.root if store.named else None) or store.cwd, named)
    if indexes and len(listed) == 1:
        if agent:
            return run.tidy_for_agent(store, agent, listed[0], _listed(sources), rows)
        return run.tidy(store, listed[0], sources, accepted=accepted, apply=apply, progress=progress)
    if indexes or rows:
        raise _only_for_an_index(indexes[0] if indexes else None)
    if agent:
        instructions = [(code, _allowed(store, files)) for code, files in instructions]
    look = (lambda path: run.look(store, agent, path, sources, accepted)) if sources or accepted else None
    reports = [_report(code, files, look) for code, files in instructions]
    outdated = [each for _, found in reports for each in found]
    filed = file_mends(store, agent, [path for _, files in instructions for path in files], outdated)
    ids = [
        change.id if (change := filed.get((each.path, each.row.line))) and each.edits else None
        for each in outdated
    ]
    tidied = replace(
        _joined([each for each, _ in reports]),
        proposal_id=next((each.proposal_id for each in filed.values()), None),
        entries=[replace(each.row, id=id) for each, id in zip(outdated, ids, strict=True)],
    )
    if not apply or not tidied.proposal_id:
        return tidied
    receipt = decide.accept(store, [tidied.proposal_id], decide.Terms(), progress)
    return replace(tidied, receipt=receipt, warnings=tidied.warnings + receipt.warnings)


def _listed(given: Given) -> list[str]:
    return [os.fspath(each) for each in ([given] if isinstance(given, str | os.PathLike) else given or ())]


def _found(cwd: Path, given: str) -> Path:
    return Path(os.path.normpath(cwd / os.path.expanduser(given)))  # noqa: PTH111


def _sorted(cwd: Path, named: Sequence[Path]) -> tuple[list[tuple[Code, list[Path]]], list[Path]]:
    """The instruction files by repository, and the indexes. A folder stands for the instruction files in it."""
    found: dict[Path, tuple[Code, list[Path]]] = {}
    indexes = []
    for path in named or [root_of(cwd) or cwd]:
        real = Path(os.path.realpath(path))
        folder = real if os.path.isdir(real) else real.parent  # noqa: PTH112
        root = root_of(folder) or folder
        code, files = found.get(root) or (Code(root), [])
        inside = (
            [each for each in instruction_files(code) if each.is_relative_to(real)] if real == folder else []
        )
        if inside or not named:
            files += inside
        elif is_named_like_one(path) or is_named_like_one(real) or _is_imported(real, code):
            read_bytes(real, limits.SOURCE_FILE)
            files += with_imports([real], within=root)
        else:
            indexes.append(path)
            continue
        found[root] = code, list(dict.fromkeys(files))
    return list(found.values()), indexes


def _is_imported(path: Path, code: Code) -> bool:
    """An agent's MEMORY.md stays an index, also where a CLAUDE.md loads it."""
    return path.name.upper() != "MEMORY.MD" and path in instruction_files(code)


def _allowed(store: Store, files: Sequence[Path]) -> list[Path]:
    folders = [Path(each) for each in (store.root, *store.config.allowed) if each]
    return [path for path in files if any(map(path.is_relative_to, folders))]


def _report(code: Code, files: Sequence[Path], look: Look | None) -> tuple[Tidied, list[Outdated]]:
    tidied, outdated = report(code, files)
    if not look:
        return tidied, outdated
    from memvet.features.tidy.instructions.against_sources import contradicted

    drifted = {(each.path, each.row.line) for each in outdated}
    tables = {path: look(path) for path in files}
    for path, table in tables.items():
        outdated += [
            each for each in contradicted(path, table.entries) if (path, each.row.line) not in drifted
        ]
    outdated.sort(key=lambda each: (files.index(each.path), each.row.line))
    whole = _joined([tidied, *tables.values()])
    return replace(whole, entries=[each.row for each in outdated], warnings=tidied.warnings), outdated


def _joined(parts: Sequence[Tidied]) -> Tidied:
    return Tidied(
        proposal_id=None,
        entries=[row for each in parts for row in each.entries],
        gaps=list({gap.path: gap for each in parts for gap in each.gaps}.values()),
        warnings=[warning for each in parts for warning in each.warnings],
        sources=list(dict.fromkeys(name for each in parts for name in each.sources)),
        files=[name for each in parts for name in each.files],
    )


def _only_for_an_index(index: Path | None) -> MemvetError:
    if index:
        message = tr(
            f"{index.name} is an index, which is tidied on its own. Name it alone.",
            f"{index.name} 是索引文件，需要单独整理。请只指定它一个。",
        )
    else:
        message = tr(
            "`rows` are for an index. Edit an instruction file's lines in the file itself.",
            "`rows` 只用于索引文件。指令文件的内容请直接在文件中修改。",
        )
    return MemvetError("bad_value", message)
