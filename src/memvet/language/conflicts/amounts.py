"""Clashes between values whose sort is known: amounts, dates, and rivals such as two cities."""

from collections.abc import Set

from memvet.language.conflicts.clauses import WHEN, WHERE, Clause
from memvet.language.conflicts.slots import (
    are_parallel,
    contrast,
    is_part,
    names_apart,
    same_subject,
    subjects_contrast,
    weight,
)
from memvet.language.conflicts.values import counted, differing_sorts

_BOUNDS = frozenset({"least", "limit"})
_ENDINGS = frozenset({"due", "valid", "end"})
_PLACES = frozenset({"city", "country"})
# Said on one side only, these make it another slot: where one was born is not where one lives.
_OTHER_SLOTS = frozenset({"born", "die", "marry", "visit", "like"})


def other_value(new: Clause, old: Clause) -> bool:
    differing = differing_sorts(new, old)
    if not differing or not _same_slot(new, old, differing):
        return False
    if old.event:
        # Two runs on two days are two runs; one run has one length.
        return not differing & WHEN and "date" in new.values and "date" in old.values
    holds_many = any(word.role == "many" for word in new.predicate[:3])
    if new.changed and not holds_many:
        return True
    if "support" in new.terms and any("." in key for key in new.values.get("number", ())):
        return False  # Many versions are supported at once.
    # "5 km on Monday" and "8 km on Friday" are two cases of a rule, not two versions of it.
    is_one_case = len(differing) == 1 or differing <= WHEN
    return is_one_case and (not holds_many or _are_measures(new, differing))


def _are_measures(clause: Clause, sorts: Set[str]) -> bool:
    return all(sort in WHEN or min(clause.values[sort])[0].isdigit() for sort in sorts)


def _same_slot(new: Clause, old: Clause, differing: Set[str]) -> bool:
    ours, theirs = _unshared(new, old, differing), _unshared(old, new, differing) - new.former
    extra = ours | theirs
    if extra & _OTHER_SLOTS or extra >= _BOUNDS or ("end" in extra and not new.changed):
        return False
    if _are_measures(new, differing):
        counts_apart = differing == {"number"} and _counts_apart(new, old)
        return not counts_apart and _same_measure(new, old, ours, theirs)
    is_whereabouts = differing <= _PLACES and not new.changed and not extra <= WHERE
    return not is_whereabouts and same_subject(new, old) and _same_choice(new, old, ours, theirs)


def _same_measure(new: Clause, old: Clause, ours: Set[str], theirs: Set[str]) -> bool:
    """Enough in common, in whatever shape: "the trial lasts 14 days", "new users get a 30-day trial"."""
    shared = weight(_matter(new) & _matter(old))
    if not shared:
        return new.personal and old.personal and not ours | theirs
    if (
        names_apart(new, old)
        or is_part(new, old)
        or is_part(old, new)
        or are_parallel(new, old, ours, theirs)
    ):
        return False
    if subjects_contrast(new, old) or (not new.changed and _measure_apart(new, old, ours, theirs)):
        return False
    # A stated change, or a named attribute, is reason enough to look for the old value.
    is_announced = new.changed or new.attribute != old.attribute
    return shared / (shared + weight(ours | theirs)) >= (0.15 if is_announced else 0.35)


def _measure_apart(new: Clause, old: Clause, ours: Set[str], theirs: Set[str]) -> bool:
    """Whether each has its own word for what is measured: a budget is not what was spent."""
    slots = {word.key for word in new.row + old.row if word.role in ("verb", "facet")} - _BOUNDS
    facets = {word.key for word in new.subject + old.subject if word.role == "facet"} - _BOUNDS
    extra = ours | theirs
    if not ours or not theirs or (ours & _ENDINGS and theirs & _ENDINGS):
        return False
    return bool(extra & facets or (ours & slots and theirs & slots))


def _matter(clause: Clause) -> frozenset[str]:
    """Its terms, and the values that are things: the "Python" of "Python 3.12"."""
    things = (keys for sort, keys in clause.values.items() if not _are_measures(clause, {sort}))
    return clause.terms.union(*things)


def _counts_apart(new: Clause, old: Clause) -> bool:
    """Whether one counts something that the other does not speak of: "Mei is 34", "Mei has 2 cats"."""
    ours, theirs = counted(new), counted(old)
    if ours & old.keys or theirs & new.keys:
        return False
    is_open = new.attribute or old.attribute or new.changed
    return bool(ours and theirs) or (bool(ours or theirs) and not is_open)


def _same_choice(new: Clause, old: Clause, ours: Set[str], theirs: Set[str]) -> bool:
    """The sort may name the slot by itself, as with "we use npm" and "we switched to pnpm"."""
    facets = {word.key for word in new.row + old.row if word.role == "facet"}
    unexplained = weight((ours | theirs) - facets - WHERE - {"prefer"})
    allowed = 2 * weight(new.terms & old.terms) + 2 * new.changed
    return unexplained <= allowed and not contrast(new, old, ours, theirs)


def _unshared(clause: Clause, other: Clause, differing: Set[str]) -> frozenset[str]:
    return _matter(clause).difference(other.keys, *(clause.values.get(sort, ()) for sort in differing))
