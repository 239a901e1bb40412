"""Whether memvet is wired and working. Each finding names its mend."""

import os
import shlex
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from memvet.backends.team import borrowed
from memvet.core import guard
from memvet.hosts import failures
from memvet.hosts.adapters import HOSTS
from memvet.hosts.settings import File, JsonFile, lookup, read_settings
from memvet.hosts.wiring import Site, hook_words
from memvet.language.messages import tr
from memvet.model.errors import MemvetError
from memvet.model.failures import disk_errors
from memvet.model.record import new_id
from memvet.model.reports import Finding
from memvet.storage.atomic import write_file
from memvet.storage.folder.scan import ledger_lost
from memvet.storage.home import Home
from memvet.storage.ledger.conversations import Call
from memvet.storage.store import Store


@dataclass(frozen=True)
class HostState:
    name: str
    wired: list[str]  # any of user, project and plugin
    last_hook: str | None


@dataclass(frozen=True)
class Checkup:
    status: str  # ok, or failed if any finding is more than a warning
    hosts: list[HostState]
    findings: list[Finding]
    team: str | None = None  # the server that this project is connected to


def checkup(store: Store) -> Checkup:
    states = [
        HostState(host, _wired(store, host), store.ledger.conversations.last_seen(host)) for host in HOSTS
    ]
    findings = [*_round_trip(store), *filter(None, [ledger_lost(store)]), *_permissions(store.home)]
    for state in states:
        findings += [*_wiring(store, state.name), *_running(store, state)]
    findings += [_paused(scope, agent) for scope, agent in store.ledger.audit.paused()]
    findings += [Finding(each.reason, each.message, "memvet connect") for each in borrowed(store)[1]]
    if not any(state.wired for state in states):
        message = tr("No host is set up to use memvet.", "还没有任何宿主接入 memvet。")
        findings.append(Finding("not_wired", message, f"memvet setup {'|'.join(HOSTS)}", warning=True))
    from memvet.backends.team.connections import team_here

    status, team = "ok" if all(each.warning for each in findings) else "failed", team_here(store)
    return Checkup(status, states, findings, team.url if team else None)


def unopened(home: Path, error: MemvetError) -> Checkup:
    """For a store that cannot be opened at all."""
    return Checkup("failed", [], [_failure(home, error)])


def at_start(store: Store, host: str) -> list[Finding]:
    """What is quick to check and worth the owner's attention in every conversation."""
    paused = [_paused(store.scope, host)] if guard.is_paused(store, host) else []
    broken = [finding for finding in _wiring(store, host) if not finding.warning]
    return [
        *filter(None, [ledger_lost(store)]),
        *paused,
        *broken,
        *_permissions(store.home),
        *_failed(store, host),
    ]


def _failure(home: Path, error: MemvetError) -> Finding:
    mends = {
        "damaged_ledger": "memvet rebuild",
        "read_only": f"chmod -R u+rwX {shlex.quote(str(home))}",
        "bad_config": f"$EDITOR {shlex.quote(str(home / 'config.toml'))}",
    }
    return Finding(error.code, str(error), mends.get(error.code, "memvet doctor"), path=str(home))


def _round_trip(store: Store) -> Iterator[Finding]:
    """Write to the ledger and the folder, and read both back afresh. No record is made."""
    token, probe = new_id(), store.folder / ".doctor"
    writer, reader = Home(store.home, patience=5), Home(store.home, patience=5)
    try:
        with writer.ledger.transaction():
            writer.ledger.conversations.tie("doctor", Call(token, ""), store.now())
        with disk_errors(probe):
            write_file(probe, token)
            read_back = (reader.ledger.conversations.call("doctor"), probe.read_text())
            probe.unlink()
        if read_back != (Call(token, ""), token):
            message = tr("A test write did not read back.", "测试写入的内容未能读回。")
            yield Finding("not_saved", message, "memvet check", path=str(store.home))
    except MemvetError as error:
        yield _failure(store.home, error)
    finally:
        writer.close()
        reader.close()


def _permissions(home: Path) -> Iterator[Finding]:
    if os.name == "posix" and home.stat().st_mode & 0o077:
        message = tr(f"Other users can look into {home}.", f"其他用户可以访问 {home}。")
        yield Finding("open_permissions", message, f"chmod 700 {shlex.quote(str(home))}", path=str(home))


def _paused(scope: str, agent: str) -> Finding:
    message = tr(f"The guard has paused {agent} in {scope}.", f"防护已在 {scope} 中暂停 {agent}。")
    project = f" --project {shlex.quote(scope.removeprefix('project:'))}" if ":" in scope else ""
    return Finding("agent_paused", message, f"memvet resume {agent}{project}", warning=True)


def _sites(store: Store, host: str) -> dict[str, Site]:
    """Where some of memvet's set-up is found."""
    sites = {"user": Site(host, store.home)}
    if (root := store.root or store.cwd) != Path.home().resolve():
        sites["project"] = Site(host, store.home, root)
    return {scope: site for scope, site in sites.items() if any(map(_mentions_us, site.files()))}


def _mentions_us(file: File) -> bool:
    try:
        text = read_settings(file.path)
    except MemvetError:
        return False
    try:
        return "memvet" in text and isinstance(file, JsonFile) and file.has_ours(text)
    except MemvetError:
        return True


def _wired(store: Store, host: str) -> list[str]:
    return [*_sites(store, host), *(["plugin"] if host == "claude-code" and _has_plugin(store) else [])]


def _has_plugin(store: Store) -> bool:
    settings = Site("claude-code", store.home).files()[0]
    enabled = lookup(_loaded(settings), ["enabledPlugins"])
    return isinstance(enabled, dict) and any(
        on and name.startswith("memvet@") for name, on in enabled.items()
    )


def _loaded(file: File) -> Any:
    try:
        return file.load(read_settings(file.path)) if isinstance(file, JsonFile) else None
    except MemvetError:
        return None


def _wiring(store: Store, host: str) -> Iterator[Finding]:
    for scope, site in _sites(store, host).items():
        mend = f"memvet setup {host}" + (" --scope project" if scope == "project" else "")
        for file in site.files():
            if isinstance(file, JsonFile):
                yield from _settings(file, store.home, mend)
            elif not file.path.exists():
                message = tr(f"{file.path} ({file.holds}) is missing.", f"缺少 {file.path}（{file.holds}）。")
                yield Finding("incomplete_setup", message, mend, path=str(file.path), warning=True)


def _settings(file: JsonFile, home: Path, mend: str) -> Iterator[Finding]:
    path, data = str(file.path), _loaded(file)
    if data is None:
        message = tr(f"{path} cannot be parsed. Mend it first.", f"{path} 无法解析，请先修正。")
        yield Finding("bad_settings", message, mend, path=path)
        return
    if missing := [entry for entry in file.entries if not any(entry.places(data))]:
        names = ", ".join(dict.fromkeys(".".join(entry.keys) for entry in missing))
        message = tr(f"{path} lacks memvet's {names}.", f"{path} 中缺少 memvet 的 {names}。")
        optional = all(entry.keys[0] != "hooks" and entry.listed for entry in missing)
        yield Finding("incomplete_setup", message, mend, path=path, warning=optional)
    installed = (lookup(data, place) for entry in file.entries for place in entry.places(data))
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


def _program_and_home(value: Any) -> tuple[str, str | None] | None:
    """Of a hook or a server."""
    if lookup(value, ["args"]) is not None:
        return str(value.get("command")), lookup(value, ["env", "MEMVET_HOME"])
    words = hook_words(value["hooks"][0] if lookup(value, ["hooks"]) else value)
    homes = [word.removeprefix("MEMVET_HOME=") for word in words if word.startswith("MEMVET_HOME=")]
    programs = [word for word in words if not word.startswith("MEMVET_")]
    return (programs[0], homes[0] if homes else None) if programs else None


def _running(store: Store, state: HostState) -> Iterator[Finding]:
    title = HOSTS[state.name].title
    if len(state.wired) > 1:
        places = ", ".join(state.wired)
        message = tr(
            f"{title} is wired more than once ({places}), so its hooks may run twice.",
            f"{title} 接入了不止一次（{places}），钩子可能重复运行。",
        )
        mend = f"memvet setup {state.name} --remove --scope {state.wired[0]}"
        yield Finding("wired_twice", message, mend, warning=True)
    if state.wired and not state.last_hook:
        message = tr(f"No hook has run in {title} yet.", f"{title} 中还没有运行过钩子。")
        mend = tr(f"Start a new conversation in {title}", f"在 {title} 中开始一个新对话")
        if state.name == "codex":
            mend = tr(
                "In Codex, type /hooks and trust memvet's", "在 Codex 中输入 /hooks，并信任 memvet 的钩子"
            )
        yield Finding("no_hook_yet", message, mend, warning=True)
    yield from _failed(store, state.name)


def _failed(store: Store, host: str) -> Iterator[Finding]:
    if why := failures.since(store.home, host, store.ledger.conversations.last_seen(host)):
        title, log = HOSTS[host].title, str(store.home / failures.LOG)
        message = tr(f"The last hook in {title} failed: {why}", f"{title} 中上一次钩子运行失败：{why}")
        yield Finding("hook_failed", message, f"tail {shlex.quote(log)}", path=log, warning=True)
