"""Whether a source's statement backs an entry, gives another value, or is about something else."""

from itertools import dropwhile, groupby, pairwise
from typing import NamedTuple

from memvet.features.tidy.check.gist import EVERYWHERE, FAMILIES, LIGHT, Gist, gist_of
from memvet.features.tidy.read.prose import regex
from memvet.language.conflicts import relation
from memvet.language.conflicts.slots import weight
from memvet.language.conflicts.words import Word, words
from memvet.language.numbers import overlap
from memvet.language.patterns import narrow
from memvet.language.terms import tokens

# What a company calls its customer quotes, its policy calls standard quotes. Chinese words go by their last character.
_ORDINARY = frozenset(tokens("standard normal regular ordinary general company customer client sales")) | set(
    "准通规司户外售"
)
_EVERYDAY = r"\b(?:standard|default|normal|regular|ordinary|general)\b|标准|默认|普通|常规|一般"
# The sentence holds the words of a rule, but asks about it, reports it, or gives it as an example or as the past.
_NOT_ASSERTED = (
    r"\b(?:whether|for (?:example|instance)|rejected|ruled out|competitors?)\b|是否|例如|比如|否决|对手|竞品|据说|听说"
    r"|\b(?:myth|rumou?r|(?:complain|claim|assum|believ|argu|ask|worri|fear|hop)e?[ds]|said|thinks|thought|heard) that\b"
    r"|^\W*(?:last (?:year|quarter|month|season)|(?:back in|in|until) \d{4})\b.*\b(?:was|were|came|had|used)\b"
    r"|^\W*(?:去年|往年|上个?(?:月|季度))(?!.*[起改调])"
)
_CONDITION = r"^\W*(?:(?:if|when|during|unless|in case)\b[^,]*|(?:如遇?|若|[^,]{1,16}(?=期间|情况下))[^,]*),"
_ABOVE = r"\b(?:over|above|more than)\b|以上|(?<![不得能])(?:超过|高于)"
_BELOW = r"\b(?:under|below|less than)\b|以下|(?<![不得能])低于"


class Match(NamedTuple):
    agrees: bool
    closeness: float
    is_sure: bool = True  # Otherwise it is only worth showing to the owner.


def compare(entry: str, statement: str, context: str = "") -> Match | None:
    """`context` is the statement's headings, which may name what it leaves unsaid."""
    ours, theirs, around = gist_of(entry), gist_of(statement), gist_of(context).terms
    if "frequency" in ours.values or "frequency" in theirs.values:
        ours, theirs = gist_of(entry, True), gist_of(statement, True)
    if ours.row and ours.row == theirs.row and ours.negated == theirs.negated:
        return Match(True, 3, not _is_framed(entry, statement))
    shared = weight(ours.terms & theirs.terms)
    covered = weight(ours.terms & (theirs.terms | around)) / (weight(ours.terms) or 1)
    if (ours.terms and covered < 0.4) or _is_a_label(entry) or _is_another_thing(ours, theirs, around):
        return None
    is_about_it = covered >= 0.6 or (covered >= 0.5 and shared >= 2)
    agrees = _agrees(entry, statement, ours, theirs, around, is_about_it)
    if agrees is None:
        return None
    closeness = covered + shared / (weight(ours.terms | theirs.terms) or 1)
    closeness += 0.3 * bool(regex(_EVERYDAY).search(statement)) + 0.01 * agrees
    is_doubtful = (
        _is_framed(entry, statement)
        or _may_be_a_sibling(ours, theirs, around)
        or _is_another_slot(ours, theirs)
    )
    if agrees:
        return Match(True, closeness, not is_doubtful and not _claims_more(ours, theirs, around))
    # "Scanned for 5 minutes" and "kept for 7 years" measure different things.
    is_doubtful |= _added(ours, theirs, around) >= 1 and bool(_values(ours, theirs)[1] - theirs.values.keys())
    return Match(False, closeness, not is_doubtful and not _is_an_exception(ours, statement))


def _agrees(
    entry: str, statement: str, ours: Gist, theirs: Gist, around: frozenset[str], is_about_it: bool
) -> bool | None:
    """None if the statement neither repeats the entry nor goes against it."""
    same, other = _values(ours, theirs)
    if other:
        clashes = (len(other) == 1 and is_about_it) or relation(statement, entry) == "conflict"
        return False if clashes else None
    # With no value to differ in, it takes a negation or a whole word: one Chinese character is a turn of phrase.
    may_clash = ours.negated != theirs.negated or weight(ours.terms - theirs.terms - around) >= 1
    if (may_clash and relation(statement, entry) == "conflict") or _is_another_choice(ours, theirs):
        return False
    # A rule is mandatory whether or not it says so.
    needed = {sort for sort, keys in ours.values.items() if sort != "date" and keys != {"mandatory"}}
    if not is_about_it or not needed <= same:
        return None
    if ours.row == theirs.row:
        return False
    return True if same or (ours.negated == theirs.negated and not _goes_otherwise(ours, theirs)) else None


def _is_a_label(entry: str) -> bool:
    """ "Code review" says nothing that a source could back."""
    said = words(entry[:60])
    return weight({each.key for each in said}) <= 2 and all(each.role in ("word", "facet") for each in said)


def _is_framed(entry: str, statement: str) -> bool:
    """Whether the statement does not assert its words, or sets their figure as the opposite bound."""
    ours, theirs = (
        {each for each in (_NOT_ASSERTED, _ABOVE, _BELOW) if regex(each).search(narrow(text))}
        for text in (entry, statement)
    )
    return _NOT_ASSERTED in theirs - ours or (ours ^ theirs >= {_ABOVE, _BELOW} and bool(ours and theirs))


def _is_an_exception(ours: Gist, statement: str) -> bool:
    """ "During holidays, orders ship in 5 days" leaves the other days as they were."""
    condition = regex(_CONDITION).search(narrow(statement))
    return bool(condition and weight(gist_of(condition[0]).terms & ours.terms) < 1)


def _may_be_a_sibling(ours: Gist, theirs: Gist, around: frozenset[str]) -> bool:
    """One sentence with another word in it: "office wifi budget", "office kitchen budget". It may be a synonym."""
    if not ours.values or not theirs.values or _is_another_choice(ours, theirs):
        return False
    mine, yours = _own_runs(ours, theirs), _own_runs(theirs, ours)
    for place in mine.keys() & yours.keys():
        own, other = mine[place] - around, yours[place] - _ORDINARY
        is_everyday = yours[place] & _ORDINARY and weight(other) < 1
        if own and other and not is_everyday and max(weight(own), weight(other)) >= 1:
            return True
    return False


def _added(ours: Gist, theirs: Gist, around: frozenset[str]) -> float:
    """The entry's own words. Those before the first shared one only say who wants it, or narrow the rule."""
    said = dropwhile(lambda word: word.key not in theirs.terms, ours.row)
    return weight({word.key for word in said if word.role == "word"} - theirs.terms - around - _ORDINARY)


def _claims_more(ours: Gist, theirs: Gist, around: frozenset[str]) -> bool:
    """The entry adds something to the statement, or only one of them denies the same words."""
    added = _added(ours, theirs, around)
    if theirs.terms <= ours.terms:
        return added >= 1 or ours.negated != theirs.negated
    # One word may be a synonym. With no figure in common, more than that is another claim.
    return added > 1 and not ours.values


def _values(ours: Gist, theirs: Gist) -> tuple[set[str], set[str]]:
    """The entry's sorts of value that the statement repeats, and those to which it gives another."""
    same, other = set(), set()
    for sort, keys in ours.values.items():
        kin = {each for each in theirs.values if FAMILIES.get(each, each) == FAMILIES.get(sort, sort)}
        alike = [theirs.values[each] for each in kin if each == sort or "number" in (each, sort)]
        if any(all(overlap({key}, each) for key in keys) for each in alike):
            same.add(sort)
        elif alike or kin - ours.values.keys():
            other.add(sort)
    return same, other


def _is_another_thing(ours: Gist, theirs: Gist, around: frozenset[str]) -> bool:
    """Each has a name of its own, or a word before the first that they share: "enterprise quotes"."""
    first = next((word.key for word in ours.row if word.key in theirs.terms), None)
    names = [
        {w.key for w in a.row if _is_name(w)} - b.terms - around for a, b in ((ours, theirs), (theirs, ours))
    ]
    # Two names tell two things apart where a value is at stake; elsewhere the name may be the value.
    if first is None or (all(names) and ours.values and theirs.values):
        return all(names)
    mine, yours = (gist.modifiers.get(first) for gist in (ours, theirs))
    if not mine or not yours or {mine.key, yours.key} & LIGHT:
        return False
    is_apart = mine.key not in theirs.terms | around and yours.key not in ours.terms
    return is_apart and not {mine.key, yours.key} <= _ORDINARY


def _is_name(word: Word) -> bool:
    return word.role == "name" or (word.role == "word" and word.key[-1].isdigit())


def _is_another_slot(ours: Gist, theirs: Gist) -> bool:
    """A quote's validity is not its deadline, and a minimum is no maximum."""
    mine, yours = (
        {w.key for w in a.row if w.role in ("facet", "verb")} - b.terms
        for a, b in ((ours, theirs), (theirs, ours))
    )
    bounds = {"least", "limit"}
    return bool(
        (mine & bounds and yours & bounds) or (mine - bounds and yours - bounds and len(ours.terms) < 4)
    )


def _is_another_choice(ours: Gist, theirs: Gist) -> bool:
    """All else being equal, one names a manager and the other a director, or Redis and Postgres."""
    mine, yours = ([w for w in a.row if w not in b.row] for a, b in ((ours, theirs), (theirs, ours)))

    def is_a_choice(word: Word) -> bool:
        is_a_product = word.role == "value" and word.key.isalpha() and word.sort not in EVERYWHERE
        return is_a_product or word.role in ("role", "name")

    return (
        ours.negated == theirs.negated
        and weight(ours.terms & theirs.terms) >= 2
        and all(
            any(map(is_a_choice, own)) and len(own) <= 2 and own[0] not in (ours.row[0], theirs.row[0])
            for own in (mine, yours)
        )
    )


def _own_runs(gist: Gist, other: Gist) -> dict[tuple[str, str], set[str]]:
    """The words that only this one has, by the shared word, value or end on either side of them."""
    sorts = {FAMILIES.get(each, each) for each in other.values}
    row = ("#" if FAMILIES.get(word.sort, word.sort) in sorts else word.key for word in gist.row)
    keys = ["^", *row, "$"]
    shared = other.terms | {"^", "#", "$"}
    runs = [list(run) for _, run in groupby(keys, shared.__contains__)]
    return {(runs[at - 1][-1], runs[at + 1][0]): set(runs[at]) for at in range(1, len(runs), 2)}


def _goes_otherwise(ours: Gist, theirs: Gist) -> bool:
    """Both go on from the same word to one of their own: "sent by email", "sent by post"."""
    mine, yours = _own_runs(ours, theirs), _own_runs(theirs, ours)
    if any(
        min(weight(mine[each]), weight(yours[each])) >= 1
        for each in mine.keys() & yours.keys()
        if each[0] != "^"
    ):
        return True
    last = next((word.key for word in reversed(ours.row) if word.key in theirs.terms), None)
    after = [next((b.key for a, b in pairwise(gist.row) if a.key == last), None) for gist in (ours, theirs)]
    return all(after) and after[1] not in ours.terms
