"""The few records that clearly match a prompt. Nobody asked for them, so in doubt there are none."""

import math
import re
from collections import Counter
from collections.abc import Sequence, Set
from itertools import chain, islice

from memvet.ledger.postings import Occurrences, Wanted
from memvet.ledger.profiles import Profile
from memvet.ledger.search import QUICK, Search, Term, best_of, rarest, rarity
from memvet.model import limits
from memvet.model.record import Record
from memvet.model.results import Answer
from memvet.model.scope import View
from memvet.recall.people import when_named
from memvet.recall.serve import serve
from memvet.store import Store
from memvet.text.tokens import is_unspaced, tokens
from memvet.text.vocabulary import EVERYDAY_WORDS

_CANDIDATES = 30
_SAMPLE = 8
# Weights are in words: a telling word is 1.
_EVERYDAY = 0.2
_ELSEWHERE = 0.6
_SUBJECT = 0.8
_ENOUGH = 0.9
_LONG = 4
_CLEAR = 0.3
_RIVAL = 0.6

Weights = dict[str, float]


def clear_matches(store: Store, prompt: str, view: View, limit: int) -> list[Record]:
    search = store.ledger.search
    prompt = _ends(prompt)
    words = set(tokens(prompt))
    total = search.total(view.scopes)
    found = search.postings.read(view.scopes, list(words))
    terms = rarest(
        Term([(found[word], rarity(found[word].size, total) * _weight(word))]) for word in sorted(found)
    )
    profiles = search.profiles(search.candidates(terms, view, 1, _CANDIDATES, QUICK), view)
    wanted = Wanted(profiles)
    holders = {word: seqs for word in sorted(found) if (seqs := dict(found[word].among(wanted)))}
    sizes = _sizes_in_view(search, found, holders, view)
    rare = {word: rarity(size, total) / rarity(1, total) for word, size in sizes.items()}
    held = {seq: {word: share for word, share in rare.items() if seq in holders[word]} for seq in profiles}
    return search.records(_clearest(prompt, profiles, held, limit))


def _sizes_in_view(
    search: Search, found: dict[str, Occurrences], holders: dict[str, dict[int, float]], view: View
) -> dict[str, int]:
    """About how many current records hold each word. A record's own past must not make its words common."""
    samples = {
        word: list(islice((seq for seq, _ in found[word].newest() if seq not in seqs), _SAMPLE))
        for word, seqs in holders.items()
    }
    sampled = dict.fromkeys(chain.from_iterable(samples.values()), 0.0)
    current = set(search.visible(sampled, view, len(sampled)))
    return {
        word: len(seqs)
        + (found[word].size - len(seqs))
        * len(current.intersection(samples[word]))
        // (len(samples[word]) or 1)
        for word, seqs in holders.items()
    }


def clear_among(prompt: str, profiles: Sequence[Profile], limit: int) -> list[int]:
    """The same for records that are in no index here, by their places in the list."""
    prompt = _ends(prompt)
    words = set(tokens(prompt))
    shared = [words.intersection(each.words.split()) for each in profiles]
    counts = Counter(word for each in shared for word in each)
    rare = {word: rarity(count, len(profiles)) / rarity(1, len(profiles)) for word, count in counts.items()}
    totals = {at: sum(rare[word] * _weight(word) for word in each) for at, each in enumerate(shared) if each}
    held = {at: {word: rare[word] for word in shared[at]} for at in best_of(totals, _CANDIDATES)}
    return _clearest(prompt, {at: profiles[at] for at in held}, held, limit)


def for_prompt(store: Store, prompt: str, found: list[Record], view: View, limit: int) -> Answer:
    """The clear matches and the people named, then the records `found` by other means."""
    named = when_named(store, prompt[: limits.QUERY], view, clear_matches(store, prompt, view, limit))
    return serve(store, named + found, view, len(named + found))


def _ends(prompt: str) -> str:
    if len(prompt) > limits.QUERY:
        # What is asked comes before or after what was pasted.
        return f"{prompt[: limits.QUERY // 2]}\n{prompt[-limits.QUERY // 2 :]}"
    return prompt


def _clearest(prompt: str, profiles: dict[int, Profile], held: dict[int, Weights], limit: int) -> list[int]:
    # A long prompt may touch a record in just one of its sentences.
    sentences = (set(tokens(each)) for each in re.split(r"[.?!;:]\s|[。？！；\n]", prompt))
    parts = [
        (part, _size(part))
        for part in {frozenset(each) for each in (set(tokens(prompt)), *sentences) if each}
    ]
    scores = {}
    for seq, profile in profiles.items():
        shared = _shared(held[seq], profile)
        size = _size(set(profile.words.split()))
        scores[seq] = max(_closeness(_size(part & shared.keys(), shared), own, size) for part, own in parts)
    least = max(_CLEAR, _RIVAL * max(scores.values(), default=0))
    return [seq for seq in best_of(scores, limit) if scores[seq] >= least]


def _shared(rare: Weights, profile: Profile) -> Weights:
    """A subject counts however many records have it, and a word of the quotes or body for less."""
    words, subject = profile.words.split(), profile.subject.split()
    return {
        word: max(share, _SUBJECT * (word in subject)) * (1 if word in words else _ELSEWHERE)
        for word, share in rare.items()
    }


def _weight(word: str) -> float:
    return _EVERYDAY if word in EVERYDAY_WORDS or len(word) == 1 or word.isdigit() else 1


def _size(words: Set[str], shares: Weights | None = None) -> float:
    """Pairs overlap, so they are counted by their characters, each as half a word."""
    units: Weights = {}
    for word in words:
        weight = _weight(word) * (shares[word] if shares else 1)
        if is_unspaced(word):
            units |= {character: min(units.get(character, 1), weight / 2) for character in word}
        else:
            units[word] = weight
    return math.fsum(units.values())


def _closeness(shared: float, prompt: float, record: float) -> float:
    """The cosine of the two, except that with each shared word a record's length counts less against it."""
    if shared < _ENOUGH:
        return 0
    return shared / math.sqrt(prompt * max(shared, min(record, _LONG + _LONG / shared**3)))
