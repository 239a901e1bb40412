"""Trace checks: a fresh process asks what an agent would ask, and opens the sources behind the answers."""

import json
import subprocess
import sys
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import islice
from pathlib import Path

from memvet.core.serve.answer import recall
from memvet.core.serve.freshness import Freshness, source_path
from memvet.core.serve.lookup import explain
from memvet.features.tidy.payloads import TidyRow, TidyTable
from memvet.features.tidy.results import shown_path
from memvet.frozen import replace
from memvet.language.fold import one_line
from memvet.language.messages import language, speaking, tr
from memvet.language.terms import search_terms
from memvet.model.cards import Change, Proposal
from memvet.model.errors import MemvetError
from memvet.model.record import Record, new_id
from memvet.model.scope import Project, project_of
from memvet.model.serial import to_json
from memvet.model.tidying import Check
from memvet.model.time import day_of
from memvet.storage.home import Home
from memvet.storage.store import Store

# Of each kind. The checks are a sample, so that a large index is not asked about line by line.
_ASKED = 3
_HITS = 200
_PATIENCE = 120
_TELLING = ("changed", "closed", "suggestion")


def checks(store: Store, card: Proposal, accepted: Sequence[Change]) -> list[Check]:
    request = {
        "home": str(store.home),
        "project": project_of(card.scope),
        "cwd": TidyTable.of(card).cwd if Path(TidyTable.of(card).cwd).is_dir() else str(store.cwd),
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
    asked: dict[str, dict[str, None]] = {name: {} for name in ("current", "ended", "replaced", "unaccepted")}
    for change in sorted(accepted, key=lambda each: TidyRow.of(each).finding not in _TELLING):
        record = records.get(change.record_id or "")
        if record is None or TidyRow.of(change).finding == "duplicate" or not search_terms(record.text):
            continue
        if TidyRow.of(change).record and Freshness(store).is_stale(record):
            continue  # its source is in another worktree, and this tidy only lists it
        name = {"active": "current", "candidate": "unaccepted"}.get(record.status_on(today), "ended")
        asked[name][record.id] = None
        if name == "current" and record.supersedes and TidyRow.of(change).action == "replace":
            asked["replaced"][record.supersedes] = None
    return ((name, id) for name, ids in asked.items() for id in islice(ids, _ASKED))


def _is_served(store: Store, record: Record, *, as_of: str | None = None, history: bool = False) -> bool:
    hits = recall(store, record.text, limit=_HITS, as_of=as_of, history=history).hits
    return any(hit.id == record.id for hit in hits)


def _is_only_history(store: Store, record: Record) -> bool:
    return _is_served(store, record, history=True) and not _is_served(store, record)


def _opened(store: Store, record: Record) -> tuple[list[str], bool]:
    """The record's files that are there and hold their quotes, and whether it has any source left."""
    root, freshness = store.root_of(record.scope), Freshness(store)
    files = [each for each in record.source if each.type == "file"]
    opened = [
        replace(each, path=shown_path(store, path)).where()
        for each in files
        if (path := source_path(each, root))
        and (freshness.holds(each, root) if each.quote else path.is_file())
    ]
    # A record outlives a file that it cites without a quote, such as the original in another worktree.
    return opened, bool(opened) or any(each.type != "file" or not each.quote for each in record.source)


def _ask(store: Store, kind: str, record: Record) -> Check:
    opened, is_sourced = _opened(store, record)
    about, id, today = one_line(record.text, 70).rstrip(".。"), record.id, store.today().iso
    if kind == "current":
        question = tr(f"Is “{about}” found, with its source?", f"能找到“{about}”及其来源吗？")
        answer = tr(
            f"Yes, as {id}, accepted by {record.accepted_by}.",
            f"能，记录 {id}，采纳人：{record.accepted_by}。",
        )
        passed = is_sourced and _is_served(store, record, as_of=max(day_of(record.starts), today))
    elif kind == "replaced":
        successor, ended = record.superseded_by or id, day_of(record.ended_at or store.now())
        question = tr(f"Can the old rule “{about}” be traced?", f"旧规则“{about}”能追溯吗？")
        answer = tr(f"Yes: {successor} replaces it from {ended}.", f"能：自 {ended} 起由 {successor} 替代。")
        is_traced = any(each.id == id for each in explain(store, successor).history)
        passed = is_traced and not _is_served(store, record, as_of=max(ended, today))
    elif kind == "ended":
        question = tr(f"Does “{about}” reach a new project?", f"“{about}”会带入新项目吗？")
        answer = tr(f"No: it is only in history, as {id}.", f"不会：它只留在历史中，记录 {id}。")
        elsewhere = replace(store, project=Project(new_id(), f"new-{new_id()}"), root=None)
        passed = _is_only_history(store, record) and not _is_served(elsewhere, record)
    else:
        question = tr(f"Can the unaccepted “{about}” be traced?", f"待确认的“{about}”能查到出处吗？")
        answer = tr(
            f"Yes: {id} is a candidate, and is not served.", f"能：记录 {id} 待确认，不会提供给智能体。"
        )
        passed = is_sourced and _is_only_history(store, record)
    failure = tr("Recall does not give it as decided.", "检索结果与所作的决定不符。")
    if not is_sourced:
        failure = tr("Its source is gone, or has changed.", "它的来源已不存在，或已改动。")
    return Check(question, answer if passed else failure, opened, passed)


def _answer() -> None:
    request = json.load(sys.stdin)
    home = Home(request["home"], lambda: datetime.fromisoformat(request["now"]))
    try:
        with speaking(request["language"]), home.store(request["project"], Path(request["cwd"])) as store:
            answers = [_ask(store, name, explain(store, id)) for name, id in request["asked"]]
    except MemvetError as error:
        sys.exit(one_line(str(error)))
    finally:
        home.close()
    json.dump(to_json(answers), sys.stdout)


if __name__ == "__main__":
    _answer()
