"""What the project's repository says about the commands and paths that an entry names."""

import re
from functools import cached_property
from pathlib import Path

from memvet.features.tidy.check.findings import Finding
from memvet.features.tidy.read.index import Entry, Index
from memvet.language.negation import is_negated
from memvet.language.terms import search_terms
from memvet.sources.code.check import Code, Text
from memvet.sources.code.drift import Drift

# An entry with more words than these says something that the code cannot back.
_BESIDE_THE_CODE = 6


class InCode:
    def __init__(self, root: Path | None, index: Index) -> None:
        self._code, self._index = Code(root) if root else None, index

    def finding(self, entry: Entry) -> Finding | None:
        words = f"{entry.text}\n{entry.body}"
        if not self._code or not self._code.is_in_git:
            return None
        lines = range(entry.written.first, entry.written.last + 1)
        if gone := [
            each for line in lines for each in self._drifts.get(line, ()) if each.mention.written in words
        ]:
            return Finding("drift", name=" ".join(map(str, gone[:3])))
        named, rest = self._code.backing(words) if "`" in words else [], re.sub(r"`[^`]*`", " ", words)
        is_bare = len(search_terms(rest)) <= _BESIDE_THE_CODE and not re.search(r"\d", rest)
        if (
            not named
            or not is_bare
            or is_negated(rest)
            or entry.is_forbidden
            or not all(file for _, file in named)
        ):
            return None
        files = list(dict.fromkeys(file for _, file in named if file))
        return Finding("backed", name=", ".join(f"`{name}`" for name, _ in named), paths=files)

    @cached_property
    def _drifts(self) -> dict[int, list[Drift]]:
        """By line. Git is asked once for the whole index."""
        found: dict[int, list[Drift]] = {}
        for each in self._code.drifts([Text(self._index.text)])[0] if self._code else ():
            found.setdefault(each.mention.line, []).append(each)
        return found
