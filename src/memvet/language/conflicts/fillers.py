"""Clashes in a slot that holds one thing, where it is filled with words that no table lists."""

from memvet.language.conflicts.clauses import NOUNS, VERBS, WHEN, WHERE, Clause
from memvet.language.conflicts.slots import names_apart, same_subject, subjects_contrast, weight
from memvet.language.conflicts.words import Word

_Words = tuple[Word, ...]

_FOR_GOOD = frozenset({"born", "die", "found"})
_LONGEST_FILLER = 9


def other_filler(new: Clause, old: Clause) -> bool:
    return _is_changed(new, old) or (
        same_subject(new, old) and (_same_frame(new, old) or _same_verb(new, old))
    )


def _is_changed(new: Clause, old: Clause) -> bool:
    """A stated change that keeps the old topic, and puts a name or a word or two in place of others."""
    if not new.changed or "many" in old.roles or old.event or old.keys & _FOR_GOOD or names_apart(new, old):
        return False
    if old.about and old.about.isdisjoint(new.keys):
        return False
    shared = new.terms & old.terms
    # "The API now returns JSON" only adds to what is known of the API.
    if weight(shared if "move" in new.roles else shared - new.about) < 1:
        return False
    ours, theirs = new.keys - old.keys - new.former, old.keys - new.keys
    filler = _fillers(new, old)
    if not filler or not _fillers(old, new) or subjects_contrast(new, old):
        return False
    return max(weight(ours), weight(theirs)) <= (3 if _is_name(filler[-1:]) else 1.5)


def _same_frame(new: Clause, old: Clause) -> bool:
    """The same words but for one stretch of the predicate."""
    if new.about != old.about:
        return False
    ours, theirs = new.predicate, old.predicate
    start = _common(ours, theirs)
    if start == len(ours) == len(theirs):
        return False
    while start and (ours[start - 1].role in ("name", "value")):
        start -= 1
    end = _common(ours[start:][::-1], theirs[start:][::-1])
    gaps = ours[start : len(ours) - end], theirs[start : len(theirs) - end]
    if not start or not all(gaps) or max(map(len, gaps)) > _LONGEST_FILLER:
        return False
    if [word.key for word in ours[:start][-3::2]] == ["the", "of"]:
        return True  # "Holds the rank of": the article says that there is one.
    # "Kafka for queues" and "Redis for queues": the sentence names the sort that both serve as.
    are_alike = _are_alike(*gaps) or any(gap[0].sort in new.terms for gap in gaps)
    return are_alike and _holds_one(new, ours[:start], ours[len(ours) - end :], gaps)


def _common(ours: _Words, theirs: _Words) -> int:
    pairs = enumerate(zip(ours, theirs, strict=False))
    return next((at for at, (a, b) in pairs if a.key != b.key), min(len(ours), len(theirs)))


def _is_amount(gap: _Words) -> bool:
    return gap[0].role == "value" and (gap[0].key[0].isdigit() or gap[0].sort in WHEN)


def _is_name(gap: _Words) -> bool:
    return next((word.role for word in gap if word.role != "the"), "") in ("name", "value")


def _may_be_name(gap: _Words) -> bool:
    """Chinese has no capitals, so any words that the tables lack may be a name."""
    return _is_name(gap) or (gap[0].role == "word" and not gap[0].key.isascii() and len(gap) <= 7)


def _are_alike(*gaps: _Words) -> bool:
    """Whether two stretches could fill one slot: neither is a verb, a phrase, or an amount."""
    ours, theirs = ({word.sort for word in gap} - {""} for gap in gaps)
    if ours and theirs and ours.isdisjoint(theirs):
        return False
    return all(gap[0].role in NOUNS | {"the", "value"} and not _is_amount(gap) for gap in gaps)


def _holds_one(clause: Clause, before: _Words, after: _Words, gaps: tuple[_Words, _Words]) -> bool:
    roles = [word.role for word in before]
    are_names, may_be_names = all(map(_is_name, gaps)), all(map(_may_be_name, gaps))
    if "many" in roles:
        return False
    if set(roles) <= {"be", "was", "the"}:
        return clause.attribute or (are_names and bool(clause.about))
    if {"one", "lead", "move"}.intersection(roles):
        is_short = roles[-1] == "one" and max(map(len, gaps)) <= 2 and before[-1].key not in ("job", "prefer")
        # "Prefers window seats": the noun after the gap names what is chosen.
        return may_be_names or is_short or (roles[-1] == "one" and bool(after) and after[0].role in NOUNS)
    if clause.attribute and len(before) == 1 and not clause.event:
        return may_be_names
    if before[0].key == "use" and any(word.role in NOUNS | VERBS for word in after):
        return are_names or (after[0].key == "for" and max(map(len, gaps)) == 1)  # "We use X for billing."
    return (
        are_names
        and not clause.event
        and roles[-1] == "link"
        and (bool(clause.about) or not NOUNS.isdisjoint(roles))
    )


def _same_verb(new: Clause, old: Clause) -> bool:
    """One slot in other words: "lives in" and "moved to", 是 and 改成."""
    gaps = _fillers(new, old), _fillers(old, new)
    if not all(gaps) or max(map(len, gaps)) > _LONGEST_FILLER or not _are_alike(*gaps):
        return False
    if new.about - old.keys and old.about - new.keys:
        return False
    if any(word.role in ("verb", "many", "facet") for gap in gaps for word in gap):
        return False
    are_names = all(map(_may_be_name, gaps))
    ours, theirs = ({word.key for word in c.predicate if word.role in ("one", "move")} for c in (new, old))
    ours, theirs = ours | new.about & WHERE, theirs | old.about & WHERE
    if ours & theirs & (WHERE | {"job", "name", "marry"}):
        return are_names
    if not _is_plain(new) or not _is_plain(old) or (ours | theirs) & _FOR_GOOD:
        return False
    if any(
        word.role in ("facet", "role") and word.key in old.keys & new.keys
        for word in new.subject + old.subject
    ):
        return True
    return are_names and bool(new.about & old.about) and _is_same_predicate(new, old, ours | theirs)


def _is_same_predicate(new: Clause, old: Clause, verbs: set[str]) -> bool:
    if "move" in new.roles:
        return not ("live" in verbs and verbs & {"job", "marry", "name", "drive", "prefer"})
    ours, theirs = ([word.key for word in c.predicate if word.role == "link"] for c in (new, old))
    return bool(ours) and ours == theirs and new.about == old.about and not verbs - WHERE


def _is_plain(clause: Clause) -> bool:
    """Whether it only says that its subject has a value."""
    first = clause.predicate[0]
    return "many" not in clause.roles and (
        first.role in ("be", "was", "set", "move", "one") or first.key == "在"
    )


def _fillers(clause: Clause, other: Clause) -> _Words:
    return tuple(
        word
        for word in clause.predicate
        if word.key not in other.keys
        and (word.role in NOUNS | {"verb", "many"} or (word.role == "value" and word.sort not in WHEN))
    )
