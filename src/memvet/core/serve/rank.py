"""Which records answer a query, best first. Only its own words find a record; the rest orders them."""

import math
from collections import Counter
from itertools import chain, islice, pairwise

from memvet.core.serve.query import Query, Wording
from memvet.core.serve.semantic import fused
from memvet.model.record import Record
from memvet.model.scope import View
from memvet.storage.ledger.indexing import Sketch
from memvet.storage.ledger.postings import Wanted
from memvet.storage.ledger.search import QUICK, THOROUGH, Search, Term, best_of, totals
from memvet.storage.store import Store

_CANDIDATES = 50
_ASKING = 15
# The share of a word's score that passes to the record so many steps on in the same thread.
_PASSED_ON = {1: 0.5, 2: 0.5, -1: 0.3}
_PASSED_BY_A_QUESTION = _PASSED_ON | {1: 0.9}
_THREAD = 0.3  # the share of its thread's best score that a record gains
_PHRASE = 1.0  # added for two of the query's words side by side
_SUBJECT = 1.5  # a factor, when the query names the record's subject
_DATED = 1.1  # a factor, when the record says when something happened
_DATED_WHEN_ASKED = 1.3
_LIKENESS = 0.25  # the most that a record gains by resembling the leaders, as a share of the best score
_LEADERS = 5
_TELLING = 10

Scores = dict[int, float]


def ranked(store: Store, query: str, view: View, limit: int) -> list[Record]:
    search = store.ledger.search
    with store.ledger.snapshot():
        scores = fused(store, query, view, by_words(search, query, view, limit), limit)
        return search.records(best_of(scores, limit))


def by_words(search: Search, text: str, view: View, limit: int, effort: int = THOROUGH) -> Scores:
    query = Query(search, text, view)
    count = max(_CANDIDATES, limit)
    sketches = search.candidates(query.terms, view, limit, count, effort)
    if len(sketches) < count:
        sketches |= search.best_in_view(query.by_weak_words(), view, count - len(sketches))
    wanted = Wanted(_neighbours(query, sketches).union(sketches))
    matches = [(term, term.scores(wanted)) for term in query.terms]
    hits = set(sketches).union(*(held for term, held in matches if term.finds))
    lending = hits.union(*(held for term, held in matches if term.everyday))
    sketches |= search.sketches(list(lending - sketches.keys()), view)
    hits &= sketches.keys()
    in_context = _in_context([held for _, held in matches], sketches)
    scores = {seq: in_context[seq] for seq in hits - _outdone(matches, hits)}
    _weigh(scores, query.wording, sketches)
    _favour_the_like(scores, query.wording.in_order, sketches)
    return scores


def _neighbours(query: Query, found: dict[int, Sketch]) -> set[int]:
    leads = [seq for seq, sketch in islice(found.items(), _CANDIDATES) if sketch.thread]
    # A record that shares only "how long" is no hit, but the next of its thread may be the answer.
    weak = [term._replace(finds=True) for term in query.terms if term.everyday and not term.finds]
    asking = best_of(totals(weak, QUICK, _ASKING), _ASKING) if leads else []
    return {seq + step for seq in leads for step in _PASSED_ON}.union(asking, (seq + 1 for seq in asking))


def _outdone(matches: list[tuple[Term, Scores]], hits: set[int]) -> set[int]:
    """Those that share one everyday word with the query, where another shares that word and more."""
    words = [(term, hits.intersection(held)) for term, held in matches if term.finds or term.everyday]
    shared = Counter(seq for _, holders in words for seq in holders)
    rivals = (holders for term, holders in words if term.everyday and any(shared[seq] > 1 for seq in holders))
    return {seq for holders in rivals for seq in holders if shared[seq] == 1}


def _in_context(matches: list[Scores], sketches: dict[int, Sketch]) -> Scores:
    """A record may leave out a word that its neighbour said, and gains from the best of its thread."""
    # A record with no thread is a thread of its own.
    threads = {seq: sketch.thread or seq for seq, sketch in sketches.items()}
    own, scores = dict.fromkeys(sketches, 0.0), dict.fromkeys(sketches, 0.0)
    for match in matches:
        best = {seq: score for seq, score in match.items() if seq in sketches}
        for seq, score in list(best.items()):
            own[seq] += score
            for step, share in (_PASSED_BY_A_QUESTION if sketches[seq].asks else _PASSED_ON).items():
                if threads.get(seq + step) == threads[seq] and score * share > best.get(seq + step, 0):
                    best[seq + step] = score * share
        for seq, score in best.items():
            scores[seq] += score
    best_of_thread = {threads[seq]: own[seq] for seq in sorted(own, key=own.__getitem__)}
    return {seq: score + _THREAD * best_of_thread[threads[seq]] for seq, score in scores.items()}


def _weigh(scores: Scores, wording: Wording, sketches: dict[int, Sketch]) -> None:
    pairs = dict.fromkeys(pairwise(wording.in_order))
    phrases = [f" {first} {second} " for first, second in islice(pairs, _CANDIDATES)]
    for seq in scores:
        sketch = sketches[seq]
        scores[seq] += _PHRASE * sum(map(f" {sketch.words} ".__contains__, phrases))
        if sketch.subject and wording.words.issuperset(sketch.subject.split()):
            scores[seq] *= _SUBJECT
        if sketch.dated:
            scores[seq] *= _DATED_WHEN_ASKED if wording.asks_when else _DATED


def _favour_the_like(scores: Scores, words: list[str], sketches: dict[int, Sketch]) -> None:
    """Words that the leading records share with few others are likely the answer's words."""
    if len(scores) < _CANDIDATES // 2:
        return
    leaders = best_of(scores, _LEADERS)
    theirs = {word for seq in leaders for word in sketches[seq].words.split()}.difference(words)
    held = {seq: theirs.intersection(sketches[seq].words.split()) for seq in scores}
    counts = Counter(chain.from_iterable(held.values()))
    telling: dict[str, float] = {}
    for seq in leaders:
        for word in held[seq]:
            telling[word] = telling.get(word, 0) + scores[seq] * math.log(len(scores) / counts[word])
    chosen = set(sorted(telling, key=lambda word: (-telling[word], word))[:_TELLING])
    likeness = {seq: math.fsum(map(telling.__getitem__, chosen & held[seq])) for seq in scores}
    # The best match stays the best.
    likeness[leaders[0]] = max(likeness.values())
    scale = _LIKENESS * scores[leaders[0]] / (likeness[leaders[0]] or 1)
    for seq in scores:
        scores[seq] += scale * likeness[seq]
