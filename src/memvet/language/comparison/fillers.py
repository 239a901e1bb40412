"""Whether two clauses put different words, rather than amounts, into a slot that holds one thing."""

from collections.abc import Set
from itertools import groupby

from memvet.language.comparison.clauses import NOUNS, TERMS, VERBS, Clause, has, keys, weight
from memvet.language.comparison.words import Word

_Words = tuple[Word, ...]

_LONGEST_FILLER = 9


def gives_up(old: Clause, new: Clause) -> bool:
    """The new clause names the old one's choice as what it leaves."""
    said = old.terms.union(*old.values.values())
    return (
        bool(new.former) and new.former <= said - old.former and new.about <= said and not new.terms <= said
    )


def has_another_filler(old: Clause, new: Clause, ours: Set[str], theirs: Set[str]) -> bool:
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
    if is_aligned and frame[-1].key in ("by", "in") and has(rest[:1], ["holder", "one"]):
        return True  # Chinese has it before the verb: 合同由张伟审批, 我在腾讯上班.
    if is_aligned and start >= old.subject and _holds_one(old, frame, gaps, rest):
        return True
    return _is_reworded_choice(
        old, new, ours, theirs, is_aligned and start > old.subject and bool(keys(frame) - {"use"})
    )


def _is_reworded_choice(old: Clause, new: Clause, ours: Set[str], theirs: Set[str], is_aligned: bool) -> bool:
    """Each has one stretch of its own, outside its subject: two rivals, two names, or a stated change."""
    mine, yours = (_runs(clause, own) for clause, own in ((old, ours), (new, theirs)))
    if old.is_about_any(ours) or new.is_about_any(theirs) or (len(mine), len(yours)) != (1, 1):
        return False
    if _are_rivals(mine[0], yours[0]):
        return new.changed or "many" not in new.roles
    if old.happened or (has(old.row, ["many", "holder"]) and not has(new.row, ["change"])):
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
    return are_names and not clause.happened and (bool(keys(subject)) or has((*verb, *rest), NOUNS))
