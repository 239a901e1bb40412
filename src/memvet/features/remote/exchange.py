"""One sync: take in what the remote has, then send what it lacks.

Nothing is remembered from one sync to the next, so one that is cut short is simply done again.
"""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path

from memvet.core.admit import authority
from memvet.core.admit.person_names import names_someone
from memvet.core.decide import arrivals, settings
from memvet.core.decide.sync import sync as sync_folder
from memvet.core.decide.write import Write, writing
from memvet.core.serve.people import everyone
from memvet.features.forget.erase import forget
from memvet.features.remote import git, rivals
from memvet.features.remote.projects import Projects
from memvet.language.messages import tr
from memvet.model import values
from memvet.model.copies import merged
from memvet.model.errors import MemvetError, refuse
from memvet.model.kinds import PEOPLE
from memvet.model.record import Record
from memvet.model.reports import Exchanged, Finding, Synced
from memvet.model.scope import project_of
from memvet.model.serial import dump
from memvet.storage.folder import record_file, tombstones
from memvet.storage.folder.scan import ledger_lost
from memvet.storage.store import Store

_FORMAT_FILE, _FORMAT = "memvet-format", "1\n"
_PROJECTS = "projects.json"
_RECORD = re.compile(r"records/([0-9a-f]{12})\.md")
# What a hosting service offers to put in a new repository.
_HARMLESS = re.compile(r"(?i)(readme|license|\.git\w+)(\.\w+)?")
_TRIES = 8


def sync(store: Store, url: str | None, *, accept: bool) -> Synced:
    """The folder first, so that an edit which is accepted now travels too. An empty `url` drops the remote."""
    synced = sync_folder(store, accept=accept)
    if url == "":
        settings.configure(store, "sync_remote", None)
    elif (url or store.config.sync_remote) and not ledger_lost(store):
        return replace(synced, remote=_exchange(store, url and values.label("remote", url)))
    return synced


def _exchange(store: Store, url: str | None) -> Exchanged:
    """With the home's remote, or with a new one, which is kept once it has answered."""
    address = _address(store, url) if url else store.config.sync_remote or ""
    refuse(authority.secrets(address))
    done = Exchanged(address)
    with git.opened(address, store.home) as remote:
        for _ in range(_TRIES):
            _require_ours(remote)
            if address != store.config.sync_remote:
                store = replace(store, config=settings.configure(store, "sync_remote", address))
            attempt = _Attempt(store, remote, done)
            due = attempt.run()
            done = attempt.done
            if not due or remote.push(due):
                return replace(done, sent=sum(bool(_RECORD.fullmatch(path)) for path in due))
    message = tr(
        "Other machines kept changing the remote. Sync again.", "其他机器一直在改动远程仓库。请再同步一次。"
    )
    raise MemvetError("busy", message)


def _address(store: Store, url: str) -> str:
    folder = store.cwd / Path(url).expanduser()
    return str(folder.resolve()) if ":" not in url and folder.is_dir() else url


def _require_ours(remote: git.Remote) -> None:
    """A slip of the address must not publish memory in a project's own repository."""
    if _FORMAT_FILE in remote.blobs:
        if remote.blobs[_FORMAT_FILE] == git.blob_id(_FORMAT):
            return
        message = tr(
            "The remote was written by a newer memvet, and was left untouched. Upgrade memvet.",
            "远程仓库由更新版本的 memvet 写入，未做任何改动。请升级 memvet。",
        )
        raise MemvetError("newer_store", message)
    if (remote.branches and not remote.head) or not all(map(_HARMLESS.fullmatch, remote.blobs)):
        message = tr(
            f"{remote.url} holds something else, so nothing was sent. Make an empty private repository for memvet.",
            f"{remote.url} 中已有其他内容，因此没有发送任何东西。请为 memvet 新建一个空的私有仓库。",
        )
        raise MemvetError("remote_not_empty", message)


@dataclass
class _Attempt:
    store: Store
    remote: git.Remote
    done: Exchanged
    _unsent: set[str] = field(default_factory=set)
    _theirs: dict[str, Record | None] = field(default_factory=dict)  # by path; None if it is unreadable

    def run(self) -> dict[str, str | None]:
        """The files that the remote is due."""
        forgotten = self._forget()
        # Reading is slow, and a machine's first sync has all to read, so other writes are not held for it.
        held = {_path(id) for id in (*self.store.ledger.records.ids(), *forgotten)}
        self._read([path for path in self.remote.blobs if _RECORD.fullmatch(path) and path not in held])
        with writing(self.store, "pull", "remote") as write:
            projects = _projects(write, self._text(_PROJECTS))
            files = self._files(projects)
            # `git pull` brings a repository's files, and would refuse to write over ours.
            with write.at_home_only():
                arrived = self._take(write, projects, files, forgotten)
            rivals.give_way(write, arrived, self._unsent)
            waiting = rivals.put_on_a_card(write)
            files = self._files(projects) if arrived else files
        receipt = write.receipt() if write.wrote else self.done.receipt
        self.done = replace(
            self.done, received=self.done.received + len(arrived), rivals=waiting, receipt=receipt
        )
        files |= {
            _FORMAT_FILE: _FORMAT,
            _PROJECTS: projects.render(),
            tombstones.FILE: tombstones.render(forgotten),
        }
        if people := tombstones.read(self.store, tombstones.PEOPLE):
            files[tombstones.PEOPLE] = tombstones.render(people)
        due = {path: text for path, text in files.items() if self.remote.blobs.get(path) != git.blob_id(text)}
        return due | {path: None for id in forgotten if (path := _path(id)) in self.remote.blobs}

    def _text(self, path: str) -> str:
        return self.remote.read([path])[path] if path in self.remote.blobs else ""

    def _forget(self) -> set[str]:
        records, theirs = self.store.ledger.records, tombstones.ids_in(self._text(tombstones.FILE))
        erased = self._forget_people() + sum(
            forget(self.store, id, None, apply=True).records for id in sorted(theirs) if records.get(id)
        )
        if erased:
            self.done = replace(self.done, erased=self.done.erased + erased)
            self.remote.fetch()  # forgetting clears what was fetched, too
            return self._forget()
        tombstones.add(self.store, theirs)
        tombstones.restore(self.store)
        return tombstones.read(self.store)

    def _forget_people(self) -> int:
        """With all that only this machine has of them. Whom it does not know by a record, the owner must name."""
        store, erased = self.store, 0
        marks = tombstones.ids_in(self._text(tombstones.PEOPLE)) - tombstones.read(store, tombstones.PEOPLE)
        for mark in sorted(marks):
            if person := next((e for e in everyone(store) if mark in {r.id for r in e.records}), None):
                erased += forget(store, None, person.id, apply=True, mark=mark).records
            elif (unnamed := _unnamed()) not in self.done.findings:
                self.done = replace(self.done, findings=[*self.done.findings, unnamed])
        tombstones.add(store, marks, tombstones.PEOPLE)
        return erased

    def _take(self, write: Write, projects: Projects, ours: dict[str, str], forgotten: set[str]) -> list[str]:
        self._unsent = {id for id in write.ledger.records.ids() if _path(id) not in self.remote.blobs}
        differing = [
            path
            for path, blob in self.remote.blobs.items()
            if (named := _RECORD.fullmatch(path)) and named[1] not in forgotten
            if path not in ours or blob != git.blob_id(ours[path])
        ]
        self._read([path for path in differing if path not in self._theirs])
        copies = [self._placed(record, projects) for record in filter(None, map(self._theirs.get, differing))]
        arrived = []
        for theirs in sorted(filter(None, copies), key=lambda each: each.created_at or ""):
            known = write.ledger.records.get(theirs.id)
            if known and (known.status_changed_at or "") > (theirs.status_changed_at or ""):
                self._unsent.add(known.id)
            if not known or dump(merged(known, theirs)) != dump(known):
                arrived.append(arrivals.take(write, theirs, known).id)
        return arrived

    def _read(self, paths: list[str]) -> None:
        for path, text in self.remote.read(paths).items():
            try:
                record = record_file.parse(text)
                refuse(authority.secrets_in(record))
                is_whole = path == _path(record.id) and record.scope and record.kind and record.created_at
                self._theirs[path] = record if is_whole else None
                if not is_whole:
                    self._report(path)
            except MemvetError as error:
                self._theirs[path] = None
                self._report(path, str(error))

    def _placed(self, record: Record, projects: Projects) -> Record | None:
        """In this home's scope. Only what a memvet wrote is taken without review."""
        known = self.store.ledger.records.get(record.id) or record
        if known.text != record.text or (project_of(record.scope) and record.scope not in projects.here):
            self._report(_path(record.id))
            return None
        return replace(record, scope=projects.here.get(record.scope, record.scope))

    def _report(self, path: str, fault: str = "") -> None:
        fault = fault or tr("memvet did not write this.", "这不是 memvet 写的。")
        mend = tr(
            "Edit records on one of your machines, not on the remote.",
            "请在自己的机器上修改记录，不要改远程仓库。",
        )
        finding = Finding("broken_file", fault, mend, path=f"{self.remote.url}/{path}", warning=True)
        self.done = replace(self.done, findings=[*self.done.findings, finding])

    def _files(self, projects: Projects) -> dict[str, str]:
        files, staying = {}, 0
        for record in self.store.ledger.records.each():
            if _path(record.id) in self.remote.blobs or self._may_travel(record):
                files[_path(record.id)] = self._file(replace(record, scope=projects.share(record.scope)))
            else:
                staying += 1
        self.done = replace(self.done, kept_here=staying)
        return files

    def _file(self, record: Record) -> str:
        """An ending must travel, but why it ended may name someone."""
        text = record_file.render(record, shared=True)
        is_news = record.reason and self.remote.blobs.get(_path(record.id)) != git.blob_id(text)
        if is_news and not self._may_travel(Record(text=record.reason or "")):
            return record_file.render(replace(record, reason=None), shared=True)
        return text

    def _may_travel(self, record: Record) -> bool:
        return self.store.config.sync_people or not (
            record.kind in PEOPLE or names_someone(self.store, record)
        )


def _unnamed() -> Finding:
    message = tr(
        "You forgot a person on another machine. No name was sent, so what only this machine holds of them is still here.",
        "你在另一台机器上抹除了一个人。名字没有发送过来，因此只存在于本机的有关此人的内容仍然保留。",
    )
    return Finding("person_forgotten", message, "memvet forget --person NAME", warning=True)


def _path(id: str) -> str:
    return f"records/{id}.md"


def _projects(write: Write, text: str) -> Projects:
    try:
        return Projects(write, text)
    except (ValueError, TypeError, KeyError, AttributeError):
        message = tr(
            f"The remote's {_PROJECTS} is damaged. Revert the commit that changed it, then sync again.",
            f"远程仓库的 {_PROJECTS} 已损坏。请撤销改动它的那次提交，然后再同步。",
        )
        raise MemvetError("broken_file", message) from None
