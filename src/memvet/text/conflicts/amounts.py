"""Clashes between values whose sort is known: amounts, dates, and rivals such as two cities."""

from collections.abc import Set

from memvet.text.conflicts.clauses import WHEN, Clause
from memvet.text.conflicts.slots import contrast, weight
from memvet.text.numbers import overlap

_DAYS_IN = {"second": 1 / 86400, "day": 1, "workday": 1, "month": 30.4}
_UNITS_LEFT_UNSAID = ("dollar", "euro", "pound", "yuan", "percent", "day")
_PLACES = frozenset({"city", "country"})
_WHERE = frozenset({"live", "locate", "host", "store"})
# Said on one side only, these make it another slot: a meeting's time is not when it ends.
_OTHER_SLOTS = frozenset({"end", "least", "born", "die", "marry", "visit", "like", "dislike"})


def other_value(new: Clause, old: Clause) -> bool:
    differing = _differing(new, old)
    if not differing or not _same_slot(new, old, differing):
        return False
    if new.event or old.event:
        # Two runs on two days are two runs; one run has one length.
        return not differing & WHEN and "date" in new.values and "date" in old.values
    if new.changed:
        return True
    if "support" in new.terms and any("." in key for key in new.values.get("number", ())):
        return False  # Many versions are supported at once.
    # "5 km on Monday" and "8 km on Friday" are two cases of a rule, not two versions of it.
    cases = {"when" if sort in WHEN else "amount" if _is_amount(new, sort) else sort for sort in differing}
    holds_many = any(word.role == "many" for word in new.predicate[:2])
    return len(cases) == 1 and not (holds_many and not cases <= {"when", "amount"})


def _is_amount(clause: Clause, sort: str) -> bool:
    return any(key[0].isdigit() for key in clause.values.get(sort, ()))


def _differing(new: Clause, old: Clause) -> set[str]:
    found = set()
    for sort, ours in new.values.items():
        if theirs := old.values.get(sort):
            if not _covers(ours, theirs) and not _covers(theirs, ours):
                found.add(sort)
        elif _is_restated(sort, new, old):
            found.add(sort)
    return found


def _covers(ours: Set[str], theirs: Set[str]) -> bool:
    return all(overlap({key}, ours) for key in theirs)


def _is_restated(sort: str, new: Clause, old: Clause) -> bool:
    """Whether the old clause gives another amount in a unit that does not convert exactly."""
    if sort in _DAYS_IN:
        others = (old.values.keys() - new.values.keys()) & _DAYS_IN.keys()
        return any(abs(_days(new, sort) / (_days(old, other) or 1) - 1) > 0.05 for other in others)
    # "The fee is 20" after "the fee is $10".
    bare, measured = (new, old) if sort == "number" else (old, new)
    if len(new.values) != 1 or len(old.values) != 1 or "number" not in bare.values or new.terms != old.terms:
        return False
    unit, amounts = next(iter(measured.values.items()))
    return unit in _UNITS_LEFT_UNSAID and not amounts & bare.values["number"]


def _days(clause: Clause, sort: str) -> float:
    return max(map(float, clause.values[sort])) * _DAYS_IN[sort]


def _same_slot(new: Clause, old: Clause, differing: Set[str]) -> bool:
    shared = weight(new.terms & old.terms)
    ours, theirs = _unshared(new, old, differing), _unshared(old, new, differing) - new.former
    extra = ours | theirs
    if extra & _OTHER_SLOTS or (differing <= _PLACES and not new.changed and not extra <= _WHERE):
        return False
    if not shared:
        return _sort_is_slot(new, old, differing, extra)
    if ours and theirs:
        is_named = not any(_is_amount(new, sort) or sort in WHEN for sort in differing)
        if is_named and "move" in new.roles and new.about and new.about == old.about:
            return True
        if contrast(new, old, ours, theirs):
            return new.changed and not _has_own_slot(new, ours) and shared > weight(ours)
        return shared >= min(weight(ours), weight(theirs)) and 2 * shared >= weight(extra)
    # "Mei is 34" and "Mei has 2 cats".
    counts_things = "have" in extra and differing == {"number"} and new.terms & old.terms <= new.about
    if counts_things and not (new.attribute or old.attribute or new.changed):
        return False
    return weight(extra) <= 2 * shared + new.changed


def _sort_is_slot(new: Clause, old: Clause, differing: Set[str], extra: Set[str]) -> bool:
    """With "we use npm" and "we switched to pnpm", no word names the slot."""
    if any(_is_amount(new, sort) or sort in WHEN for sort in differing):
        return new.personal and old.personal and not extra
    facets = {word.key for c in (new, old) for word in c.subject + c.predicate if word.role == "facet"}
    rest = extra - facets - _WHERE - {"prefer"}
    return not rest or (new.changed and weight(rest) <= 1.5 and "many" not in old.roles)


def _has_own_slot(clause: Clause, keys: Set[str]) -> bool:
    is_in_subject = not clause.about.isdisjoint(keys)
    return is_in_subject or any(word.key in keys and word.role != "word" for word in clause.predicate)


def _unshared(clause: Clause, other: Clause, differing: Set[str]) -> frozenset[str]:
    sorts = (sort for sort in clause.values.keys() - differing - WHEN if not _is_amount(clause, sort))
    return clause.terms.union(*(clause.values[sort] for sort in sorts)) - other.keys
