"""The audit log, and undo."""

from memvet.core.decide import undo
from memvet.core.serve.describe import count, dotted
from memvet.language.fold import one_line
from memvet.language.messages import label, tr
from memvet.model import values
from memvet.model.results import Event
from memvet.web.visit import PAGE_SIZE, Done, Page, Shown, Visit, confined, not_found


def _log(visit: Visit) -> Shown:
    audit = visit.store.ledger.audit
    events = audit.events([visit.scope] if visit.scope else visit.visitor.scopes, PAGE_SIZE + 1, visit.offset)
    undone = {each.receipt for each in events if each.receipt and audit.undone_by(each.receipt)}
    return Shown(
        "log.html", {"events": events[:PAGE_SIZE], "more": len(events) > PAGE_SIZE, "undone": undone}
    )


def _undo(visit: Visit) -> Done:
    events = {id: _event(visit, id) for id in values.text("receipt", visit.posted("receipt")).split(",")}
    receipts = [undo.undo(confined(visit.store, event.scope), id) for id, event in events.items()]
    records = [id for receipt in receipts for id in receipt.records]
    what = dotted(label(next(iter(events.values())).action), _in_brief(visit, records))
    notes = [warning.message for receipt in receipts for warning in receipt.warnings]
    return Done(tr("Undone: ", "已撤回：") + what, notes=notes)


def _event(visit: Visit, receipt: str) -> Event:
    audit = visit.store.ledger.audit
    event = audit.event_of(receipt)
    touched = [each.scope for each in audit.touches(receipt)]
    if event and all(map(visit.visitor.sees, (event.scope, *touched))):
        return event
    raise not_found(receipt)


def _in_brief(visit: Visit, ids: list[str]) -> str:
    """The words of what was written, not of what it replaced. Several are only counted."""
    few = list(filter(None, map(visit.seen, ids))) if len(ids) <= 2 else []
    written = [each for each in few if each.id not in {other.supersedes for other in few}]
    if len(written) == 1:
        return one_line(written[0].text, 60)
    return count(len(ids), "record", "条记录") if ids else ""


PAGES = (Page("/log", _log), Page("/undo", _undo, "POST"))
