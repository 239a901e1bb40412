"""Whether a file or folder is there, was there, and where it went."""

import glob
import posixpath
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from functools import cached_property

from memvet.frozen import replace
from memvet.sources.code.drift import Gone
from memvet.sources.code.mentions import Mention
from memvet.sources.git import Repository

# An import or a module's name leaves these out.
_IMPLIED = (".ts", ".tsx", ".js", ".jsx", ".py", ".vue")


class _Tree:
    """Files and their folders, found by their last parts."""

    def __init__(self, files: Iterable[str]) -> None:
        self.paths: set[str] = set()
        self._named: dict[str, list[str]] = {}
        for path in files:
            while path and path not in self.paths:
                self.paths.add(path)
                folder, _, name = path.rpartition("/")
                self._named.setdefault(name, []).append(path)
                path = folder

    def ending(self, tail: str) -> list[str]:
        return [
            each for each in self._named.get(tail.rpartition("/")[2], ()) if f"/{each}".endswith(f"/{tail}")
        ]


def upwards(folder: str) -> Iterator[str]:
    while folder:
        yield folder
        folder = posixpath.dirname(folder)
    yield ""


class Paths:
    def __init__(self, repository: Repository) -> None:
        self._repository = repository

    @cached_property
    def _now(self) -> _Tree:
        return _Tree(self._repository.files)

    @cached_property
    def _ever(self) -> _Tree:
        return _Tree(self._repository.history.of_path)

    @cached_property
    def _sorted(self) -> list[str]:
        return sorted(self._repository.history.of_path)

    def found(self, mention: Mention, folder: str) -> str | None:
        """The path that it names, seen from the text's folder, from one above, or from a command's."""
        return next(filter(self._is_there, _places(mention, folder)), None)

    def _is_there(self, path: str) -> bool:
        """A sparse checkout lacks files that are there, and a removed folder lingers for the sake of its caches."""
        if not self._repository.exists(path):
            return path in self._now.paths
        is_folder = (self._repository.root / path).is_dir()
        return not is_folder or path in self._now.paths or path not in self._ever.paths

    def gone(self, mention: Mention, folder: str) -> Gone | None:
        if self.found(mention, folder) or mention.name.startswith("~"):
            return None
        if "*" in mention.name:
            return self._unmatched(mention, folder)
        tails = [each for each in _spellings(mention) if not each.startswith("..")]
        elsewhere = [path for tail in tails[:1] or tails for path in self._now.ending(tail)]
        if mention.setting == "alias" and any(map(self._now.ending, tails)):
            return None  # it may stand for any folder
        if was := next((each for each in _places(mention, folder) if each in self._ever.paths), None):
            if folder and was.startswith(f"{folder}/"):
                elsewhere = [each for each in elsewhere if each.startswith(f"{folder}/")]
            gone = self._fate(mention, was, folder, is_doubtful=bool(elsewhere))
            # A bare file name may mean any of its namesakes, unless it is linked, drawn or run.
            is_bare = "/" not in mention.written and mention.setting in ("prose", "span")
            is_bare &= was in self._repository.history.of_path
            return None if is_bare and elsewhere and elsewhere != [gone.now] else gone
        if mention.setting == "link" or mention.name.startswith("/") or any(map(self._now.ending, tails)):
            return None
        former = [path for tail in tails for path in self._ever.ending(tail)]
        near = [path for path in former if path.startswith(f"{folder}/")] or former
        if not near:
            return None
        gone = self._fate(mention, min(near, key=self._removal), folder, is_doubtful="/" not in mention.name)
        return gone if len(near) == 1 else gone._replace(mend=None)

    def _unmatched(self, mention: Mention, folder: str) -> Gone | None:
        """A glob that matched files and matches none, though its folder is still there."""
        inner, _, pattern = mention.name.rpartition("/")
        place = self.found(replace(mention, name=inner), folder)
        ever = [each for each in self._inside(place) if posixpath.dirname(each) == place] if place else []
        was = [each for each in ever if fnmatchcase(posixpath.basename(each), pattern)]
        if not was or any(self._repository.root.glob(f"{glob.escape(place or '.')}/{pattern}")):
            return None
        return self._fate(mention, min(was, key=self._removal), folder, False)._replace(mend=None)

    def followed(self, path: str) -> str | None:
        """Where a path that is gone is now, through any number of renames."""
        last = self._names(path)[-1] if path in self._ever.paths else path
        return last if self._is_there(last) else None

    def _names(self, path: str) -> list[str]:
        """Each name that it has had since, and this one first."""
        names = [path]
        while not self._is_there(names[-1]) and (moved := self._moved(names[-1])) and moved not in names:
            names.append(moved)
        return names

    def _fate(self, mention: Mention, was: str, folder: str, is_doubtful: bool) -> Gone:
        now = self._names(was)[-1]
        if not self._is_there(now):
            return Gone(self._removal(now), was, is_doubtful=is_doubtful)
        return Gone(self._removal(was), was, now, _respelt(mention, was, now, folder), is_doubtful)

    def _inside(self, path: str) -> list[str]:
        if path in self._repository.history.of_path:
            return [path]
        return self._sorted[bisect_left(self._sorted, f"{path}/") : bisect_left(self._sorted, f"{path}0")]

    def _removal(self, path: str) -> int:
        return min(self._repository.history.of_path[each][0].age for each in self._inside(path))

    def _moved(self, path: str) -> str | None:
        history, age, files = self._repository.history, self._removal(path), self._inside(path)
        moves = self._repository.moves(age)
        if files == [path]:
            blob = history.of_path[path][0].old
            # Among files that are all alike, as empty ones are, git pairs them by chance.
            twins = [each for each in history.edits[age] if each.old == blob and not each.new]
            is_named_so = posixpath.basename(moves.get(path, "")) == posixpath.basename(path)
            is_sure = (len(twins) == 1 or is_named_so) and self._repository.blob(blob).strip()
            return moves.get(path) if is_sure else None
        last = [each for each in files if history.of_path[each][0].age == age]
        homes = Counter(
            moves[each].removesuffix(each[len(path) :])
            for each in last
            if moves.get(each, "").endswith(each[len(path) :])
        )
        # A folder has moved if most of it went to one place, and not if its last few files did.
        home, moved = homes.most_common(1)[0] if homes else (None, 0)
        return home if 2 * moved > len(last) and 4 * moved >= len(files) else None


def _spellings(mention: Mention) -> list[str]:
    name = posixpath.normpath(mention.name).lstrip("/")
    if mention.setting == "tree":
        # A tree's top line is often the repository's own name.
        return [name, *filter(None, [name.partition("/")[2]])]
    if re.fullmatch(r"[a-z_]\w*(?:\.[a-z_]\w+)+", name) and mention.setting != "prose":
        module = name.replace(".", "/")
        return [name, f"{module}.py", f"{module}/__init__.py"]
    is_import = mention.setting == "alias" or (
        "/" in name and not posixpath.splitext(name)[1] and mention.setting != "prose"
    )
    return [name, *(name + ending for ending in _IMPLIED if is_import)]


def _places(mention: Mention, folder: str) -> Iterator[str]:
    for name in _spellings(mention):
        for base in upwards(folder):
            for inner in dict.fromkeys((mention.folder or "", "")):
                place = posixpath.normpath(posixpath.join(base, inner, name))
                if not place.startswith(("..", "/")):
                    yield place


def _respelt(mention: Mention, was: str, now: str, folder: str) -> str | None:
    """The new path as the text would write it: from the same folder, and in the same form."""
    written = mention.written.replace("\\", "/")
    tail = re.sub(r"^(?:\.{0,2}/)*", "", written if mention.setting == "tree" else mention.name)
    lead = written[: len(written) - len(written.lstrip("./"))].rpartition("/")
    start = lead[0] + lead[1]
    if not f"/{was}".endswith(f"/{tail}"):
        (was, ending), (now, new_ending) = posixpath.splitext(was), posixpath.splitext(now)
        was, now = was.removesuffix("/__init__"), now.removesuffix("/__init__")
        if ending == new_ending == ".py" and f"/{was}".endswith("/" + tail.replace(".", "/")):
            base = was[: -len(tail)]
            return now.removeprefix(base).replace("/", ".") if now.startswith(base) else None
        if not f"/{was}".endswith(f"/{tail}"):
            return None
    base = was[: -len(tail)]
    if now.startswith(base):
        new = now.removeprefix(base)
        if mention.setting == "tree" and new.count("/") != tail.count("/"):
            return None  # it belongs on another branch of the drawing
        new = start + new
    elif mention.setting == "link":
        new = posixpath.relpath(now, folder or ".")
    elif mention.setting in ("prose", "span") and not start and not mention.folder:
        new = now
    else:
        return None
    if mention.setting == "link":
        return new.replace(" ", "%20")
    if set(re.findall(r"[^\w./@+\[\]()-]", new)) - set(written):
        return None  # it would need quoting
    return new.replace("/", "\\") if "\\" in mention.written else new
