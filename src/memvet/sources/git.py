"""A repository's files and history. Git is run as a program: it only reads, and never fetches."""

import os
import subprocess
from collections.abc import Generator, Sequence
from functools import cached_property
from pathlib import Path
from threading import Thread
from typing import IO, NamedTuple

_GIT = ("git", "--literal-pathspecs", "-c", "protocol.allow=never", "-c", "core.fsmonitor=false")
_RAW = ("--raw", "-z", "--no-abbrev", "--no-renames", "--no-relative", "--no-color", "--no-ext-diff")
_LOG = ("log", "--no-show-signature", "--no-notes", "--root")
# A git hook is given these for its own repository, which need not be the one that is asked about.
_OF_A_HOOK = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX")
_NO_BLOB = ("000000", "160000")  # no file, and a submodule
_LARGEST = 1_000_000  # a larger file is data or generated


class Edit(NamedTuple):
    """One file's change. `age` counts commits back along the branch; 0 is what is not committed yet."""

    age: int
    path: str
    old: str  # the blob before it, or "" if it adds the file
    new: str  # "" if it removes the file


class Commit(NamedTuple):
    id: str
    day: str
    subject: str


class History(NamedTuple):
    commits: list[str]  # by age
    edits: list[list[Edit]]  # by age
    of_path: dict[str, list[Edit]]  # the newest first


def root_of(folder: Path) -> Path | None:
    return next((each for each in (folder, *folder.parents) if os.path.lexists(each / ".git")), None)


class Repository:
    """Each answer is kept, so one instance is for one call."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._moves: dict[int, dict[str, str]] = {}
        self._commits: dict[tuple[int, str], Commit] = {}

    @cached_property
    def fault(self) -> str | None:
        """Why git cannot read it, in git's words."""
        try:
            with self._start("rev-parse", "--git-dir", stderr=subprocess.PIPE) as git:
                said = git.communicate()[1].decode(errors="replace").strip()
        except OSError as error:
            return f"git: {error.strerror}"
        return said.partition("\n")[0] if git.returncode else None

    @cached_property
    def is_shallow(self) -> bool:
        return self._run("rev-parse", "--is-shallow-repository").strip() == "true"

    @cached_property
    def files(self) -> list[str]:
        """What the working tree has, less what git ignores."""
        listed = self._run("ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0")
        removed = {edit.path for edit in self._uncommitted if not edit.new and not self.exists(edit.path)}
        return [path.rstrip("/") for path in dict.fromkeys(listed) if path and path not in removed]

    def exists(self, path: str) -> bool:
        return os.path.lexists(os.path.join(self.root, path))  # noqa: PTH118

    def is_ignored(self, path: str) -> bool:
        asked = (f"./{path}", f"./{path}/")
        return bool(self._run("--no-literal-pathspecs", "check-ignore", "--no-index", "--", *asked))

    def read(self, path: str) -> bytes:
        """A file of the working tree; nothing for a link, or for what is too large to be source."""
        place = self.root / path
        try:
            is_source = not place.is_symlink() and place.is_file() and place.stat().st_size <= _LARGEST
            return place.read_bytes() if is_source else b""
        except OSError:
            return b""

    @cached_property
    def _uncommitted(self) -> list[Edit]:
        return _edits(0, self._run("diff-index", *_RAW, "HEAD", "--").split("\0"))

    @cached_property
    def history(self) -> History:
        """Along first parents, so that what lived only on a side branch was never there."""
        log = self._run(*_LOG, "--first-parent", "-m", *_RAW, "--format=%x00%x00%H", "HEAD", "--")
        found = History([""], [self._uncommitted], {})
        for age, commit in enumerate(filter(None, log.split("\0\0")), 1):
            id, *fields = commit.strip("\0").split("\0")
            found.commits.append(id)
            found.edits.append(_edits(age, fields))
        for edits in found.edits:
            for edit in edits:
                found.of_path.setdefault(edit.path, []).append(edit)
        return found

    def after(self, edit: Edit) -> bytes:
        """What the file held once the edit was made."""
        return b"" if not edit.new else self.read(edit.path) if not edit.age else self.blob(edit.new)

    def blob(self, id: str) -> bytes:
        return b"".join(self.blobs([id])) if id else b""

    def blobs(self, ids: Sequence[str]) -> Generator[bytes, None, None]:
        """In order. One that this clone lacks is empty."""
        with self._start("cat-file", "--batch", "--buffer", stdin=subprocess.PIPE) as git:
            assert git.stdin
            assert git.stdout
            asking = Thread(target=_ask, args=(git.stdin, ids), daemon=True)
            asking.start()
            try:
                for _ in ids:
                    header = git.stdout.readline().split()
                    data = git.stdout.read(int(header[2]) + 1)[:-1] if len(header) == 3 else b""
                    yield data if len(data) <= _LARGEST else b""
            finally:
                git.kill()
                asking.join()

    def moves(self, age: int) -> dict[str, str]:
        """The files that a commit renamed. Empty files are all alike, so they show nothing."""
        if age not in self._moves:
            id = self.history.commits[age]
            between = ("diff-tree", "-r", f"{id}^", id) if age else ("diff-index", "HEAD")
            options = ("-z", "--name-status", "--diff-filter=R", "-M", "-l3000")
            fields = self._run(between[0], *options, *between[1:], "--").split("\0")
            self._moves[age] = dict(zip(fields[1::3], fields[2::3], strict=False))
        return self._moves[age]

    def commit(self, age: int, path: str) -> Commit | None:
        """The commit that changed the path: for a merge, the one on the merged branch."""
        if age and (age, path) not in self._commits:
            id, shown = self.history.commits[age], (*_LOG, "-1", "--format=%H%x00%cs%x00%s")
            found = self._run(*shown, id, f"^{id}^", "--", path) or self._run(*shown, id, "--")
            self._commits[age, path] = Commit(*found.strip().split("\0", 2))
        return self._commits.get((age, path))

    def _run(self, *arguments: str) -> str:
        """What git prints. A failure, as in a repository with no commit yet, prints nothing."""
        with self._start(*arguments) as git:
            return git.communicate()[0].decode(errors="replace")

    def _start(
        self, *arguments: str, stdin: int = subprocess.DEVNULL, stderr: int = subprocess.DEVNULL
    ) -> "subprocess.Popen[bytes]":
        kept = {name: value for name, value in os.environ.items() if name not in _OF_A_HOOK}
        environment = kept | {"GIT_OPTIONAL_LOCKS": "0", "GIT_NO_LAZY_FETCH": "1"}
        return subprocess.Popen(
            [*_GIT, *arguments],
            cwd=self.root,
            env=environment,
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=stderr,
        )


def _edits(age: int, fields: Sequence[str]) -> list[Edit]:
    edits = []
    for header, path in zip(fields[::2], fields[1::2], strict=False):
        old_mode, new_mode, old, new, _ = header.lstrip("\n:").split(" ")
        edits.append(
            Edit(age, path, "" if old_mode in _NO_BLOB else old, "" if new_mode in _NO_BLOB else new)
        )
    return edits


def _ask(pipe: IO[bytes], ids: Sequence[str]) -> None:
    try:
        with pipe:
            pipe.write("".join(f"{id}\n" for id in ids).encode())
    except OSError:
        pass  # the reader had found what it wanted
