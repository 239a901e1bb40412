"""Which project a directory belongs to. Reads git's files itself, since starting git costs more than a recall."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from memvet.model.record import new_id
from memvet.storage.addresses import addresses, read_quietly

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


def locate(cwd: Path, *, leaves_id: bool = True) -> Place | None:
    """A repository is given an id on first sight, unless it is only being looked at."""
    for folder in (cwd, *cwd.parents):
        marker, git = read_quietly(marker_of(folder)), _common_directory(folder)
        if (marker or git) and not is_too_wide(folder):
            marked = _setting(marker, "id")
            keys = ([f"marker:{marked}"] if marked else []) + (_git_keys(git, leaves_id) if git else [])
            main = git.parent if git and git.name == ".git" else folder
            return Place(folder, _setting(marker, "name") or main.name, keys or [f"path:{folder}"])
    return None


def main_checkout(root: Path) -> Path:
    """The folder itself, unless it is a git worktree."""
    git = _common_directory(root)
    return git.parent if git and git.name == ".git" else root


def _setting(text: str, name: str) -> str | None:
    match = re.search(rf'(?m)^[ \t]*{name}[ \t]*=[ \t]*"?([^"\n]+)', text)
    return match[1].strip() if match else None


def _common_directory(folder: Path) -> Path | None:
    git = folder / ".git"
    if link := read_quietly(git):
        git = folder / link.removeprefix("gitdir:").strip()
    if not read_quietly(git / "HEAD"):
        return None
    return (git / read_quietly(git / "commondir").strip()).resolve()


def _git_keys(git: Path, leaves_id: bool, hops: int = 3) -> list[str]:
    config = read_quietly(git / "config")
    remotes = dict(re.findall(r'(?m)^\[remote "(.+)"\][ \t]*\n((?:[^\[\n].*\n?)*)', config))
    url = _setting(remotes.get("origin") or next(iter(remotes.values()), ""), "url")
    return (_remote_keys(git, url, config, leaves_id, hops) if url else []) + [_own_key(git, leaves_id)]


def _remote_keys(git: Path, url: str, config: str, leaves_id: bool, hops: int) -> list[str]:
    url = url.removeprefix("file://")
    if found := addresses(url, config):
        return [f"remote:{each}" for each in found]
    path = (git.parent / url).resolve()
    origin = _common_directory(path.parent if path.name == ".git" else path)
    return [*(_git_keys(origin, leaves_id, hops - 1) if origin and hops else [f"remote:{path}"])]


def _own_key(git: Path, leaves_id: bool) -> str:
    path = git / _ID_FILE
    if leaves_id and not path.exists():
        draft = git / f"{_ID_FILE}.{new_id()}"
        with suppress(OSError):
            try:
                draft.write_text(new_id(), encoding="utf-8")
                # A link appears whole, and only for the first of several processes.
                path.hardlink_to(draft)
            finally:
                draft.unlink(missing_ok=True)
    kept = read_quietly(path).strip()
    return f"git:{kept}" if kept else f"path:{git}"
