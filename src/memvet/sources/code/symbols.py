"""Whether a function, class or environment variable is in the code, was defined there, and what it is called now."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing
from itertools import chain

from memvet.sources.code.drift import Gone
from memvet.sources.git import Edit, Repository

# Prose, data and built files keep a name long after the code has dropped it.
_NOT_CODE = re.compile(
    r"(?i)\.(?:mdx?|mdc|mmd|markdown|rst|txt|adoc|lock|sum|snap|map|min\.js|svg|csv|tsv|jsonl|log|patch|diff|po|ipynb"
    r"|png|jpe?g|gif|webp|ico|pdf|zip|gz|whl|woff2?|ttf|mp[34]|wasm)$|-lock\.|(?:^|/)(?:\.\w+rules|change(?:log|s))\b"
    r"|(?:^|/)docs?/.*\.html$"
)
_DEFINES = (
    r"\b(?:def|class|function\*?|interface|type|enum|struct|trait|fn|fun|func|func \([^)\n]*\)|module|object"
    r"|record|protocol|macro_rules!|#define) +(?:self\.)?NAME\b"
    r"|^(?:export |pub(?:\(\w+\))? )?(?:(?:const|let|var|val|static) )?NAME\b *[:=]"
    r"|^[ \t]*(?!return|await|new|else|if)(?:[\w<>\[\],.*&:]+ +){0,5}\*?NAME(?:<.*>)?\((?:.*\)[^;\n()]*\{[ \t]*\r?$)"
    r"|^[ \t]*NAME *= *(?:async *)?\(.*=>"
    r"|^[ \t]*(?:(?:public|private|protected|static|async|readonly) +)+(?:[\w<>\[\],.]+ +)?NAME\b"
)
_COMMENT = re.compile(rb"\s*(?:#[ !#]|//|/?\*|--\s)")
# Before a name, on its line: a comment has begun, or a sentence in quotes has.
_IN_PROSE = re.compile(rb"""(?:[^"'`]|"[^"]*"|'[^']*')*?(?:\s(?:#|//|/\*)\s.*|"[^"{(]*\s|'[^'{(]*\s)""")
_SEPARATORS = bytes(code if code < 128 and (chr(code).isalnum() or code == 95) else 32 for code in range(256))
_FEW = 30  # names that are sought one by one; for more, a file is split into words
# Of old versions of files, so that the time does not grow with the history.
_BYTES_READ, _VERSIONS_READ = 30_000_000, 8_000


def is_code(path: str) -> bool:
    return not _NOT_CODE.search(path)


class Symbols:
    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._written: dict[int, list[tuple[Edit, bytes]]] = {}

    def missing(self, names: Iterable[str], functions: Collection[str] = ()) -> set[str]:
        """Those that no code in the working tree has. A variable or a string does not keep one of `functions`."""
        wanted = {name.encode() for name in names}
        for path in filter(is_code, self._repository.files if wanted else ()):
            data = self._repository.read(path)
            wanted -= {
                name
                for name in _used(wanted, data)
                if name.decode() not in functions or _is_callable(name, data)
            }
            if not wanted:
                break
        return {name.decode() for name in wanted}

    def gone(self, names: Collection[str], ages: Iterable[int]) -> dict[str, Gone]:
        """`names` are missing. They are sought first in the code as it was at `ages`."""
        wanted, found = {name.encode() for name in names}, {}
        edits = self._versions(ages) if wanted else []
        room = _BYTES_READ
        with closing(self._repository.blobs([each.old for each in edits])) as blobs:
            for edit, data in zip(edits, blobs, strict=False):
                for name in _used(wanted, data):
                    if _defines(name.decode(), data):
                        found[name.decode()] = edit, _is_anyones(name.decode(), data)
                        wanted.remove(name)
                if not wanted or (room := room - len(data)) < 0:
                    break
        fates = {name: self._fate(name, edit) for name, (edit, _) in found.items()}
        return {name: fate for name, fate in fates.items() if fate.now or not found[name][1]}

    def _versions(self, ages: Iterable[int]) -> list[Edit]:
        """Old versions of the files, the likeliest to hold a name first."""
        history = self._repository.history
        # A workflow sets variables for other people's programs, such as NODE_ENV.
        code = [
            edits
            for path, edits in history.of_path.items()
            if is_code(path) and ".github/workflows/" not in path
        ]
        doubling = (4**power for power in range(8) if 4**power < 4 * len(history.commits))
        chosen: dict[str, Edit] = {}
        for age in dict.fromkeys(chain(ages, doubling)):
            for edits in code:
                # What a file held at that commit is what the next edit found.
                if edits[0].age < age:
                    following = edits[bisect_left(edits, (age,)) - 1]
                    chosen.setdefault(following.old, following)
            if len(chosen) > _VERSIONS_READ:
                break
        for edit in sorted(chain(*code)):
            chosen.setdefault(edit.old, edit)
        return [edit for edit in chosen.values() if edit.old][:_VERSIONS_READ]

    def _fate(self, name: str, seen: Edit) -> Gone:
        edit = self._removal(name, seen)
        now = _renamed(name, self._repository.blob(edit.old), self._repository.after(self._heir(edit)))
        is_there = now and _used({now.encode()}, self._repository.read(self._heir(edit).path))
        if now and not is_there and self.missing([now]):
            later = [
                each
                for each in self._repository.history.of_path[self._heir(edit).path]
                if each.age < edit.age
            ]
            now = self._fate(now, later[-1]).now if later else None
        return Gone(edit.age, edit.path, now, now)

    def _removal(self, name: str, seen: Edit) -> Edit:
        """The edit that took its definition away, following it from file to file."""
        history, blob = self._repository.history, self._repository.blob
        edits = [each for each in history.of_path[seen.path] if each.age <= seen.age and each.old]
        last = edits[
            bisect_left(edits, True, hi=len(edits) - 1, key=lambda each: _defines(name, blob(each.old)))
        ]
        heir = self._heir(last)
        for each in chain([heir] if heir != last else [], self._beside(last.age, name)):
            later = [edit for edit in history.of_path[each.path] if edit.age < last.age and edit.old]
            if later and each.path != last.path and _defines(name, blob(later[-1].old)):
                return self._removal(name, later[-1])
        return last

    def _beside(self, age: int, name: str) -> Iterator[Edit]:
        """The edits of a commit after which a file has the name."""
        if age not in self._written:
            edits = self._repository.history.edits[age] if age else []
            moved = {each.old for each in edits}
            edits = [each for each in edits if each.new and each.new not in moved and is_code(each.path)]
            self._written[age] = list(
                zip(edits, self._repository.blobs([each.new for each in edits]), strict=True)
            )
        yield from (edit for edit, data in self._written[age] if name.encode() in data)

    def _heir(self, edit: Edit) -> Edit:
        """The same edit or, if it renamed the file too, the one that adds the new file."""
        path = edit.path if edit.new else self._repository.moves(edit.age).get(edit.path)
        return next((each for each in self._repository.history.edits[edit.age] if each.path == path), edit)


def _used(names: set[bytes], data: bytes) -> set[bytes]:
    near = names.intersection(data.translate(_SEPARATORS).split()) if len(names) > _FEW else names
    return {name for name in near if name in data and next(_lines_with(name, data), None)}


def _lines_with(name: bytes, data: bytes) -> Iterator[bytes]:
    at = data.find(name)
    while at >= 0:
        end = at + len(name)
        if not (data[max(at - 1, 0) : at] + data[end : end + 1]).translate(_SEPARATORS).strip():
            start = max(data.rfind(b"\n", max(at - 200, 0), at) + 1, at - 200)
            line = data[start : end + 300].partition(b"\n")[0]
            # A setting that is commented out is still offered.
            if name.isupper() or not _is_prose(line, data, start, at, end):
                yield line
        at = data.find(name, end)


def _is_prose(line: bytes, data: bytes, start: int, at: int, end: int) -> bool:
    """Comments, docstrings and messages keep a name long after the code has dropped it."""
    if _COMMENT.match(line):
        return True
    before = data[start:at]
    opens_a_sentence = before.endswith((b'"', b"'")) and re.match(rb" [a-z]", data[end : end + 2])
    is_quoted = opens_a_sentence or _IN_PROSE.fullmatch(before) or data.count(b'"""', 0, at) % 2
    # Quotes are only counted, so a definition stands whatever they suggest.
    return bool(is_quoted) and not _is_definition(data[at:end].decode(), line.decode(errors="replace"))


def _is_definition(name: str, line: str) -> bool:
    return bool(re.search(_DEFINES, re.sub(rf"\b{name}\b", "NAME", line)))


def _defines(name: str, data: bytes) -> bool:
    """A library's name is only used, and an environment variable is only read."""
    lines = (each.decode(errors="replace") for each in _lines_with(name.encode(), data))
    if name.isupper() and "_" in name:
        return any(lines)
    is_read = re.compile(rf"(?i:env\w*)(?:\.get|::var)?\W{{1,2}}{name}\b").search
    return any(_is_definition(name, line) or (name.isupper() and is_read(line)) for line in lines)


def _is_callable(name: bytes, data: bytes) -> bool:
    """Whatever defines, calls, imports or exports it shows that it may still be a function."""
    shows = (
        rb"\b%s\b\W{0,2}(?:[(<]|: *(?:async|function|\())|\b(?:import|export|use|require|as)\b|^\s*\w+,?\s*$"
        % name
    )
    return any(
        re.search(shows, line) or _is_definition(name.decode(), line.decode(errors="replace"))
        for line in _lines_with(name, data)
    )


def _is_anyones(name: str, data: bytes) -> bool:
    """A variable of one word, such as TERM, goes on being used by other programs. Only its renaming is news."""
    lines = (each.decode(errors="replace") for each in _lines_with(name.encode(), data))
    return name.isupper() and "_" not in name and not any(_is_definition(name, line) for line in lines)


def _renamed(name: str, old: bytes, new: bytes) -> str | None:
    """The one new word that stands in its place, in lines that are otherwise the same."""
    before, after = (
        [line.strip() for line in each.decode(errors="replace").split("\n")] for each in (old, new)
    )
    word, kept = re.compile(rf"\b{name}\b"), set(before)
    added = [(at, line) for at, line in enumerate(after) if line not in kept and len(line) < 500]
    lines = [each for each in enumerate(before) if word.search(each[1]) and len(each[1]) < 500][:20]
    matched: Counter[str] = Counter()
    telling = set()
    for at, line in lines:
        parts = word.split(line)
        for place, other in added:
            found = (
                other.startswith(parts[0])
                and other.endswith(parts[-1])
                and re.match(r"\w+", other[len(parts[0]) :])
            )
            if found and found[0].join(parts) == other and not _used({found[0].encode()}, old):
                matched[found[0]] += 1
                if _is_telling(name, before[at : at + 4], after[place : place + 4]):
                    telling.add(found[0])
    sure = [
        each for each, count in matched.items() if (count > 1 or each in telling) and 2 * count >= len(lines)
    ]
    return sure[0] if len(sure) == 1 else None


def _is_telling(name: str, old: list[str], new: list[str]) -> bool:
    """Whether two lines that differ only in the name, each with the lines below it, are more than alike by chance."""
    if name.isupper():
        # Any two settings look alike in a list of settings, but not where the code reads them.
        return not re.match(rf"(?:\W|export|const|ENV)*{name}\b", old[0])
    below = [each for each in old[1:] if len(each) > 3][:1]
    return bool(below and below[0] in new[1:])
