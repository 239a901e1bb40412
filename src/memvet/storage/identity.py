"""Which project a directory belongs to. Reads git's files itself, since starting git costs more than a recall."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from memvet.model.record import new_id

REPO_FOLDER = ".memvet"
MARKER = "project.toml"

_ID_FILE = "memvet-id"


class Place(NamedTuple):
    root: Path
    name: str
    keys: list[str]  # the most telling first: marker, remote, id


def marker_of(root: Path) -> Path:
    return root / REPO_FOLDER / MARKER


def is_too_wide(folder: Path) -> bool:
    """A root there would make every file of the owner's citable."""
    return folder == folder.parent or str(folder) == os.path.realpath(os.path.expanduser("~"))  # noqa: PTH111


def locate(cwd: Path) -> Place | None:
    for folder in (cwd, *cwd.parents):
        marker, git = _read(marker_of(folder)), _common_directory(folder)
        if (marker or git) and not is_too_wide(folder):
            marked = _setting(marker, "id")
            keys = ([f"marker:{marked}"] if marked else []) + (_git_keys(git) if git else [])
            main = git.parent if git and git.name == ".git" else folder
            return Place(folder, _setting(marker, "name") or main.name, keys or [f"path:{folder}"])
    return None


def main_checkout(root: Path) -> Path:
    """The folder itself, unless it is a git worktree."""
    git = _common_directory(root)
    return git.parent if git and git.name == ".git" else root


def _read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig", errors="replace") if path.is_file() else ""
    except OSError:
        return ""


def _setting(text: str, name: str) -> str | None:
    match = re.search(rf'(?m)^[ \t]*{name}[ \t]*=[ \t]*"?([^"\n]+)', text)
    return match[1].strip() if match else None


def _common_directory(folder: Path) -> Path | None:
    git = folder / ".git"
    if link := _read(git):
        git = folder / link.removeprefix("gitdir:").strip()
    if not _read(git / "HEAD"):
        return None
    return (git / _read(git / "commondir").strip()).resolve()


def _git_keys(git: Path, hops: int = 3) -> list[str]:
    remotes = dict(re.findall(r'(?m)^\[remote "(.+)"\][ \t]*\n((?:[^\[\n].*\n?)*)', _read(git / "config")))
    url = _setting(remotes.get("origin") or next(iter(remotes.values()), ""), "url")
    return (_remote_keys(git, url, hops) if url else []) + [_own_key(git)]


def _remote_keys(git: Path, url: str, hops: int) -> list[str]:
    url = url.removeprefix("file://")
    if match := re.fullmatch(
        r"(?:\w[\w+]*://)?(?:[^/]*@)?([\w.-]{2,})(?::\d+/|:/?|/)(.+)", url if ":" in url else ""
    ):
        # One project whatever the protocol, and never the credentials.
        return [f"remote:{match[1]}/{match[2].rstrip('/').removesuffix('.git')}".lower()]
    path = (git.parent / url).resolve()
    origin = _common_directory(path.parent if path.name == ".git" else path)
    return [*(_git_keys(origin, hops - 1) if origin and hops else [f"remote:{path}"])]


def _own_key(git: Path) -> str:
    path = git / _ID_FILE
    if not path.exists():
        draft = git / f"{_ID_FILE}.{new_id()}"
        with suppress(OSError):
            try:
                draft.write_text(new_id(), encoding="utf-8")
                # A link appears whole, and only for the first of several processes.
                path.hardlink_to(draft)
            finally:
                draft.unlink(missing_ok=True)
    kept = _read(path).strip()
    return f"git:{kept}" if kept else f"path:{git}"
