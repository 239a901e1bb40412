"""Whether two clauses speak of the same thing, and of the same slot of it."""

from collections.abc import Set
from itertools import pairwise

from memvet.text.conflicts.clauses import NOUNS, VERBS, Clause

_ALL_OF_US = frozenset({"team", "project", "团", "队", "项", "目"})


def weight(keys: Set[str]) -> float:
    """A lone Han character is half a word."""
    return sum(0.5 if len(key) == 1 and key > "\u3000" else 1 for key in keys)


def same_subject(new: Clause, old: Clause) -> bool:
    ours, theirs = new.about - old.keys, old.about - new.keys - new.former
    if ours and theirs:
        is_alike = weight(new.terms & old.terms) + new.changed > max(weight(ours), weight(theirs))
        return (
            is_alike and not contrast(new, old, ours, theirs) and not _names(new, ours) + _names(old, theirs)
        )
    if ours:
        return _only_describes(new, old, ours)
    return not theirs or _only_describes(old, new, theirs)


def _names(clause: Clause, keys: Set[str]) -> int:
    return sum(word.key in keys and word.role in ("name", "kin", "role") for word in clause.subject)


def _only_describes(clause: Clause, other: Clause, extra: Set[str]) -> bool:
    """Both "standard quotes" and "quote validity" are about quotes; "Mei's sister" is not about Mei."""
    if _names(clause, extra):
        return False
    shared = weight(clause.terms & other.terms)
    if extra <= _ALL_OF_US or all(word.role == "facet" for word in clause.subject if word.key in extra):
        return True
    if extra == clause.about:
        # "We" may stand for any of our things, and "invoices are paid" is "customers pay invoices".
        is_ours = not other.about and not other.personal and "the" in clause.roles
        return (is_ours and shared >= 1) or (bool(other.about) and shared >= 2)
    head = clause.subject[-1]
    is_other_thing = head.key in extra and head.role == "word" and shared <= weight(extra)
    return weight(extra) <= 2 and (not is_other_thing or clause.changed or other.changed)


def contrast(new: Clause, old: Clause, ours: Set[str], theirs: Set[str]) -> bool:
    """Whether words that only one side has stand in the same place: "access token", "refresh token"."""
    return not _places(new, ours).isdisjoint(_places(old, theirs))


def _places(clause: Clause, keys: Set[str]) -> set[tuple[str, str]]:
    row = [
        word.sort if word.role == "value" and word.key not in keys else word.key
        for word in clause.subject + clause.predicate
        if word.role in NOUNS or word.role == "value" or (word.role in VERBS and word.key in clause.terms)
    ]
    places = set()
    for left, right in pairwise(row):
        if (left in keys) != (right in keys):
            places.add(("before", right) if left in keys else ("after", left))
    return places
