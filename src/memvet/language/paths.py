"""File paths: finding them in prose, and matching a record's patterns against them."""

import os
import re

# In code spans, where a name may hold spaces; between punctuation; and as ASCII amid Chinese.
_FORMS = (r"`([^`\n]{1,200})`", r"[^\s`\"'()\[\]<>,;:#|，。；：、（）“”「」]+", r"[\w./\\@+-]+")
_UNDOTTED = ("makefile", "dockerfile", "readme", "license", "justfile", "gemfile")
_ALTERNATIVES = 64


def named_paths(text: str) -> list[str]:
    """What might be a path. The caller finds out which are."""
    words = (
        word.replace("\\", "/").strip("*").rstrip(".!?")
        for form in _FORMS
        for word in re.findall(form, text, re.ASCII)
    )
    paths = (word for word in words if "." in word or "/" in word or word.lower() in _UNDOTTED)
    return list(dict.fromkeys(path.removeprefix("./") for path in paths if len(path) <= 200))


def patched_files(patch: str) -> list[str]:
    """The files that a patch in Codex's format changes."""
    named = re.findall(r"(?m)^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)", patch)
    return [name.strip() for name in named]


def fits(pattern: str, text: str) -> bool:
    """`*` stands for any characters. Nothing is compiled, and nothing backtracks."""
    if "*" not in pattern:
        return pattern == text
    first, *middle, last = pattern.split("*")
    at, end = len(first), len(text) - len(last)
    if at > end or not (text.startswith(first) and text.endswith(last)):
        return False
    for piece in middle:
        if (at := text.find(piece, at, end)) < 0:
            return False
        at += len(piece)
    return True


class Files:
    """Some files, and the folders that are `removed` with all in them. With no `root`, a pattern may start anywhere."""

    def __init__(self, paths: list[str], root: str | None, removed: list[str] | None = None) -> None:
        self._paths, self._removed = (
            [_parts(each) for path in given for each in _alternatives(path)]
            for given in (paths, removed or [])
        )
        self._names = {name for path in self._paths for name in path}
        self._root = None if root is None else _parts(root)

    def match(self, pattern: str) -> bool:
        """As in .gitignore: a name with no slash is found at any depth, and a folder takes in all that is in it."""
        return any(map(self._match, _alternatives(pattern.replace("\\", "/"))))

    def _match(self, pattern: str) -> bool:
        parts = _parts(os.path.expanduser(pattern) if pattern[:1] == "~" else pattern)  # noqa: PTH111 (slow to load)
        is_named = all(part in self._names or _is_glob(part) for part in parts)
        if not pattern.strip() or not (is_named or self._removed):
            return False
        # It may be absolute, or start at the root with a slash.
        if (pattern[0] in "/~" or pattern[1:2] == ":") and self._reaches(parts, []):
            return True
        return self._reaches(parts if "/" in pattern.rstrip("/") else ["**", *parts], self._root)

    def _reaches(self, parts: list[str], root: list[str] | None) -> bool:
        if root is None:
            tails = (folder[at:] for folder in self._removed for at in range(len(folder)))
            return any(_lies_in(parts, tail) for tail in tails) or self._reaches(["**", *parts], [])
        inside = (path[len(root) :] for path in self._paths if path[: len(root)] == root != path)
        removed = (each[len(root) :] for each in self._removed if each[: len(root)] == root[: len(each)])
        return any(_leads(parts, path) for path in inside) or any(_lies_in(parts, each) for each in removed)


def _parts(path: str) -> list[str]:
    return [part for part in os.path.normcase(path).replace("\\", "/").split("/") if part not in ("", ".")]


def _is_glob(part: str) -> bool:
    return "*" in part or "?" in part


def _names(part: str, name: str) -> bool:
    """Brackets are a choice in `*.[ch]`, and a name in `[id].tsx`."""
    if "?" in part or ("*" in part and "[" in part):
        from fnmatch import fnmatchcase

        return fnmatchcase(name, part)
    return fits(part, name)


def _leads(pattern: list[str], path: list[str]) -> bool:
    """Whether the pattern matches the path or one of its folders."""
    places = {0}
    for part in pattern:
        if part == "**":
            places = set(range(min(places), len(path) + 1))
        elif not (places := {at + 1 for at in places if at < len(path) and _names(part, path[at])}):
            return False
    return True


def _lies_in(pattern: list[str], folder: list[str]) -> bool:
    """Whether the pattern leads through the folder, which may be a glob too. `*.lock` might lie in any, and does not."""
    if len(folder) > len(pattern) or "**" in pattern[: len(folder)] or (folder and _is_glob(pattern[0])):
        return False
    return all(_names(part, name) or _names(name, part) for part, name in zip(pattern, folder, strict=False))


def _alternatives(pattern: str) -> list[str]:
    """`*.{ts,tsx}` as `*.ts` and `*.tsx`."""
    found = [pattern]
    while "{" in found[0] and len(found) < _ALTERNATIVES:
        if not (choice := re.search(r"\{([^{}]*,[^{}]*)\}", found[0])):
            break
        found = [each.replace(choice[0], word, 1) for each in found for word in choice[1].split(",")]
    return found
