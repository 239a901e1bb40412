"""Whether a script, a target or a version is declared, was declared, and what took its place."""

import posixpath
import re
from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase
from functools import cache

from memvet.sources.code.drift import Gone
from memvet.sources.code.manifests import RUNTIMES, Declared, declared, is_manifest, package_key
from memvet.sources.code.mentions import Mention
from memvet.sources.code.paths import upwards
from memvet.sources.git import Edit, Repository

Key = tuple[str, str]


class Targets:
    """In a monorepo the nearest manifest has the say. The others count only if it never knew the name."""

    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._now = cache(lambda path: declared(posixpath.basename(path), repository.read(path)))
        self._present = cache(lambda kind: _manifests(kind, repository.files))
        self._ever = cache(lambda kind: _manifests(kind, list(repository.history.of_path)))
        self._past = cache(self._versions_of)
        self._lines_ever = cache(
            lambda path: b"\n".join(
                {each for _, data in self._past(path) for each in data.split(b"\n")}
            ).lower()
        )
        self._parsed = cache(declared)

    def found(self, mention: Mention, folder: str) -> str | None:
        """The manifest that declares it."""
        present = self._present(mention.kind)
        return next(
            (each for each in _nearest(mention, folder, present) + present if self._has(each, mention)), None
        )

    def gone(self, mention: Mention, folder: str, line: str) -> Gone | None:
        if mention.kind == "version":
            return self._old_version(mention, folder, line)
        present = self._present(mention.kind)
        included = [each for each in present if each.endswith((".mk", ".just"))]
        if any(self._has(each, mention) for each in _nearest(mention, folder, present) + included):
            return None
        elsewhere, key = bool(self.found(mention, folder)), (mention.kind, mention.name)
        ever = self._ever(mention.kind)
        paths = _nearest(mention, folder, ever) + ([] if elsewhere else ever)
        if not (last := self._last(paths, key)):
            return None
        now = self._renamed(last, key)
        return Gone(last.age, last.path, now, now, elsewhere)

    def _has(self, path: str, mention: Mention) -> bool:
        now, name = self._now(path), mention.name
        if now is None or (mention.kind, name) in now:
            return True
        if mention.kind == "script":
            return ("version", package_key(name)) in now  # `pnpm vitest` runs a dependency's program
        return any(
            "%" in each and fnmatchcase(name, each.replace("%", "?*")) for _, each in now if each != "%"
        )

    def _renamed(self, edit: Edit, key: Key) -> str | None:
        """The one new name under which the same commit declares the same body."""
        before, after = self._around(edit)
        same = [each for each, body in after.items() if each not in before and body and body == before[key]]
        if len(same) != 1:
            return None
        if same[0] in (self._now(edit.path) or {}):
            return same[0][1]
        later = self._last([edit.path], same[0])
        return self._renamed(later, same[0]) if later and later.age < edit.age else None

    def _old_version(self, mention: Mention, folder: str, line: str) -> Gone | None:
        present, stated = self._present("version"), mention.value.split(".")
        names = dict.fromkeys((mention.name, mention.name.split()[-1]))
        after = line[mention.start + len(mention.written) :]
        is_least = after[:1] == "+" or line[: mention.start].rstrip(" v").endswith((">=", "≥"))
        for name in names:
            key = ("version", package_key(name))
            having = [each for each in present if key in (self._now(each) or {})]
            near = _nearest(mention, folder, having) or having
            current = {(self._now(each) or {})[key] for each in near}
            # "5.0+" stays true of a dependency for as long as it is at 5.
            parts = stated[:1] if is_least and key[1] not in RUNTIMES and stated[0] != "0" else stated

            def agrees(version: str, parts: list[str] = parts) -> bool:
                return all(ours == theirs for ours, theirs in zip(parts, version.split("."), strict=False))

            if "" in current or any(map(agrees, current)):
                return None
            if not having:
                if dropped := self._last(
                    _nearest(mention, folder, self._ever("version")), key, agrees, mention.value
                ):
                    return Gone(dropped.age, dropped.path, is_doubtful=True, name=name)
                continue
            if not (last := self._last(near, key, agrees, mention.value)):
                return None
            # A pin or an image that never had this version says nothing of what became of it.
            left = [each for each in near if self._last([each], key, agrees, mention.value)]
            new = {".".join((self._now(each) or {})[key].split(".")[: len(stated)]) for each in left}
            now = min(new, key=_numbers)
            # Of a range or a list, only a lower end that stays the lowest can be mended.
            further = re.match(r"\W{1,4}(?:(?:to|or|and|through) )?(\d+(?:\.\d+)*)", after)
            is_exact = len(new) == 1 and (not further or _numbers(now) < _numbers(further[1]))
            return Gone(last.age, last.path, now, now if is_exact else None, name=name)
        return None

    def _last(
        self, paths: list[str], key: Key, is_meant: Callable[[str], bool] = lambda _: True, number: str = ""
    ) -> Edit | None:
        """The latest edit before which one of the manifests declared it, among the first that ever did."""
        for path in dict.fromkeys(paths):
            needle = re.compile(_sign(key, number, path).lower().encode())
            for edit, data in self._past(path) if needle.search(self._lines_ever(path)) else ():
                is_near = needle.search(data.lower())
                before = self._parsed(posixpath.basename(path), data) if is_near else None
                if before and before.get(key) is not None and is_meant(before[key]):
                    return edit
        return None

    def _versions_of(self, path: str) -> list[tuple[Edit, bytes]]:
        edits = [each for each in self._repository.history.of_path.get(path, ()) if each.old]
        return (
            list(zip(edits, self._repository.blobs([each.old for each in edits]), strict=True))
            if edits
            else []
        )

    def _around(self, edit: Edit) -> Iterator[Declared]:
        for data in (self._repository.blob(edit.old), self._repository.after(edit)):
            yield self._parsed(posixpath.basename(edit.path), data) or {}


def _sign(key: Key, number: str, path: str) -> str:
    """What a manifest must hold to be worth parsing."""
    kind, name = key
    if kind != "version":
        return re.escape(f'"{name}"' if kind == "script" else name)
    major = rf"(?<![\d.]){number.partition('.')[0]}\b"
    # A file such as .nvmrc gives a runtime's version and not its name.
    if name in RUNTIMES and not path.endswith(("package.json", "Cargo.toml", "pyproject.toml")):
        return major
    return rf"{'[-_./]?'.join(name[-4:])}[^\n]*{major}"


def _numbers(version: str) -> list[int]:
    return [int(each) for each in version.split(".") if each]


def _manifests(kind: str, paths: list[str]) -> list[str]:
    return sorted((each for each in paths if is_manifest(kind, each.rpartition("/")[2])), key=len)


def _nearest(mention: Mention, folder: str, manifests: list[str]) -> list[str]:
    if mention.folder is None:
        return []
    moved_to = (posixpath.normpath(posixpath.join(each, mention.folder)) for each in upwards(folder))
    for place in (*(moved_to if mention.folder else ()), *upwards(folder)):
        if here := [each for each in manifests if posixpath.dirname(each) == place]:
            return here
    return []
