"""Records, with the search index and the tallies that commit together with them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

from memvet.model.record import Record
from memvet.model.scope import View
from memvet.model.serial import dump, load_record
from memvet.model.time import Day
from memvet.storage.ledger.database import WITHIN, Database, Row, Table, marks
from memvet.storage.ledger.filters import Sql, has_tag, in_scopes, tag_column, with_status
from memvet.storage.ledger.search import Search
from memvet.storage.ledger.triggers import Triggers

_COLUMNS = "scope, kind, status, starts, valid_until, ended_at, digest, slot, supersedes, tags, doc"
_MARKS = marks(_COLUMNS.split())
_PAGE = 1_000
_SERVED = ("active", "candidate")  # the latter as a notice
# Each is word for word as in its index, or the database will not use that.
_QUOTES_FILE = """replace(doc, '{"type":"file","quote":', '') <> doc"""
_PINNED = """replace(doc, '"digest":"entry:', '') <> doc"""
_CITES = """replace(doc, '{"type":"record"', '') <> doc"""


class Standing(NamedTuple):
    scope: str
    kind: str
    standing: str  # current, candidate or history


def _row(record: Record) -> Row:
    """Its columns, less the document."""
    return (
        *(record.scope, record.kind, record.status, record.starts, record.valid_until, record.ended_at),
        *(record.digest, record.slot_in(record.scope), record.supersedes, tag_column(record.tags)),
    )


class Records(Table):
    def __init__(self, db: Database, search: Search, triggers: Triggers) -> None:
        super().__init__(db)
        self._search, self._triggers = search, triggers

    def put(self, record: Record, before: Record | None) -> str:
        """Store a record in place of `before`, and return it as it was stored."""
        if before is None:
            return self.add([record])[0]
        doc, seq = dump(record), self.value("SELECT seq FROM records WHERE id = ?", (record.id,))
        self.db.rows(f"UPDATE records SET ({_COLUMNS}) = ({_MARKS}) WHERE seq = ?", (*_row(record), doc, seq))
        self._tally([before], -1)
        self._tally([record], 1)
        self._search.put(seq, record, before)
        self._triggers.remove(before)
        self._triggers.add([record])
        return doc

    def add(self, records: Sequence[Record]) -> list[str]:
        """Store new records, and return them as they were stored."""
        seqs = self.new_numbers("records", len(records))
        docs = [dump(record) for record in records]
        rows = [(seqs[at], record.id, *_row(record), docs[at]) for at, record in enumerate(records)]
        self.db.run_many(f"INSERT INTO records (seq, id, {_COLUMNS}) VALUES (?, ?, {_MARKS})", rows)
        self._tally(records, 1)
        self._triggers.add(records)
        for seq, record in zip(seqs, records, strict=True):
            self._search.put(seq, record, None)
        return docs

    def delete(self, record: Record) -> None:
        """Only `forget` may call this."""
        seq = self.value("SELECT seq FROM records WHERE id = ?", (record.id,))
        self._search.delete(seq, record)
        self._triggers.erase(record.id)
        self._tally([record], -1)
        self.db.rows("DELETE FROM records WHERE seq = ?", (seq,))
        self.entomb(record.id, record.scope)

    def entomb(self, id: str, scope: str) -> None:
        self.db.rows("INSERT INTO tombstones VALUES (?, ?) ON CONFLICT DO NOTHING", (id, scope))

    def forgotten(self, id: str) -> bool:
        return bool(self.db.rows(f"SELECT 1 FROM tombstones WHERE id = ? AND {WITHIN}", (id, self.db.scope)))

    def _tally(self, records: Sequence[Record], step: int) -> None:
        for group, size in Counter((each.scope, each.kind, each.status) for each in records).items():
            self.db.rows(
                "INSERT INTO tallies VALUES (?, ?, ?, ?) "
                "ON CONFLICT (scope, kind, status) DO UPDATE SET total = tallies.total + excluded.total",
                (*group, size * step),
            )

    def _where(self, condition: str, parameters: Sequence[Any]) -> list[Record]:
        docs = self.column(f"SELECT r.doc FROM records r WHERE {condition}", parameters)
        return [load_record(doc) for doc in docs]

    def get(self, id: str) -> Record | None:
        return next(iter(self._where(f"id = ? AND {WITHIN}", (id, self.db.scope))), None)

    def taken(self, id: str, outside: str = "") -> bool:
        """In any scope, since ids are unique across them, or in any `outside` one."""
        return bool(self.db.rows("SELECT 1 FROM records WHERE id = ? AND scope <> ?", (id, outside)))

    def starting(self, prefix: str) -> list[str]:
        return self.ids_starting("records", prefix)

    def with_digest(self, digest: str) -> list[Record]:
        return self._where("digest = ? ORDER BY seq", (digest,))

    def in_slot(self, slot: str | None) -> list[Record]:
        return self._where("slot = ? ORDER BY seq", (slot,)) if slot else []

    def successors(self, id: str) -> list[Record]:
        return self._where(f"supersedes = ? AND {WITHIN} ORDER BY seq", (id, self.db.scope))

    def newest(
        self,
        scopes: Sequence[str] | None,
        day: Day,
        *,
        kinds: Sequence[str] = (),
        status: str | None = None,
        tag: str | None = None,
        limit: int | None = None,
        offset: int = 0,
    ) -> list[Record]:
        """Records by their status on that day, newest first. No scopes means all of them."""
        where = in_scopes(scopes) & with_status(status, day) & has_tag(tag)
        if kinds:
            where &= Sql(f"r.kind IN ({marks(kinds)})", tuple(kinds))
        if limit is None:
            return self._where(f"{where.text} ORDER BY r.seq DESC", where.parameters)[offset:]
        page = self._newest_numbers(scopes, day, kinds, status, tag, limit + offset)[offset:]
        return self._where(f"r.seq IN ({marks(page)}) ORDER BY r.seq DESC", page)

    def newest_words(self, view: View, limit: int) -> list[Row]:
        """The id, subject, tokens and keywords of the newest records in view."""
        seqs = (self._newest_numbers(view.scopes, view.day, (), each, None, limit) for each in _SERVED)
        return self._search.words_of(sorted(chain(*seqs), reverse=True)[:limit], view)

    def _newest_numbers(
        self,
        scopes: Sequence[str] | None,
        day: Day,
        kinds: Sequence[str],
        status: str | None,
        tag: str | None,
        limit: int,
    ) -> list[int]:
        """One walk down the index for each group, since sorting all that match grows with the store."""
        seqs: list[int] = []
        for scope, kind, stored in self._groups(scopes, kinds, status):
            # Few records run out or are about to end, and each of those dates has an index of its own.
            by_date = status not in (None, stored)
            column, order = ("r.scope || ''", "r.seq + 0") if by_date else ("r.scope", "r.seq")
            one = Sql(f"{column} = ? AND r.kind = ? AND r.status = ?", (scope, kind, stored))
            one &= with_status(status, day, stored) & has_tag(tag)
            sql = f"SELECT r.seq FROM records r WHERE {one.text} ORDER BY {order} DESC LIMIT ?"
            seqs += self.column(sql, (*one.parameters, limit))
        return sorted(seqs, reverse=True)[:limit]

    def _groups(
        self, scopes: Sequence[str] | None, kinds: Sequence[str], status: str | None
    ) -> list[tuple[str, str, str]]:
        where = in_scopes(scopes)
        sql = f"SELECT scope, kind, status FROM tallies r WHERE total > 0 AND {where.text}"
        groups = self.db.rows(sql, where.parameters)
        timed = ("active", "superseded", "archived") if status in ("active", "expired") else ()
        return [
            (scope, kind, stored)
            for scope, kind, stored in groups
            if (not kinds or kind in kinds) and (status in (None, stored) or stored in timed)
        ]

    def each(self, scopes: Sequence[str] | None = None) -> Iterator[Record]:
        """Every record as stored, oldest first, a page at a time."""
        scopes = [self.db.scope] if self.db.scope else scopes
        # The concatenation keeps the planner on the primary key, so that a page costs a page.
        where = Sql(f"r.scope || '' IN ({marks(scopes)})", tuple(scopes)) if scopes else in_scopes(scopes)
        sql = f"SELECT r.seq, r.doc FROM records r WHERE r.seq > ? AND {where.text} ORDER BY r.seq LIMIT {_PAGE}"
        last = 0
        while page := self.db.rows(sql, (last, *where.parameters)):
            last = page[-1][0]
            yield from (load_record(doc) for _, doc in page)

    def ids(self) -> list[str]:
        return self.column("SELECT id FROM records")

    def mentioning(self, words: str, scopes: Sequence[str] | None = None) -> list[Record]:
        """Records whose stored form holds these exact characters. This reads the whole store."""
        where = in_scopes(scopes) & Sql("replace(r.doc, ?, '') <> r.doc", (words,))
        return self._where(f"{where.text} ORDER BY r.seq", where.parameters)

    def citing_records(self) -> list[Record]:
        return self._where(f"{_CITES} AND {WITHIN} ORDER BY seq", (self.db.scope,))

    def perishable(self, scopes: Sequence[str] | None = None) -> list[Record]:
        """The records that can go stale: those that quote a file or cite a record."""
        return self._indexed((_QUOTES_FILE, _CITES), scopes)

    def pinned(self, scopes: Sequence[str] | None = None) -> list[Record]:
        """The records that follow the entry of a file from which they were imported."""
        return self._indexed((_PINNED,), scopes)

    def _indexed(self, conditions: Sequence[str], scopes: Sequence[str] | None) -> list[Record]:
        seqs = " UNION ALL ".join(f"SELECT seq FROM records WHERE {each}" for each in conditions)
        where = in_scopes(scopes)
        # The concatenation keeps the planner off the scope's index, which would pass over the whole project.
        inside = where.text.replace("r.scope", "r.scope || ''")
        return self._where(f"r.seq IN ({seqs}) AND {inside} ORDER BY r.seq", where.parameters)

    def counts(self, day: Day, scopes: Sequence[str] | None = None) -> Counter[Standing]:
        """How many records are current (or will be), candidates, and history on that day."""
        counts: Counter[Standing] = Counter()
        for scope, kind, status, total in self.db.rows("SELECT * FROM tallies WHERE total > 0"):
            standing = {"active": "current", "candidate": "candidate"}.get(status, "history")
            counts[Standing(scope, kind, standing)] += total
        # The concatenations keep the planner on the dates' indexes.
        select = "SELECT scope || '', kind || '', count(*) FROM records"
        ran_out = f"{select} WHERE valid_until < ? AND status = 'active'"
        moved = [(row, -1) for row in self.db.rows(f"{ran_out} GROUP BY 1, 2", (day.iso,))]
        still_held = (
            f"{select} WHERE ended_at > ? AND length(ended_at) = 10 "
            "AND status IN ('superseded', 'archived') AND coalesce(valid_until, ended_at) >= ?"
        )
        moved += [(row, 1) for row in self.db.rows(f"{still_held} GROUP BY 1, 2", (day.iso, day.iso))]
        for (scope, kind, total), sign in moved:
            counts[Standing(scope, kind, "current")] += sign * total
            counts[Standing(scope, kind, "history")] -= sign * total
        return Counter({key: n for key, n in counts.items() if n and (scopes is None or key.scope in scopes)})
