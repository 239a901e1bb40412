"""The ledger: the authority on what was accepted, and the only place with SQL."""

from copy import copy

from memvet.storage.ledger.audit import Audit
from memvet.storage.ledger.cards import Cards
from memvet.storage.ledger.conversations import Conversations
from memvet.storage.ledger.database import Database
from memvet.storage.ledger.files import Files
from memvet.storage.ledger.learning import Learning
from memvet.storage.ledger.messages import Messages
from memvet.storage.ledger.pages import Pages
from memvet.storage.ledger.people import People
from memvet.storage.ledger.projects import Projects
from memvet.storage.ledger.records import Records
from memvet.storage.ledger.search import Search
from memvet.storage.ledger.triggers import Triggers


class Ledger:
    def __init__(self, db: Database) -> None:
        self.db = db
        self.search = Search(db)
        self.triggers = Triggers(db)
        self.records = Records(db, self.search, self.triggers)
        self.cards = Cards(db)
        self.audit = Audit(db)
        self.messages = Messages(db)
        self.learning = Learning(db)
        self.conversations = Conversations(db)
        self.people = People(db)
        self.projects = Projects(db)
        self.files = Files(db)
        self.pages = Pages(db)
        self.transaction = self.search.transaction
        self.snapshot = db.snapshot
        self.close = db.close

    def within(self, scope: str) -> "Ledger":
        """The same database for a team's member, to whom another project's ids look the same as none."""
        db = copy(self.db)
        db.scope = scope
        return Ledger(db)
