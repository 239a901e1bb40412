"""What one clause says of another. It is sure only where the two line up, and otherwise says "unclear"."""

from collections.abc import Set
from itertools import groupby
from typing import Literal

from memvet.language.comparison.clauses import NOUNS, TERMS, VERBS, Clause, has, keys, weight
from memvet.language.comparison.words import Word
from memvet.language.numbers import overlap

Verdict = Literal["same", "other_value", "opposite", "narrower", "unclear", "similar"]
_Words = tuple[Word, ...]

_FAMILIES = dict.fromkeys(("second", "day", "workday", "month", "frequency"), "duration")
_FAMILIES |= dict.fromkeys(("dollar", "euro", "pound", "yuan", "number"), "amount")
_WHEN = frozenset({"date", "weekday", "clock", "daypart"})
_FIRM = VERBS | {"be", "change"}
_LONGEST_FILLER = 9


def verdict(old: Clause, new: Clause, around: Set[str]) -> Verdict | None:
    """`around` are words that count as said by `new`, though they stand above it."""
    ours, theirs = old.terms - new.terms - new.former - around, new.terms - old.terms
    if old.negated != new.negated:
        found = _by_negation(old, new, ours, theirs)
    elif differing := _differing(old, new):
        found = _by_value(old, new, ours, theirs, differing)
    else:
        found = _by_words(old, new, ours, theirs)
    is_sure = found in ("same", "other_value", "opposite")
    if is_sure and "condition" in new.roles - old.roles:
        return "narrower"
    return "unclear" if is_sure and old.asserted != new.asserted else found


def _by_negation(old: Clause, new: Clause, ours: Set[str], theirs: Set[str]) -> Verdict | None:
    """The claim must hold all that the denial rules out: "no coffee after six" leaves "I drink coffee" alone."""
    denial, claim, extra, unsaid = (new, old, theirs, ours) if new.negated else (old, new, ours, theirs)
    if not old.terms & new.terms or _differing(old, new) or unsaid & claim.about:
        return _perhaps(old, new, ours, theirs)
    if extra or not denial.values.keys() <= claim.values.keys():
        return "narrower" if new.negated and not ours else _perhaps(old, new, ours, theirs)
    return "opposite" if denial.terms - denial.about or not unsaid else None


def _by_value(old: Clause, new: Clause, ours: Set[str], theirs: Set[str], sorts: Set[str]) -> Verdict | None:
    if not old.terms & new.terms and (ours or theirs):
        return None
    # "5 km on Monday" and "8 km on Friday" are two cases, and what happened may have happened twice.
    if (len(sorts) > 1 and not sorts <= _WHEN and not new.changed) or (_happened(old) and _happened(new)):
        return "similar"
    if sorts == {"number"} and _is_numbered(old):
        return "unclear"
    mine, yours = _qualifiers(old, ours), _qualifiers(new, theirs)
    if yours and not ours and not new.changed:
        return "narrower"
    if mine or yours or (ours and theirs and not new.changed) or "also" in new.roles:
        return _perhaps(old, new, ours, theirs)
    is_a_list = "many" in new.roles and sorts <= _WHEN | {"frequency"} and not new.changed
    return "unclear" if old.negated or is_a_list else "other_value"


def _by_words(old: Clause, new: Clause, ours: Set[str], theirs: Set[str]) -> Verdict | None:
    if not old.negated and (_gives_up(old, new) or _has_another_filler(old, new, ours, theirs)):
        return "other_value"
    if ours or not all(_family(sort) in map(_family, new.values) for sort in old.values):
        return _perhaps(old, new, ours, theirs)
    if _qualifiers(new, theirs):
        return "narrower"
    # "Ana reports to Raj" has all the words of "Raj reports to Ana".
    is_turned = old.about and new.about and old.about.isdisjoint(new.about | (old.terms - new.terms))
    adds = any(w.key in theirs and w.role not in ("verb", "slot") for w in new.row)
    adds |= bool(set(map(_family, new.values)) - set(map(_family, old.values)) - {"date"})
    is_less = old.former - new.former or "may" in old.roles ^ new.roles
    return "unclear" if is_turned or adds or is_less or _turns(old) != _turns(new) else "same"


def _perhaps(old: Clause, new: Clause, ours: Set[str], theirs: Set[str]) -> Verdict | None:
    """Worth a question, unless each has a subject of its own or they have little in common."""
    if _has_its_own_subject(old, ours) and _has_its_own_subject(new, theirs):
        return None
    is_measured = bool(set(map(_family, old.values)) & set(map(_family, new.values)))
    if "also" in new.roles or (
        ours and theirs and not new.changed and _can_both_hold(old, new, ours, is_measured)
    ):
        return None
    shared = weight(old.terms - ours)
    needed = min(weight(ours), weight(theirs)) / (1 + (new.changed or is_measured))
    return "unclear" if shared and shared >= needed else None


def _can_both_hold(old: Clause, new: Clause, ours: Set[str], is_measured: bool) -> bool:
    """Two events, two likings, two ends of a range, or two things that are said of one subject."""
    bounds = [{word.key for word in each.row if word.role == "bound"} for each in (old, new)]
    if (_happened(old) and _happened(new)) or (all(bounds) and bounds[0] != bounds[1]):
        return True
    if is_measured:
        return False
    if "many" in old.roles & new.roles or old.negated != new.negated or (old.values and new.values):
        return True
    return old.terms - ours <= old.about and _verb(old) != _verb(new)


def _verb(clause: Clause) -> list[str]:
    predicate = clause.row[clause.subject :]
    return [word.key for word in [*(each for each in predicate if each.role in VERBS), *predicate][:1]]


def _has_its_own_subject(clause: Clause, own: Set[str]) -> bool:
    """Where no verb was found, only the first word is sure to be of the subject."""
    is_firm = has(clause.row, _FIRM)
    return any(
        word.key in own and word.role in NOUNS and (is_firm or not at or word.key.isdigit())
        for at, word in enumerate(clause.row[: clause.subject])
    )


def _family(sort: str) -> str:
    return _FAMILIES.get(sort, sort)


def _differing(old: Clause, new: Clause) -> set[str]:
    """The sorts of value in `old` to which `new` gives another."""
    found = set()
    for sort, amounts in old.values.items():
        kin = {each for each in new.values if _family(each) == _family(sort)}
        alike = [new.values[each] for each in kin if each == sort or "number" in (each, sort)]
        is_repeated = any(all(overlap({amount}, each) for amount in amounts) for each in alike)
        if not is_repeated and (alike or kin - old.values.keys()):
            found.add(sort)
    return found


def _happened(clause: Clause) -> bool:
    return (
        any(word.past and word.role != "one" for word in clause.row[clause.subject :][:1])
        and not clause.changed
    )


def _is_numbered(clause: Clause) -> bool:
    """With no "is" and no slot, the number of "sample entry 7" may only say which."""
    return not has(clause.row, _FIRM | {"slot", "bound", "link"}) and has(clause.row[-1:], ["value"])


def _qualifiers(clause: Clause, own: Set[str]) -> bool:
    """Whether words that only this clause has pick out some cases: any but its verb, which may be reworded."""
    rest = [(at, w) for at, w in enumerate(clause.row) if w.key in own and w.role in NOUNS]
    if any(word.role == "be" for word in clause.row[: clause.subject + 1]):
        # "Logs are archived for a year": a participle.
        rest = [(at, word) for at, word in rest if not (word.past and at == clause.subject + 1)]
    elif rest and rest[0][0] == clause.subject and rest[0][1].role == "word":
        rest = rest[1:]
    if not has(clause.row, _FIRM):
        # Chinese with no verb that the lexicon knows: the last word before the value will be it.
        rest = [
            (at, w) for at, w in rest if w.key.isascii() or not 1 < clause.subject - 2 <= at < clause.subject
        ]
    if any(word.role == "the" for word in clause.row[1 : clause.subject]) and own & clause.about:
        return True  # "Ana's sister"
    return any(word.role != "slot" or clause.row[at - 1].role == "the" for at, word in rest)


def _turns(clause: Clause) -> set[str]:
    """The links that turn a meaning round."""
    return {word.key for word in clause.row} & {"before", "after", "until"}


def _gives_up(old: Clause, new: Clause) -> bool:
    """The new clause names the old one's choice as what it leaves."""
    said = old.terms.union(*old.values.values())
    return (
        bool(new.former) and new.former <= said - old.former and new.about <= said and not new.terms <= said
    )


def _has_another_filler(old: Clause, new: Clause, ours: Set[str], theirs: Set[str]) -> bool:
    """The same subject and slot, which holds one thing, with other words in it."""
    if "also" in new.roles or old.about - new.terms - ours:
        return False
    start, gaps, end = _gaps(old.row, new.row)
    frame, rest = old.row[:start], old.row[len(old.row) - end :]
    is_aligned = all(0 < len(gap) <= _LONGEST_FILLER and not has(gap, VERBS | {"be"}) for gap in gaps)
    if is_aligned and not start:
        # "Ana owns billing", "Ana is the billing lead".
        is_post = [word.role for word in rest[:2]] == ["be", "the"] and rest[1].key == "the"
        return len(gaps[0]) == old.subject and bool(keys(rest[1:])) and (is_post or has(rest[:2], ["holder"]))
    if is_aligned and start >= old.subject and _holds_one(old, frame, gaps, rest):
        return True
    return _is_reworded_choice(
        old, new, ours, theirs, is_aligned and start > old.subject and bool(keys(frame) - {"use"})
    )


def _is_reworded_choice(old: Clause, new: Clause, ours: Set[str], theirs: Set[str], is_aligned: bool) -> bool:
    """Each has one stretch of its own, outside its subject: two rivals, two names, or a stated change."""
    mine, yours = (_runs(clause, own) for clause, own in ((old, ours), (new, theirs)))
    if (
        _has_its_own_subject(old, ours)
        or _has_its_own_subject(new, theirs)
        or (len(mine), len(yours)) != (1, 1)
    ):
        return False
    if _are_rivals(mine[0], yours[0]):
        return new.changed or "many" not in new.roles
    if _happened(old) or (has(old.row, ["many", "holder"]) and not has(new.row, ["change"])):
        return False
    names, shared = sum(has(run[0], ["name"]) for run in (mine, yours)), weight(old.terms & new.terms)
    if has(new.row, ["change"]):
        return names != 1 and (
            bool(old.terms & new.terms - {"use"})
            or ("live" in old.terms and any(w.key == "move" for w in new.row))
        )
    if names == 2:  # in any order: "We track bugs in Jira", "Bugs are tracked in Linear"
        return shared >= 2 and ours | theirs == keys(mine[0] + yours[0])
    return new.changed and is_aligned


def _gaps(ours: _Words, theirs: _Words) -> tuple[int, tuple[_Words, _Words], int]:
    """How many words they open with, what each has next, and how many words they close with."""
    start = _common(ours, theirs)
    while start and ours[start - 1].role == "name":
        start -= 1  # "United States", "United Kingdom"
    end = _common(ours[start:][::-1], theirs[start:][::-1])
    return start, (ours[start : len(ours) - end], theirs[start : len(theirs) - end]), end


def _common(ours: _Words, theirs: _Words) -> int:
    pairs = enumerate(zip(ours, theirs, strict=False))
    return next((at for at, (a, b) in pairs if a.key != b.key), min(len(ours), len(theirs)))


def _runs(clause: Clause, own: Set[str]) -> list[_Words]:
    """The stretches of nouns that only this clause has."""
    matter = (word for word in clause.row if word.role in TERMS)
    return [
        tuple(run) for is_own, run in groupby(matter, lambda w: w.key in own and w.role in NOUNS) if is_own
    ]


def _are_rivals(ours: _Words, theirs: _Words) -> bool:
    return len(ours) == len(theirs) == 1 and bool(ours[0].sort) and ours[0].sort == theirs[0].sort


def _holds_one(clause: Clause, frame: _Words, gaps: tuple[_Words, _Words], rest: _Words) -> bool:
    subject, verb = frame[: clause.subject], frame[clause.subject :]
    ours, theirs = ({word.sort for word in gap} - {""} for gap in gaps)
    if (
        not verb
        or (ours and theirs and ours != theirs)
        or any(has(gap[:1], ["link", "value"]) for gap in gaps)
    ):
        return False
    if [word.key for word in verb[-3::2]] == ["the", "of"]:
        return True  # "Holds the rank of": the article says that there is one.
    # "We use Redis" leaves room for Python. "We use Redis for queues" names the slot.
    if has(verb, ["many"]) or (verb[-1].key == "use" and not rest):
        return False
    are_names = all(has(gap[:2], ["name"]) for gap in gaps)
    if not keys(verb) and verb[-1].role != "link":
        is_definite = has(subject[:1], ["the"]) and (
            "relative" in clause.roles or any(word.key == "of" for word in subject)
        )
        return bool(subject) and (are_names or is_definite or has(subject[-2:], ["slot", "holder"]))
    if has(verb[-1:], ["holder"]):
        return False  # One can own many things.
    if has(verb, ["one", "holder"]) or has(rest[:1], ["holder"]):
        # "Lives in Ghent", 住在上海 and "prefers window seats", but not "stores images".
        return has(rest[:1], NOUNS) if verb[-1].key == "prefer" else are_names or verb[-1].role == "link"
    return are_names and not _happened(clause) and (bool(keys(subject)) or has((*verb, *rest), NOUNS))
