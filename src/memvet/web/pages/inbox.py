"""The inbox, one long card with its filters, and what the page asks in order to follow them."""

from typing import Any

from memvet.handles.page import RowFilter
from memvet.web.visit import Page, Shown, Visit


def _front(visit: Visit) -> Shown:
    return Shown("inbox.html", visit.desk.front(visit.scope, visit.page)._asdict())


def _card(visit: Visit) -> Shown:
    wanted = RowFilter(*map(visit.asked, RowFilter._fields))
    return Shown("card.html", visit.desk.leaf(visit.id, wanted, visit.page)._asdict() | {"wanted": wanted})


def _row(visit: Visit) -> Shown:
    return Shown("row.html", {"sheet": visit.desk.one_row(visit.id)})


def _pulse(visit: Visit) -> dict[str, Any]:
    """The page asks for this every moment, and catches up when the stamp has changed."""
    desk, visitor = visit.desk, visit.visitor
    return {"stamp": desk.stamp, "cards": len(desk.cards), "visitor": visitor.name, "csrf": visitor.csrf}


def _outcomes(visit: Visit) -> dict[str, Any]:
    return {"outcomes": visit.outcomes()}


PAGES = (
    Page("/", _front),
    Page("/cards/{id}", _card),
    Page("/rows/{id}", _row),
    Page("/pulse", _pulse),
    Page("/outcomes", _outcomes),
)
