"""Wiring a host: plan the edits to its files, show them, and make them."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from memvet.hosts.settings import File, read_settings
from memvet.hosts.wiring import Site
from memvet.language.fold import printable
from memvet.language.messages import tr
from memvet.language.secrets import mask
from memvet.model.errors import MemvetError
from memvet.model.failures import disk_errors
from memvet.model.scope import read_name
from memvet.sources.text import BadSyntax
from memvet.storage.atomic import write_file
from memvet.storage.identity import is_too_wide, locate

# In the home: what each file held before set-up that removal would otherwise take for ours.
_FOUND = "setup.json"


@dataclass(frozen=True)
class Edit:
    file: File
    before: str
    after: str

    @property
    def action(self) -> str:
        if self.before == self.after:
            return "keep"
        return "delete" if not self.after else "change" if self.before else "create"

    @property
    def diff(self) -> str:
        """Only memvet's entries: the rest of the file may hold another server's key."""
        before, after = self.file.summary(self.before), self.file.summary(self.after)
        lines = [f"- {line}" for line in before if line not in after]
        lines += [f"+ {line}" for line in after if line not in before]
        return printable(mask("\n".join(lines))).encode(errors="replace").decode()


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except MemvetError as error:
        place = f"{path}:{error.line}" if isinstance(error, BadSyntax) else path
        mend = tr("Mend the file, then run setup again.", "请先修正该文件，再重新运行 setup。")
        raise MemvetError(error.code, f"{place}: {error} {mend}") from None


def site_for(host: str, home: Path, scope: str | None, project: str | None) -> Site:
    if scope == "user" or not (scope or project):
        return Site(host, home)
    root = _root() or Path.cwd().resolve()
    if is_too_wide(root):
        message = tr(
            f"{root} is not a project. Run this in the project's folder, or use --scope user.",
            f"{root} 不是项目目录。请在项目文件夹中运行，或使用 --scope user。",
        )
        raise MemvetError("unclear_scope", message)
    return Site(host, home, root, read_name(project) if project else None)


def _root() -> Path | None:
    place = locate(Path.cwd().resolve())
    return place.root if place else None


def plan(site: Site, remove: bool = False) -> list[Edit]:
    """Nothing is written, so one unreadable file leaves all the others as they are."""
    found, edits = _found(site), []
    for file in site.files():
        before = read_settings(file.path)
        with _naming(file.path):
            after = file.removed(before, found.get(str(file.path), [])) if remove else file.installed(before)
        edits.append(Edit(file, before, after))
    return edits


def apply(site: Site, remove: bool = False) -> list[Edit]:
    """Planned afresh, since a running host may have saved its settings after the preview."""
    edits, found = plan(site, remove), _found(site)
    changed = [edit for edit in edits if edit.action != "keep"]
    if changed and not remove:
        new = (edit for edit in changed if not edit.file.has_ours(edit.before))
        found |= {str(edit.file.path): edit.file.found(edit.before) for edit in new}
        with disk_errors(site.home):
            site.home.mkdir(0o700, parents=True, exist_ok=True)
        _write(site.home / _FOUND, json.dumps(found))
    for edit in changed:
        if edit.after or edit.file.path.is_symlink():
            _write(edit.file.path, edit.after, private=not site.root)
        else:
            _delete(edit.file.path, site.root or Path.home())
    return edits


def _found(site: Site) -> dict[str, list[Any]]:
    with suppress(OSError, ValueError):
        return dict(json.loads((site.home / _FOUND).read_bytes()))
    return {}


def _write(path: Path, text: str, private: bool = True) -> None:
    """In one step, through any link, keeping the file's mode, line ends and byte-order mark."""
    with disk_errors(path):
        path = path.resolve()
        old = path.read_bytes() if path.exists() else b""
        encoding = "utf-8-sig" if old.startswith(b"\xef\xbb\xbf") else "utf-8"
        text = text.replace("\n", "\r\n") if b"\r\n" in old else text
        mode = path.stat().st_mode if path.exists() else None
        write_file(path, text.encode(encoding, "surrogateescape"), private=mode is not None or private)
        if mode is not None:
            path.chmod(mode)


def _delete(path: Path, top: Path) -> None:
    with disk_errors(path):
        path.unlink()
    with suppress(OSError):
        for folder in path.parents:
            if top not in folder.parents:
                break
            folder.rmdir()


def memory_files(site: Site) -> list[Path]:
    """What the host has remembered so far, for the user and for the project that they stand in."""
    user = Site(site.host, site.home).folder
    name = {"claude-code": "CLAUDE.md", "gemini": "GEMINI.md"}.get(site.host, "AGENTS.md")
    paths = [] if site.root else [user / name]
    root = site.root or _root() or Path.cwd()
    own = user / "projects" / re.sub("[^A-Za-z0-9]", "-", str(root)) / "memory/MEMORY.md"
    paths += [own, root / "MEMORY.md", root / "memory/MEMORY.md", root / "memory/profile.md", root / name]
    paths += [root / ".memory/declarative.md", *sorted(root.glob(".promptx/memory/**/declarative.*"))]
    return [path for path in paths if path.is_file() and path.stat().st_size]


def next_steps(site: Site, edits: list[Edit]) -> list[str]:
    """What only the owner can do before it works."""
    steps = [
        tr(
            f"{edit.file.path} is your own, and was left as it is.",
            f"{edit.file.path} 是你自己的文件，未作改动。",
        )
        for edit in edits
        if not edit.file.has_ours(edit.after)
    ]
    if site.host == "codex":
        steps.append(
            tr(
                "Codex skips new hooks until you trust them: start codex, type /hooks and trust memvet's.",
                "在你信任之前，Codex 会跳过新的钩子：请启动 codex，输入 /hooks，并信任 memvet 的钩子。",
            )
        )
    if site.root:
        steps.append(
            tr(
                "If the host asks whether you trust this folder, say yes.",
                "如果宿主询问是否信任此文件夹，请选择信任。",
            )
        )
    start = tr(
        'Start a new conversation and say "Remember that …". `memvet doctor` checks the set-up.',
        "开始一个新对话，说“记住……”即可。可用 `memvet doctor` 检查配置。",
    )
    return [*steps, start]
