"""The files that an entry names. They are looked for, never opened."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import unquote

from memvet.features.tidy.read.prose import LINK
from memvet.language.terms import tokens
from memvet.storage.store import Store

_DOCUMENT = r"\.(?:md|markdown|txt|pdf|docx?|xlsx?|pptx?|csv|rst)"
_QUOTED = re.compile(rf"`((?:~|\.\.?)?/?(?:[\w.@-]+/)+(?:[\w.-]*\.\w{{1,8}})?|[\w.-]+{_DOCUMENT})(?::\d+)?`")
_BARE = re.compile(
    rf"(?:(?<![\w/.:~-])|(?<=[见于自据]))((?:~/|\.\.?/)?[A-Za-z0-9_.-]{{1,80}}(?:/[\w.-]{{1,80}}){{0,12}}{_DOCUMENT}"
    rf"|(?:(?![见自据])[\w-]){{1,40}}(?:/[\w.-]{{1,80}}){{0,12}}{_DOCUMENT})(?![A-Za-z0-9])"
)
_NOT_A_FILE = re.compile(
    r"[a-z][\w+.-]*:|#|//|www\.|[\w-]+\.(?:com|org|io|net|dev)/|.*(?:[*{<$]|YYYY|NAME)", re.ASCII
)
_SAYS_NOTHING = frozenset(tokens("policy notes final signed scan copy doc 政策 制度 规定 扫描件"))


def _named_in(text: str) -> Iterator[tuple[str, bool]]:
    """Each path, and whether it is a link."""
    if "." not in text and "/" not in text and "](" not in text:
        return
    linked = [unquote(match[2].split(' "')[0]).partition("#")[0].strip() for match in LINK.finditer(text)]
    rest = re.sub(r"\w+://\S+", " ", LINK.sub(" ", text))
    written = _QUOTED.findall(rest) + _BARE.findall(re.sub(r"`[^`]*`", " ", rest))
    for path, is_link in dict.fromkeys(
        [(each, True) for each in linked] + [(each, False) for each in written]
    ):
        if path and not _NOT_A_FILE.match(path):
            yield path, is_link


class Links:
    """`gaps` are the sources that could not be read. An agent learns nothing about places that it may not read."""

    def __init__(
        self, store: Store, folder: Path, read: Iterable[Path], gaps: Iterable[str], by_owner: bool
    ) -> None:
        roots = [each for each in (store.root, store.cwd if by_owner else None) if each]
        self._bases = list(dict.fromkeys([folder, *roots]))
        # A host keeps some indexes far from their project.
        self._is_at_home = any(map(folder.is_relative_to, roots))
        self._allowed = None if by_owner else [*roots, *map(Path, store.config.allowed)]
        self._read = {path.name for path in read}
        self._gaps = {Path(gap).name: gap for gap in gaps}
        self._topics: dict[str, list[tuple[set[str], str]]] = defaultdict(list)
        for gap in self._gaps.values():
            words = set(tokens(re.sub(r"[-_\d]|\bv(?=\d)", " ", Path(gap).stem))) - _SAYS_NOTHING
            self._topics[min(words, default="")].append((words, gap))

    def gap_named(self, text: str) -> str | None:
        """The unreadable source that the entry points to."""
        named = (self._gaps.get(Path(path).name) for path, _ in _named_in(text))
        return next(filter(None, named), None) if self._gaps else None

    def gap_about(self, text: str) -> str | None:
        """The unreadable source whose name says that it is about the same thing."""
        said = set(tokens(text)) if self._gaps else set()
        about = (gap for token in sorted(said) for words, gap in self._topics.get(token, ()) if words <= said)
        return next(about, None)

    def dead(self, text: str) -> list[str]:
        return [path for path, is_link in _named_in(text) if self._is_dead(path, is_link)]

    def not_given(self, text: str) -> list[str]:
        """Documents that the entry points to, which are there but were not read."""
        return [
            path
            for path, _ in _named_in(text)
            if re.search(rf"{_DOCUMENT}$", path) and Path(path).name not in self._read and self._exists(path)
        ]

    def _is_dead(self, path: str, is_link: bool) -> bool:
        places = self._places(path)
        if not all(map(self._may_look, places)) or self._exists(path):
            return False
        if is_link or path.startswith("~"):
            return True
        # A path such as /etc/x may be a server's.
        at_home = self._is_at_home and path[0] != "/"
        has_folder = any(os.path.isdir(each.parent) for each in places)  # noqa: PTH112
        return Path(path).name not in self._read and (at_home or has_folder)

    def _may_look(self, place: Path) -> bool:
        return self._allowed is None or any(map(place.is_relative_to, self._allowed))

    def _exists(self, path: str) -> bool:
        return any(self._may_look(each) and os.path.exists(each) for each in self._places(path))  # noqa: PTH110

    def _places(self, path: str) -> list[Path]:
        # Unlike pathlib, os.path answers for a name that is too long or has no home.
        return [Path(os.path.normpath(base / os.path.expanduser(path))) for base in self._bases]  # noqa: PTH111
