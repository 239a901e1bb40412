"""The audit log, and undo."""

from memvet.model import values
from memvet.recall.describe import dotted
from memvet.review import undo
from memvet.text.fold import one_line
from memvet.text.language import label, tr
from memvet.web.visit import PAGE_SIZE, Done, Page, Shown, Visit, confined, not_found


def _log(visit: Visit) -> Shown:
    audit = visit.store.ledger.audit
    events = audit.events([visit.scope] if visit.scope else visit.visitor.scopes, PAGE_SIZE + 1, visit.offset)
    undone = {each.receipt for each in events if each.receipt and audit.undone_by(each.receipt)}
    return Shown(
        "log.html", {"events": events[:PAGE_SIZE], "more": len(events) > PAGE_SIZE, "undone": undone}
    )


def _undo(visit: Visit) -> Done:
    audit, id = visit.store.ledger.audit, values.text("receipt", visit.posted("receipt"))
    event = audit.event_of(id)
    if (
        not event
        or not all(visit.visitor.sees(each.scope) for each in audit.touches(id))
        or not visit.visitor.sees(event.scope)
    ):
        raise not_found(id)
    receipt = undo.undo(confined(visit.store, event.scope), id)
    record = visit.seen(next(iter(event.records), None))
    what = dotted(label(event.action), one_line(record.text, 60) if record else None)
    return Done(tr("Undone: ", "已撤回：") + what, notes=[each.message for each in receipt.warnings])


PAGES = (Page("/log", _log), Page("/undo", _undo, "POST"))
