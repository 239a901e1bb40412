"""The few records that clearly match a prompt. Nobody asked for them, so in doubt there are none."""

import math
import re
from collections import Counter
from collections.abc import Sequence, Set
from itertools import chain, islice

from memvet.core.serve.switch import switched_off
from memvet.language.prompts import is_prose
from memvet.language.terms import is_unspaced, search_terms
from memvet.language.vocabulary import EVERYDAY_WORDS
from memvet.model import limits
from memvet.model.record import Record
from memvet.model.results import Answer
from memvet.model.scope import View
from memvet.storage.ledger.indexing import Sketch
from memvet.storage.ledger.postings import Occurrences, Wanted
from memvet.storage.ledger.search import QUICK, Search, Term, best_of, near_the_best, rarest, rarity
from memvet.storage.store import Store

_CANDIDATES = 30
_SAMPLE = 8
# Weights are in words: a rare word of a record's text is 1.
_EVERYDAY = 0.2
_OUTSIDE_THE_TEXT = 0.6
_OPENING = 1.3
_LEAST_SHARED = 0.9
_MORE_THAN_A_WORD = 1.35
_USUAL_LENGTH = 4
_LEAST_CLOSENESS = 0.3
# A record with keywords has said which prompts call for it: one whole keyword is enough, or two lesser words.
_OF_ITS_TEXT = 0.75
_OF_A_KEYWORD = 0.6
_EVERYDAY_KEYWORD = 0.5
_CALLED = 1.0
_CALLED_BY_A_QUESTION = 1.6  # which is often about the world at large
_SHORT_PROMPT = 7  # a longer one holds some word of a record by chance, and needs more
_GROWTH = 0.35
_MOST_OF_IT = 0.6
_QUESTION = r"(?i)\W*(?:wh(?:at|y|o|en|ere|ich)|how|explain)\b|[^\n]*(?:什么|怎么|为何|如何)"
_JOINT = r"(?a)(?<=\w)[_.](?=[a-zA-Z])"
# A record is dropped when it scores less than this share of the best.
_OF_THE_BEST = 0.5

Weights = dict[str, float]


def for_prompt(store: Store, prompt: str, found: list[Record], view: View, limit: int) -> Answer:
    """The clear matches and the people named, then the records `found` by other means."""
    named = clear_matches(store, prompt, view, limit)
    # Most prompts match nothing, and need not load these.
    if named or store.ledger.people.names():
        from memvet.core.serve.people import when_named

        named = when_named(store, prompt[: limits.QUERY], view, named)
    if not (named or found or switched_off(store)):
        return Answer([], [])
    from memvet.core.serve.serve import serve

    return serve(store, named + found, view, len(named + found))


def clear_matches(store: Store, prompt: str, view: View, limit: int) -> list[Record]:
    search, (prompt, length) = store.ledger.search, _typed(prompt)
    words = set(search_terms(prompt))
    total = search.total(view.scopes)
    found = search.postings.read(view.scopes, list(words))
    terms = rarest(
        Term([(found[word], rarity(found[word].size, total) * _weight(word))]) for word in sorted(found)
    )
    sketches = search.candidates(terms, view, 1, _CANDIDATES, QUICK)
    wanted = Wanted(sketches)
    holders = {word: seqs for word in sorted(found) if (seqs := dict(found[word].among(wanted)))}
    rare = _rarities(_sizes_in_view(search, found, holders, view), total)
    shared = {seq: {word: rare[word] for word in holders if seq in holders[word]} for seq in sketches}
    clear = _closest(prompt, length, sketches, shared, limit)
    if any(_names_subject(words, each) for each in sketches.values()):
        clear = [*dict.fromkeys(_of_subjects(search, prompt, view, limit) + clear)]
    return search.records(clear[:limit])


def clear_among(prompt: str, sketches: Sequence[Sketch], limit: int) -> list[int]:
    """The same for records that are in no index here, by their places in the list."""
    prompt, length = _typed(prompt)
    words = set(search_terms(prompt))
    held = [
        words.intersection(f"{each.words} {each.keywords.replace('|', ' ')}".split()) for each in sketches
    ]
    rare = _rarities(Counter(chain.from_iterable(held)), len(sketches))
    totals = {at: sum(rare[word] * _weight(word) for word in each) for at, each in enumerate(held) if each}
    shared = {at: {word: rare[word] for word in held[at]} for at in best_of(totals, _CANDIDATES)}
    return _closest(prompt, length, {at: sketches[at] for at in shared}, shared, limit)


def _typed(prompt: str) -> tuple[str, float]:
    """Without its lines of code and logs, and how long it is with them."""
    lines = (prompt := _ends(prompt)).split("\n")
    return "\n".join(filter(is_prose, lines)) if lines[1:] else prompt, _size(set(search_terms(prompt)))


def _ends(prompt: str) -> str:
    if len(prompt) > limits.QUERY:
        # What is asked comes before or after what was pasted.
        return f"{prompt[: limits.QUERY // 2]}\n{prompt[-limits.QUERY // 2 :]}"
    return prompt


def _names_subject(words: Set[str], sketch: Sketch) -> bool:
    subject = set(sketch.subject.split())
    return subject <= words and any(_weight(word) == 1 for word in subject)


def _of_subjects(search: Search, prompt: str, view: View, limit: int) -> list[int]:
    """A prompt that names a subject brings what `recall` would put first of that subject's records."""
    from memvet.core.serve.rank import by_words

    scores, words = by_words(search, prompt, view, limit, QUICK), set(search_terms(prompt))
    best = near_the_best(scores, limit, _OF_THE_BEST)
    sketches = search.sketches(best, view)
    return [seq for seq, sketch in sketches.items() if _names_subject(words, sketch)]


def _sizes_in_view(
    search: Search, found: dict[str, Occurrences], holders: dict[str, dict[int, float]], view: View
) -> dict[str, int]:
    """About how many current records hold each word. A record's own past must not make its words common."""
    samples = {
        word: list(islice((seq for seq, _ in found[word].newest() if seq not in seqs), _SAMPLE))
        for word, seqs in holders.items()
    }
    current = search.sketches(list({*chain.from_iterable(samples.values())}), view).keys()
    share = {word: len(current & sample) / (len(sample) or 1) for word, sample in samples.items()}
    return {
        word: len(seqs) + int((found[word].size - len(seqs)) * share[word]) for word, seqs in holders.items()
    }


def _rarities(sizes: dict[str, int], total: int) -> Weights:
    return {word: rarity(size, total) / rarity(1, total) for word, size in sizes.items()}


def _closest(
    prompt: str, length: float, sketches: dict[int, Sketch], shared: dict[int, Weights], limit: int
) -> list[int]:
    # A long prompt may touch a record in just one of its sentences.
    sentences = [frozenset(search_terms(each)) for each in re.split(r"[.?!;:]\s|[。？！；\n]", prompt)]
    whole = frozenset().union(*sentences)
    parts = {part: _size(part) for part in (whole, *sentences)}
    # Whoever names main.py or getCacheSize speaks neither of main nor of caches.
    meant = set(search_terms(re.sub(_JOINT, "", prompt).lower()))
    by_chance = max(length / _SHORT_PROMPT, 1) ** _GROWTH
    least = by_chance * (_CALLED_BY_A_QUESTION if re.match(_QUESTION, prompt) else _CALLED)
    scores, called = {}, {}
    for seq, sketch in sketches.items():
        weights, size = _by_place(shared[seq], sketch), _size(set(sketch.words.split()))
        if sketch.keywords:
            is_all_about_it = _size(meant & weights.keys()) >= max(_LEAST_SHARED, _MOST_OF_IT * parts[whole])
            held = {each.intersection(weights) for each in sentences}
            called[seq] = max(least * is_all_about_it, *(_by_keywords(each, meant, sketch) for each in held))
        else:
            scores[seq] = max(
                _closeness(_size(part & weights.keys(), weights), parts[part], size, by_chance)
                for part in parts
            )
    close = [seq for seq in near_the_best(scores, limit, _OF_THE_BEST) if scores[seq] >= _LEAST_CLOSENESS]
    is_called = max(called.values(), default=0) >= least
    return (close + near_the_best(called, limit, _OF_THE_BEST) if is_called else close)[:limit]


def _by_keywords(shared: Set[str], meant: Set[str], sketch: Sketch) -> float:
    words, keywords = sketch.words.split(), [set(each.split()) for each in sketch.keywords.split("|")]
    whole = {word for keyword in keywords if keyword <= shared for word in keyword}
    units: Weights = {}
    for word in shared & meant:
        weight = 1 if word in whole else _OF_ITS_TEXT if word in words else _OF_A_KEYWORD
        weight *= 1 if _weight(word) == 1 else _EVERYDAY_KEYWORD
        if not is_unspaced(word):
            units[word] = weight
        elif len(word) > 1:
            units |= {character: max(units.get(character, 0), weight / 2) for character in word}
    return math.fsum(units.values())


def _by_place(shared: Weights, sketch: Sketch) -> Weights:
    """A record mostly opens with what it is about. A word of its quotes or body says less."""
    words = sketch.words.split()
    opening = next((word for word in words if _weight(word) == 1), None)
    return {
        word: weight * (_OPENING if word == opening else 1 if word in words else _OUTSIDE_THE_TEXT)
        for word, weight in shared.items()
    }


def _weight(word: str) -> float:
    return _EVERYDAY if word in EVERYDAY_WORDS or len(word) == 1 or word.isdigit() else 1


def _size(words: Set[str], weights: Weights | None = None) -> float:
    """Pairs overlap, so they are counted by their characters, each as half a word."""
    units: Weights = {}
    for word in words:
        weight = _weight(word) * (weights[word] if weights else 1)
        if not is_unspaced(word):
            units[word] = weight
        elif len(word) > 1:
            units |= {character: min(units.get(character, weight), weight / 2) for character in word}
    return math.fsum(units.values())


def _closeness(shared: float, prompt: float, record: float, by_chance: float) -> float:
    """The cosine of the two, except that with each shared word a record's length counts less against it."""
    if shared < min(_LEAST_SHARED * by_chance, _MORE_THAN_A_WORD):
        return 0
    return shared / math.sqrt(prompt * max(shared, min(record, _USUAL_LENGTH * (1 + 1 / shared**3))))
