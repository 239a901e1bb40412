"""The remote as files that can be read and changed. Git does the transport and the sign-in.

No clone is kept between syncs, since its history would hold what was forgotten.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from memvet.language.fold import one_line
from memvet.language.messages import tr
from memvet.language.secrets import mask
from memvet.model.errors import MemvetError

SCRATCH = ".sync-"

_BRANCH = "refs/heads/main"
_PATIENCE = 600
_OF_ANOTHER_REPOSITORY = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY")


def blob_id(content: str) -> str:
    data = content.encode()
    return hashlib.sha1(b"blob %d\0%b" % (len(data), data), usedforsecurity=False).hexdigest()


class Remote:
    def __init__(self, url: str, folder: Path) -> None:
        self.url, self._folder = url, folder
        self.head = ""
        self.branches: list[str] = []
        self.blobs: dict[str, str] = {}  # by path

    def fetch(self) -> None:
        self._git("init", "--quiet", "--bare", "--template=", "--object-format=sha1")
        listed = self._git("ls-remote", "--heads", "--", self.url).decode(errors="replace").split()
        self.branches, self.head, self.blobs = listed[1::2], "", {}
        if _BRANCH in self.branches:
            self._git("fetch", "--quiet", "--depth=1", "--no-tags", "--", self.url, _BRANCH)
            self.head = self._git("rev-parse", "FETCH_HEAD").decode().strip()
            rows = self._git("ls-tree", "-r", "-z", self.head).decode(errors="replace").split("\0")[:-1]
            self.blobs = {path: about.split()[2] for about, path in (row.split("\t", 1) for row in rows)}

    def read(self, paths: Sequence[str]) -> dict[str, str]:
        wanted = "".join(f"{self.blobs[path]}\n" for path in paths).encode()
        stream, files = BytesIO(self._git("cat-file", "--batch", given=wanted) if paths else b""), {}
        for path in paths:
            header = stream.readline().split()
            data = stream.read(int(header[2]) + 1)[:-1] if len(header) == 3 else b""
            files[path] = data.decode(errors="replace")
        return files

    def push(self, changes: Mapping[str, str | None]) -> bool:
        """One commit on what was fetched; None removes a file. False if another machine pushed first."""
        lines = [f"commit {_BRANCH}\ncommitter memvet <memvet@localhost> now\ndata 5\nSync\n"]
        lines += [f"from {self.head}\n"] if self.head else []
        for path, content in changes.items():
            size = len((content or "").encode())
            lines.append(
                f"D {path}\n" if content is None else f"M 100644 inline {path}\ndata {size}\n{content}\n"
            )
        self._git("fast-import", "--quiet", "--force", "--date-format=now", given="".join(lines).encode())
        try:
            self._git("push", "--quiet", "--no-verify", "--", self.url, _BRANCH)
        except MemvetError:
            fetched = self.head
            self.fetch()
            if self.head == fetched:
                raise
            return False
        return True

    def _git(self, *arguments: str, given: bytes = b"") -> bytes:
        environment = {
            name: value for name, value in os.environ.items() if name not in _OF_ANOTHER_REPOSITORY
        }
        if not (sys.stdin and sys.stdin.isatty()):
            environment["GIT_TERMINAL_PROMPT"] = "0"
        command = [
            "git",
            f"--git-dir={self._folder}",
            "-c",
            "gc.auto=0",
            "-c",
            "maintenance.auto=false",
            *arguments,
        ]
        try:
            return subprocess.run(
                command, input=given, capture_output=True, check=True, env=environment, timeout=_PATIENCE
            ).stdout
        except subprocess.CalledProcessError as error:
            raise self._unreachable(error.stderr.decode(errors="replace")) from None
        except (OSError, subprocess.TimeoutExpired) as error:
            raise self._unreachable(str(error)) from None

    def _unreachable(self, cause: str) -> MemvetError:
        url, cause = one_line(mask(self.url)), one_line(mask(cause), 400)
        message = tr(
            f"Cannot sync with {url}. Nothing is lost: check the address, the network and git's sign-in, "
            f"then sync again. Git says: {cause}",
            f"无法与 {url} 同步。没有任何内容丢失：请检查地址、网络和 git 的登录，然后再同步一次。git 的提示：{cause}",
        )
        return MemvetError("remote_unreachable", message)


@contextmanager
def opened(url: str, home: Path) -> Iterator[Remote]:
    """Under the home, which only the owner can read."""
    remove_scratch(home, older_than=4 * _PATIENCE)
    with TemporaryDirectory(prefix=SCRATCH, dir=home, ignore_cleanup_errors=True) as folder:
        remote = Remote(url, Path(folder))
        remote.fetch()
        yield remote


def remove_scratch(home: Path, older_than: float = 0) -> None:
    """What a sync that was killed left behind."""
    for folder in home.glob(f"{SCRATCH}*"):
        if not older_than or time.time() - folder.stat().st_mtime > older_than:
            shutil.rmtree(folder, ignore_errors=True)
