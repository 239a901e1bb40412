"""Whether the store works for hooks, and how their last runs went. Each finding names its mend."""

import os
import shlex
import sqlite3
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from memvet.backends import backend_for
from memvet.core.guard.strikes import is_paused
from memvet.handles.hooks import failures
from memvet.language.messages import tr
from memvet.model.errors import MemvetError
from memvet.model.failures import disk_errors
from memvet.model.hooks import Host
from memvet.model.record import new_id
from memvet.model.reports import Finding
from memvet.storage.atomic import write_file
from memvet.storage.folder.scan import ledger_lost
from memvet.storage.home import Home
from memvet.storage.ledger.conversations import Call
from memvet.storage.ledger.sqlite import has_wal_reset_race
from memvet.storage.store import Store

if TYPE_CHECKING:
    from memvet.memory import Memory


class Health(NamedTuple):
    findings: list[Finding]
    last_hooks: dict[str, str | None]
    root: Path | None = None  # the project's folder or the working directory; none if the store does not open
    team: str | None = None  # the server that this project is connected to


def health(memory: "Memory", hosts: Iterable[Host]) -> Health:
    from memvet.handle import store_of

    try:
        with store_of(memory) as store:
            backend = backend_for(store)
            findings = [*_round_trip(store), *filter(None, [ledger_lost(store)]), *_permissions(store.home)]
            findings += [finding for host in hosts for finding in _failed(store, host)]
            findings += [_paused(scope, agent) for scope, agent in store.ledger.audit.paused()]
            findings += [
                Finding(each.reason, each.message, "memvet connect")
                for each in backend.with_team_records()[1]
            ]
            last_hooks = {host.name: store.ledger.conversations.last_seen(host.name) for host in hosts}
            return Health(findings, last_hooks, store.root or store.cwd, backend.team_url())
    except MemvetError as error:
        return Health([_failure(memory.home, error)], {})


def at_start(store: Store, host: Host) -> list[Finding]:
    """What is quick to check and worth the owner's attention in every conversation."""
    return [
        *filter(None, [ledger_lost(store)]),
        *([_paused(store.scope, host.name)] if is_paused(store, host.name) else []),
        *host.faults(store.home, store.root or store.cwd),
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


def machine_notes() -> Iterator[str]:
    """What is worth knowing, though nothing is wrong."""
    if has_wal_reset_race():
        yield tr(
            f"SQLite {sqlite3.sqlite_version} has a rare fault that can damage a ledger when two processes write at "
            "once. The folder can always rebuild the records; a Python with SQLite 3.51.3 or later ends the risk.",
            f"SQLite {sqlite3.sqlite_version} 有一个罕见的缺陷，两个进程同时写入时可能损坏账本。"
            "记录始终可以从文件夹重建；换用带 SQLite 3.51.3 或更高版本的 Python 即可消除风险。",
        )


def _paused(scope: str, agent: str) -> Finding:
    message = tr(f"The guard has paused {agent} in {scope}.", f"防护已在 {scope} 中暂停 {agent}。")
    project = f" --project {shlex.quote(scope.removeprefix('project:'))}" if ":" in scope else ""
    return Finding("agent_paused", message, f"memvet resume {agent}{project}", warning=True)


def _failed(store: Store, host: Host) -> Iterator[Finding]:
    if why := failures.since(store.home, host.name, store.ledger.conversations.last_seen(host.name)):
        title, log = host.title, str(store.home / failures.LOG)
        message = tr(f"The last hook in {title} failed: {why}", f"{title} 中上一次钩子运行失败：{why}")
        yield Finding("hook_failed", message, f"tail {shlex.quote(log)}", path=log, warning=True)
