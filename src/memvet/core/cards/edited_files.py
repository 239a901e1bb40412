"""What a record's file asks for, once it has been edited by hand or pulled from another clone."""

from collections.abc import Sequence

from memvet.core import kinds
from memvet.core.admit import authority, evidence, person_names, timing
from memvet.core.decide import arrivals, lifecycle
from memvet.frozen import frozen, replace
from memvet.language.messages import label, tr
from memvet.model.cards import Change, Payload
from memvet.model.copies import is_newer
from memvet.model.drafts import DESCRIPTIVE
from memvet.model.errors import MemvetError, refuse
from memvet.model.record import Evidence, Record
from memvet.model.scope import GLOBAL
from memvet.sources.text import file_digest
from memvet.storage.folder.layout import base_of, is_shared, record_path
from memvet.storage.folder.record_file import render, without_private
from memvet.storage.folder.scan import Edit
from memvet.storage.store import Store

_ACTIONS = {
    "archived": "retire",
    "superseded": "retire",
    "expired": "retire",
    "revoked": "revoke",
    "active": "restore",
}
_ENDED = ("archived", "superseded", "revoked")


@frozen
class EditedFolder(Payload):
    root: str = ""  # the repository; empty for the home's folder


@frozen
class EditedFile(Payload):
    path: str = ""
    digest: str = ""
    repository: str = ""
    id: str = ""  # of the record that the file names


def read(store: Store, edit: Edit) -> Record:
    """The file's record. A repository speaks for its own project and no other scope."""
    refuse(authority.secrets_in(edit.record))
    if not edit.root:
        return kinds.completed(store, replace(edit.record, scope=_scope_at_home(store, edit)))
    record = kinds.completed(store, replace(edit.record, scope=store.scope))
    known = store.ledger.records.get(record.id)
    if not is_shared(record) or (known and (known.scope != store.scope or not is_shared(known))):
        message = tr(
            "A repository holds only its own project's shared records.", "仓库中只能存放本项目可共享的记录。"
        )
        raise MemvetError("scope_not_allowed", message)
    return record


def _scope_at_home(store: Store, edit: Edit) -> str:
    scope, folder = edit.record.scope, edit.path.parent
    if not scope:
        project = store.ledger.projects.named(folder.name) if folder.parent.name == "projects" else None
        return project.scope if project else GLOBAL
    known = store.ledger.records.get(edit.record.id)
    # If memvet itself once wrote that scope there, the project was renamed while the edit waited.
    if (
        known
        and known.scope != scope
        and store.ledger.files.version(file_digest(render(replace(known, scope=scope))))
    ):
        return known.scope
    return scope


def change_for(store: Store, edit: Edit, record: Record, pulled: Sequence[Edit]) -> Change | None:
    """None if the file says what the ledger says."""
    known = store.ledger.records.get(record.id)
    own = base_of(store, edit.root) / record_path(known, shared=bool(edit.root)) if known else None
    if known and own and own != edit.path and own.exists() and record.text != known.text:
        # A copy of a file, made as a template for a new record.
        record = _rewritten(store, edit, record, known)
        known = None
    change = _to_known(store, edit, record, known, pulled) if known else _new(store, edit, record, pulled)
    origin = EditedFile(str(edit.path), edit.digest, edit.root, edit.record.id).stored()
    return replace(change, origin=origin, flags=authority.flags(change.draft)) if change else None


def _new(store: Store, edit: Edit, record: Record, pulled: Sequence[Edit]) -> Change:
    draft = evidence.labelled(
        store, replace(record, source=record.source or [_from_file(store, edit, record)])
    )
    if (earlier := store.ledger.records.get(record.supersedes or "")) and earlier.scope != record.scope:
        return Change(draft=replace(draft, supersedes=None))
    target = replaced_by(store, record)
    # What was retired or revoked since it was replaced is ended by its own file.
    ended = (each.record.id for each in pulled if each.record.status in ("archived", "revoked"))
    newer = (each.record for each in pulled if target and is_newer(each.record, target))
    if (
        target is None
        or target.id in ended
        or not all(_is_plain_replacement(store, record, each) for each in newer)
    ):
        return Change(draft=draft)
    return Change(action="replace", draft=draft, target=target.id)


def replaced_by(store: Store, record: Record) -> Record | None:
    target = store.ledger.records.get(record.supersedes or "")
    standing = target and target.scope == record.scope and not timing.changeable(target, "replace")
    # A status that was set since has had the last word on both.
    settled = target and (target.status_changed_at or "") > (
        record.status_changed_at or record.created_at or "~"
    )
    return target if standing and not settled and lifecycle.takes_effect(record) else None


def _is_plain_replacement(store: Store, record: Record, earlier: Record) -> bool:
    """Whether two pulled files say just this: a new record holds in place of one that holds here."""
    linked = (record.supersedes, earlier.superseded_by) == (earlier.id, record.id)
    if not linked or (earlier.status, record.status) != ("superseded", "active"):
        return False
    target = replaced_by(store, record)
    is_new = not store.ledger.records.get(record.id)
    return bool(is_new and target and (target.status, target.edited_at) == ("active", earlier.edited_at))


def _to_known(
    store: Store, edit: Edit, record: Record, known: Record, pulled: Sequence[Edit]
) -> Change | None:
    shared = bool(edit.root)
    if shared and is_newer(record, known):
        # A plain replacement is one change, which its successor's file makes.
        follows = any(_is_plain_replacement(store, each.record, record) for each in pulled)
        return None if follows else arrivals.change_from(record, known)
    if shared and is_confirmed_since(record, known):
        # Confirming takes away a review that was due, which is no new version.
        known = replace(known, review_by=record.review_by and known.review_by)
        if record.status == "active" and _content(record, shared) == _content(known, shared):
            return Change(action="restore", draft=record, target=known.id)
    if _content(record, shared) == _content(known, shared):
        return _to_status(store, edit, record, known, pulled)
    if _content(replace(record, keywords=known.keywords), shared) == _content(known, shared):
        if record.status != known.status or timing.changeable(known, "keywords"):
            return _to_status(store, edit, record, known, pulled)
        return Change(action="keywords", draft=replace(known, keywords=record.keywords), target=known.id)
    if record.status not in _ENDED:
        latest, draft = lifecycle.latest_version(store, known), _rewritten(store, edit, record, known)
        if timing.changeable(latest, "replace"):
            return Change(draft=draft)
        return Change(action="replace", draft=draft, target=latest.id)
    reworded = (record.text, record.body, record.sections) != (known.text, known.body, known.sections)
    if reworded or record.status == known.status:
        message = tr(
            f"History is not rewritten, and this record is {record.status}. To have it hold, write `status: active`.",
            f"历史记录不能改写，而这条记录的状态是{label(record.status)}。若要让它生效，请写成 `status: active`。",
        )
        raise MemvetError("bad_edit", message)
    return _to_status(store, edit, record, known, pulled)


def _is_replaced_in(pulled: Sequence[Edit], record: Record, known: Record) -> bool:
    """Its successor's file then makes that change."""
    return record.status == "superseded" and any(
        other.record.supersedes == known.id and lifecycle.takes_effect(other.record) for other in pulled
    )


def is_confirmed_since(record: Record, known: Record) -> bool:
    later = (record.verified_at or "") > (known.verified_at or "")
    return later and evidence.OWNER in record.source and known.status in ("active", "candidate")


def _to_status(
    store: Store, edit: Edit, record: Record, known: Record, pulled: Sequence[Edit]
) -> Change | None:
    action = _ACTIONS.get(record.status)
    if record.status == known.status or _is_replaced_in(pulled, record, known):
        return None
    possible = action and (action == "restore" or not timing.changeable(known, action))
    # A repository's file may have been written before the ledger moved on.
    if edit.root and (not possible or (action == "restore" and known.status == "superseded")):
        return None
    if not action or not possible:
        message = tr(
            f"A record that is {known.status} cannot become {record.status}.",
            f"状态为{label(known.status)}的记录不能改为{label(record.status)}。",
        )
        raise MemvetError("bad_edit", message)
    ended_at = record.ended_at if record.ended_at != known.ended_at else None
    source = [_from_file(store, edit, known)]
    draft = replace(known, source=source, write_reason=record.reason, ended_at=ended_at)
    return Change(action=action, draft=draft, target=known.id)


def _content(record: Record, shared: bool) -> list[object]:
    source = (without_private(record) if shared else record).source
    quoted = [(each.type, each.quote, each.path) for each in source if each.type != "owner"]
    return [quoted, *(getattr(record, name) for name in DESCRIPTIVE if name != "source")]


def _rewritten(store: Store, edit: Edit, record: Record, known: Record) -> Record:
    """The next version. Only dates that the edit changed are kept, and only evidence for this text."""
    draft = replace(
        lifecycle.renewed(record, ""),
        status="candidate" if record.status == "candidate" else "active",
        valid_from=record.valid_from if record.valid_from != known.valid_from else None,
        observed_at=record.observed_at if record.observed_at != known.observed_at else None,
        proposed_by=None,
    )
    if record.subject != known.subject:
        draft = person_names.identified(store, draft)
    if _content(record, bool(edit.root))[0] != _content(known, bool(edit.root))[0] and record.source:
        return evidence.labelled(store, draft)
    return replace(
        draft, source=known.source if record.text == known.text else [_from_file(store, edit, record)]
    )


def _from_file(store: Store, edit: Edit, record: Record) -> Evidence:
    return Evidence(
        "file", basis="document", path=evidence.stored_path(store, edit.path, record.scope), verified=True
    )
