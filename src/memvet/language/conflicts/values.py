"""Which values of two clauses differ, even when they are given in different units."""

from collections.abc import Set
from itertools import dropwhile, pairwise, takewhile

from memvet.language.conflicts.clauses import NOUNS, Clause
from memvet.language.numbers import overlap

_DAYS_IN = {"second": 1 / 86400, "day": 1, "workday": 1, "month": 30.4}
_FREQUENCIES = {"3600 second": "hourly", "1 day": "daily", "7 day": "weekly", "14 day": "biweekly"}
_FREQUENCIES |= {"1 month": "monthly", "3 month": "quarterly", "12 month": "yearly"}
_UNITS_LEFT_UNSAID = frozenset({"dollar", "euro", "pound", "yuan", "percent"})


def differing_sorts(new: Clause, old: Clause) -> set[str]:
    return {sort for sort in new.values if _differs(sort, new, old)}


def counted(clause: Clause) -> set[str]:
    """What its first bare number counts: the "cats" of "Mei has 2 cats"."""
    rest = list(dropwhile(lambda word: word.sort != "number", clause.predicate))
    return {word.key for word in takewhile(lambda word: word.role in NOUNS, rest[1:])}


def _differs(sort: str, new: Clause, old: Clause) -> bool:
    if theirs := old.values.get(sort):
        return not _covers(new.values[sort], theirs) and not _covers(theirs, new.values[sort])
    return any(_differs_across(new, sort, old, other) for other in old.values.keys() - new.values.keys())


def _covers(ours: Set[str], theirs: Set[str]) -> bool:
    return all(overlap({key}, ours) for key in theirs)


def _differs_across(new: Clause, sort: str, old: Clause, other: str) -> bool:
    sorts = {sort, other}
    if sorts <= _DAYS_IN.keys():
        return abs(_days(new, sort) / (_days(old, other) or 1) - 1) > 0.05
    if "frequency" in sorts and sorts & _DAYS_IN.keys():
        ours, theirs = _frequencies(new), _frequencies(old)
        return bool(ours and theirs) and ours.isdisjoint(theirs)
    bare, measured = (new, old) if sort == "number" else (old, new)
    if "number" not in sorts or counted(bare):
        return False
    if "clock" in sorts:
        return _is_another_hour(bare.values["number"], measured.values["clock"])
    # "The fee is 20" after "the fee is $10".
    return bool(sorts & _UNITS_LEFT_UNSAID) and new.values[sort].isdisjoint(old.values[other])


def _days(clause: Clause, sort: str) -> float:
    return max(map(float, clause.values[sort])) * _DAYS_IN[sort]


def _frequencies(clause: Clause) -> set[str]:
    """Those that have a name, and those given as a length: "every two weeks"."""
    lengths = (
        f"{word.key} {word.sort}" for before, word in pairwise(clause.row) if before.key in ("every", "每")
    )
    return clause.values.get("frequency", set()) | {_FREQUENCIES.get(length, length) for length in lengths}


def _is_another_hour(numbers: Set[str], clocks: Set[str]) -> bool:
    """As with "moved to 10" after "at 9:30"."""
    hours = {(int(number) % 12, "00") for number in numbers if number.isdigit() and int(number) <= 24}
    return bool(hours) and hours.isdisjoint((int(clock[:2]) % 12, clock[3:]) for clock in clocks)
