"""A repository's files and history. Git is run as a program: it only reads, and never fetches."""

import os
import stat
import subprocess
from collections.abc import Generator, Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from threading import Thread
from typing import IO, NamedTuple

_GIT = ("git", "--literal-pathspecs", "-c", "protocol.allow=never", "-c", "core.fsmonitor=false")
_RAW = ("--raw", "-z", "--no-abbrev", "--no-renames", "--no-relative", "--no-color", "--no-ext-diff")
_COMMIT = "%H%x01%cs%x01%ct%x01%P%x01%s"
_LOG = ("log", "--no-show-signature", "--no-notes", "--root")
# A git hook is given these for its own repository, which need not be the one that is asked about.
_OF_A_HOOK = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX")
_NO_BLOB = ("000000", "160000")  # no file, and a submodule
_UNTRACKED = 200
_PATCH = ("-p", "-U0", "-M", "--no-relative", "--no-color", "--no-ext-diff", "--no-textconv")
_LONGEST_PATCHES = 2_000_000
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
    at: int = 0  # in seconds
    is_merge: bool = False


class History(NamedTuple):
    commits: list[Commit]  # by age
    edits: list[list[Edit]]  # by age
    of_path: dict[str, list[Edit]]  # the newest first


def root_of(folder: Path) -> Path | None:
    return next((each for each in (folder, *folder.parents) if os.path.lexists(each / ".git")), None)


class Repository:
    """Each answer is kept, so one instance is for one call."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._moves: dict[int, dict[str, str]] = {}
        self._merged: dict[tuple[int, str], Commit] = {}
        self._reader: subprocess.Popen[bytes] | None = None

    def close(self) -> None:
        if self._reader:
            self._reader.communicate()
            self._reader = None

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
    def is_partial(self) -> bool:
        """Whether it was cloned without the contents of old files."""
        return "blob:none" in self._run("config", "--get-regexp", r"^remote\..*\.partialclonefilter$")

    @cached_property
    def files(self) -> list[str]:
        """What the working tree has, less what git ignores."""
        listed = self._run("ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0")
        removed = {edit.path for edit in self._uncommitted if not edit.new and not self.exists(edit.path)}
        return [path.rstrip("/") for path in dict.fromkeys(listed) if path and path not in removed]

    def exists(self, path: str) -> bool:
        return os.path.lexists(os.path.join(self.root, path))  # noqa: PTH118

    def ignored(self, paths: Iterable[str]) -> set[str]:
        """Those that git would ignore, as a file or as a folder."""
        asked = "".join(f"./{path}\0./{path}/\0" for path in paths).encode()
        if not asked:
            return set()
        command = ("--no-literal-pathspecs", "check-ignore", "--no-index", "--stdin", "-z")
        with self._start(*command, stdin=subprocess.PIPE) as git:
            return {each[2:].rstrip("/") for each in git.communicate(asked)[0].decode().split("\0")}

    def read(self, path: str) -> bytes:
        """A file of the working tree; nothing for a link, or for what is too large to be source."""
        place = f"{self.root}/{path}"  # pathlib takes as long as the reading
        try:
            status = os.lstat(place)
            if not stat.S_ISREG(status.st_mode) or status.st_size > _LARGEST:
                return b""
            with open(place, "rb", buffering=0) as file:  # noqa: PTH123
                return file.read()
        except OSError:
            return self.blob(f":{path}") if path in self._not_checked_out else b""

    @cached_property
    def _not_checked_out(self) -> set[str]:
        """The files that a sparse checkout leaves out."""
        listed = self._run("ls-files", "-z", "-t").split("\0")
        return {each[2:] for each in listed if each.startswith("S ") and "\n" not in each}

    @cached_property
    def _uncommitted(self) -> list[Edit]:
        return _edits(0, self._run("diff-index", *_RAW, "HEAD", "--").split("\0"))

    @cached_property
    def history(self) -> History:
        """Along first parents, so that what lived only on a side branch was never there."""
        log = self._run(*_LOG, "--first-parent", "-m", *_RAW, f"--format=%x00%x00{_COMMIT}", "HEAD", "--")
        found = History([Commit("", "", "")], [self._uncommitted], {})
        for age, commit in enumerate(filter(None, log.split("\0\0")), 1):
            header, *fields = commit.strip("\0").split("\0")
            found.commits.append(_commit(header))
            found.edits.append(_edits(age, fields))
        for edits in found.edits:
            for edit in edits:
                found.of_path.setdefault(edit.path, []).append(edit)
        return found

    @cached_property
    def head(self) -> str:
        return self._run("rev-parse", "--quiet", "--verify", "HEAD").strip()

    def patches_since(self, commit: str) -> str | None:
        """Of what is not committed, and of each commit on the way from that one. None if git cannot say it briefly."""
        if not commit or not self.head:
            return None
        asked: list[Sequence[str]] = [("diff-index", *_PATCH, "HEAD")]
        if commit != self.head:
            asked.append((*_LOG, "--first-parent", "-m", "--format=", *_PATCH, f"{commit}...{self.head}"))
        patches = b""
        for arguments in asked:
            with self._start("-c", "core.quotePath=false", *arguments, "--") as git:
                assert git.stdout
                patches += git.stdout.read(_LONGEST_PATCHES)
            if git.returncode or len(patches) >= _LONGEST_PATCHES:
                return None
        return patches.decode(errors="replace")

    def after(self, edit: Edit) -> bytes:
        """What the file held once the edit was made."""
        return b"" if not edit.new else self.read(edit.path) if not edit.age else self.blob(edit.new)

    def blob(self, id: str) -> bytes:
        """For asking one by one; `close` ends the process that answers."""
        if not id:
            return b""
        git = self._reader = self._reader or self._start("cat-file", "--batch", stdin=subprocess.PIPE)
        assert git.stdin
        assert git.stdout
        with suppress(OSError):
            os.write(git.stdin.fileno(), f"{id}\n".encode())
        return _answer(git.stdout)

    def blobs(self, ids: Sequence[str]) -> Generator[bytes, None, None]:
        """In order. One that this clone lacks is empty."""
        with self._start("cat-file", "--batch", "--buffer", stdin=subprocess.PIPE) as git:
            assert git.stdin
            assert git.stdout
            asking = Thread(target=_ask, args=(git.stdin, ids), daemon=True)
            asking.start()
            try:
                for _ in ids:
                    yield _answer(git.stdout)
            finally:
                git.kill()
                asking.join()

    def moves(self, age: int) -> dict[str, str]:
        """The files that a commit renamed. Empty files are all alike, so they show nothing."""
        if age not in self._moves:
            id = self.history.commits[age].id
            between = ("diff-tree", "-r", f"{id}^", id) if age else ("diff-index", "HEAD")
            options = ("-z", "--name-status", "--diff-filter=R", "-M", "-l3000")
            fields = self._run(between[0], *options, *between[1:], "--").split("\0")
            self._moves[age] = dict(zip(fields[1::3], fields[2::3], strict=False))
            if not age:
                self._moves[age] |= self._unstaged_moves()
        return self._moves[age]

    def _unstaged_moves(self) -> dict[str, str]:
        """Git sees no rename until the new file is added, but a file with the same bytes is one."""
        new = [each for each in self.files if each not in self.history.of_path][:_UNTRACKED]
        holding = {self.read(each): each for each in new}
        removed = [each for each in self._uncommitted if not each.new][:_UNTRACKED] if new else []
        return {each.path: to for each in removed if (to := holding.get(self.blob(each.old)))}

    def commit(self, age: int, path: str) -> Commit | None:
        """The commit that changed the path: for a merge, the one on the merged branch."""
        commit = self.history.commits[age]
        if commit.is_merge and (age, path) not in self._merged:
            found = self._run(*_LOG, "-1", f"--format={_COMMIT}", commit.id, f"^{commit.id}^", "--", path)
            self._merged[age, path] = _commit(found.strip()) if found else commit
        return self._merged.get((age, path), commit) if age else None

    def _run(self, *arguments: str) -> str:
        """What git prints. A failure, as in a repository with no commit yet, prints nothing."""
        with suppress(OSError), self._start(*arguments) as git:
            return git.communicate()[0].decode(errors="replace")
        return ""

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


def _commit(header: str) -> Commit:
    id, day, at, parents, subject = header.split("\x01", 4)
    return Commit(id, day, subject, int(at or 0), " " in parents)


def _answer(pipe: IO[bytes]) -> bytes:
    header = pipe.readline().split()
    data = pipe.read(int(header[2]) + 1)[:-1] if len(header) == 3 else b""
    return data if len(data) <= _LARGEST else b""


def _edits(age: int, fields: Sequence[str]) -> list[Edit]:
    edits = []
    for header, path in zip(fields[::2], fields[1::2], strict=False):
        old_mode, new_mode, old, new, _ = header.lstrip("\n:").split(" ")
        edits.append(
            Edit(age, path, "" if old_mode in _NO_BLOB else old, "" if new_mode in _NO_BLOB else new)
        )
    return edits


def _ask(pipe: IO[bytes], ids: Sequence[str]) -> None:
    # The reader may have found what it wanted, and gone.
    with suppress(OSError), pipe:
        pipe.write("".join(f"{id}\n" for id in ids).encode())
