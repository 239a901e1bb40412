"""What the review page lists: filtered and a page at a time."""

import json
import re
from collections.abc import Iterator, Sequence

from memvet.model.cards import Change
from memvet.model.record import Record
from memvet.model.scope import View
from memvet.model.serial import load_change, load_record
from memvet.storage.ledger.database import Table, marks
from memvet.storage.ledger.filters import Sql, _reached, has_tag, in_scopes, with_status

_BATCH = 100


class Listings(Table):
    def scopes(self) -> list[str]:
        """Those that have a record."""
        return self.column("SELECT DISTINCT scope FROM tallies WHERE total > 0")

    def last_event(self, scopes: Sequence[str] | None) -> int:
        where = in_scopes(scopes)
        sql = f"SELECT r.seq FROM events r WHERE {where.text} ORDER BY r.seq DESC LIMIT 1"
        return int(self.value(sql, where.parameters) or 0)

    def last_change(self, card: str) -> str:
        sql = "SELECT id FROM changes WHERE proposal_id = ? ORDER BY position DESC LIMIT 1"
        return str(self.value(sql, (card,)))

    def reaches_beyond(self, card: str, scopes: Sequence[str]) -> bool:
        """Whether any change on the card concerns another scope."""
        sql = (
            "SELECT 1 FROM changes c LEFT JOIN records r ON r.id = c.target WHERE c.proposal_id = ? "
            f"AND (c.scope NOT IN ({marks(scopes)}) OR r.scope NOT IN ({marks(scopes)})) LIMIT 1"
        )
        return bool(self.db.rows(sql, (card, *scopes, *scopes)))

    def records(
        self, view: View, status: str | None, *, begun: bool, limit: int, offset: int
    ) -> list[Record]:
        """Those with that status on the view's day, newest first. `begun` leaves out what starts later."""
        where = _passing(view, status, begun)
        page = f"SELECT r.seq FROM records r WHERE {where.text} ORDER BY r.seq DESC LIMIT ? OFFSET ?"
        sql = f"SELECT doc FROM records WHERE seq IN ({page}) ORDER BY seq DESC"
        return [load_record(doc) for doc in self.column(sql, (*where.parameters, limit, offset))]

    def count(self, view: View, status: str | None, *, begun: bool) -> int:
        where = _passing(view, status, begun)
        return int(self.value(f"SELECT count(*) FROM records r WHERE {where.text}", where.parameters))

    def changes_holding(self, card: str, words: Sequence[str]) -> Iterator[Change]:
        """A card's waiting changes whose stored form may hold all the words: a sieve for the caller's own test."""
        # SQLite knows the case of ASCII letters alone.
        usable = [word.lower() for word in words if word.isascii() or word.lower() == word.upper()]
        escaped = (re.sub(r"[!%_]", r"!\g<0>", json.dumps(word, ensure_ascii=False)[1:-1]) for word in usable)
        patterns = [f"%{word}%" for word in escaped]
        column = "doc" if self.db.dialect == "sqlite" else "lower(doc)"
        holds = f" AND {column} LIKE ? ESCAPE '!'" * len(patterns)
        sql = (
            "SELECT position, doc FROM changes WHERE proposal_id = ? AND position > ? AND state = 'pending'"
            f"{holds} ORDER BY position LIMIT {_BATCH}"
        )
        last = -1
        while rows := self.db.rows(sql, (card, last, *patterns)):
            last = rows[-1][0]
            yield from (load_change(doc) for _, doc in rows)


def _passing(view: View, status: str | None, begun: bool) -> Sql:
    # The concatenations keep the planner on the index that is in the wanted order.
    where = has_tag(view.tag) & (_reached("r.starts", view.day) if begun else in_scopes(None))
    where &= with_status(status, view.day) & Sql(f"r.scope || '' IN ({marks(view.scopes)})", view.scopes)
    if view.kind:
        where &= Sql("r.kind || '' = ?", (view.kind,))
    return where
