"""The audit log."""

from memvet.web.visit import PAGE_SIZE, Page, Shown, Visit


def _log(visit: Visit) -> Shown:
    audit = visit.store.ledger.audit
    events = audit.events([visit.scope] if visit.scope else visit.visitor.scopes, PAGE_SIZE + 1, visit.offset)
    undone = {each.receipt for each in events if each.receipt and audit.undone_by(each.receipt)}
    return Shown(
        "log.html", {"events": events[:PAGE_SIZE], "more": len(events) > PAGE_SIZE, "undone": undone}
    )


PAGES = (Page("/log", _log),)
