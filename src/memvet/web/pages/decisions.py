"""Deciding one change, a selection or a whole card."""

from memvet.handles.page import Decision, Done, RowFilter
from memvet.model import values
from memvet.web.visit import Page, Visit

_VERBS = ("accept", "unconfirmed", "vouch", "reject")


def _verb(visit: Visit) -> str:
    # The button that settles a conflict carries the loser's id in place of a verb.
    return str(values.one_of(_VERBS)("do", visit.posted("do") or "accept"))


def _decide_one(visit: Visit) -> Done:
    decision = Decision(
        _verb(visit),
        reason=visit.posted("reason"),
        text=next((visit.posted(name) for name in ("text", "take") if name in visit.form), None),
        replaces=visit.posted("replaces"),
        conflicts=visit.all_posted("conflict"),
        confirmed=visit.all_posted("confirmed"),
    )
    return visit.desk.decide_one(visit.posted("change"), decision)


def _decide_many(visit: Visit) -> Done:
    decision = Decision(_verb(visit), visit.posted("reason"), conflicts=visit.all_posted("conflicted"))
    if card := visit.posted("card"):
        wanted = RowFilter(*map(visit.posted, RowFilter._fields))
        return visit.desk.decide_card(card, visit.posted("last"), wanted, decision)
    return visit.desk.decide_selection(visit.all_posted("change"), decision)


PAGES = (Page("/decide", _decide_one, "POST"), Page("/decide-many", _decide_many, "POST"))
