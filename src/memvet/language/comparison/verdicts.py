"""What one clause says of another. It is sure only where the two line up, and otherwise says "unclear"."""

from collections.abc import Set
from typing import Literal

from memvet.language.comparison.clauses import NOUNS, SURE_VERBS, VERBS, Clause, has, weight
from memvet.language.comparison.fillers import gives_up, has_another_filler
from memvet.language.numbers import overlap
from memvet.language.vocabulary import LIGHT_WORDS

Verdict = Literal["same", "other_value", "opposite", "narrower", "unclear", "similar"]

_FAMILIES = dict.fromkeys(("second", "day", "workday", "month", "frequency"), "duration")
_FAMILIES |= dict.fromkeys(("dollar", "euro", "pound", "yuan", "number"), "amount")
_WHEN = frozenset({"date", "weekday", "clock", "daypart"})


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
    # "Do not change the schema" rules out a change, and not whatever is said of the schema.
    if has(denial.row, ["change"]) and not claim.changed and unsaid:
        return _perhaps(old, new, ours, theirs)
    return "opposite" if denial.terms - denial.about or not unsaid else None


def _by_value(old: Clause, new: Clause, ours: Set[str], theirs: Set[str], sorts: Set[str]) -> Verdict | None:
    if not old.terms & new.terms and (ours or theirs):
        return None
    # "5 km on Monday" and "8 km on Friday" are two cases, and what happened may have happened twice.
    if (len(sorts) > 1 and not sorts <= _WHEN and not new.changed) or (old.happened and new.happened):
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
    if not old.negated and (gives_up(old, new) or has_another_filler(old, new, ours, theirs)):
        return "other_value"
    if ours or not all(_family(sort) in map(_family, new.values) for sort in old.values):
        return _perhaps(old, new, ours, theirs)
    if _qualifiers(new, theirs):
        return "narrower"
    # "Ana reports to Raj" has all the words of "Raj reports to Ana".
    is_turned = (
        old.about and new.about and old.about.isdisjoint(new.about | (old.terms - new.terms))
    ) or _names(old, new) != _names(new, old)
    adds = any(w.key in theirs and w.role not in ("verb", "slot") for w in new.row)
    adds |= bool(set(map(_family, new.values)) - set(map(_family, old.values)) - {"date"})
    is_less = old.former - new.former or old.changed > new.changed or "may" in old.roles ^ new.roles
    return "unclear" if is_turned or adds or is_less or _turns(old) != _turns(new) else "same"


def _perhaps(old: Clause, new: Clause, ours: Set[str], theirs: Set[str]) -> Verdict | None:
    """Worth a question, unless each has a subject of its own or they have little in common."""
    if old.is_about_any(ours) and new.is_about_any(theirs):
        return None
    is_measured = bool(set(map(_family, old.values)) & set(map(_family, new.values)))
    if "also" in new.roles or (
        ours and theirs and not new.changed and _can_both_hold(old, new, ours, is_measured)
    ):
        return None
    # Half of all rules say "use", so that alone ties only two bare choices: "Use Jest", "Use Vitest".
    if old.terms - ours <= LIGHT_WORDS and max(weight(ours), weight(theirs)) > 1 and not is_measured:
        return None
    shared = weight(old.terms - ours)
    needed = min(weight(ours), weight(theirs)) / (1 + (new.changed or is_measured))
    return "unclear" if shared and shared >= needed else None


def _can_both_hold(old: Clause, new: Clause, ours: Set[str], is_measured: bool) -> bool:
    """Two events, two likings, two ends of a range, or two things that are said of one subject."""
    bounds = [{word.key for word in each.row if word.role == "bound"} for each in (old, new)]
    if (old.happened and new.happened) or (all(bounds) and bounds[0] != bounds[1]):
        return True
    if is_measured:
        return False
    if "many" in old.roles & new.roles or old.negated != new.negated or (old.values and new.values):
        return True
    return old.terms - ours <= old.about and _verb(old) != _verb(new)


def _verb(clause: Clause) -> list[str]:
    predicate = clause.row[clause.subject :]
    return [word.key for word in [*(each for each in predicate if each.role in VERBS), *predicate][:1]]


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


def _is_numbered(clause: Clause) -> bool:
    """With no "is" and no slot, the number of "sample entry 7" may only say which."""
    is_bare = not has(clause.row, SURE_VERBS | {"slot", "bound", "link"})
    return is_bare and len(clause.values) == 1 and has(clause.row[-1:], ["value"])


def _qualifiers(clause: Clause, own: Set[str]) -> bool:
    """Whether words that only this clause has pick out some cases: any but its verb, which may be reworded."""
    rest = [(at, w) for at, w in enumerate(clause.row) if w.key in own and w.role in NOUNS]
    if any(word.role == "be" for word in clause.row[: clause.subject + 1]):
        # "Logs are archived for a year": a participle.
        rest = [(at, word) for at, word in rest if not (word.past and at == clause.subject + 1)]
    elif rest and rest[0][0] == clause.subject and rest[0][1].role == "word":
        rest = rest[1:]
    if not has(clause.row, SURE_VERBS):
        # Chinese with no verb that the lexicon knows: the last word before the value will be it.
        rest = [
            (at, w) for at, w in rest if w.key.isascii() or not 1 < clause.subject - 2 <= at < clause.subject
        ]
    if any(word.role == "the" for word in clause.row[1 : clause.subject]) and own & clause.about:
        return True  # "Ana's sister"
    return any(word.role != "slot" or clause.row[at - 1].role == "the" for at, word in rest)


def _names(clause: Clause, other: Clause) -> list[str]:
    """Those that both have, in this one's order."""
    shared = {word.key for word in clause.row if word.role == "name"} & {
        w.key for w in other.row if w.role == "name"
    }
    return list(dict.fromkeys(word.key for word in clause.row if word.key in shared))


def _turns(clause: Clause) -> set[str]:
    """The links that turn a meaning round."""
    return {word.key for word in clause.row} & {"before", "after", "until"}
