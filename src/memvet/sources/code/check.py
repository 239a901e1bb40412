"""Asking the code about a text: what it backs, and what it has outdated."""

import re
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from memvet.frozen import replace
from memvet.language.negation import is_negated
from memvet.language.patterns import narrow
from memvet.language.vocabulary import FUNCTION_WORDS
from memvet.sources.code.drift import Drift, Gone
from memvet.sources.code.mentions import Mention, mentions
from memvet.sources.code.paths import Paths, upwards
from memvet.sources.code.symbols import Symbols
from memvet.sources.code.targets import Targets
from memvet.sources.git import Repository, root_of
from memvet.sources.instructions import is_instruction_file

# These only ever keep a line from being reported or mended.
_OF_THE_PAST = re.compile(
    r"(?i)\b(?:removed|deleted|dropped|deprecated|legacy|old|former(?:ly)?|previous(?:ly)?|renamed|replace[ds]|moved"
    r"|migrated|was|no longer|used to|gone)\b|旧|原[来先名]|曾|不再|[废弃][弃用]|[移删]除|[改更]名|取代|迁移"
)
_AN_EXAMPLE = re.compile(
    r"(?i)(?:\b(?:e\.g\.?|for example|for instance|example:|such as)|[例比]如|示例:|[(,]如\W)(?:[^);。.]|\.\S){0,150}$"
    r"|\blike[^);。]{0,60}$"
)
# "A `NOTES.md`" is any file of that name.
_ANY_ONE = re.compile(r"(?i)(?:\ban?|一[个份]) ?\W{0,3}$")
_MID_SENTENCE = re.compile(r"(?i)\b(?!run|us[ei]|with|via|then)[a-z']+ (?:make|just) +$")
_NAMES = re.compile(r"`[^`]*`|[\w.-]*/[\w./-]*", re.ASCII)
_OF_A_PACKAGE = ("package.json", "pyproject.toml", "Cargo.toml", "go.mod")
_OLD_TEXTS = 600


class Text(NamedTuple):
    words: str
    file: str = ""  # from the root, if it is a file of the repository
    folder: str = ""  # from where its paths are seen


class Code:
    """The repository that a folder is in. Outside one, or where git cannot read it, it knows nothing."""

    def __init__(self, folder: Path) -> None:
        root = root_of(folder)
        self.repository = Repository(root or folder)
        self.is_in_git = root is not None
        self.paths, self._targets = Paths(self.repository), Targets(self.repository)
        self._symbols = Symbols(self.repository)

    @property
    def is_readable(self) -> bool:
        return self.is_in_git and not self.repository.fault

    def backing(self, text: str, folder: str = "") -> list[tuple[str, str | None]]:
        """Each command and path that the text sets off as code, and the file that backs it, if one does."""
        found: dict[str, str | None] = {}
        for each in mentions(text) if self.is_readable else ():
            if each.kind not in ("symbol", "version") and (each.setting != "prose" or each.kind == "script"):
                found[each.name] = (self.paths if each.kind == "path" else self._targets).found(each, folder)
        return list(found.items())

    def absent(self, text: Text) -> list[Mention]:
        """Paths that are not there, for when there is no history to say whether they ever were."""
        named = (
            each for each in mentions(text.words) if each.kind == "path" and each.setting in ("span", "link")
        )
        files = (each for each in named if re.fullmatch(r"[\w.].*/.*\.\w+", each.name))
        return [each for each in files if not self.paths.found(each, text.folder)]

    def drifts(self, texts: Sequence[Text]) -> list[list[Drift]]:
        """For each text, the names in it that were in the repository and are gone."""
        named = [[each for each in mentions(text.words) if not _is_talk(each, text)] for text in texts]
        if not any(named) or not self.is_readable:
            return [[] for _ in texts]
        with closing(self.repository), ThreadPoolExecutor(1) as beside:
            # Git reads the history while the working tree is searched.
            history = beside.submit(lambda: self.repository.history) if texts[0].file else None
            sought = [each for found in named for each in found if each.kind == "symbol"]
            functions = {each.name for each in sought if each.is_called}
            missing = self._symbols.missing((each.name for each in sought), functions)
            if history:
                history.result()
            ages = Counter(self._written(name) for name in sorted(missing))
            symbols = self._symbols.gone(missing, [age for age, _ in ages.most_common() if age])
            drifts = [self._drifts(text, found, symbols) for text, found in zip(texts, named, strict=True)]
        made = self._made_at_run_time({each.file for found in drifts for each in found})
        return [[each for each in found if each.file not in made] for found in drifts]

    def _made_at_run_time(self, paths: set[str]) -> set[str]:
        """What git now ignores, unless it was part of a package, whose leftovers are often ignored too."""
        ignored = self.repository.ignored(each for path in paths for each in upwards(path) if each)
        ever = self.repository.history.of_path if ignored else {}
        packages = {each for each in ignored if any(f"{each}/{name}" in ever for name in _OF_A_PACKAGE)}
        return {path for path in paths & ignored if packages.isdisjoint(upwards(path))}

    def followed(self, path: str) -> str | None:
        """Where a file that is gone is now, through any number of renames."""
        with closing(self.repository):
            return self.paths.followed(path) if self.is_readable else None

    def _drifts(self, text: Text, named: Sequence[Mention], symbols: dict[str, Gone]) -> list[Drift]:
        lines, found = text.words.split("\n"), []
        for mention in named:
            line = lines[mention.line - 1]
            if mention.kind == "path":
                gone = self.paths.gone(mention, text.folder)
            elif mention.kind == "symbol":
                gone = symbols.get(mention.name)
                # A sample makes up names of its own, and a plain word means many things.
                is_plain = mention.name.isalpha() and mention.name.islower()
                is_doubtful = is_plain or (mention.setting == "block" and not mention.name.isupper())
                gone = gone and gone._replace(is_doubtful=is_doubtful)
            else:
                gone = self._targets.gone(mention, text.folder, line)
            if gone and self._is_meant(mention, gone, line):
                mention = replace(mention, name=gone.name or mention.name)
                found.append(
                    Drift(
                        mention, gone.file, self.repository.commit(gone.age, gone.file), gone.now, gone.mend
                    )
                )
        return found

    def _is_meant(self, mention: Mention, gone: Gone, line: str) -> bool:
        """Whether the line speaks of it as something that is there."""
        rest = line[: mention.start] + "_" + line[mention.start + len(mention.written) :]
        prose = _NAMES.sub(" ", rest)
        before = narrow(line[: mention.start])
        is_any = (
            mention.kind == "path"
            and "/" not in mention.name
            and "/" in gone.file
            and _ANY_ONE.search(before)
        )
        if not gone.now and (is_any or _AN_EXAMPLE.search(before)):
            return False
        if (
            gone.mend
            and mention.kind != "version"
            and re.search(rf"(?<![\w/:]){re.escape(gone.mend)}(?![\w/:])", rest)
        ):
            return mention.kind == "path" and not _OF_THE_PAST.search(prose) and not is_negated(prose)
        if _OF_THE_PAST.search(prose):
            return (self._written(line.strip()) or 0) > gone.age
        if not gone.is_doubtful and not is_negated(prose):
            return True
        is_common = mention.kind == "version" or (mention.kind == "path" and "/" not in mention.written)
        written = self._written(line.strip() if is_common else mention.written)
        return written is None or written > gone.age

    def _written(self, words: str) -> int | None:
        """The age of the first commit in which an instruction file had these words."""
        wanted = words.encode()
        return next((age for age, data in self._old_texts if wanted in data), None)

    @cached_property
    def _old_texts(self) -> list[tuple[int, bytes]]:
        history = self.repository.history.of_path
        edits = [
            each
            for path in filter(is_instruction_file, history)
            for each in history[path]
            if each.new and each.age
        ]
        edits.sort(reverse=True)
        edits = edits[:: len(edits) // _OLD_TEXTS + 1]
        blobs = self.repository.blobs([each.new for each in edits])
        return [(edit.age, data) for edit, data in zip(edits, blobs, strict=True)]


def _is_talk(mention: Mention, text: Text) -> bool:
    """ "Valid for 14 days" and "we just moved" are not worth reading the history for. Records are full of such."""
    if text.file or mention.setting != "prose":
        return False
    if mention.kind == "version":
        return mention.name.split()[-1].lower() in FUNCTION_WORDS
    before = text.words.split("\n")[mention.line - 1][: mention.start]
    return mention.kind in ("make", "just") and bool(_MID_SENTENCE.search(before))


def edits(drifts: Sequence[Drift]) -> list[tuple[int, int, str]]:
    """One line's exact mends: from, to and the new words. The last comes first, so that the others keep their place."""
    found: list[tuple[int, int, str]] = []
    for drift in sorted(drifts, key=lambda each: -each.mention.start):
        start, end = drift.mention.start, drift.mention.start + len(drift.mention.written)
        if drift.mend and (not found or end <= found[-1][0]):
            found.append((start, end, drift.mend))
    return found


def mended(text: str, drifts: Sequence[Drift], first: int = 1) -> str:
    """The text, whose first line has the number `first`, with each exact mend in its place."""
    lines = text.split("\n")
    for at in {each.mention.line for each in drifts}:
        for start, end, words in edits([each for each in drifts if each.mention.line == at]):
            lines[at - first] = lines[at - first][:start] + words + lines[at - first][end:]
    return "\n".join(lines)
