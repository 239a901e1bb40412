"""Carrying out a plan: the files, then the ledger, then its free pages."""

from memvet.core.serve.dependents import dependents
from memvet.features.forget import files
from memvet.features.forget.plan import Plan, for_person, for_record
from memvet.features.forget.traces import Traces, without
from memvet.features.remote.git import remove_scratch
from memvet.frozen import replace
from memvet.language.messages import tr
from memvet.model.copies import stamped, unstamped
from memvet.model.errors import MemvetError, Problem
from memvet.model.record import digest_of, new_id
from memvet.model.reports import Forgotten
from memvet.model.results import Event, Outcome
from memvet.model.serial import dump, load_change, load_record
from memvet.storage.folder import outbox, tombstones
from memvet.storage.folder.layout import repository_of
from memvet.storage.home import LEDGER
from memvet.storage.ledger.erase import Eraser
from memvet.storage.ledger.pages import Pages
from memvet.storage.store import Store


def forget(store: Store, id: str | None, person: str | None, *, apply: bool, mark: str = "") -> Forgotten:
    """`mark` is that of a person who was forgotten on another machine."""
    if bool(id) == bool(person):
        message = tr(
            "Give either a record's id or a person's name.", "请给出记录的 id 或人物的名字，二选一。"
        )
        raise MemvetError("bad_value", message)
    # Planned under the write lock, so that no write slips in between the search and the erasing.
    with store.ledger.transaction() if apply else store.ledger.snapshot():
        plan = for_record(store, id) if id else for_person(store, person or "")
        rewrites = files.rewrites(store, plan.traces) if store.files.on_disk else {}
        counts = _counts(store, plan, len(rewrites))
        if not apply:
            others = [str(path) for path in rewrites if not plan.traces.names_file(path)]
            resting = dependents(store, counts.ids)
            return replace(counts, status="preview", going=plan.records, dependents=resting, paths=others)
        # Files first: after a crash the ledger still knows what to look for, and `forget` can be run again.
        if store.files.on_disk:
            tombstones.add(store, plan.traces.ids)
            if person and store.config.sync_remote:
                theirs = (each.id for each in plan.records if each.id in plan.own)
                tombstones.add(store, [mark or next(theirs, new_id())], tombstones.PEOPLE)
            files.carry_out(store, rewrites)
            remove_scratch(store.home)
        _erase(store, plan)
        receipt = _log(store, counts)
    behind = outbox.flush(store)
    if not Eraser(store.ledger.db).wipe() or behind:
        raise _unfinished(behind, next(iter(counts.ids), receipt))
    return counts


def _counts(store: Store, plan: Plan, file_count: int) -> Forgotten:
    return Forgotten(
        status="forgotten",
        records=len(plan.records),
        cards=len({change.proposal_id for change in plan.changes}),
        messages=len(plan.messages),
        deferrals=len(plan.deferrals),
        files=file_count,
        other_records=len(plan.cleaned),
        ids=[record.id for record in plan.records],
        left=[record.id for record in plan.left],
        unreachable=_unreachable(store) + _on_other_machines(store, plan),
    )


def _unreachable(store: Store) -> list[str]:
    if store.shared:
        return [
            tr("the database's backups and replicas", "数据库的备份与副本"),
            tr("PostgreSQL's write-ahead log and dead rows", "PostgreSQL 的预写日志与旧行"),
            tr("other members' exports, messages and transcripts", "其他成员导出的文件、消息与对话记录"),
        ]
    backups = store.home.with_name(f"{store.home.name}-backups")
    where = f" ({backups})" if backups.exists() else ""
    # As a file-sync service leaves them, after a conflict.
    copies = sorted(
        path
        for path in store.home.glob("*ledger*")
        if path.name not in (LEDGER, f"{LEDGER}-wal", f"{LEDGER}-shm")
    )
    return [
        *(
            tr(f"a copy of the ledger: {path}", f"账本的一份副本：{path}")
            for path in copies
            if not path.name.startswith("damaged-")
        ),
        tr(
            f"backups{where}, exports, and files that you imported or cited",
            f"备份{where}、导出的文件，以及你导入或引用过的文件",
        ),
        *([_on_the_remote(store.config.sync_remote)] if store.config.sync_remote else []),
        tr("git history, other clones and other worktrees", "git 历史、其他克隆与其他工作树"),
        tr(
            "the host's transcripts, and conversations that are still open",
            "宿主保存的对话记录，以及尚未结束的对话",
        ),
    ]


def _on_the_remote(url: str) -> str:
    return tr(
        f"git's history on {url}, which keeps it; your other machines erase their copies when they next sync",
        f"{url} 上的 git 历史仍会保留它；你的其他机器会在下次同步时抹除各自的副本",
    )


def _on_other_machines(store: Store, plan: Plan) -> list[str]:
    if not (store.config.sync_remote and plan.traces.names.whole) or (store.config.sync_people and plan.own):
        return []
    return [
        tr(
            "what only your other machines hold of them: no name is sent, so run `memvet forget --person` there too",
            "只存在于你其他机器上的有关此人的内容：名字不会发送，请在那些机器上也运行 `memvet forget --person`",
        )
    ]


def _erase(store: Store, plan: Plan) -> None:
    ledger, eraser, traces = store.ledger, Eraser(store.ledger.db), plan.traces
    for record in plan.records:
        ledger.records.delete(record)
    store.files.unlist(plan.records)
    eraser.delete_traces(traces.ids)
    eraser.delete("messages", plan.messages)
    eraser.delete("deferrals", plan.deferrals)
    eraser.delete_changes(plan.changes)
    for cleaned, before in plan.cleaned:
        kept = stamped(cleaned, before, store.now())
        ledger.records.put(kept, before)
        eraser.follow(kept.id, *(digest_of(dump(unstamped(each))) for each in (before, kept)))
        store.files.records([(kept, before, repository_of(store, kept.scope))])
    _clean_cards(store, traces)
    _clean_pages(ledger.pages, traces)
    eraser.rewrite_touches(
        lambda type, doc: dump(
            traces.cleaned(load_record(doc)) if type == "record" else traces.cleaned_change(load_change(doc))
        )
    )
    eraser.rewrite_answers(lambda outcome: _cleaned_answer(store, outcome, traces))
    eraser.clear_details(traces.echoed_in)
    for root, scope in {"": store.scope, **files.roots(store)}.items():
        store.files.index(scope, root)


def _clean_cards(store: Store, traces: Traces) -> None:
    cards, eraser = store.ledger.cards, Eraser(store.ledger.db)
    for change in eraser.changes():
        if (kept := traces.cleaned_change(change)) != change:
            eraser.follow(change.id, digest_of(dump(change)), digest_of(cards.put_change(kept, change)))
    for card in eraser.cards():
        if traces.echoed_in((card.title, card.origin)):
            cards.update(replace(card, title=traces.blanked(card.title), origin=traces.blanked(card.origin)))


def _clean_pages(pages: Pages, traces: Traces) -> None:
    for page, receipt, outline in pages.outlines():
        if traces.listed_in(outline):
            pages.keep_outline(page, receipt, without(outline, traces.listed_in))


def _cleaned_answer(store: Store, outcome: Outcome, traces: Traces) -> Outcome:
    """The request's id stays taken, so that a retry does not bring the words back."""
    if outcome.record_id in traces.ids or (
        outcome.proposal_id and not store.ledger.cards.get(outcome.proposal_id)
    ):
        message = tr(
            "The owner had this erased. Do not propose it again.", "所有者已抹除这项内容。请勿再次提议。"
        )
        return Outcome("refused", problems=[Problem("forgotten", message)])
    receipt = outcome.receipt
    if receipt:
        kept = [path for path in receipt.files if not (traces.names_file(path) or traces.echoed_in(path))]
        receipt = replace(receipt, files=kept)
    return replace(outcome, related=traces.cleaned_related(outcome.related), receipt=receipt)


def _log(store: Store, counts: Forgotten) -> str:
    """Under a receipt with nothing to undo, so that a hasty `undo` does not take back some other write."""
    receipt = new_id()
    details = {"records": counts.records, "cards": counts.cards, "messages": counts.messages}
    store.ledger.audit.log(Event(store.now(), store.owner, "forget", store.scope, receipt, details=details))
    # So that `forget RECEIPT` can finish the job on disk, where no record had an id.
    store.ledger.records.entomb(receipt, store.scope)
    return receipt


def _unfinished(behind: list[Problem], id: str) -> MemvetError:
    message = tr(
        f"It is out of the ledger, but copies are still on disk, since a file was in use. Run `memvet forget {id}`.",
        f"内容已从账本中移除，但因文件被占用，磁盘上仍有副本。请再运行 `memvet forget {id}`。",
    )
    return MemvetError("not_fully_erased", message, *behind)
