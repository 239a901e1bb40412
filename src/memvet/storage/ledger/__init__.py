"""The ledger: the authority on what was accepted, and the only place with SQL."""

from functools import cached_property
from typing import TYPE_CHECKING

from memvet.storage.ledger.conversations import Conversations
from memvet.storage.ledger.database import Database
from memvet.storage.ledger.messages import Messages
from memvet.storage.ledger.people import People
from memvet.storage.ledger.projects import Projects
from memvet.storage.ledger.records import Records
from memvet.storage.ledger.search import Search
from memvet.storage.ledger.triggers import Triggers

# A prompt's hook has no use for these tables, so they are loaded on need.
if TYPE_CHECKING:
    from memvet.storage.ledger.audit import Audit
    from memvet.storage.ledger.cards import Cards
    from memvet.storage.ledger.files import Files
    from memvet.storage.ledger.learning import Learning
    from memvet.storage.ledger.pages import Pages


class Ledger:
    def __init__(self, db: Database) -> None:
        self.db = db
        self.search = Search(db)
        self.triggers = Triggers(db)
        self.records = Records(db, self.search, self.triggers)
        self.messages = Messages(db)
        self.conversations = Conversations(db)
        self.people = People(db)
        self.projects = Projects(db)
        self.transaction = self.search.transaction
        self.snapshot = db.snapshot
        self.close = db.close

    @cached_property
    def audit(self) -> "Audit":
        from memvet.storage.ledger.audit import Audit

        return Audit(self.db)

    @cached_property
    def cards(self) -> "Cards":
        from memvet.storage.ledger.cards import Cards

        return Cards(self.db)

    @cached_property
    def files(self) -> "Files":
        from memvet.storage.ledger.files import Files

        return Files(self.db)

    @cached_property
    def learning(self) -> "Learning":
        from memvet.storage.ledger.learning import Learning

        return Learning(self.db)

    @cached_property
    def pages(self) -> "Pages":
        from memvet.storage.ledger.pages import Pages

        return Pages(self.db)

    def within(self, scope: str) -> "Ledger":
        """The same database for a team's member, to whom another project's ids look the same as none."""
        from copy import copy

        db = copy(self.db)
        db.scope = scope
        return Ledger(db)
