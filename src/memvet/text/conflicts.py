"""Whether a new statement clashes with an old one: the same slot with another value, or a negation."""

from functools import lru_cache
from typing import Literal, NamedTuple

from memvet.text.clauses import NOUNS, VERBS, Clause, clauses
from memvet.text.numbers import agree
from memvet.text.words import Word

_WHEN = frozenset({"date", "weekday", "clock", "daypart", "frequency"})
_PERIODS = ("second", "day", "workday", "month")
_MONEY = ("dollar", "euro", "pound", "yuan")
_PLACES = frozenset({"city", "country"})


class _Statement(NamedTuple):
    clauses: list[Clause]
    keys: frozenset[str]


def relation(new: str, old: str) -> Literal["conflict", "similar"] | None:
    """ "similar" is about the same thing with no clash: a paraphrase, or a second fact."""
    ours, theirs = _read(new), _read(old)
    if any(_clash(one, other) for one in ours.clauses for other in theirs.clauses):
        return "conflict"
    shared = _weight(ours.keys & theirs.keys)
    if not shared or 4 * shared < _weight(ours.keys) + _weight(theirs.keys):
        return None
    pairs = ((one, other) for one in ours.clauses for other in theirs.clauses)
    is_near = shared >= 0.7 * _weight(ours.keys | theirs.keys)
    return "similar" if is_near or any(_same_subject(*pair) for pair in pairs) else None


@lru_cache(maxsize=4096)
def _read(text: str) -> _Statement:
    found = clauses(text)
    return _Statement(found, frozenset().union(*map(_all_keys, found)))


def _all_keys(clause: Clause) -> frozenset[str]:
    return clause.terms.union(*clause.values.values())


def _weight(keys: frozenset[str]) -> float:
    """A lone Han character is half a word."""
    return sum(0.5 if len(key) == 1 and key > "\u3000" else 1 for key in keys)


def _clash(new: Clause, old: Clause) -> bool:
    if new.negated != old.negated:
        return _denies(new, old) if new.negated else _denies(old, new)
    if new.negated or "also" in new.roles or not _same_subject(new, old):
        return False
    return _gives_up(new, old) or _other_value(new, old) or _other_filler(new, old)


def _same_subject(new: Clause, old: Clause) -> bool:
    ours, theirs = new.about - old.terms, old.about - new.terms
    if ours and theirs:
        return False
    clause, extra = (new, ours) if ours else (old, theirs)
    return not extra or _only_describes(clause, extra)


def _only_describes(clause: Clause, extra: frozenset[str]) -> bool:
    """ "Standard quotes" and "quote validity" are about quotes; "Mei's sister" is not about Mei."""
    said = [word for word in clause.subject if word.key in extra]
    if any(word.role in ("name", "kin", "role") for word in said):
        return False
    if extra == clause.about:
        return extra <= {"team", "project", "团", "队", "项", "目"} or all(w.role == "facet" for w in said)
    head = clause.subject[-1]
    return (head.key not in extra or head.role != "word") and _weight(extra) <= 2


def _denies(denial: Clause, claim: Clause) -> bool:
    """The claim holds all that the denial rules out: "no coffee after six" leaves "I drink coffee" alone."""
    denied, claimed = _all_keys(denial), _all_keys(claim)
    if not denied & claimed or not _same_subject(denial, claim):
        return False
    if any(not _overlap(keys, claim.values.get(sort, claimed)) for sort, keys in denial.values.items()):
        return False
    # "I gave up coffee" names no verb, and "Mei left Acme" no job.
    unmatched = denial.terms - claimed - denial.about
    if denial.changed and not claim.terms - denied:
        return _weight(unmatched) <= 1 and bool(denied & claimed - denial.about)
    return not unmatched and (bool(denied - denial.about) or not claimed - denied or "ended" in denial.roles)


def _overlap(ours: set[str], theirs: set[str] | frozenset[str]) -> bool:
    return any(agree(one, other) for one in ours for other in theirs)


def _gives_up(new: Clause, old: Clause) -> bool:
    """The new clause names the old value as the one that it leaves."""
    claimed = _all_keys(old)
    if not new.former or not new.former <= claimed or old.event:
        return False
    is_liking = "many" in old.roles and "many" not in new.roles
    return not is_liking and not _all_keys(new) <= claimed and not _contrast(new, old, ignoring_objects=True)


def _contrast(new: Clause, old: Clause, ignoring_objects: bool = False) -> bool:
    """Whether each has subject matter that the other lacks, so that they may speak of two slots."""
    ours, theirs = new.terms - old.terms, old.terms - new.terms - new.former
    if ignoring_objects:
        ours &= new.about
    return bool(ours and theirs)


def _other_value(new: Clause, old: Clause) -> bool:
    differing = _differing(new, old)
    if not differing or not _same_slot(new, old, differing):
        return False
    if new.event or old.event:
        # Two runs on two days are two runs; one run has one length.
        return not differing & _WHEN and "date" in new.values and "date" in old.values
    if new.changed:
        return True
    # "5 km on Monday" and "8 km on Friday" are two cases of a rule, not two versions of it.
    cases = {"when" if sort in _WHEN else "amount" if _is_amount(new, sort) else sort for sort in differing}
    holds_many = any(word.role == "many" and word.key != "have" for word in new.predicate[:2])
    return len(cases) == 1 and not (holds_many and not cases <= {"when", "amount"})


def _is_amount(clause: Clause, sort: str) -> bool:
    return any(key[0].isdigit() for key in clause.values.get(sort, "0"))


def _differing(new: Clause, old: Clause) -> set[str]:
    found = set()
    for sort, ours in new.values.items():
        if theirs := old.values.get(sort):
            if not any(_covers(*pair) for pair in ((ours, theirs), (theirs, ours))):
                found.add(sort)
        elif _is_restated(sort, new, old):
            found.add(sort)
    return found


def _covers(ours: set[str], theirs: set[str]) -> bool:
    return all(_overlap({key}, ours) for key in theirs)


def _is_restated(sort: str, new: Clause, old: Clause) -> bool:
    """Whether the old clause gives another amount in a unit that does not convert exactly."""
    spare = old.values.keys() - new.values.keys()
    if sort in _PERIODS:
        others = spare.intersection(_PERIODS)
        return any(abs(_days(new, sort) / (_days(old, other) or 1) - 1) > 0.05 for other in others)
    # "The limit is 20" after "the limit is 10 MB".
    bare, measured = (new, old) if sort == "number" else (old, new)
    if len(new.values) != 1 or len(old.values) != 1 or "number" not in bare.values:
        return False
    unit, amounts = next(iter(measured.values.items()))
    return unit in (*_MONEY, "percent", "day") and not amounts & bare.values["number"]


def _days(clause: Clause, sort: str) -> float:
    return max(map(float, clause.values[sort])) * {"second": 1 / 86400, "month": 30.4}.get(sort, 1)


def _same_slot(new: Clause, old: Clause, differing: set[str]) -> bool:
    shared = new.terms & old.terms
    ours, theirs = new.terms - shared, old.terms - shared - new.former
    if differing <= _PLACES and not (new.changed or (not ours and not theirs)):
        return False
    if not shared:
        # "We use npm", "we switched to pnpm": the sort of value is the slot.
        is_named = not any(_is_amount(new, sort) or sort in _WHEN for sort in differing)
        return is_named and not (ours and theirs) and not ("many" in old.roles and ours != theirs)
    if not ours or not theirs:
        return True
    # A change names its slot loosely, so long as it names the same thing.
    named = [word for word in new.subject + new.predicate if word.key in ours]
    is_loose = not any(word.role in VERBS or word.role == "facet" for word in named)
    return new.changed and is_loose and _weight(shared) > _weight(ours) and bool(shared & old.about)


def _other_filler(new: Clause, old: Clause) -> bool:
    """A slot that holds one thing, filled with words that no table lists."""
    if not new.terms & old.terms and "move" not in new.roles:
        return False
    return _same_frame(new, old) or _same_verb(new, old)


def _same_frame(new: Clause, old: Clause) -> bool:
    """The same words but for one stretch of the predicate."""
    if new.about != old.about:
        return False
    ours, theirs = new.predicate, old.predicate
    start = _common(ours, theirs)
    if start == len(ours) == len(theirs):
        return False
    while start and (ours[start - 1].role in ("name", "value") or _is_inside_name(ours, start - 1)):
        start -= 1
    end = _common(ours[start:][::-1], theirs[start:][::-1])
    gaps = ours[start : len(ours) - end], theirs[start : len(theirs) - end]
    if not start or not all(gaps) or not _are_alike(*gaps):
        return False
    are_names = all(any(word.role in ("name", "value") for word in gap) for gap in gaps)
    return _holds_one(new, ours[:start], ours[len(ours) - end :], are_names)


def _is_inside_name(row: tuple[Word, ...], at: int) -> bool:
    return at > 0 and row[at].key == "of" and row[at - 1].role == "name"


def _common(ours: tuple[Word, ...], theirs: tuple[Word, ...]) -> int:
    pairs = enumerate(zip(ours, theirs, strict=False))
    return next((at for at, (a, b) in pairs if a.key != b.key), min(len(ours), len(theirs)))


def _are_alike(ours: tuple[Word, ...], theirs: tuple[Word, ...]) -> bool:
    """Whether two stretches could fill one slot: neither is a verb, a phrase, or an amount."""
    sorts = [{word.sort for word in gap} for gap in (ours, theirs)]
    if all("" not in found for found in sorts) and sorts[0] != sorts[1]:
        return False
    return all(
        (gap[0].role in NOUNS or gap[0].role in ("the", "value"))
        and not all(word.role == "value" and (word.key[0] in "?0123456789") for word in gap)
        for gap in (ours, theirs)
    )


def _holds_one(clause: Clause, before: tuple[Word, ...], after: tuple[Word, ...], are_names: bool) -> bool:
    roles = [word.role for word in before]
    if [word.key for word in before[-3::2]] == ["the", "of"]:
        return True  # "plays the position of": the article says that there is one.
    if "many" in roles:
        return False
    if set(roles) <= {"be", "was", "the"}:
        return clause.attribute or (are_names and bool(clause.about))
    if "one" in roles or "lead" in roles or "move" in roles:
        return are_names or not before[-1].key.isascii() or roles[-1] == "one"
    if "set" in roles and any(word.role in NOUNS | VERBS for word in after):
        return are_names or not after[-1].key.isascii()  # "We use X for billing."
    return are_names and not clause.event and roles[-1] == "link" and bool(clause.about)


def _same_verb(new: Clause, old: Clause) -> bool:
    """One slot in other words: "lives in" and "moved to", "is" and 改成."""
    ours, theirs = _fillers(new, old), _fillers(old, new)
    if not ours or not theirs or not _are_alike(ours, theirs):
        return False
    slots = [{word.key for word in c.predicate if word.role in ("one", "lead")} for c in (new, old)]
    are_names = all(w.role != "word" or not w.key.isascii() for w in (ours[0], theirs[0]))
    if slots[0] & slots[1] & {"live", "job", "name", "marry"}:
        return are_names
    if any(word.role in ("verb", "many") for word in ours + theirs):
        return False
    if new.attribute and old.attribute:
        return all(word.role not in ("facet", "role") for word in ours + theirs) and _are_plain(new, old)
    if "move" in new.roles and are_names:
        return bool(slots[1]) or (bool(new.about & old.about) and _are_plain(new, old))
    return False


def _are_plain(*both: Clause) -> bool:
    """Whether each only says that its subject has a value."""
    firsts = [word for clause in both for word in clause.predicate[:1]]
    return all(word.role in ("be", "set", "move", "one") or word.key == "在" for word in firsts)


def _fillers(clause: Clause, other: Clause) -> tuple[Word, ...]:
    taken = _all_keys(other)
    return tuple(
        word
        for word in clause.predicate
        if word.key not in taken
        and (word.role in NOUNS | {"verb", "many"} or (word.role == "value" and word.sort != "date"))
    )
