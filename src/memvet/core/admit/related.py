"""The records that a draft conflicts with or resembles. Nothing is merged or dropped for it."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Literal

from memvet.core.admit.duplicates import key_holders
from memvet.frozen import replace
from memvet.language.comparison import compare, other_words
from memvet.language.dates import find_dates
from memvet.language.fold import fold
from memvet.language.terms import search_terms
from memvet.model.cards import Related
from memvet.model.kinds.person import About
from memvet.model.record import Record
from memvet.model.scope import GLOBAL, View
from memvet.model.time import Day
from memvet.storage.store import Store

_CANDIDATES = 16
_BY_OTHER_WORDS = 6
_SIMILAR = 3
_AT_LEAST, _CHARACTERS = 4, 800


def related(
    store: Store, draft: Record, target: str | None = None, among: Sequence[str] | None = None
) -> list[Related]:
    """Conflicts first. `target` is the record that the draft would replace. `among` are ids, in place of a search."""
    found = {
        other.id: replace(Related.to(other, "conflict"), same_key=True) for other in key_holders(store, draft)
    }
    for other in _candidates(store, draft, among):
        if other.id not in found and (kind := relation_between(draft, other)):
            near = replace(Related.to(other, "similar"), unclear=kind == "unclear" and not target)
            found[other.id] = Related.to(other, kind) if kind == "conflict" else near
    found.pop(target or "", None)
    conflicts = [each for each in found.values() if each.relation == "conflict"]
    similar = sorted(
        (each for each in found.values() if each.relation == "similar"), key=lambda each: not each.unclear
    )
    return conflicts + similar[:_SIMILAR]


def relation_between(new: Record, old: Record) -> Literal["conflict", "unclear", "similar"] | None:
    found = compare(_titled(old)[1], _titled(new)[1])
    if not found:
        return "similar" if _are_sought_alike(new, old) else None
    if not (found.clashes or found.verdict in ("unclear", "narrower")) or _are_apart(new, old):
        return "similar"
    return "conflict" if found.clashes else "unclear"


def _are_sought_alike(new: Record, old: Record) -> bool:
    """Keywords are a guess at how a record will be asked for, so they make it a neighbour and no more."""
    ours, theirs = (set(map(fold, each.keywords)) for each in (new, old))
    shared = ours & theirs
    return len(shared) > 1 and 3 * len(shared) >= min(len(ours), len(theirs))


def _titled(record: Record) -> tuple[str, str]:
    """An imported entry opens with the headings that it stood under: "Sales › Quotes: They last 7 days"."""
    _, under, heading = (record.thread or "").replace("**", "").rstrip(":：").rpartition(" › ")
    for colon in (": ", "：") if under else ():
        above, found, text = record.text.partition(heading + colon)
        if found and (not above or above.endswith(" › ")):
            return heading, text
    return "", record.text


def _candidates(store: Store, draft: Record, among: Sequence[str] | None) -> list[Record]:
    day = Day.of(max(draft.valid_from or "", store.today().iso))
    view = View(tuple(dict.fromkeys((draft.scope, GLOBAL))), day)
    if among is None:
        found = _searched(store, draft, view)
    else:
        found = [each for each in map(store.ledger.records.get, among) if each and each.scope in view.scopes]
    # People are served only when they are named.
    ours = (other for other in found if About.of(other).person in (None, About.of(draft).person))
    return [other for other in ours if other.id != draft.id and other.holds(day)]


def _searched(store: Store, draft: Record, view: View) -> list[Record]:
    own = search_terms(f"{draft.subject or ''} {draft.text}")
    found = _affordable(store.ledger.search.matching(own, view, _CANDIDATES))
    # A search of their own, so that records found by a synonym cannot crowd out those that share words.
    if others := search_terms(", ".join((*other_words(_titled(draft)[1]), *draft.keywords))):
        found += _affordable(store.ledger.search.matching(own + others, view, _BY_OTHER_WORDS))
    return found


def _affordable(found: list[Record]) -> list[Record]:
    """The best matches that can be read in a few milliseconds: all of them, if they are short."""
    lengths = accumulate(len(other.text) for other in found)
    return found[: max(_AT_LEAST, sum(length <= _CHARACTERS for length in lengths))]


def _are_apart(draft: Record, other: Record) -> bool:
    """Records for different subjects, tasks, headings or paths can both hold, whatever they say."""
    # A heading that is a date says when, not where.
    headings = ["" if find_dates(title) else title for title, _ in map(_titled, (draft, other))]
    narrowings = ((draft.subject, other.subject), (draft.task, other.task), headings)
    if any(ours and theirs and fold(ours) != fold(theirs) for ours, theirs in narrowings):
        return True
    pairs = [(_root(ours), _root(theirs)) for ours in draft.paths for theirs in other.paths]
    return bool(pairs) and not any(a.startswith(b) or b.startswith(a) for a, b in pairs)


def _root(path: str) -> str:
    return path.partition("*")[0]
