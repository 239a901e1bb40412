"""Which hits share only one of a question's many words, and so may be about something else."""

from collections.abc import Set

from memvet.frozen import replace
from memvet.language.terms import is_unspaced, search_terms
from memvet.language.vocabulary import LIGHT_WORDS
from memvet.model.results import Answer
from memvet.storage.ledger.indexing import content
from memvet.storage.store import Store

_MANY = 3


def marked(store: Store, query: str, answer: Answer) -> Answer:
    """Each line of the query is a wording of its own, and one that fits is enough."""
    wordings = [words for line in query.splitlines() if (words := set(search_terms(line)) - LIGHT_WORDS)]
    # A hit by meaning need share no word.
    if store.config.semantic_model or any(_size(words) < _MANY for words in wordings[:1]):
        return answer
    weak = []
    for hit in answer.hits:
        held = set(search_terms("\n".join(content(hit).searched)))
        if wordings and all(_size(words & held) < min(2, _size(words)) for words in wordings):
            weak.append(hit.id)
    return replace(answer, weak=weak)


def _size(words: Set[str]) -> float:
    """In words. Pairs overlap, and a Chinese word has about two characters."""
    characters = {character for word in words if is_unspaced(word) for character in word}
    return sum(not is_unspaced(word) for word in words) + len(characters) / 2
