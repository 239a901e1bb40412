"""How a passage stands to a statement: the one comparison, for conflicts between records and for tidy's sources.

`words` looks a text up in the `lexicon`, `clauses` groups the words, and `verdicts` and `fillers` compare two.
"""

from typing import NamedTuple

from memvet.language.comparison.clauses import LONGEST, Clause, clauses, keys, weight
from memvet.language.comparison.verdicts import Verdict, verdict
from memvet.language.comparison.words import alternatives, words

_CLASHES: tuple[Verdict, ...] = ("opposite", "other_value")
# One clause decides for the whole text, in this order.
_ORDER: tuple[Verdict, ...] = (*_CLASHES, "narrower", "unclear")
_SHORT, _LONG = 4, 12


class Comparison(NamedTuple):
    """The passage's verdict on the statement.

    - `same`: it says all that the statement does.
    - `other_value`, `opposite`: they cannot both hold.
    - `narrower`: it speaks of only some of the statement's cases.
    - `unclear`: it may be any of these. Somebody has to read it.
    - `similar`: it only shares the topic.
    """

    verdict: Verdict
    closeness: float  # from 0 to 1, for ranking

    @property
    def clashes(self) -> bool:
        return self.verdict in _CLASHES


def compare(statement: str, passage: str, context: str = "") -> Comparison | None:
    """None if they are unrelated. `context` is the passage's headings, which may name what it leaves unsaid."""
    ours, theirs, around = (
        clauses(statement),
        clauses(passage),
        keys(words(context)) if context else frozenset(),
    )
    mine, yours = _terms(ours), _terms(theirs)
    shared = weight(mine & (yours | around))
    closeness = 2 * shared / (weight(mine) + weight(yours | (mine & around)) or 1)
    # Long texts hold stray clauses such as "it is not easy", so there two clauses need more in common.
    needed = 2 if max(weight(mine), weight(yours)) > _LONG and len(ours) * len(theirs) > 1 else 0
    found = [
        {verdict(a, b, around) for b in theirs if weight(a.terms & b.terms) >= min(needed, weight(a.terms))}
        for a in ours
    ]
    if found and len(statement) <= LONGEST and all("same" in each for each in found):
        # "It was 14 days and is now 7" says both.
        is_mixed = statement != passage and any(each.intersection(_CLASHES) for each in found)
        return Comparison("unclear" if is_mixed else "same", closeness)
    for kind in () if _open_apart(ours, theirs) else _ORDER:
        if any(kind in each and "same" not in each for each in found):
            return Comparison(kind, closeness)
    if any("same" in each for each in found) and closeness >= 0.5:
        return Comparison("unclear", closeness)
    return Comparison("similar", closeness) if closeness >= 0.5 else None


def other_words(text: str) -> list[str]:
    """What a text on the same matter may say instead: "pnpm" for "npm". A long text needs no such help."""
    said = clauses(text)
    if weight(_terms(said)) > _SHORT:
        return []
    found = [other for clause in said for word in clause.row for other in alternatives(word)]
    # A search by pairs of characters misses the 车 of 车换了.
    found += [key for clause in said if weight(clause.about) < 1 for key in clause.about]
    return list(dict.fromkeys(found))


def _open_apart(ours: tuple[Clause, ...], theirs: tuple[Clause, ...]) -> bool:
    """Each goes on about a name of its own, as two lines of a list of files do."""
    firsts = [said[0].row[0] for said in (ours, theirs) if len(said) > 1 and said[0].row]
    names = {word.key for word in firsts if word.role == "name"} - (_terms(ours) & _terms(theirs))
    return len(names) == 2


def _terms(said: tuple[Clause, ...]) -> frozenset[str]:
    return frozenset[str]().union(*(clause.terms for clause in said))
