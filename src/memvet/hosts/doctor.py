"""Whether memvet is wired and working. Each finding names its mend."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from memvet.frozen import field, frozen
from memvet.handles.hooks.health import health, machine_notes
from memvet.handles.hooks.machine import read_settings
from memvet.hosts.adapters import HOSTS
from memvet.hosts.commands import hook_words
from memvet.hosts.settings import Entry, File, JsonFile, lookup
from memvet.hosts.wiring import Site, server_words
from memvet.language.messages import tr
from memvet.model.errors import MemvetError
from memvet.model.reports import Finding

if TYPE_CHECKING:
    from memvet.memory import Memory


@frozen
class HostState:
    name: str
    wired: list[str]  # any of user, project and plugin
    last_hook: str | None


@frozen
class Checkup:
    status: str  # ok, or failed if any finding is more than a warning
    hosts: list[HostState]
    findings: list[Finding]
    team: str | None = None  # the server that this project is connected to
    notes: list[str] = field(default_factory=list)


def checkup(memory: "Memory") -> Checkup:
    findings, last_hooks, root, team = health(memory, HOSTS.values())
    if not root:
        return Checkup("failed", [], findings)
    states = [HostState(host, _wired(host, memory.home, root), at) for host, at in last_hooks.items()]
    for state in states:
        findings += [*_wiring(state.name, memory.home, root), *_running(state)]
    if not any(state.wired for state in states):
        message = tr("No host is set up to use memvet.", "还没有任何宿主接入 memvet。")
        findings.append(Finding("not_wired", message, "memvet setup", warning=True))
    status = "ok" if all(each.warning for each in findings) else "failed"
    return Checkup(status, states, findings, team, list(machine_notes()))


def faults_of(host: str, home: Path, root: Path) -> list[Finding]:
    """A host that borrows another's hooks has no settings of ours."""
    return [each for each in _wiring(host, home, root) if not each.warning] if host in HOSTS else []


def _sites(host: str, home: Path, root: Path) -> dict[str, list[File]]:
    """The files of each scope in which some of memvet's set-up is found."""
    sites = {"user": Site(host, home)}
    if root != Path.home().resolve():
        sites["project"] = Site(host, home, root)
    files = {scope: site.files() for scope, site in sites.items()}
    return {scope: found for scope, found in files.items() if any(map(_mentions_us, found))}


def _mentions_us(file: File) -> bool:
    try:
        text = read_settings(file.path)
    except MemvetError:
        return False
    try:
        return "memvet" in text and isinstance(file, JsonFile) and file.has_ours(text)
    except MemvetError:
        return True


def _wired(host: str, home: Path, root: Path) -> list[str]:
    return [*_sites(host, home, root), *(["plugin"] if host == "claude-code" and _has_plugin(home) else [])]


def _has_plugin(home: Path) -> bool:
    settings = Site("claude-code", home).files()[0]
    enabled = lookup(_loaded(settings), ["enabledPlugins"])
    return isinstance(enabled, dict) and any(
        on and name.startswith("memvet@") for name, on in enabled.items()
    )


def _loaded(file: File) -> Any:
    try:
        return file.load(read_settings(file.path)) if isinstance(file, JsonFile) else None
    except MemvetError:
        return None


def _wiring(host: str, home: Path, root: Path) -> Iterator[Finding]:
    for scope, files in _sites(host, home, root).items():
        mend = f"memvet setup {host}" + (" --scope project" if scope == "project" else "")
        for file in files:
            if isinstance(file, JsonFile):
                yield from _settings(file, home, mend)
            elif not file.path.exists():
                message = tr(f"{file.path} ({file.holds}) is missing.", f"缺少 {file.path}（{file.holds}）。")
                yield Finding("incomplete_setup", message, mend, path=str(file.path), warning=True)


def _settings(file: JsonFile, home: Path, mend: str) -> Iterator[Finding]:
    path, data = str(file.path), _loaded(file)
    if data is None:
        message = tr(f"{path} cannot be parsed. Mend it first.", f"{path} 无法解析，请先修正。")
        yield Finding("bad_settings", message, mend, path=path)
        return
    found = [(entry, list(entry.places(data))) for entry in file.entries]
    if missing := [entry for entry, places in found if not places]:
        names = ", ".join(dict.fromkeys(".".join(entry.keys) for entry in missing))
        message = tr(f"{path} lacks memvet's {names}.", f"{path} 中缺少 memvet 的 {names}。")
        optional = all(entry.optional for entry in missing)
        yield Finding("incomplete_setup", message, mend, path=path, warning=optional)
    elif any(_misses_tools(entry, data) for entry in file.entries):
        message = tr(f"The hooks in {path} do not see every tool.", f"{path} 中的钩子没有覆盖所有工具。")
        yield Finding("incomplete_setup", message, mend, path=path, warning=True)
    installed = (lookup(data, place) for entry, places in found if entry.recognise for place in places)
    for program, used in dict.fromkeys(filter(None, map(_program_and_home, installed))):
        if not shutil.which(program):
            message = tr(f"{path} runs {program}, which is not there.", f"{path} 要运行的 {program} 不存在。")
            yield Finding("missing_program", message, mend, path=path)
        elif Path(used or os.environ.get("MEMVET_HOME") or "~/.memvet").expanduser().resolve() != home:
            message = tr(
                f"{path} uses the store in {used}, not {home}.",
                f"{path} 用的记忆库是 {used}，而不是 {home}。",
            )
            yield Finding("other_home", message, mend, path=path, warning=True)


def _misses_tools(entry: Entry, data: Any) -> bool:
    """Whether its matcher is not today's, as when an older memvet wrote it."""
    found = (str(lookup(data, [*place[:3], "matcher"])) for place in entry.places(data))
    return bool(wanted := lookup(entry.value, ["matcher"])) and {wanted, "None", "", "*"}.isdisjoint(found)


def _program_and_home(value: Any) -> tuple[str, str | None] | None:
    """Of a hook or a server."""
    if "mcp" in (server := server_words(value)):
        return str(server[0]), lookup(value, ["env" if "env" in value else "environment", "MEMVET_HOME"])
    words = hook_words(value["hooks"][0] if lookup(value, ["hooks"]) else value)
    homes = [word.removeprefix("MEMVET_HOME=") for word in words if word.startswith("MEMVET_HOME=")]
    programs = [word for word in words if not word.startswith("MEMVET_")]
    return (programs[0], homes[0] if homes else None) if programs else None


def _running(state: HostState) -> Iterator[Finding]:
    title = HOSTS[state.name].title
    if len(state.wired) > 1:
        places = ", ".join(state.wired)
        message = tr(
            f"{title} is wired more than once ({places}), so its hooks may run twice.",
            f"{title} 接入了不止一次（{places}），钩子可能重复运行。",
        )
        mend = f"memvet setup {state.name} --remove --scope {state.wired[0]}"
        yield Finding("wired_twice", message, mend, warning=True)
    if state.wired and not state.last_hook and HOSTS[state.name].events:
        message = tr(f"No hook has run in {title} yet.", f"{title} 中还没有运行过钩子。")
        mend = tr(f"Start a new conversation in {title}", f"在 {title} 中开始一个新对话")
        if state.name == "codex":
            mend = tr(
                "In Codex, type /hooks and trust memvet's", "在 Codex 中输入 /hooks，并信任 memvet 的钩子"
            )
        yield Finding("no_hook_yet", message, mend, warning=True)
