"""Wiring a host: plan the edits to its files, show them, and make them."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from memvet.frozen import frozen
from memvet.handles.hooks.machine import (
    checkouts,
    delete_settings,
    place_of,
    project_folder,
    read_settings,
    write_settings,
)
from memvet.hosts.adapters import HOSTS
from memvet.hosts.settings import File, JsonFile, lookup
from memvet.hosts.wiring import Site, installed_hosts
from memvet.language.fold import printable
from memvet.language.messages import tr
from memvet.language.secrets import mask
from memvet.model.errors import MemvetError
from memvet.model.failures import disk_errors
from memvet.model.scope import read_name

# In the home: what each file held before set-up that removal would otherwise take for ours.
_FOUND = "setup.json"


@frozen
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
        mend = tr("Mend the file, then run setup again.", "请先修正该文件，再重新运行 setup。")
        raise MemvetError(error.code, f"{place_of(path, error)}: {error} {mend}") from None


def site_for(host: str, home: Path, scope: str | None, project: str | None) -> Site:
    if not HOSTS[host].events:
        if scope == "project" and not project:
            message = tr(
                f"{HOSTS[host].title} has no project folder. Name the project with --project NAME.",
                f"{HOSTS[host].title} 没有项目文件夹。请用 --project 名称 指定项目。",
            )
            raise MemvetError("unclear_scope", message)
        return Site(host, home, project=read_name(project) if project else None)
    if scope == "user" or not (scope or project):
        return Site(host, home)
    if not (root := project_folder()):
        message = tr(
            f"{Path.cwd()} is not a project. Run this in the project's folder, or use --scope user.",
            f"{Path.cwd()} 不是项目目录。请在项目文件夹中运行，或使用 --scope user。",
        )
        raise MemvetError("unclear_scope", message)
    return Site(host, home, root, read_name(project) if project else None)


def sites_found(home: Path, scope: str | None, project: str | None) -> list[Site]:
    """Of the hosts that are installed. One with no project folder is left out of a project's set-up."""
    hosts = [host for host in installed_hosts() if HOSTS[host].events or not (project or scope == "project")]
    if not hosts:
        message = tr(
            f"No host was found on this machine. Install one, or name it: {', '.join(HOSTS)}.",
            f"这台机器上没有找到任何宿主。请先安装，或指明其一：{'、'.join(HOSTS)}。",
        )
        raise MemvetError("no_host", message)
    return [site_for(host, home, scope, project) for host in hosts]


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
        write_settings(site.home / _FOUND, json.dumps(found))
    for edit in changed:
        if edit.after or edit.file.path.is_symlink():
            write_settings(edit.file.path, edit.after, private=not site.root)
        else:
            delete_settings(edit.file.path, site.root or Path.home())
    return edits


def _found(site: Site) -> dict[str, list[Any]]:
    with suppress(OSError, ValueError):
        return dict(json.loads((site.home / _FOUND).read_bytes()))
    return {}


def memory_files(sites: list[Site]) -> list[Path]:
    return list(dict.fromkeys(path for site in sites for path in _memory_files(site)))


def _memory_files(site: Site) -> list[Path]:
    """What the host has remembered so far, for the user and for the project that they stand in."""
    if not HOSTS[site.host].instructions:
        return []
    user, name = Site(site.host, site.home).folder, HOSTS[site.host].instructions[0]
    root = site.root or project_folder() or Path.cwd()
    paths = [*([] if site.root else [user / name]), *_own_memory(site.host, user, root)]
    paths += [root / "MEMORY.md", root / "memory/MEMORY.md", root / "memory/profile.md", root / name]
    for folder in checkouts(root):
        paths += [folder / ".memory/declarative.md", *sorted(folder.glob(".promptx/memory/**/declarative.*"))]
    return [path for path in dict.fromkeys(paths) if path.is_file() and path.stat().st_size]


def _own_memory(host: str, user: Path, root: Path) -> list[Path]:
    """The index that the host's agent keeps for this project."""
    if host == "gemini":
        names = (_setting(user / "projects.json", "projects", str(each)) for each in checkouts(root))
        return [user / "tmp" / name / "memory/MEMORY.md" for name in names if name]
    settings = (root / ".claude/settings.local.json", root / ".claude/settings.json", user / "settings.json")
    moved = (_setting(path, "autoMemoryDirectory") for path in settings if host == "claude-code")
    # Worktrees share the memory of the main checkout.
    names = (re.sub("[^A-Za-z0-9]", "-", str(each)) for each in checkouts(root))
    folders = [os.path.expanduser(each) for each in moved if each]  # noqa: PTH111
    return [
        Path(each, "MEMORY.md") for each in folders + [f"{user}/projects/{name}/memory" for name in names]
    ]


def _setting(path: Path, *keys: str) -> str:
    with suppress(MemvetError):
        if isinstance(value := lookup(JsonFile(path, "", []).load(read_settings(path)), keys), str):
            return value
    return ""


def next_steps(installed: dict[Site, list[Edit]]) -> list[str]:
    """What only the owner can do before it works."""
    steps = dict.fromkeys(step for site, edits in installed.items() for step in _steps(site, edits))
    return [*steps, _last_step()] if installed else []


def _steps(site: Site, edits: list[Edit]) -> list[str]:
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
    if site.host == "copilot":
        steps.append(
            tr(
                "Copilot asks before it first uses memvet's tools. None of them can decide, so allow them all.",
                "Copilot 首次使用 memvet 的工具前会询问。这些工具都不能作决定，可以全部允许。",
            )
        )
    if site.host == "claude-desktop":
        steps.append(
            tr(
                "Restart Claude Desktop. It has no hooks, so ask it to look in memory, and what it proposes is a card. "
                "It sees global memory, and with --project NAME that project's too.",
                "请重启 Claude Desktop。它没有钩子，所以要请它查阅记忆，它的提议都会成为卡片。"
                "它能看到全局记忆；加上 --project 名称，还能看到该项目的记忆。",
            )
        )
    if site.root:
        steps.append(
            tr(
                "If the host asks whether you trust this folder, say yes.",
                "如果宿主询问是否信任此文件夹，请选择信任。",
            )
        )
    return steps


def _last_step() -> str:
    return tr(
        'Start a new conversation and say "Remember that …". `memvet doctor` checks the set-up.',
        "开始一个新对话，说“记住……”即可。可用 `memvet doctor` 检查配置。",
    )
