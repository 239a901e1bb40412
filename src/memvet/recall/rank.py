"""Which records answer a query, best first."""

from memvet.model.record import Record
from memvet.model.scope import View
from memvet.store import Store
from memvet.text.tokens import tokens


def ranked(store: Store, query: str, view: View, limit: int) -> list[Record]:
    return store.ledger.search.matching(tokens(query), view, limit)
