"""Trace checks: a fresh process asks what an agent would ask, and opens the sources behind the answers."""

import json
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import islice
from pathlib import Path

from memvet.model.cards import Change, Proposal
from memvet.model.errors import MemvetError
from memvet.model.record import Record, new_id
from memvet.model.scope import Project, project_of
from memvet.model.serial import to_json
from memvet.model.time import day_of
from memvet.recall.answer import recall
from memvet.recall.freshness import Freshness, source_path
from memvet.recall.lookup import explain
from memvet.store import Home, Store
from memvet.text.fold import one_line
from memvet.text.language import label, language, speaking, tr
from memvet.text.tokens import tokens
from memvet.tidy.results import Check, shown_path

# Of each kind. The checks are a sample, so that a large index is not asked about line by line.
_ASKED = 3
_HITS = 200
_PATIENCE = 120
_TELLING = ("changed", "closed", "suggestion")


def checks(store: Store, card: Proposal, accepted: Sequence[Change]) -> list[Check]:
    request = {
        "home": str(store.home),
        "project": project_of(card.scope),
        "cwd": card.origin["cwd"] if Path(card.origin["cwd"]).is_dir() else str(store.cwd),
        "now": store.now(),
        "language": language(),
        "asked": list(_sample(store, accepted)),
    }
    # -P keeps the working directory, which is anyone's to write to, off the import path.
    command = [sys.executable, "-P", "-m", __name__]
    try:
        done = subprocess.run(
            command, input=json.dumps(request).encode(), capture_output=True, timeout=_PATIENCE, check=True
        )
        return [Check(**each) for each in json.loads(done.stdout)]
    except (OSError, ValueError, subprocess.SubprocessError) as error:
        cause = (getattr(error, "stderr", None) or b"").decode(errors="replace").strip().rpartition("\n")[2]
        question = tr("Can a fresh process read this memory?", "新进程能读取这份记忆吗？")
        return [Check(question, cause or str(error), [], False)]


def _sample(store: Store, accepted: Sequence[Change]) -> Iterator[tuple[str, str]]:
    records, today = store.ledger.records, store.today()
    asked: dict[str, dict[str, None]] = {name: {} for name in _QUESTIONS}
    for change in sorted(accepted, key=lambda each: each.origin["finding"] not in _TELLING):
        record = records.get(change.record_id or "")
        if record is None or change.origin["finding"] == "duplicate" or not tokens(record.text):
            continue
        name = {"active": "current", "candidate": "unaccepted"}.get(record.status_on(today), "ended")
        asked[name][record.id] = None
        if name == "current" and record.supersedes and change.origin["action"] == "replace":
            asked["replaced"][record.supersedes] = None
    return ((name, id) for name, ids in asked.items() for id in islice(ids, _ASKED))


def _is_served(store: Store, record: Record, *, as_of: str | None = None, history: bool = False) -> bool:
    hits = recall(store, record.text, limit=_HITS, as_of=as_of, history=history).hits
    return any(hit.id == record.id for hit in hits)


def _opened(store: Store, record: Record) -> tuple[list[str], bool]:
    """The record's files that are there and hold their quotes, and whether it has any source left."""
    root, freshness = store.root_of(record.scope), Freshness(store)
    files = [each for each in record.source if each.type == "file"]
    opened = [
        f"{shown_path(store, path)}:{each.line}"
        for each in files
        if (path := source_path(each, root))
        and (freshness.holds(each, root) if each.quote else path.is_file())
    ]
    return opened, bool(opened) or len(files) < len(record.source)


def _about(record: Record) -> str:
    return one_line(record.text, 70).rstrip(".。")


def _current(store: Store, record: Record) -> Check:
    opened, is_sourced = _opened(store, record)
    is_found = _is_served(store, record, as_of=max(day_of(record.starts), store.today().iso))
    answer = tr(
        f"Yes, as {record.id}, accepted by {record.accepted_by}.",
        f"能，记录 {record.id}，采纳人：{record.accepted_by}。",
    )
    return Check(
        tr(f"Is “{_about(record)}” found, with its source?", f"能找到“{_about(record)}”及其来源吗？"),
        answer if is_found and is_sourced else tr("No.", "不能。"),
        opened,
        is_found and is_sourced,
    )


def _replaced(store: Store, record: Record) -> Check:
    opened, _ = _opened(store, record)
    ended = day_of(record.ended_at or store.now())
    is_traced = any(
        each.id == record.id for each in explain(store, record.superseded_by or record.id).history
    )
    passed = is_traced and not _is_served(store, record, as_of=max(ended, store.today().iso))
    answer = tr(
        f"Yes: {record.superseded_by} replaces it from {ended}.",
        f"能：自 {ended} 起由 {record.superseded_by} 替代。",
    )
    return Check(
        tr(f"Can the old rule “{_about(record)}” be traced?", f"旧规则“{_about(record)}”能追溯吗？"),
        answer if passed else tr("No, or it is still served.", "不能，或它仍被当作现行规则。"),
        opened,
        passed,
    )


def _ended(store: Store, record: Record) -> Check:
    elsewhere = replace(store, project=Project(new_id(), f"new-{new_id()}"), root=None)
    leaks = _is_served(elsewhere, record) or _is_served(store, record)
    passed = not leaks and _is_served(store, record, history=True)
    answer = tr(f"No: it is only in history, as {record.id}.", f"不会：它只留在历史中，记录 {record.id}。")
    return Check(
        tr(f"Does “{_about(record)}” reach a new project?", f"“{_about(record)}”会带入新项目吗？"),
        answer
        if passed
        else tr("It is served, or is missing from history.", "它仍被提供，或在历史中找不到。"),
        _opened(store, record)[0],
        passed,
    )


def _unaccepted(store: Store, record: Record) -> Check:
    opened, is_sourced = _opened(store, record)
    passed = is_sourced and not _is_served(store, record) and _is_served(store, record, history=True)
    answer = tr(
        f"Yes: {record.id} is a {label(record.status)}, and is not served.",
        f"能：记录 {record.id} 待确认，不会提供给智能体。",
    )
    return Check(
        tr(f"Can the unaccepted “{_about(record)}” be traced?", f"待确认的“{_about(record)}”能查到出处吗？"),
        answer if passed else tr("No, or it is served.", "不能，或它已被提供给智能体。"),
        opened,
        passed,
    )


_QUESTIONS: dict[str, Callable[[Store, Record], Check]] = {
    "current": _current,
    "ended": _ended,
    "replaced": _replaced,
    "unaccepted": _unaccepted,
}


def _answer() -> None:
    request = json.load(sys.stdin)
    home = Home(request["home"], lambda: datetime.fromisoformat(request["now"]))
    try:
        with speaking(request["language"]), home.store(request["project"], Path(request["cwd"])) as store:
            answers = [_QUESTIONS[name](store, explain(store, id)) for name, id in request["asked"]]
    except MemvetError as error:
        sys.exit(one_line(str(error)))
    finally:
        home.close()
    json.dump(to_json(answers), sys.stdout)


if __name__ == "__main__":
    _answer()
