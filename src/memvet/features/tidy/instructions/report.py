"""The lines of instruction files that the code has outdated. It needs no home, and writes nothing."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from memvet.language.messages import LANGUAGES, speaking, tr
from memvet.language.secrets import mask
from memvet.model.errors import MemvetError, Problem
from memvet.model.tidying import Gap, Row, Tidied
from memvet.sources.code.check import Code, Text, edits, mended
from memvet.sources.code.drift import Drift
from memvet.sources.instructions import folder_of, is_instruction_file
from memvet.sources.loaded import with_imports
from memvet.sources.text import read_text

# Where a host looks whether or not git tracks the file.
_AT_THE_TOP = (
    "*.md",
    ".*rules",
    ".*/*.md",
    ".*/rules/**/*.md*",
    ".clinerules/**/*.md",
    ".github/instructions/**/*.md",
)


class Outdated(NamedTuple):
    path: Path
    row: Row
    text: str  # the line as it stands, unmasked
    edits: list[tuple[int, int, str]]  # its exact mend, if it has one
    reasons: list[str]  # in English and in Chinese: a card may be read in either


def instruction_files(code: Code) -> list[Path]:
    """The repository's, with what they import. Nothing outside it is read, wherever a link or an import points."""
    root = code.repository.root
    listed = code.repository.files if code.is_readable else []
    on_disk = (each.relative_to(root).as_posix() for pattern in _AT_THE_TOP for each in root.glob(pattern))
    named = sorted(filter(is_instruction_file, {*listed, *on_disk}), key=lambda each: (each.count("/"), each))
    return with_imports((root / each for each in named), within=root)


def report(code: Code, files: Sequence[Path]) -> tuple[Tidied, list[Outdated]]:
    """`files` are in the repository of `code` or, like a user's own CLAUDE.md, speak of none."""
    root, texts, gaps = code.repository.root, {}, []
    for path in files:
        name = path.relative_to(root).as_posix() if path.is_relative_to(root) else str(path)
        try:
            texts[path] = Text(read_text(path), name, folder_of(name) if path.is_relative_to(root) else "")
        except MemvetError as error:
            gaps.append(Gap(name, str(error).replace(str(path), name)))
    outdated = []
    for (path, text), drifts in zip(texts.items(), code.drifts(list(texts.values())), strict=True):
        lines = text.words.split("\n")
        for line, found in groupby(drifts, key=lambda each: each.mention.line):
            outdated.append(_outdated(path, text.file, lines[line - 1], list(found)))
    tidied = Tidied(
        proposal_id=None,
        entries=[each.row for each in outdated],
        gaps=gaps,
        warnings=list(_unknowable(code, list(texts.values()))) if files else [_none_found(root)],
        files=[text.file for text in texts.values()],
    )
    return tidied, outdated


def _outdated(path: Path, file: str, text: str, drifts: Sequence[Drift]) -> Outdated:
    line, reasons = drifts[0].mention.line, []
    for language in LANGUAGES:
        with speaking(language):
            reasons.append(mask(" ".join(dict.fromkeys(map(str, drifts)))))
    mend = edits(drifts)
    row = Row(
        file=file,
        line=line,
        end_line=line,
        text=mask(text),
        sort="fact",
        action="replace" if mend else "confirm",
        finding="drift",
        reason=tr(*reasons),
        new_text=mask(mended(text, drifts, line)) if mend else None,
        commit=next((each.commit.id for each in drifts if each.commit), None),
    )
    return Outdated(path, row, text, mend, reasons)


def _none_found(root: Path) -> Problem:
    message = tr(
        f"There is no instruction file, such as CLAUDE.md or AGENTS.md, in {root}. Name the file to check.",
        f"{root} 中没有 CLAUDE.md、AGENTS.md 之类的指令文件。请指明要检查的文件。",
    )
    return Problem("no_instruction_files", message)


def _unknowable(code: Code, texts: Sequence[Text]) -> Iterator[Problem]:
    if not code.is_in_git:
        problem, message = (
            "no_git",
            tr(
                "This is not a git repository, so there is no history to show what was renamed or removed.",
                "这里不是 git 仓库，没有历史可查，无法知道哪些名称已改名或删除。",
            ),
        )
    elif fault := code.repository.fault:
        problem, message = (
            "no_git",
            tr(
                f"Git cannot read the history, so nothing was checked ({fault}).",
                f"git 无法读取历史，因此未作核对（{fault}）。",
            ),
        )
    elif code.repository.is_shallow:
        problem, message = (
            "shallow_clone",
            tr(
                "This is a shallow clone, so what went before its first commit cannot be known. Run "
                "`git fetch --unshallow`, or check out with `fetch-depth: 0`.",
                "这是浅克隆，无法知道其最早提交之前的变动。请运行 `git fetch --unshallow`，或检出时设置 `fetch-depth: 0`。",
            ),
        )
    elif code.repository.is_partial:
        problem = "partial_clone"
        message = tr(
            "This clone lacks old files' contents, and memvet fetches nothing, so only paths are checked in full. "
            "Clone without `--filter`.",
            "这个克隆不含旧文件的内容，而 memvet 不会联网获取，因此只有路径得到了完整核对。请去掉 `--filter` 重新克隆。",
        )
    else:
        return
    absent = [f"{each.name} ({text.file}:{each.line})" for text in texts for each in code.absent(text)]
    if absent:
        some = mask(", ".join(absent[:5])) + ("…" if len(absent) > 5 else "")
        message += tr(
            f" Not there now, and perhaps never: {some}", f"以下路径现在不存在，也可能从未存在：{some}"
        )
    yield Problem(problem, message)
