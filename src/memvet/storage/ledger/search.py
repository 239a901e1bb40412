"""BM25 search over our own tokens. The index commits, and is erased, together with the records."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from typing import NamedTuple

from memvet.model.record import Record
from memvet.model.scope import View
from memvet.model.serial import load_record
from memvet.storage.ledger.database import Database, Row, Table, marks
from memvet.storage.ledger.filters import in_view
from memvet.storage.ledger.indexing import Sketch, analyse, content
from memvet.storage.ledger.postings import Occurrences, Postings, Wanted
from memvet.storage.ledger.vectors import Vectors

# How many occurrences a search adds up, rarest tokens first, before it only looks up the best records.
THOROUGH = 12_000
QUICK = 4_000
_MOST_TERMS = 100
_LEADERS = 10
_PAGE = 2_000


class Term(NamedTuple):
    """One part of a query. A record scores by the best of its forms, each with what it is worth."""

    forms: list[tuple[Occurrences, float]]
    finds: bool = True  # else it only adds to records that another term found
    everyday: bool = False  # a word that turns up on any subject

    @property
    def size(self) -> int:
        return sum(occurrences.size for occurrences, _ in self.forms)

    def scores(self, wanted: Wanted) -> dict[int, float]:
        best: dict[int, float] = {}
        for occurrences, worth in self.forms:
            for seq, weight in occurrences.among(wanted):
                if seq not in best or weight * worth > best[seq]:
                    best[seq] = weight * worth
        return best


def rarity(size: int, total: int) -> float:
    """BM25's idf. A small store counts as a larger one, since little can be called common in it."""
    return math.log(1 + (max(total, size, 20) - size + 0.5) / (size + 0.5))


def rarest(terms: Iterable[Term]) -> list[Term]:
    return sorted((term for term in terms if term.forms), key=lambda term: term.size)[:_MOST_TERMS]


class Search(Table):
    def __init__(self, db: Database) -> None:
        super().__init__(db)
        self.postings = Postings(db)
        self.vectors = Vectors(db)

    @contextmanager
    def transaction(self, durable: bool = True) -> Iterator[None]:
        """The database's transaction, in which indexing many records is cheap."""
        with self.db.transaction(durable), self.postings.gathered():
            yield

    def put(self, seq: int, record: Record, before: Record | None) -> None:
        held = content(record)
        if before:
            if content(before) == held:
                return
            self.delete(seq, before)
        sketch, weights = analyse(held)
        others = " ".join(weights.keys() - sketch.words.split())
        columns = ("seq", *Sketch._fields, "others", "scope")
        sql = f"INSERT INTO sketches ({', '.join(columns)}) VALUES ({marks(columns)})"
        self.db.rows(sql, (seq, *sketch, others, record.scope))
        self.postings.add(record.scope, seq, weights)

    def delete(self, seq: int, record: Record) -> None:
        """No token or vector of the record stays in any table."""
        listed = self.value("SELECT words || ' ' || others FROM sketches WHERE seq = ?", (seq,)) or ""
        self.postings.remove(record.scope, seq, set(listed.split()))
        self.db.rows("DELETE FROM sketches WHERE seq = ?", (seq,))
        self.vectors.delete(seq)

    def renew(self, outdated: Callable[[str], bool]) -> None:
        """Index again the records whose stored form meets the test, after a change to how text is split."""
        seqs = [seq for seq, doc in self.db.rows("SELECT seq, doc FROM records") if outdated(doc)]
        with self.postings.gathered():
            records = self.numbered(seqs)
            for seq, record in records.items():
                self.delete(seq, record)
            for seq, record in records.items():
                self.put(seq, record, None)

    def total(self, scopes: Sequence[str]) -> int:
        return int(
            self.value(f"SELECT sum(total) FROM tallies WHERE scope IN ({marks(scopes)})", scopes) or 0
        )

    def matching(self, words: Sequence[str], view: View, limit: int) -> list[Record]:
        """The records in view that best match any of the tokens. It is cheap enough for every write."""
        total = self.total(view.scopes)
        found = self.postings.read(view.scopes, list(dict.fromkeys(words))[:_PAGE])
        terms = rarest(Term([(found[token], rarity(found[token].size, total))]) for token in sorted(found))
        scores = dict.fromkeys(self.candidates(terms, view, limit, 4 * limit, QUICK), 0.0)
        wanted = Wanted(scores)
        for term in terms:
            for seq, score in term.scores(wanted).items():
                scores[seq] += score
        return self.records(best_of(scores, limit))

    def candidates(
        self, terms: Sequence[Term], view: View, least: int, most: int, effort: int
    ) -> dict[int, Sketch]:
        """The likeliest records in view. It tries harder until it has the `least` or has read everything."""
        while True:
            found = self.best_in_view(totals(terms, effort, most), view, most)
            if len(found) >= least or sum(term.size for term in terms if term.finds) <= effort:
                return found
            effort *= 8

    def best_in_view(self, scores: dict[int, float], view: View, count: int) -> dict[int, Sketch]:
        """The best records that are in view, however many better ones are not."""
        found = self.sketches(best_of(scores, count), view)
        if len(found) < count < len(scores):
            ranked, at = best_of(scores, len(scores)), count
            while at < len(ranked) and len(found) < count:
                found |= self.sketches(ranked[at : 2 * at], view)
                at *= 2
        return dict(islice(found.items(), count))

    def sketches(self, seqs: Sequence[int], view: View) -> dict[int, Sketch]:
        """Of those that are in view, in the same order."""
        rows = self._in_view(seqs, view, "p.thread, p.subject, p.asks, p.dated, p.words, p.keywords")
        return {seq: Sketch._make(row) for seq, row in rows.items()}

    def words_of(self, seqs: Sequence[int], view: View) -> list[Row]:
        return list(self._in_view(seqs, view, "r.id, p.subject, p.words, p.keywords").values())

    def _in_view(self, seqs: Sequence[int], view: View, columns: str) -> dict[int, Row]:
        where = in_view(view)
        # CASE hides the filter from the planner, which would otherwise walk the scope's whole index.
        select = (
            f"r.seq, {columns} FROM records r "
            f"JOIN sketches p ON p.seq = r.seq WHERE CASE WHEN {where.text} THEN 1 END = 1 AND"
        )
        rows = {row[0]: row[1:] for row in self._rows_of(seqs, select, where.parameters)}
        return {seq: rows[seq] for seq in seqs if seq in rows}

    def _rows_of(self, seqs: Sequence[int], select: str, parameters: Sequence[object] = ()) -> list[Row]:
        rows = []
        for page in (seqs[at : at + _PAGE] for at in range(0, len(seqs), _PAGE)):
            rows += self.db.rows(f"SELECT {select} r.seq IN ({marks(page)})", (*parameters, *page))
        return rows

    def records(self, seqs: Sequence[int]) -> list[Record]:
        return list(self.numbered(seqs).values())

    def numbered(self, seqs: Sequence[int]) -> dict[int, Record]:
        docs: dict[int, str] = dict(self._rows_of(seqs, "r.seq, r.doc FROM records r WHERE"))
        return {seq: load_record(docs[seq]) for seq in seqs if seq in docs}


def best_of(scores: dict[int, float], count: int) -> list[int]:
    """Of equals, the newer comes first."""
    least = sorted(scores.values())[-count] if 0 < count < len(scores) else -math.inf
    best = sorted([seq for seq, score in scores.items() if score >= least], reverse=True)
    return sorted(best, key=scores.__getitem__, reverse=True)[:count]


def near_the_best(scores: dict[int, float], count: int, share: float) -> list[int]:
    least = share * max(scores.values(), default=0)
    return [seq for seq in best_of(scores, count) if scores[seq] >= least]


def totals(terms: Sequence[Term], effort: int, wanted: int) -> dict[int, float]:
    """Rare terms are added up in full. Those too common for the effort are looked up for the leaders alone."""
    sums: dict[int, float] = {}
    common = []
    for finds in (True, False):
        left = effort
        for term in (term for term in terms if term.finds == finds):
            left -= term.size
            if left >= 0:
                for occurrences, worth in term.forms:
                    occurrences.add_to(sums, worth, finds)
                continue
            common.append(term)
            if finds and len(sums) < wanted:
                # Too few records hold a rare word, so the newest that hold this one join them.
                newest = chain.from_iterable(each.newest() for each, _ in term.forms)
                sums = {seq: weight / 1_000 for seq, weight in islice(newest, effort)} | sums
    leaders = Wanted(best_of(sums, _LEADERS * wanted) if common else ())
    for term in common:
        for seq, score in term.scores(leaders).items():
            sums[seq] += score
    return sums
