"""The files that an entry points to. They are looked for, never opened."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import unquote

from memvet.features.tidy.read.prose import LINK
from memvet.language.terms import search_terms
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
_SAYS_NOTHING = frozenset(search_terms("policy notes final signed scan copy doc 政策 制度 规定 扫描件"))


def _named_in(text: str) -> Iterator[tuple[str, bool]]:
    """Each path, and whether the entry sends its reader there. Any other may be an example, or made at run time."""
    if "." not in text and "/" not in text and "](" not in text:
        return
    linked = [unquote(match[2].split(' "')[0]).partition("#")[0].strip() for match in LINK.finditer(text)]
    rest = re.sub(r"\w+://\S+", " ", LINK.sub(" ", text))
    written = _QUOTED.findall(rest) + _BARE.findall(re.sub(r"`[^`]*`", " ", rest))
    for path, is_link in dict.fromkeys(
        [(each, True) for each in linked] + [(each, _is_seen(each, rest)) for each in written]
    ):
        if path and not _NOT_A_FILE.match(path):
            yield path, is_link


def _is_seen(path: str, text: str) -> bool:
    return bool(re.search(rf"(?i)(?:\bsee|\bsource|见|来源)[:： `]{{0,3}}{re.escape(path)}", text))


class Links:
    """`gaps` are the sources that could not be read. An agent learns nothing about places that it may not read."""

    def __init__(
        self, store: Store, folder: Path, read: Iterable[Path], gaps: Iterable[str], by_owner: bool
    ) -> None:
        roots = [each for each in (store.root, store.cwd if by_owner else None) if each]
        self._bases = list(dict.fromkeys([folder, *roots]))
        self._allowed = None if by_owner else [*roots, *map(Path, store.config.allowed)]
        self._read = {path.name for path in read}
        self._gaps = {Path(gap).name: gap for gap in gaps}
        self.unread = [gap for gap in self._gaps.values() if re.search(rf"{_DOCUMENT}$", gap.lower())]
        self._topics: dict[str, str] = {}
        for gap in self.unread:
            words = set(search_terms(re.sub(r"[-_\d]|\bv(?=\d)", " ", Path(gap).stem))) - _SAYS_NOTHING
            self._topics |= dict.fromkeys(words, gap)

    def gap_named(self, text: str) -> str | None:
        """The unreadable source that the entry points to."""
        named = (self._gaps.get(Path(path).name) for path, _ in _named_in(text))
        return next(filter(None, named), None) if self._gaps else None

    def gap_about(self, text: str) -> str | None:
        """The unreadable source that is the only one, or whose name says that it is about the same thing."""
        if self.unread and not self._read:
            return self.unread[0]
        return next(filter(None, map(self._topics.get, search_terms(text))), None) if self.unread else None

    def dead(self, text: str) -> list[str]:
        return [path for path, is_link in _named_in(text) if is_link and self._is_dead(path)]

    def not_given(self, text: str) -> list[str]:
        """Documents that the entry points to, which are there but were not read."""
        return [
            path
            for path, _ in _named_in(text)
            if re.search(rf"{_DOCUMENT}$", path) and Path(path).name not in self._read and self._exists(path)
        ]

    def _is_dead(self, path: str) -> bool:
        places = self._places(path)
        is_sought = all(map(self._may_look, places)) and Path(path).name not in self._read
        return is_sought and not self._exists(path)

    def _may_look(self, place: Path) -> bool:
        return self._allowed is None or any(map(place.is_relative_to, self._allowed))

    def _exists(self, path: str) -> bool:
        return any(self._may_look(each) and os.path.exists(each) for each in self._places(path))  # noqa: PTH110

    def _places(self, path: str) -> list[Path]:
        # Unlike pathlib, os.path answers for a name that is too long or has no home.
        return [Path(os.path.normpath(base / os.path.expanduser(path))) for base in self._bases]  # noqa: PTH111
