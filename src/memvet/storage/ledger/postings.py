"""The inverted index: for each token, the records that hold it and how much it weighs in each."""

import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain

from memvet.storage.ledger.database import Database, Table, marks

# A block of records shares a row, so that a common token is read in a few rows and not in thousands.
_BLOCK = 8_192
_FIRST_PLACE = 0x100
_FIRST_WEIGHT = ord("0")
_STEPS = 20
_WEIGHTS = {chr(_FIRST_WEIGHT + step): step / _STEPS for step in range(64)}


def _place(seq: int) -> str:
    return chr(_FIRST_PLACE + seq % _BLOCK)


class Occurrences:
    """One token's records."""

    def __init__(self) -> None:
        self.blocks: dict[int, tuple[str, str]] = {}
        self.size = 0

    def add(self, block: int, places: str, weights: str) -> None:
        known_places, known_weights = self.blocks.get(block, ("", ""))
        self.blocks[block] = known_places + places, known_weights + weights
        self.size += len(places)

    def newest(self) -> Iterator[tuple[int, float]]:
        """Records with their weights, the latest first."""
        return chain.from_iterable(map(self._in_block, sorted(self.blocks, reverse=True)))

    def _in_block(self, block: int) -> Iterator[tuple[int, float]]:
        places, weights = self.blocks[block]
        seqs = map((block * _BLOCK - _FIRST_PLACE).__add__, map(ord, reversed(places)))
        return zip(seqs, map(_WEIGHTS.__getitem__, reversed(weights)), strict=True)

    def add_to(self, sums: dict[int, float], worth: float, finds: bool) -> None:
        """Only one that `finds` brings in new records."""
        for block, (places, weights) in self.blocks.items():
            first = block * _BLOCK - _FIRST_PLACE
            for place, weight in zip(places, weights, strict=True):
                seq = first + ord(place)
                if seq in sums:
                    sums[seq] += _WEIGHTS[weight] * worth
                elif finds:
                    sums[seq] = _WEIGHTS[weight] * worth

    def among(self, wanted: "Wanted") -> Iterator[tuple[int, float]]:
        for block in self.blocks.keys() & wanted.keys():
            (places, weights), seqs = self.blocks[block], wanted[block]
            for place in seqs.keys() & places if len(places) < 4 * len(seqs) else seqs:
                if (at := places.find(place)) >= 0:
                    yield seqs[place], _WEIGHTS[weights[at]]


class Wanted(dict[int, dict[str, int]]):
    """Some records, arranged to be looked up in the occurrences of many tokens."""

    def __init__(self, seqs: Iterable[int]) -> None:
        for seq in seqs:
            self.setdefault(seq // _BLOCK, {})[_place(seq)] = seq


class _Unwritten(threading.local):
    def __init__(self) -> None:
        self.rows: dict[tuple[str, int], defaultdict[str, list[str]]] = {}
        self.held = False


class Postings(Table):
    def __init__(self, db: Database) -> None:
        super().__init__(db)
        self._unwritten = _Unwritten()

    @contextmanager
    def gathered(self) -> Iterator[None]:
        """Inside a transaction: write each row once, however many records add to it."""
        unwritten = self._unwritten
        if unwritten.held:
            yield
            return
        unwritten.held = True
        try:
            yield
            self._flush()
        finally:
            unwritten.rows, unwritten.held = {}, False

    def add(self, scope: str, seq: int, weights: Mapping[str, float]) -> None:
        rows = self._unwritten.rows.setdefault((scope, seq // _BLOCK), defaultdict(list))
        place = _place(seq)
        pairs = {
            each: place + chr(_FIRST_WEIGHT + (round(each * _STEPS) or 1)) for each in {*weights.values()}
        }
        for token, weight in weights.items():
            rows[token].append(pairs[weight])
        if not self._unwritten.held or seq % _BLOCK == _BLOCK - 1:
            self._flush()

    def _flush(self) -> None:
        unwritten, self._unwritten.rows = self._unwritten.rows, {}
        for (scope, block), rows in unwritten.items():
            joined = ((token, "".join(rows[token])) for token in sorted(rows))
            self.db.run_many(
                "INSERT INTO postings VALUES (?, ?, ?, ?, ?) ON CONFLICT (scope, token, block) DO UPDATE "
                "SET places = postings.places || excluded.places, "
                "weights = postings.weights || excluded.weights",
                ((scope, token, block, pairs[::2], pairs[1::2]) for token, pairs in joined),
            )

    def remove(self, scope: str, seq: int, tokens: Iterable[str]) -> None:
        self._flush()
        where = "WHERE scope = ? AND token = ? AND block = ?"
        for token in tokens:
            key = scope, token, seq // _BLOCK
            for places, weights in self.db.rows(f"SELECT places, weights FROM postings {where}", key):
                before, found, after = places.partition(_place(seq))
                if before or after:
                    kept = before + after, weights[: len(before)] + weights[len(before + found) :]
                    self.db.rows(f"UPDATE postings SET places = ?, weights = ? {where}", (*kept, *key))
                else:
                    self.db.rows(f"DELETE FROM postings {where}", key)

    def read(
        self, scopes: Sequence[str], tokens: Sequence[str], prefixes: Sequence[str] = ()
    ) -> dict[str, Occurrences]:
        """These tokens, and all that start with one of the prefixes."""
        self._flush()
        select = f"SELECT token, block, places, weights FROM postings WHERE scope IN ({marks(scopes)}) AND"
        sql = f"{select} token IN ({marks(tokens)})"
        parameters = [*scopes, *tokens]
        for prefix in prefixes:
            sql += f" UNION ALL {select} token > ? AND token < ?"
            parameters += [*scopes, prefix, prefix + "zzz"]
        found: dict[str, Occurrences] = {}
        for token, block, places, weights in dict.fromkeys(self.db.rows(sql, parameters)):
            (found.get(token) or found.setdefault(token, Occurrences())).add(block, places, weights)
        return found
