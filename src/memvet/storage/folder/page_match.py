"""Which record each line of a page stands for. Its marker says so, unless the owner wrote the line anew."""

from itertools import islice, product

from memvet.language.fold import squeeze
from memvet.model.record import Record
from memvet.storage.folder.page_file import HISTORY, Line
from memvet.storage.folder.pages import Page, name_for, section_of
from memvet.storage.store import Store

_PAIRS_COMPARED = 2_000
# How alike an unmarked line must be to a missing one to count as its new wording.
_IN_ITS_PLACE, _ELSEWHERE = 0.4, 0.8


def identified(
    store: Store, page: Page, base: dict[str, str], lines: list[Line]
) -> list[tuple[Line, Record | None]]:
    """No record goes to two lines: of a line and its copy, the one that is most as it was keeps it."""
    facts = {at: line for at, line in enumerate(lines) if line.form == "fact"}
    others = {line.id for line in facts.values() if line.id}.union(base).difference(page.records)
    earlier = filter(None, map(store.ledger.records.get, sorted(others)))
    free = {each.id: each for each in earlier if name_for(store, each) == page.name} | page.records
    found: dict[int, Record] = {}

    by_likeness = sorted(facts, key=lambda at: base.get(facts[at].id) != facts[at].section)
    for at in by_likeness:
        if facts[at].id in free and squeeze(free[facts[at].id].text) == squeeze(facts[at].text):
            found[at] = free.pop(facts[at].id)
    # Words that were moved to another line take their record with them, whatever marker stands there.
    # What has ended is not what a new line under another heading means.
    by_text = {
        (squeeze(each.text), base.get(each.id, section_of(each)) == HISTORY): each for each in free.values()
    }
    for at, line in facts.items():
        places = (True, False) if line.section == HISTORY else (False,)
        keys = (key for ended in places if (key := (squeeze(line.text), ended)) in by_text)
        if at not in found and (same := next(keys, None)):
            found[at] = free.pop(by_text.pop(same).id)
    for at in by_likeness:
        if at not in found and facts[at].id in free:
            found[at] = free.pop(facts[at].id)
    missing = [each for each in free.values() if base.get(each.id, HISTORY) != HISTORY]
    if missing and len(found) < len(facts):
        found |= _reworded(facts, found, missing, base)
    return [(line, found.get(at)) for at, line in enumerate(lines)]


def _reworded(
    facts: dict[int, Line], found: dict[int, Record], missing: list[Record], base: dict[str, str]
) -> dict[int, Record]:
    from difflib import SequenceMatcher

    present = {record.id for record in found.values()}
    was_after = _places([(id, section, id in present) for id, section in base.items()])
    names = {at: found[at].id if at in found else str(at) for at in facts}
    is_after = _places([(names[at], line.section, names[at] in base) for at, line in facts.items()])
    scored = []
    for at, record in islice(product((at for at in facts if at not in found), missing), _PAIRS_COMPARED):
        likeness = SequenceMatcher(None, record.text[:120], facts[at].text[:120]).ratio()
        if likeness >= (_IN_ITS_PLACE if is_after[names[at]] == was_after[record.id] else _ELSEWHERE):
            scored.append((likeness, at, record))
    pairs: dict[int, Record] = {}
    for _, at, record in sorted(scored, key=lambda each: -each[0]):
        if at not in pairs and record.id not in present:
            pairs[at] = record
            present.add(record.id)
    return pairs


def _places(rows: list[tuple[str, str, bool]]) -> dict[str, tuple[str, str | None]]:
    """Each row's section, and the last row before it there that both versions have."""
    last: dict[str, str] = {}
    places = {}
    for name, section, in_both in rows:
        places[name] = section, last.get(section)
        if in_both:
            last[section] = name
    return places
