"""The audit log, and undo."""

from memvet.handles.page import Done
from memvet.model import values
from memvet.web.visit import Page, Shown, Visit


def _log(visit: Visit) -> Shown:
    return Shown("log.html", {"accounts": visit.desk.log(visit.scope, visit.offset)})


def _undo(visit: Visit) -> Done:
    return visit.desk.undo(values.text("receipt", visit.posted("receipt")).split(","))


PAGES = (Page("/log", _log), Page("/undo", _undo, "POST"))
