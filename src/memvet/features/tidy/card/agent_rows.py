"""An agent's better rows. It may read what tidy cannot, but memvet still finds every quote itself."""

from collections.abc import Mapping, Sequence
from typing import Any

from memvet.core.admit import authority, evidence
from memvet.core.decide import inbox
from memvet.core.decide.write import writing
from memvet.core.serve.freshness import source_path
from memvet.features.tidy.card.filing import withdraw
from memvet.features.tidy.card.rows import change_of, entry_of, row_of
from memvet.features.tidy.payloads import TidyRow, TidyTable
from memvet.features.tidy.read import sources
from memvet.features.tidy.read.acceptance import UNKNOWN, Acceptance
from memvet.frozen import replace
from memvet.language.fold import fold
from memvet.language.messages import tr
from memvet.model import limits, values
from memvet.model.cards import Change
from memvet.model.drafts import read_source
from memvet.model.errors import MemvetError, Problem, all_of, refuse, shown
from memvet.model.record import Evidence, Record
from memvet.model.tidying import ACTIONS, HISTORY, Row
from memvet.model.time import read_day
from memvet.storage.store import Store

_FIELDS: dict[str, values.Reader] = {
    "id": values.label,
    "action": values.one_of(ACTIONS),
    "new_text": values.text,
    "reason": values.text,
    "source": read_source,
    "effective": read_day,
}


def improve(
    store: Store, agent: str, card_id: str | None, rows: Sequence[Mapping[str, Any]]
) -> dict[str, Row]:
    """The new rows by the ids of the old. All of them pass the gate, or none is changed."""
    if not isinstance(rows, list | tuple) or not all(isinstance(each, Mapping) for each in rows):
        raise values.bad_value("rows", "a list of objects", "对象的列表")
    limits.within_items("rows", len(rows), limits.LIST)
    with writing(store, "tidy", agent) as write:
        card = store.ledger.cards.get(card_id or "")
        waiting = {each.id: each for each in store.ledger.cards.changes(card_id or "")}
        better, problems = {}, []
        for given in rows:
            try:
                old = waiting.get(str(given.get("id")))
                if not old or not card:
                    raise _unknown_row()
                better[old.id] = _improved(store, agent, old, given, TidyTable.of(card).path)
            except MemvetError as error:
                problems += [
                    Problem(each.code, f"{shown(given.get('id'))}: {each.message}") for each in error.problems
                ]
        refuse(problems)
        # A new id, so that the owner cannot accept a row that changed after they read it.
        for id in better:
            withdraw(store, waiting[id])
        filed = inbox.file_changes(write, card, list(better.values())) if card else []
    return dict(zip(better, map(row_of, filed), strict=True))


def _improved(store: Store, agent: str, old: Change, given: Mapping[str, Any], index: str) -> Change:
    said, unread = values.read_fields(given, _FIELDS)
    refuse(all_of(unread) or _incomplete(said, old))
    action, entry = said["action"], entry_of(old)
    cited = replace(
        entry,
        text=said.get("new_text", entry.text),
        source=said.get("source", []),
        write_reason=said["reason"],
    )
    refuse(authority.secrets_in(cited))
    if cited.source or action in ("keep", "replace"):
        cited, problems = evidence.checked(store, cited)
        refuse(problems)
    accepted = _acceptance(store, cited, index, action)
    accepted = replace(accepted, effective=said.get("effective") or accepted.effective)
    was = TidyRow.of(old)
    row = TidyRow(
        was.place,
        was.line,
        was.text,
        was.sort,
        was.root,
        action=action,
        finding="agent",
        reasons=[said["reason"]] * 2,
        new_text=said.get("new_text"),
    )
    target = store.ledger.records.get(old.target or was.record or "")
    change = change_of(store, row, entry, cited.source, accepted, target)
    return replace(change, draft=replace(change.draft, proposed_by=agent))


def _incomplete(said: Mapping[str, Any], old: Change) -> list[Problem]:
    needed = ["action", "reason", *(["new_text"] if said.get("action") == "replace" else [])]
    problems = [
        Problem("missing_field", tr(f"The row needs {name}.", f"这一行需要 {name}。"))
        for name in needed
        if name not in said
    ]
    if "new_text" in said and said.get("action") != "replace":
        problems.append(
            Problem("bad_value", tr("new_text goes only with replace.", "new_text 只能与 replace 一起使用。"))
        )
    if TidyRow.of(old).finding == "secret" and said.get("action") == "keep":
        problems.append(
            Problem("secret", tr("An entry with a secret cannot be kept.", "含有机密的条目不能保留。"))
        )
    return problems


def _acceptance(store: Store, draft: Record, index: str, action: str) -> Acceptance:
    """What the cited files say of themselves. An index is no evidence for itself, nor a draft for a rule."""
    found = [_of_file(store, each, draft.scope, index) for each in draft.source if each.type == "file"]
    unaccepted = [each for each in found if each.status in ("draft", "ended")]
    if action in ("keep", "replace") and unaccepted and len(unaccepted) == len(draft.source):
        message = tr(
            "Its source is a draft, or no longer holds. Use confirm, and say who should decide.",
            "它的来源是草案，或已失效。请改用 confirm，并说明应由谁决定。",
        )
        raise MemvetError("not_accepted", message)
    return next((each for each in found if each.status == "accepted"), UNKNOWN)


def _of_file(store: Store, cited: Evidence, scope: str, index: str) -> Acceptance:
    path = source_path(cited, store.root_of(scope))
    if path is None or str(path) == index or HISTORY in path.parts:
        message = tr(
            "The index cannot be its own evidence. Quote a source.",
            "索引不能作为自身的依据。请引用来源文件。",
        )
        raise MemvetError("bad_evidence", message)
    source, quote = sources.read_source(path, cited.path or ""), fold(cited.quote or "")
    holding = (each for each in source.statements if quote in fold(each.quote) or fold(each.quote) in quote)
    return next((each.acceptance for each in holding), source.acceptance)


def _unknown_row() -> MemvetError:
    message = tr(
        "No such row waits. Call tidy with the same file and sources but no rows, and use its ids.",
        "没有这一行。请用相同的文件和来源、不带 rows 调用 tidy，再使用它返回的 id。",
    )
    return MemvetError("unknown_id", message)
