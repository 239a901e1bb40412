"""Whether the owner's words point at the record that an agent would replace or retire, and at no other."""

import re

from memvet.model.record import Record
from memvet.model.scope import View
from memvet.store import Store
from memvet.text.conflicts import relation
from memvet.text.cues.requests import Request
from memvet.text.tokens import tokens

_RIVALS = 10
_WORK = ("ongoing", "goal")
_STANDING = ("rule", "preference")
# As in "the Redis rule": these say that a record is meant, not which.
_A_RECORD = r"(?i)\b(?:rule|note|memory|entry|preference)\b|[那这]一?条|规则|规定|记忆"


def ends(store: Store, target: Record, about: str) -> bool:
    """`about` is what the owner called done or out of date."""
    words, names_a_record = re.subn(_A_RECORD, " ", about)
    said = set(tokens(words))
    shared = said & _words_of(target)
    # "The Redis queue refactor is done" ends a piece of work, and not the rule to use Redis for queues.
    enough = 3 * len(shared) > 2 * len(said) if target.kind in _STANDING else 2 * len(shared) >= len(said)
    # Nor does "the tests are done" end a record about tests.
    telling = len(shared) > 1 or (len(said) == 1 and (target.kind in _WORK or names_a_record > 0))
    return enough and telling and _stands_out(store, target, said)


def replaces(store: Store, target: Record, request: Request) -> bool:
    said = set(tokens(f"{request.about} {request.clause}"))
    shared = said & _words_of(target)
    # The words include the new value. But "remember that the DB timeout is 5 s" is no news of the API's.
    one_word_apart = min(len(said - shared), len(set(tokens(target.text)) - shared)) <= 1
    enough = 3 * len(shared) >= len(said) and (request.action == "replace" or one_word_apart)
    matches = (enough and len(shared) > 1) or relation(request.clause, target.text) == "conflict"
    return matches and _stands_out(store, target, said)


def _stands_out(store: Store, target: Record, said: set[str]) -> bool:
    """No other record shares nearly as many of the words."""
    view = View(tuple({*store.visible(), target.scope}), store.today())
    rivals = (
        each for each in store.ledger.search.matching(sorted(said), view, _RIVALS) if each.id != target.id
    )
    ours = said & _words_of(target)
    shares = (said & _words_of(rival) for rival in rivals)
    return all(theirs < ours or 2 * len(theirs) <= len(ours) for theirs in shares)


def _words_of(record: Record) -> set[str]:
    return set(tokens(f"{record.text} {record.subject or ''} {record.key or ''}"))
