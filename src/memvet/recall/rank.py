"""Which records answer a query, best first. Only its own words find a record; the rest orders them."""

import math
from collections import Counter
from itertools import chain, pairwise

from memvet.ledger.postings import Wanted
from memvet.ledger.profiles import Profile
from memvet.ledger.search import THOROUGH, Search, best_of
from memvet.model.record import Record
from memvet.model.scope import View
from memvet.recall.query import Query
from memvet.recall.semantic import fused
from memvet.store import Store

_CANDIDATES = 50
# The share of a word's score that passes to the record so many steps on in the same thread.
_PASSED_ON = {1: 0.5, 2: 0.5, -1: 0.3}
_PASSED_TO_ANSWER = 0.9
_THREAD = 0.3
_PHRASE = 1.0
_SUBJECT = 1.5
_DATED = 1.1
_LIKENESS = 0.25
_LEADERS = 5
_TELLING = 10

Scores = dict[int, float]


def ranked(store: Store, query: str, view: View, limit: int) -> list[Record]:
    search = store.ledger.search
    with store.ledger.snapshot():
        scores = fused(store, query, view, by_words(search, query, view, limit), limit)
        return search.records(best_of(scores, limit))


def by_words(search: Search, text: str, view: View, limit: int) -> Scores:
    query = Query(search, text, view)
    count = max(_CANDIDATES, limit)
    found = search.candidates(query.terms, view, limit, count, THOROUGH)
    if len(found) < count:
        found += search.visible(query.by_weak_words(), view, count - len(found))
    profiles = search.profiles(found, view)
    near = {seq + step for seq in found[:_CANDIDATES] if profiles[seq].thread for step in _PASSED_ON}
    wanted = Wanted(near.union(found))
    matches = [term.scores(wanted) for term in query.terms]
    near &= {seq for term, scores in zip(query.terms, matches, strict=True) if term.finds for seq in scores}
    profiles |= search.profiles(list(near - profiles.keys()), view)
    scores = _in_context(matches, profiles)
    _weigh(scores, query.words, profiles)
    _favour_the_like(scores, query.words, profiles)
    return scores


def _in_context(matches: list[Scores], profiles: dict[int, Profile]) -> Scores:
    """A record may leave out a word that its neighbour said, and gains from the best of its thread."""
    links = {seq: _links(seq, profiles) for seq in profiles}
    own, scores = dict.fromkeys(profiles, 0.0), dict.fromkeys(profiles, 0.0)
    for match in matches:
        best = {seq: score for seq, score in match.items() if seq in profiles}
        for seq, score in list(best.items()):
            own[seq] += score
            for other, share in links[seq]:
                if score * share > best.get(other, 0):
                    best[other] = score * share
        for seq, score in best.items():
            scores[seq] += score
    # A record with no thread is a thread of its own.
    threads = {profiles[seq].thread or seq: own[seq] for seq in sorted(own, key=own.__getitem__)}
    return {seq: score + _THREAD * threads[profiles[seq].thread or seq] for seq, score in scores.items()}


def _links(seq: int, profiles: dict[int, Profile]) -> list[tuple[int, float]]:
    profile = profiles[seq]
    return [
        (seq + step, _PASSED_TO_ANSWER if step == 1 and profile.asks else share)
        for step, share in _PASSED_ON.items()
        if profile.thread and seq + step in profiles and profiles[seq + step].thread == profile.thread
    ]


def _weigh(scores: Scores, words: list[str], profiles: dict[int, Profile]) -> None:
    phrases = list(dict.fromkeys(f" {first} {second} " for first, second in pairwise(words)))[:_CANDIDATES]
    named = set(words)
    for seq, profile in profiles.items():
        scores[seq] += _PHRASE * sum(map(f" {profile.words} ".__contains__, phrases))
        if profile.subject and named.issuperset(profile.subject.split()):
            scores[seq] *= _SUBJECT
        if profile.dated:
            scores[seq] *= _DATED


def _favour_the_like(scores: Scores, words: list[str], profiles: dict[int, Profile]) -> None:
    """Words that the leading records share with few others are likely the answer's words."""
    if len(scores) < _CANDIDATES:
        return
    held = {seq: set(profile.words.split()).difference(words) for seq, profile in profiles.items()}
    counts = Counter(chain.from_iterable(held.values()))
    leaders = best_of(scores, _LEADERS)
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
