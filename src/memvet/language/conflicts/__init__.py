"""Whether a new statement clashes with an old one: the same slot with another value, or a negation.

`words` looks a text up in the `lexicon`, and `clauses` groups the words. Two clauses on one subject (`slots`)
clash in a value of a known sort (`values`, `amounts`), or in words that no table lists (`fillers`).
"""

from functools import lru_cache
from itertools import product
from typing import Literal, NamedTuple

from memvet.language.conflicts.amounts import other_value
from memvet.language.conflicts.clauses import WHEN, Clause, read_clauses
from memvet.language.conflicts.fillers import other_filler
from memvet.language.conflicts.slots import same_subject, weight
from memvet.language.conflicts.words import are_opposites, other_ways
from memvet.language.numbers import overlap

_SHORT = 8
_TOO_COMMON = WHEN | {"city", "country"}


class _Statement(NamedTuple):
    clauses: list[Clause]
    keys: frozenset[str]
    weight: float


def relation(new: str, old: str) -> Literal["conflict", "similar"] | None:
    """Texts are "similar" when about the same thing with no clash: a paraphrase, or a second fact."""
    ours, theirs = _read(new), _read(old)
    pairs = list(product(ours.clauses, theirs.clauses))
    # Long texts hold stray clauses such as "it is not easy", so there a clash needs more in common.
    is_long = max(ours.weight, theirs.weight) > 12 and min(len(ours.clauses), len(theirs.clauses)) > 1
    needed = 2 if is_long else 1 if len(pairs) > 3 else 0
    if any(weight(a.terms & b.terms) >= needed and _clash(a, b) for a, b in pairs):
        return "conflict"
    shared, total = weight(ours.keys & theirs.keys), ours.weight + theirs.weight
    if not shared or 4 * shared < total:
        return None
    return "similar" if 2.5 * shared >= total or any(same_subject(*pair) for pair in pairs) else None


def leads(text: str) -> list[str]:
    """Words that a clashing text may hold though this one does not: "npm" for "pnpm", "live" for "moved"."""
    found: dict[str, None] = {}
    statement = _read(text)
    # Only a short text can clash with one that shares hardly a word with it.
    for clause in (
        each for each in statement.clauses if weight(each.terms) <= 3 and statement.weight <= _SHORT
    ):
        for keys in (clause.about, clause.terms):
            if weight(keys) <= 1:
                found |= dict.fromkeys(sorted(keys))  # A search by pairs misses the 车 of 车换了.
        for word in clause.subject + clause.predicate:
            if word.sort not in _TOO_COMMON:
                found |= dict.fromkeys(other_ways(word))
    return list(found)


@lru_cache(maxsize=4096)
def _read(text: str) -> _Statement:
    found = read_clauses(text)
    keys = frozenset[str]().union(*(clause.keys for clause in found))
    return _Statement(found, keys, weight(keys))


def _clash(new: Clause, old: Clause) -> bool:
    if new.negated != old.negated:
        return same_subject(new, old) and (_denies(new, old) if new.negated else _denies(old, new))
    if new.negated or "also" in new.roles:
        return False
    return other_value(new, old) or _opposes(new, old) or _gives_up(new, old) or other_filler(new, old)


def _opposes(new: Clause, old: Clause) -> bool:
    """The same words but for two opposites. "Internal calls take 2 s" leaves external ones their own value."""
    ours, theirs = new.keys - old.keys, old.keys - new.keys
    if "many" in new.roles and not new.changed:
        return False  # One can like both.
    return are_opposites(ours, theirs) and not (ours <= new.about and new.values)


def _denies(denial: Clause, claim: Clause) -> bool:
    """The claim holds all that the denial rules out: "no coffee after six" leaves "I drink coffee" alone."""
    shared = denial.keys & claim.keys
    if not shared or not all(overlap(keys, claim.keys) for keys in denial.values.values()):
        return False
    unmatched, unsaid = denial.terms - claim.keys - denial.about, claim.terms - denial.keys - claim.about
    if not unmatched:
        return bool(shared - denial.about) or "ended" in denial.roles or denial.keys == claim.keys
    # "I no longer take sugar in my tea" and "I take sugar" differ by a word or two of setting.
    return denial.changed and not unsaid and weight(unmatched) <= weight(shared - denial.about)


def _gives_up(new: Clause, old: Clause) -> bool:
    """The new clause names the old value as the one that it leaves."""
    if not new.former or not new.former <= old.keys or old.event or not same_subject(new, old):
        return False
    is_liking = "like" in old.keys and "like" not in new.keys
    return not is_liking and not new.keys <= old.keys
