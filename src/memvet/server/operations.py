"""What the JSON API offers, and to whom."""

from collections.abc import Callable
from typing import NamedTuple

from memvet.handles.team_reader import ProjectReader as Reader
from memvet.handles.team_writer import ProjectWriter as Writer
from memvet.model import limits


class Operation(NamedTuple):
    function: Callable[..., object]
    access: str  # the least that a token needs
    quick: bool = False  # hooks and agents wait for it
    # The others serve memvet's own client, and are not described. Older clients call them still, so to change
    # one, add another beside it.
    public: bool = True
    largest: int = limits.RECORD_FILE  # the request, in bytes

    @property
    def writes(self) -> bool:
        return self.function in vars(Writer).values()


OPERATIONS = {
    "recall": Operation(Reader.recall, "agent", quick=True),
    "context": Operation(Reader.context, "agent", quick=True),
    "explain": Operation(Reader.explain, "agent", quick=True),
    "list": Operation(Reader.browse, "agent"),
    "export": Operation(Reader.export, "agent"),
    "propose": Operation(Writer.propose, "agent"),
    "inbox": Operation(Reader.inbox, "reviewer"),
    "log": Operation(Reader.log, "reviewer"),
    "accept": Operation(Writer.accept, "reviewer"),
    "accept-all": Operation(Writer.accept_all, "reviewer"),
    "reject": Operation(Writer.reject, "reviewer"),
    "confirm": Operation(Writer.confirm, "reviewer"),
    "remember": Operation(Writer.remember, "reviewer"),
    "retire": Operation(Writer.retire, "reviewer"),
    "revoke": Operation(Writer.revoke, "reviewer"),
    "restore": Operation(Writer.restore, "reviewer"),
    "undo": Operation(Writer.undo, "reviewer"),
    "import": Operation(Writer.import_records, "reviewer", largest=limits.IMPORT_FILE),
    "forget": Operation(Writer.forget, "admin"),
    "close": Operation(Writer.close, "admin"),
    "reopen": Operation(Writer.reopen, "admin"),
    "opening": Operation(Reader.opening, "agent", quick=True, public=False),
    "keywords": Operation(Reader.keywords, "agent", quick=True, public=False),
    "get": Operation(Reader.get, "agent", quick=True, public=False),
    "triggers": Operation(Reader.triggers, "agent", quick=True, public=False),
    "triggered": Operation(Reader.triggered, "agent", quick=True, public=False),
    "add-keywords": Operation(Writer.add_keywords, "agent", public=False),
    "fired": Operation(Writer.fired, "agent", public=False),
    "has": Operation(Reader.has, "agent", quick=True, public=False),
    "waiting": Operation(Reader.waiting, "agent", quick=True, public=False),
    "quoting-files": Operation(Reader.quoting_files, "agent", public=False),
    "card": Operation(Reader.card, "reviewer", public=False),
    "last-write": Operation(Reader.last_write, "reviewer", public=False),
}
