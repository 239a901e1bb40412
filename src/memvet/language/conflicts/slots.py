"""Whether two clauses speak of the same thing, and of the same slot of it."""

from collections.abc import Set
from itertools import groupby, pairwise

from memvet.language.conflicts.clauses import Clause

# Stems that add nothing to the noun before them: the backup job is the backup.
_STAND_INS = frozenset("job task run request class session process step dose capac frequenc speed".split())  # noqa: SIM905


def weight(keys: Set[str]) -> float:
    """A lone Han character is half a word."""
    return sum(0.5 if len(key) == 1 and key > "\u3000" else 1 for key in keys)


def same_subject(new: Clause, old: Clause) -> bool:
    """Both "standard quotes" and "quote validity" are about quotes; "Mei's sister" is not about Mei."""
    ours, theirs = new.about - old.keys, old.about - new.keys - new.former
    if names_apart(new, old) or subjects_contrast(new, old):
        return False
    facets = {word.key for word in new.subject + old.subject if word.role == "facet"}
    own = max(weight(ours - facets), weight(theirs - facets))
    return not own or own < weight(new.terms & old.terms) + new.changed + (not (ours and theirs))


def names_apart(new: Clause, old: Clause) -> bool:
    """Whether one is about someone or something named that the other does not mention."""
    return bool(_names(new, new.about - old.keys) + _names(old, old.about - new.keys - new.former))


def are_parallel(new: Clause, old: Clause, ours: Set[str], theirs: Set[str]) -> bool:
    """One sentence with another word in it speaks of another thing: "logs are kept", "backups are kept"."""
    return bool(ours and theirs) and _outline(new, ours) == _outline(old, theirs)


def _outline(clause: Clause, own: Set[str]) -> list[str]:
    keys = ("?" if word.key in own else "#" if word.role == "value" else word.key for word in clause.row)
    return [key for key, _ in groupby(keys)]


def is_part(clause: Clause, other: Clause) -> bool:
    """Whether it is about something that only belongs to the other's subject: "the wedding rehearsal"."""
    if clause.changed or not other.about or not other.about < clause.about:
        return False
    head = clause.subject[-1]
    # In Chinese, nothing shows where the subject ends.
    return head.role == "word" and head.key.isascii() and head.key not in other.keys | _STAND_INS


def _names(clause: Clause, keys: Set[str]) -> int:
    return sum(word.key in keys and word.role in ("name", "kin", "role") for word in clause.subject)


def subjects_contrast(new: Clause, old: Clause) -> bool:
    """A change may reword what follows a shared word, but "API timeout" is never "database timeout"."""
    places = _places(new, new.about - old.keys - new.former) & _places(old, old.about - new.keys - new.former)
    return any(side == "before" or not new.changed for side, _ in places)


def contrast(new: Clause, old: Clause, ours: Set[str], theirs: Set[str]) -> bool:
    """Whether words that only one side has stand in the same place: "access token", "refresh token"."""
    return not _places(new, ours).isdisjoint(_places(old, theirs))


def _places(clause: Clause, keys: Set[str]) -> set[tuple[str, str]]:
    row = [
        word.sort if word.role == "value" and word.key not in keys else word.key
        for word in clause.subject + clause.predicate
        if word.key in clause.keys
    ]
    places = set()
    for left, right in pairwise(row):
        if (left in keys) != (right in keys):
            places.add(("before", right) if left in keys else ("after", left))
    return places
